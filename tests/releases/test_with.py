import json
import os
import shutil
import subprocess
import sys
from datetime import datetime, timezone

import pytest

from command_line import hitlbench, results_in
from hitlbench.errors import InputError, SetupError
from hitlbench.releases.sample import past_releases
from hitlbench.targets.catalogue import Adapter
from hitlbench.targets.environments import build_environment
from hitlbench.targets.overrides import assign_overrides

BACKEND = """\
import pathlib, shutil

def build_wheel(folder, *_, **__):
    pathlib.Path("litter").touch()
    shutil.copy("payload", f"{folder}/toygate-9.0-py3-none-any.whl")
    return "toygate-9.0-py3-none-any.whl"
"""


def built(adapter, *words, store="sqlite"):
    overrides = assign_overrides(words, adapter.targets).get(adapter.name, ())
    return build_environment(adapter, store, overrides)


def recipe_in(environment):
    (module,) = environment.python.parents[1].glob("lib/*/site-packages/toygate.py")
    return module.read_text()


@pytest.mark.parametrize(
    ("word", "installed"),
    [
        pytest.param("toygate==1.0", {"toygate": "1.0", "toycore": "1.0"}, id="sibling hours late"),
        pytest.param("toygate==1.1", {"toygate": "1.1", "toycore": "2.0"}, id="sibling days late"),
        ("ToyGate==2.0", {"toygate": "2.0", "toycore": "2.0", "toyextra": "1.0"}),
        ("latest", {"toygate": "2.0", "toycore": "3.0", "toyextra": "1.0"}),
    ],
)
def test_other_packages_fit_the_date(toy, word, installed):
    assert built(toy, word).installed == installed


def test_a_stores_packages_fit_the_date_too(toy):
    assert built(toy, "toygate==1.0", store="redis").installed["toystore"] == "1.0"


def test_a_cached_environment_needs_no_index(toy, monkeypatch):
    first = built(toy, "toygate==1.0")
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.setenv("UV_NO_CACHE", "1")
    assert built(toy, "toygate==1.0") == first


def test_a_release_that_cannot_be_installed_says_why(toy):
    with pytest.raises(SetupError, match=r"(?s)toygate==1.2 cannot be installed.*toycore"):
        built(toy, "toygate==1.2")


def test_a_release_that_does_not_exist_gives_no_verdict(toy, tmp_path):
    flags = ["--adapter", toy.directory, "--scenario", "reject", "--out", tmp_path / "out"]
    assert hitlbench("run", *flags, "--with", "toygate==7").returncode == 3
    results = results_in(tmp_path / "out")
    assert results["cells"] == []
    assert "no release toygate==7" in results["not_run"][0]["why"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["toygat==1.0"], 'did you mean "toygate"'),
        (["toygate>=1"], "give PACKAGE==VERSION"),
        (["toygate==one"], "is not a version"),
        (["toygate==1.0", "toygate==1.1"], "twice"),
        (["latest", "toygate==1.0"], "cannot be combined"),
    ],
)
def test_bad_requirements_are_explained(toy, words, message):
    with pytest.raises(InputError, match=message):
        assign_overrides(words, toy.targets)


def test_a_wheel_is_known_by_its_content(toy, wheel, tmp_path):
    (folder := tmp_path / "my wheels").mkdir()
    path = folder / "toygate-9.0-py3-none-any.whl"
    for code in ("ONE = 1", "TWO = 2"):
        path.write_bytes(wheel("toygate", "9.0", code, "toycore"))
        assert recipe_in(built(toy, str(path))) == code


@pytest.mark.skipif(not shutil.which("git"), reason="git is not on PATH")
def test_a_checkout_is_built_as_it_stands_and_left_alone(toy, wheel, tmp_path, monkeypatch):
    checkout = tmp_path / "my repository" / "libs" / "gate"
    checkout.mkdir(parents=True)
    (checkout / "backend.py").write_text(BACKEND)
    system = 'requires = []\nbuild-backend = "backend"\nbackend-path = ["."]'
    (checkout / "pyproject.toml").write_text(f"[build-system]\n{system}\n")
    top = checkout.parents[1]
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2024-06-01T10:00:00Z")
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Start"]):
        git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
        subprocess.run([*git, *words], cwd=top, check=True, capture_output=True)
    for code in ("ONE = 1", "TWO = 2"):
        (checkout / "payload").write_bytes(wheel("toygate", "9.0", code, "toycore"))
        before = {path: path.stat().st_mtime_ns for path in top.rglob("*")}
        environment = built(toy, str(checkout))
        assert recipe_in(environment) == code
        assert environment.installed["toycore"] == "2.0"
        assert {path: path.stat().st_mtime_ns for path in top.rglob("*")} == before
    with pytest.raises(InputError, match="such as libs/gate"):
        built(toy, str(top))


@pytest.fixture
def program(toy):
    def note(*words):
        return [
            sys.executable,
            "-c",
            "import sys; print(*sys.argv[1:], file=open('log', 'a'))",
            *words,
        ]

    manifest = toy.manifest.model_dump(mode="json") | {"python": None, "packages": ["@toy/gate"]}
    manifest["program"] = {
        "start": ["true"],
        "build": [[sys.executable, "-c", "raise SystemExit('E404 @toy%2fgate')"]],
        "override": [note("{spec}")],
        "override_path": [["touch", "{path}/litter"], note("{name}", "{commit}")],
        "finish": [note("finish")],
    }
    (toy.directory / "adapter.yaml").write_text(json.dumps(manifest))
    (toy.directory / "package.json").write_text('{"dependencies": {"zod": "3"}}')
    return Adapter.at(toy.directory)


def test_a_path_supplies_what_no_registry_serves(program, tmp_path):
    with pytest.raises(SetupError, match="--with PATH"):
        built(program)
    (checkout := tmp_path / "my build").mkdir()
    (checkout / "package.json").write_text('{"name": "@toy/gate"}')
    first = built(program, str(checkout), "zod==3.1.0").directory
    assert (first / "log").read_text().splitlines() == ["@toy/gate local", "zod@3.1.0", "finish"]
    assert not (checkout / "litter").exists()
    (checkout / "index.js").touch()
    assert built(program, str(checkout), "zod==3.1.0").directory != first


TIMES = {
    "@toy/gate": {"1.0.0": "01-10", "2.0.0": "06-01"},
    "@toy/store": {"0.9.0": "01-05", "1.0.0": "01-11", "1.1.0-rc.1": "01-11", "1.1.0": "01-13"}
    | {"2.0.0": "05-01", "1.1.1": "05-20"},
}


@pytest.fixture
def npm_program(program, tmp_path, monkeypatch):
    """Its framework has two packages, whose dates a scripted `npm` gives."""
    (folder := tmp_path / "bin").mkdir()
    times = {p: {v: f"2024-{day}T00:00:00Z" for v, day in t.items()} for p, t in TIMES.items()}
    script = f"import json, sys\nprint(json.dumps({times!r}[sys.argv[2]]))"
    (folder / "npm").write_text(f"#!{sys.executable}\n{script}\n")
    (folder / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    manifest = json.loads((file := program.directory / "adapter.yaml").read_text())
    manifest["packages"] = list(TIMES)
    manifest["program"] |= {"build": [], "toolchain": [{"command": "runtime", "install": "-"}]}
    manifest["recipes"]["gate"]["since"] = {"@toy/gate": "1.0.0"}
    file.write_text(json.dumps(manifest))
    set_runtime(tmp_path, 20)
    return Adapter.at(program.directory)


def set_runtime(tmp_path, major):
    (file := tmp_path / "bin" / "runtime").write_text(f"#!/bin/sh\necho v{major}.1.0\n")
    file.chmod(0o755)


@pytest.mark.parametrize(
    ("words", "installed"),
    [
        (["@toy/gate==1.0.0"], ["@toy/gate@1.0.0", "@toy/store@1.0.0"]),
        (["@toy/gate==2.0.0"], ["@toy/gate@2.0.0", "@toy/store@2.0.0"]),
        (["@toy/gate==2.0.0", "@toy/store==0.9.0"], ["@toy/gate@2.0.0", "@toy/store@0.9.0"]),
        (["zod==3.1.0"], ["zod@3.1.0"]),
    ],
)
def test_an_npm_frameworks_other_packages_fit_the_date(npm_program, words, installed):
    log = built(npm_program, *words).directory / "log"
    assert log.read_text().splitlines() == [*installed, "finish"]


def test_npm_releases_are_sampled_by_their_dates(npm_program):
    today = datetime(2024, 12, 15, tzinfo=timezone.utc)
    sample = past_releases("@toy/store", today, 4, npm_program)
    assert sample == ["@toy/store==1.1.0", "@toy/store==2.0.0"]


def test_a_release_that_predates_the_recipe_is_unsupported_and_is_not_built(npm_program, tmp_path):
    flags = ["--adapter", npm_program.directory, "--with", "@toy/gate==0.5.0"]
    done = hitlbench("run", *flags, "--scenario", "approve", "--out", tmp_path / "out")
    (cell,) = results_in(tmp_path / "out")["cells"]
    assert cell["note"] == "This needs @toy/gate 1.0.0 or newer, not 0.5.0."
    assert cell["verdict"] == "unsupported" and "building" not in done.stderr


def test_an_adapter_is_built_anew_for_another_major_release_of_its_runtime(npm_program, tmp_path):
    first = built(npm_program).directory
    assert built(npm_program).directory == first
    set_runtime(tmp_path, 22)
    assert built(npm_program).directory != first
