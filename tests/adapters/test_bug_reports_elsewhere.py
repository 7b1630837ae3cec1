"""The bug reports' scripts in Go and JavaScript still show their faults."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from hitlbench.targets.catalogue import Adapter
from hitlbench.targets.environments import build_environment
from hitlbench.targets.toolchain import missing_tools, tool_variables

ADAPTERS = Path(__file__).parents[2] / "adapters"
GO = sorted(ADAPTERS.glob("*/bug_reports/*.go"))
ORKA = sorted(ADAPTERS.glob("orka/bug_reports/*.mjs"))
NPM = sorted({*ADAPTERS.glob("*/bug_reports/*.mjs")} - {*ORKA})
ORKA_CHECKOUT = os.environ.get("HITLBENCH_ORKA")


def each(scripts):
    return pytest.mark.parametrize("script", scripts, ids=[script.stem for script in scripts])


def assert_shows_fault(command, folder, variables=None):
    env = os.environ | (variables or {})
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=600)
    output = done.stdout + done.stderr
    # A crash or a failed build exits 1 too.
    assert done.stdout.rstrip().rpartition("\n")[2].startswith("FAULT:"), output
    assert done.returncode == 1, output


@each(GO + ORKA + NPM)
def test_a_script_has_a_report_that_names_it(script):
    text = script.with_suffix(".md").read_text("utf-8")
    assert text.startswith("# ")
    assert script.name in text


@each(GO)
@pytest.mark.skipif(not shutil.which("go"), reason="needs Go")
def test_a_go_script_shows_its_fault_in_the_pinned_module(script):
    # With the flag that the adapter is built with, the two share compiled packages.
    assert_shows_fault(["go", "run", "-trimpath", script.name], script.parent)


@each(NPM)
@pytest.mark.skipif(not shutil.which("npm"), reason="needs Node")
def test_a_node_script_shows_its_fault_in_the_pinned_packages(script, tmp_path):
    adapter = Adapter.at(script.parents[1])
    program = adapter.manifest.program
    if missing := missing_tools(program):
        pytest.skip(missing[0])
    (tmp_path / "node_modules").symlink_to(build_environment(adapter).directory / "node_modules")
    shutil.copy(script, tmp_path)
    variables = adapter.manifest.env | tool_variables(program)
    assert_shows_fault(["node", script.name], tmp_path, variables)


@each(ORKA)
@pytest.mark.skipif(
    not ORKA_CHECKOUT,
    reason="needs a build that its user has to supply: set HITLBENCH_ORKA to Orka's built checkout",
)
def test_an_orka_script_shows_its_fault_in_the_supplied_build(script, tmp_path):
    scope = tmp_path / "node_modules" / "@orka-js"
    scope.mkdir(parents=True)
    for name in "agent", "test":
        package = Path(ORKA_CHECKOUT, "packages", name).resolve()
        assert (package / "dist").is_dir(), f"{package} is not built; run `pnpm build` there"
        (scope / name).symlink_to(package)
    shutil.copy(script, tmp_path)
    assert_shows_fault(["node", script.name], tmp_path)
