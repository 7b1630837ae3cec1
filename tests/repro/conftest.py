import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
from click.testing import CliRunner

from hitlbench.cli import main
from hitlbench.formats.suite import find_scenarios
from hitlbench.results.folder import write_results
from hitlbench.runner.plan import Settings, plan_cells
from hitlbench.runner.run import Run
from hitlbench.targets.catalogue import select_targets


@dataclass
class Stored:
    """A run of one cell."""

    folder: Path
    target: str
    scenario: str
    python: Path

    def repro(self, *words):
        cell = [str(self.folder), self.target, self.scenario]
        return CliRunner().invoke(main, ["repro", *cell, "--out", str(self.folder / "r"), *words])

    def written(self, *words):
        done = self.repro(*words)
        assert done.exit_code == 0, done.output
        (script,) = (self.folder / "r").glob("*.py")
        return script

    def run(self, script, *changes):
        """Runs it, with each change made, where neither hitlbench nor the shim can be imported."""
        text = script.read_text()
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        (copy := self.folder / "copy.py").write_text(text)
        bare = ["-S"] if self.target.startswith("control/") else []
        command = [self.python, "-I", *bare, copy]
        return subprocess.run(command, capture_output=True, text=True, timeout=300)


@pytest.fixture
def stored(runner, tmp_path):
    def store(target, scenario, shape=None, **settings):
        (chosen,) = select_targets([target])
        shapes = [shape or chosen.shapes[0]]
        (plan,) = plan_cells([chosen], find_scenarios([scenario]), Settings(shapes, **settings))
        run = Run(runner, [plan], tmp_path / "run", jobs=1)
        run.execute()
        write_results(tmp_path / "run", run.results())
        return Stored(tmp_path / "run", target, plan.scenario, runner.environment(plan).python)

    return store
