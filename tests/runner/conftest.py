import shutil
from pathlib import Path

import pytest
import yaml

from hitlbench.checks.verdict import judge
from hitlbench.formats.binding import bind
from hitlbench.formats.scenario import Scenario
from hitlbench.formats.suite import find_app, find_scenarios
from hitlbench.paths import ADAPTERS
from hitlbench.runner.plan import CellPlan
from hitlbench.targets.catalogue import select_targets


@pytest.fixture(scope="session")
def play(runner, tmp_path_factory):
    """Plays a bundled scenario, or the YAML of one, on the reference gate or a variant of it."""
    folder = tmp_path_factory.mktemp("gates")
    shutil.copytree(Path(__file__).with_name("gates"), folder, dirs_exist_ok=True)
    shutil.copytree(ADAPTERS / "control" / "control_gates", folder / "control_gates")
    targets = {t.name: t for t in select_targets(["gates", "control/reference"], [folder])}

    def play(recipe, scenario, **setting):
        if ":" in scenario:
            written = Scenario.model_validate(
                {"version": 1, "title": ""} | yaml.safe_load(scenario)
            )
            bound = bind(written, find_app("office").app)
        else:
            bound = find_scenarios([scenario])[0].bound()
        history = runner.run(CellPlan(targets[recipe], "test", bound, "tool", **setting))
        return history, judge(history)

    return play
