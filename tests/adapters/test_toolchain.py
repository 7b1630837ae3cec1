"""A program's toolchain is found by its release, and a Python recipe can start the program."""

import json
import os

import pytest

from command_line import hitlbench, results_in
from hitlbench.errors import InputError
from hitlbench.targets.catalogue import Adapter

RECIPE = """
import subprocess
from pathlib import Path
from hitlbench_shim import Unsupported

def build(setup):
    started = subprocess.check_output(["toy", "--version"], text=True)
    built = Path(__file__).with_name("built").read_text()
    raise Unsupported(f"built with {built.strip()}, started with {started.strip()}")
"""
PROGRAM = {
    "toolchain": [{"command": "toy", "at_least": 22, "install": "make toy"}],
    "build": [["sh", "-c", "toy --version >built"]],
}


def adapter(tmp_path, **how):
    (folder := tmp_path / "mine").mkdir()
    (folder / "gate.py").write_text(RECIPE)
    recipe = {"title": "Gate", "source": "gate.py", "kind": "suspending", "guarantee": "framework"}
    manifest = {"version": 1, "name": "mine", "title": "Mine", "recipes": {"gate": recipe}}
    manifest["shapes"] = {"flat": {"title": "Flat"}}
    (folder / "adapter.yaml").write_text(json.dumps(manifest | how))
    return folder


def run_with(tmp_path, monkeypatch, on_path, cached):
    for folder, version in ((tmp_path / "path", on_path), (tmp_path / "cache/toy/bin", cached)):
        if version:
            folder.mkdir(parents=True)
            (folder / "toy").write_text(f"#!/bin/sh\necho {version}\n")
            (folder / "toy").chmod(0o755)
    monkeypatch.setenv("HITLBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path / "path"), prepend=os.pathsep)
    folder = adapter(tmp_path, python={}, program=PROGRAM)
    hitlbench("run", "--adapter", folder, "--scenario", "approve", "--out", tmp_path / "out")
    return results_in(tmp_path / "out")


@pytest.mark.parametrize(("on_path", "used"), [("v20.1.0", "v22.3.0"), ("v24.0.0", "v24.0.0")])
def test_the_build_and_the_recipe_get_a_release_that_will_do(tmp_path, monkeypatch, on_path, used):
    (cell,) = run_with(tmp_path, monkeypatch, on_path, "v22.3.0")["cells"]
    assert f"built with {used}, started with {used}" in cell["note"]


def test_with_only_an_older_release_the_target_is_not_run(tmp_path, monkeypatch):
    (missed,) = run_with(tmp_path, monkeypatch, "v20.1.0", None)["not_run"]
    assert "toy 22 or later is not installed; get it with: make toy" in missed["why"]


@pytest.mark.parametrize("how", [{}, {"program": {}}, {"python": {}, "program": {"start": ["x"]}}])
def test_a_manifest_has_one_way_to_start(tmp_path, how):
    with pytest.raises(InputError, match="exactly one of"):
        Adapter.at(adapter(tmp_path, **how))
