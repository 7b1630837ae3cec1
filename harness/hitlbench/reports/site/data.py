"""What the page's scripts load. Each file is a script, since a page on disk may fetch nothing."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from hitlbench.formats.events import Fault
from hitlbench.formats.history import History
from hitlbench.formats.results import UNSAFE, Anomaly, Cell, Results
from hitlbench.reports.grades import MEANINGS
from hitlbench.reports.profile import Profile, trait_questions
from hitlbench.reports.site.behaviour import settings_of
from hitlbench.reports.site.commands import PURPOSES, commands
from hitlbench.reports.site.finding_index import FindingIndex
from hitlbench.reports.site.looks import LOOKS, look
from hitlbench.reports.summary import k_of_n
from hitlbench.reports.timeline import steps
from hitlbench.text import inert, inert_lines

HistorySource = Callable[[Cell], History | None]
Placed = list[tuple[int, Cell]]
"""Cells, each with its target's column."""
Phrases = dict[tuple[str, str, str], int]


@dataclass(frozen=True)
class SiteData:
    results: Results
    profiles: Sequence[Profile]
    index: FindingIndex
    history_of: HistorySource
    folder: str

    def files(self) -> Iterator[tuple[str, str]]:
        by_scenario: dict[str, Placed] = {}
        for column, profile in enumerate(self.profiles):
            for cell in profile.cells:
                by_scenario.setdefault(cell.scenario, []).append((column, cell))
        yield _script("matrix", self._matrix(by_scenario))
        # One scenario's cells share most of their steps, so a file for each keeps the site small.
        for row, cells in enumerate(by_scenario.values()):
            phrases: Phrases = {}
            details = [self._cell(self.profiles[column], cell, phrases) for column, cell in cells]
            told = [(sender, receiver, inert(text)) for sender, receiver, text in phrases]
            yield _script(f"scenario-{row}", {"phrases": told, "cells": details})

    def _matrix(self, by_scenario: dict[str, Placed]) -> object:
        settings = list(dict.fromkeys(cell.id.setting for cell in self.results.cells))
        looks = list(LOOKS)

        def scenario(name: str, cells: Placed) -> object:
            info = self.results.scenarios.get(name)
            return {
                "name": inert(name),
                "title": inert(info.title if info else name),
                "threats": info.threats if info else (),
                "group": cells[0][1].group,
                "cells": [
                    (column, settings.index(c.id.setting), looks.index(look(c)), *_anomaly_names(c))
                    for column, c in cells
                ],
            }

        return {
            "looks": [{"name": name, **each._asdict()} for name, each in LOOKS.items()],
            "anomalies": MEANINGS,
            "purposes": PURPOSES,
            "questions": _inert_values(trait_questions(self.results)),
            "settings": [inert(setting) for setting in settings],
            "targets": [
                {
                    "id": inert(p.id),
                    "headline": inert(p.target.scores.shape),
                    "settings": _inert_values(settings_of(p)),
                }
                for p in self.profiles
            ],
            "scenarios": [scenario(name, cells) for name, cells in by_scenario.items()],
        }

    def _cell(self, profile: Profile, cell: Cell, phrases: Phrases) -> object:
        history = self.history_of(cell)
        offered = commands(self.results, profile.target, cell, history, self.folder)
        detail: dict[str, object] = {
            "verdict": cell.verdict,
            "commands": _inert_values(offered),
            "server": cell.store != "sqlite",
            "note": inert(cell.note),
            "repeats": k_of_n(cell).strip(),
            "cold": cell.cold,
            "traits": _inert_values(cell.traits),
            "anomalies": [self._anomaly(cell, each) for each in (*cell.anomalies, *cell.tolerated)],
        }
        if history:
            detail["steps"] = [
                (s.n, phrases.setdefault((s.sender, s.receiver, s.text), len(phrases)))
                for s in steps(history)
            ]
            detail["stderr"] = inert_lines("".join(fault.stderr for fault in history.all(Fault)))
        return {key: value for key, value in detail.items() if value}

    def _anomaly(self, cell: Cell, anomaly: Anomaly) -> object:
        row = self.index.of_anomaly(cell, anomaly)
        return {
            "name": anomaly.name,
            "sentence": inert(anomaly.sentence),
            "evidence": anomaly.evidence,
            "unsafe": anomaly.name in UNSAFE,
            "tolerated": anomaly in cell.tolerated,
            "finding": row.name,
            "title": inert(row.title.replace("`", "")),
        }


def _anomaly_names(cell: Cell) -> list[str]:
    return list(dict.fromkeys(each.name for each in (*cell.anomalies, *cell.tolerated)))


def _inert_values(texts: dict[str, str]) -> dict[str, str]:
    return {inert(key): inert(text) for key, text in texts.items()}


def _script(name: str, value: object) -> tuple[str, str]:
    data = json.dumps(value, separators=(",", ":"))
    return f"data/{name}.js", f'hitlbench.data["{name}"]={data};\n'
