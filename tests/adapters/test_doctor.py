"""`doctor` says what can run, and changes nothing."""

import json
import re
import sys

import pytest
from click.testing import CliRunner

from hitlbench.cli import main
from hitlbench.targets import postgres_server, redis_server
from hitlbench.targets.catalogue import Adapter, bundled_adapters
from hitlbench.targets.environments import build_environment


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HITLBENCH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def doctor(*words) -> dict[str, tuple[str, str]]:
    result = CliRunner().invoke(main, ["doctor", *map(str, words)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    rows = re.findall(r"^  (\S+) +(not built|\w+) *(.*)$", result.output, re.MULTILINE)
    return {name: (state, detail) for name, state, detail in rows}


def adapter(tmp_path, **how):
    (folder := tmp_path / "mine").mkdir()
    (folder / "gate").write_text("first")
    recipe = {"title": "Gate", "source": "gate", "kind": "blocking", "guarantee": "framework"}
    manifest = {"version": 1, "name": "mine", "title": "Mine", "recipes": {"gate": recipe}}
    manifest["shapes"] = {"flat": {"title": "Flat"}}
    (folder / "adapter.yaml").write_text(json.dumps(manifest | how))
    return folder


def test_every_bundled_adapter_is_shown_and_none_is_built(cache):
    rows = doctor()
    assert {each.name for each in bundled_adapters()} <= rows.keys()
    assert (rows["control"][0], rows["langgraph"][0]) == ("ready", "not built")
    assert rows["folder"] == ("ready", str(cache))
    assert not cache.exists()


def test_what_is_missing_comes_with_its_install_command(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(postgres_server, "find_program", lambda name: None)
    monkeypatch.setattr(redis_server, "servers_folder", lambda: tmp_path)
    rows = doctor()
    for name, install in [
        ("eino", "install golang-go"),
        ("postgres", postgres_server.INSTALL),
        ("redis", redis_server.INSTALL),
    ]:
        assert rows[name][0] == "missing"
        assert install in rows[name][1]


def test_a_server_on_the_path_is_ready(tmp_path, monkeypatch):
    (server := tmp_path / "redis-server").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert doctor()["redis"] == ("ready", str(server))


def test_an_adapter_is_ready_only_while_its_build_matches_its_source(tmp_path):
    folder = adapter(tmp_path, program={"start": [sys.executable]})
    assert doctor("--adapter", folder)["mine"][0] == "not built"
    build_environment(Adapter.at(folder))
    assert doctor("--adapter", folder)["mine"][0] == "ready"
    (folder / "gate").write_text("second")
    assert doctor("--adapter", folder)["mine"][0] == "not built"


def test_lost_requirements_are_named(tmp_path):
    folder = adapter(tmp_path, python={"requirements": "pins.txt"})
    state, detail = doctor("--adapter", folder)["mine"]
    assert (state, "pins.txt" in detail) == ("unusable", True)


def test_a_cache_that_cannot_be_written_is_named(cache):
    cache.touch()
    state, detail = doctor()["folder"]
    assert (state, "HITLBENCH_CACHE" in detail) == ("unusable", True)


def test_a_manifests_text_stays_text(tmp_path):
    toolchain = [{"command": "no-such-compiler", "install": "\x1b[2Jget it"}]
    folder = adapter(tmp_path, program={"start": ["x"], "toolchain": toolchain})
    assert "\\x1b[2Jget it" in doctor("--adapter", folder)["mine"][1]


@pytest.mark.parametrize(
    ("on_path", "cached", "state", "detail"),
    [
        ("v20.1.0", None, "missing", "get it with: make node"),
        ("v20.1.0", "v22.3.0", "ready", "cache/node/bin/node; put its folder first on PATH"),
        ("v24.0.0", "v22.3.0", "ready", "path/node"),
    ],
)
def test_a_node_that_is_too_old_for_the_ai_sdk_does_not_count(
    tmp_path, cache, monkeypatch, on_path, cached, state, detail
):
    for folder, version in ((tmp_path / "path", on_path), (cache / "node" / "bin", cached)):
        if version:
            folder.mkdir(parents=True)
            (folder / "node").write_text(f"#!/bin/sh\necho {version}\n")
            (folder / "node").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "path"))
    row = doctor("--adapter", adapter(tmp_path, python={}))["node-22"]
    assert row[0] == state
    assert row[1].endswith(detail)
