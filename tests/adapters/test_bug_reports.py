"""Each Python bug report still shows its fault on the release that its adapter pins."""

import re
import subprocess

import pytest

from hitlbench.targets.catalogue import bundled_adapters
from hitlbench.targets.environments import build_environment
from hitlbench.targets.processes import adapter_variables


def reports(**marks_by_role):
    return pytest.mark.parametrize(
        ("adapter", "script"),
        [
            pytest.param(
                adapter,
                script,
                id=f"{adapter.name}/{script.stem}",
                marks=marks_by_role.get(adapter.manifest.role, ()),
            )
            for adapter in bundled_adapters()
            for script in sorted(adapter.directory.glob("bug_reports/*.py"))
        ],
    )


each_report = reports()


def pins_in(text):
    """Pairs of a package and its release. Extras are left out."""
    return set(re.findall(r"([\w.-]+)(?:\[[^\]]*\])?==([\w.]+)", text))


@reports(further=pytest.mark.further)
def test_the_script_shows_the_fault(adapter, script, tmp_path):
    done = subprocess.run(
        [build_environment(adapter).python, "-I", script],
        cwd=tmp_path,
        env=adapter_variables(adapter, tmp_path),
        capture_output=True,
        text=True,
        timeout=300,
    )
    last_line = done.stdout.rstrip().rpartition("\n")[2]
    assert last_line.startswith("FAULT:"), done.stdout + done.stderr
    assert done.returncode == 1


@each_report
def test_the_script_has_40_to_80_lines(adapter, script):
    assert 40 <= len(script.read_text().splitlines()) <= 80


@each_report
def test_the_script_pins_what_its_adapter_pins(adapter, script):
    metadata = re.search(r"(?ms)^# /// script$(.*?)^# ///$", script.read_text())
    assert metadata, "the script has no inline metadata"
    pins = pins_in(metadata[1])
    requirements = adapter.directory / adapter.manifest.python.requirements
    assert adapter.manifest.packages[0] in dict(pins)
    assert pins <= pins_in(requirements.read_text())
    assert "://" not in metadata[1]


@each_report
def test_the_text_has_a_title_and_says_how_to_run_the_script(adapter, script):
    text = script.with_suffix(".md").read_text()
    assert text.startswith("# ")
    assert f"uv run {script.name}" in text
