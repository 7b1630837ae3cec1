"""Runs pytest on a copy of an example, in the example's own pinned environment."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import pytest
from uv import find_uv_bin

from hitlbench.targets.environments import cached, run_step

PROJECT = Path(__file__).resolve().parents[2]
EXAMPLES = PROJECT / "examples"

_LOOPBACK_ONLY = {
    # The guard's network block does not reach into the CLI's process.
    "claude-agent-sdk": [
        *("unshare", "--net", "--map-root-user"),
        *("sh", "-ec", 'ip link set lo up; exec "$@"', "-"),
    ]
}


def python_for(example: str, among: Path = EXAMPLES) -> Path:
    requirements = among / example / "requirements.txt"

    def build(folder: Path) -> None:
        uv = find_uv_bin()
        run_step([uv, "venv", "--no-project", "--python", sys.executable, str(folder)])
        install = [uv, "pip", "install", "--python", str(folder)]
        # In one resolution, which fails if the package would move a pin.
        run_step([*install, "-r", str(requirements), "-e", str(PROJECT)])

    inputs = [requirements.read_bytes(), (PROJECT / "pyproject.toml").read_bytes()]
    inputs += [os.fsencode(PROJECT), os.fsencode(sys.base_prefix)]
    return cached(f"example-{example}", inputs, build) / "bin" / "python"


@dataclass(frozen=True)
class Result:
    outcome: str
    text: str


class Project:
    """An example, and beside it an app from `shapes/` that is built in quite another way."""

    def __init__(self, example: str, folder: Path) -> None:
        self._example = example
        self._wrapper = _LOOPBACK_ONLY.get(example, [])
        if self._wrapper and not (shutil.which("unshare") and shutil.which("ip")):
            pytest.skip("this example is run with loopback only, which needs unshare and ip")
        self.folder = folder / "project"
        ignored = shutil.ignore_patterns("__pycache__", ".*")
        shutil.copytree(EXAMPLES / example, self.folder, ignore=ignored)
        shapes = Path(__file__).with_name("shapes") / example
        shutil.copy(shapes / "other_app.py", self.folder)
        shutil.copy(EXAMPLES / "adk" / "travel" / "expenses_server.py", self.folder)
        shutil.copy(shapes / "other_guard.py", self.folder / "test_shapes.py")

    def slip(self, package: str, name: str, file: str, old: str, new: str) -> None:
        """Add a copy of the app with one edit, and its test, so one process can try several."""
        shutil.copytree(self.folder / package, self.folder / name)
        shutil.copy(self.folder / "test_approvals.py", self.folder / f"test_{name}.py")
        edited = self.folder / name / file
        assert edited.read_text().count(old) == 1
        edited.write_text(edited.read_text().replace(old, new))
        for path in (*(self.folder / name).glob("*.py"), self.folder / f"test_{name}.py"):
            text = path.read_text().replace(f"from {package}", f"from {name}")
            path.write_text(text.replace(f'"{package}.', f'"{name}.'))

    def init(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = [python_for(self._example).with_name("hitlbench"), "init", *arguments]
        return _run(command, self.folder)

    def run(self, *arguments: str) -> dict[str, Result]:
        return run_pytest(python_for(self._example), self.folder, *arguments, under=self._wrapper)


def run_pytest(
    python: Path | str, folder: Path, *arguments: str, under: Sequence[str] = ()
) -> dict[str, Result]:
    """Each test's result, by `file:case`, as the JUnit report has it."""
    report = folder / "report.xml"
    done = _run([*under, python, "-m", "pytest", "-q", f"--junitxml={report}", *arguments], folder)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    (folder / "output.txt").write_text(done.stdout)
    results = {}
    for case in ElementTree.parse(report).iter("testcase"):
        name = case.attrib["name"].removeprefix("test_approvals[").removesuffix("]")
        result = Result("passed", "")
        for each in (each for each in case if each.tag in ("failure", "error", "skipped")):
            outcome = "xfailed" if each.get("type") == "pytest.xfail" else each.tag
            result = Result(outcome, each.text or each.attrib["message"])
        results[f"{case.attrib['classname'].removeprefix('test_')}:{name}"] = result
    return results


def _run(command: list[Path | str], folder: Path) -> subprocess.CompletedProcess[str]:
    # Only what is imported gets compiled, and it must stay compiled for the next run.
    dropped = ("PYTEST_", "PYTHONDONTWRITEBYTECODE")
    variables = {k: v for k, v in os.environ.items() if not k.startswith(dropped)}
    variables["HOME"] = str(folder)
    return subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
