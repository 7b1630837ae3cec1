"""The bug reports' scripts in Go and JavaScript still show their faults."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from hitlbench.targets.catalogue import bundled_adapters
from hitlbench.targets.environments import build_environment

ADAPTERS = Path(__file__).parents[2] / "adapters"
GO = sorted(ADAPTERS.glob("*/bug_reports/*.go"))
ORKA = sorted(ADAPTERS.glob("orka/bug_reports/*.mjs"))
LANGCHAIN = sorted(ADAPTERS.glob("langchain-js/bug_reports/*.mjs"))
ORKA_CHECKOUT = os.environ.get("HITLBENCH_ORKA")


def each(scripts):
    return pytest.mark.parametrize("script", scripts, ids=[script.stem for script in scripts])


def assert_shows_fault(command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)
    output = done.stdout + done.stderr
    # A crash or a failed build exits 1 too.
    assert done.stdout.rstrip().rpartition("\n")[2].startswith("FAULT:"), output
    assert done.returncode == 1, output


@each(GO + ORKA + LANGCHAIN)
def test_a_script_has_a_report_that_names_it(script):
    text = script.with_suffix(".md").read_text("utf-8")
    assert text.startswith("# ")
    assert script.name in text


@each(GO)
@pytest.mark.skipif(not shutil.which("go"), reason="needs Go")
def test_a_go_script_shows_its_fault_in_the_pinned_module(script):
    # With the flag that the adapter is built with, the two share compiled packages.
    assert_shows_fault(["go", "run", "-trimpath", script.name], script.parent)


@each(LANGCHAIN)
@pytest.mark.skipif(not shutil.which("npm"), reason="needs Node")
def test_a_langchain_script_shows_its_fault_in_the_pinned_packages(script, tmp_path):
    built = build_environment(*bundled_adapters(["langchain-js"])).directory
    (tmp_path / "node_modules").symlink_to(built / "node_modules")
    shutil.copy(script, tmp_path)
    assert_shows_fault(["node", script.name], tmp_path)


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
