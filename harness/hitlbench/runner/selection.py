"""Writes down what a run selected, for `results/coverage.py` to hold a baseline to."""

from collections.abc import Sequence
from pathlib import Path

from hitlbench.formats.bundled import bundled_manifests, bundled_scenarios
from hitlbench.formats.results import Choice, ScenarioInfo, Selection
from hitlbench.formats.scenario_threats import threats_of
from hitlbench.formats.suite import ScenarioFile
from hitlbench.paths import ADAPTERS, SCENARIOS
from hitlbench.targets.catalogue import Target


def selection_of(
    choice: Choice, targets: Sequence[Target], scenarios: Sequence[str], *, outside: bool
) -> Selection:
    """Records what a run selected. `outside` says that `--adapter` was given, which stands in for
    the main frameworks."""
    adapters = dict.fromkeys(target.adapter for target in targets)
    whole = [
        adapter
        for adapter in adapters
        if adapter.name in choice.targets
        or not choice.targets
        or (choice.everything and adapter.manifest.role != "control")
    ]
    namesakes = [*whole, *(servers for adapter in whole for servers in adapter.servers)]
    ids = [target.id for target in targets]
    left_out = dict.fromkeys(t.id for each in namesakes for t in each.targets if t.id not in ids)
    bundled = tuple(dict.fromkeys(p.relative_to(ADAPTERS).parts[0] for p in bundled_manifests()))
    suite = bundled_scenarios()
    homes = {path.parent.name: path.parent for path in suite.values()}
    named = [word for word in choice.scenarios if word not in suite]
    folders = {w: Path(w).resolve() for w in named if w not in homes and Path(w).is_dir()}
    families = [
        family
        for family, home in homes.items()
        if family in named or {home, *home.parents} & set(folders.values())
    ]
    return Selection(
        choice=choice,
        targets=tuple(ids),
        frameworks=tuple(dict.fromkeys(adapter.name for adapter in whole)),
        other_targets=tuple(left_out),
        other_frameworks=bundled if choice.everything or not (choice.targets or outside) else None,
        scenarios=tuple(scenarios),
        families=tuple(families),
        other_scenarios=tuple(name for name in suite if families and name not in scenarios),
        folders=tuple(folders),
    )


def scenario_info(file: ScenarioFile, app: str | None = None) -> ScenarioInfo:
    """What the results say of a scenario. `app` is the value of `--app`."""
    path = file.document.path
    bundled = SCENARIOS in path.resolve().parents
    return ScenarioInfo(
        title=file.scenario.title,
        group=file.scenario.group,
        threats=threats_of(file.bound()),
        family=path.resolve().parent.name if bundled else None,
        path=None if bundled else str(path),
        flags=("--app", app) if app else (),
    )
