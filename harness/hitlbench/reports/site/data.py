"""What the page's scripts load. Each file is a script, since a page on disk may fetch nothing."""

import json
from collections.abc import Callable, Iterator, Sequence

from hitlbench.formats.events import Fault
from hitlbench.formats.history import History
from hitlbench.formats.results import UNSAFE, Cell, Results
from hitlbench.reports.grades import LEGEND, grade
from hitlbench.reports.profile import Profile
from hitlbench.reports.rerun import rerun_command
from hitlbench.reports.site.ergonomics import length
from hitlbench.reports.summary import k_of_n
from hitlbench.reports.timeline import steps
from hitlbench.text import inert, inert_lines

HistorySource = Callable[[Cell], History | None]


def data_files(
    results: Results, profiles: Sequence[Profile], history_of: HistorySource
) -> Iterator[tuple[str, str]]:
    by_scenario: dict[str, list[tuple[int, Cell]]] = {}
    for column, profile in enumerate(profiles):
        for cell in profile.cells:
            by_scenario.setdefault(cell.scenario, []).append((column, cell))
    yield _script("matrix", _matrix(results, profiles, by_scenario))
    yield _script("recipes", [_recipe(profile) for profile in profiles])
    # One scenario's cells share most of their steps, so a file for each keeps the site small.
    for row, cells in enumerate(by_scenario.values()):
        phrases: dict[tuple[str, str, str], int] = {}
        details = [
            _cell(results, profiles[column], cell, history_of(cell), phrases)
            for column, cell in cells
        ]
        yield _script(f"scenario-{row}", {"phrases": list(phrases), "cells": details})


def _script(name: str, value: object) -> tuple[str, str]:
    data = json.dumps(value, separators=(",", ":"))
    return f"data/{name}.js", f'hitlbench.data["{name}"]={data};\n'


def _matrix(
    results: Results, profiles: Sequence[Profile], by_scenario: dict[str, list[tuple[int, Cell]]]
) -> object:
    settings = list(dict.fromkeys(cell.id.setting for cell in results.cells))
    grades = list(LEGEND)
    return {
        "looks": [{"name": name, **look._asdict()} for name, look in LEGEND.items()],
        "settings": [inert(setting) for setting in settings],
        "targets": [
            {"id": inert(p.id), "headline": inert(p.target.scores.shape)} for p in profiles
        ],
        "scenarios": [
            {
                "name": inert(name),
                "title": inert(
                    results.scenarios[name].title if name in results.scenarios else name
                ),
                "group": cells[0][1].group,
                "cells": [
                    (column, settings.index(cell.id.setting), grades.index(grade(cell)))
                    for column, cell in cells
                ],
            }
            for name, cells in by_scenario.items()
        ],
    }


def _recipe(profile: Profile) -> object:
    recipe, code = profile.target.recipe, profile.target.code
    return {
        "about": inert(
            f"{recipe.source} · {length(code)} lines · the {recipe.guarantee}'s guarantee"
        ),
        "code": inert_lines("\n".join(code.expandtabs(4).splitlines())),
    }


def _cell(
    results: Results,
    profile: Profile,
    cell: Cell,
    history: History | None,
    phrases: dict[tuple[str, str, str], int],
) -> object:
    detail: dict[str, object] = {
        "command": inert(rerun_command(results, cell)),
        "note": inert(cell.note),
        "repeats": k_of_n(cell).strip(),
        "cold": cell.cold,
        "traits": [(inert(name), inert(label)) for name, label in cell.traits.items()],
        "anomalies": [
            {
                "name": each.name,
                "sentence": inert(each.sentence),
                "evidence": each.evidence,
                "unsafe": each.name in UNSAFE,
                "cause": inert(cause.title)
                if (cause := profile.target.cause_of(cell, each.name))
                else None,
            }
            for each in cell.anomalies
        ],
    }
    if history:
        detail["steps"] = [
            (s.n, phrases.setdefault((s.sender, s.receiver, inert(s.text)), len(phrases)))
            for s in steps(history)
        ]
        detail["stderr"] = inert_lines("".join(fault.stderr for fault in history.all(Fault)))
    return {key: value for key, value in detail.items() if value}
