"""The comparison's tables as plain text, in no format yet."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hitlbench.formats.results import Cell, Guarantee, Results
from hitlbench.formats.threats import THREATS
from hitlbench.reports.features import feature_rows
from hitlbench.reports.findings import takes
from hitlbench.reports.grades import MEANINGS, grade
from hitlbench.reports.guarantee_table import guarantee_of
from hitlbench.reports.profile import profiles, trait_questions
from hitlbench.reports.summary import k_of_n, was_swept

Row = Sequence[str]


class Table(NamedTuple):
    headers: Row
    rows: Sequence[Row]


def _guarantees(results: Results) -> Table:
    crashes = ("killed mid-call", "the same, with an idempotency key")
    headers = ("target", "release", *THREATS, *crashes, "gate", "compliance", "resume fidelity")
    rows = [
        (
            p.id,
            p.release,
            *(_status(guarantee_of(p.target, threat)) for threat in THREATS),
            p.target.crashes.plain or "untested",
            p.target.crashes.with_key or "untested",
            p.strictness,
            str(p.target.scores.compliance),
            str(p.target.scores.resume),
        )
        for p in profiles(results)
    ]
    return Table(headers, rows)


def _status(guarantee: Guarantee) -> str:
    needs = " and ".join(guarantee.needs)
    if needs == "ordinary":
        return f"{guarantee.status} (as in ordinary use)"
    return f"{guarantee.status} (with {needs})" if needs else guarantee.status


def _kind(name: str) -> str:
    """The tables that were released before the word `lossy` keep their word for it."""
    return "broken" if name == "lossy" else name


def _scores(results: Results) -> Table:
    headers = ("target", "release", "shape", "gate", "compliance", "ran", "resume fidelity")
    rows = [
        (
            p.id,
            p.release,
            (scores := p.target.scores).shape,
            p.strictness,
            str(scores.compliance),
            f"{scores.compliance.of} of {scores.suite}",
            str(scores.resume),
            p.worst,
        )
        for p in profiles(results)
    ]
    absent = [
        (missing.target, "", "", "not run", "", "", "", missing.why) for missing in results.absent
    ]
    table = Table((*headers, "worst finding"), [*rows, *absent])
    if not was_swept(results):
        return table
    sweeps = {target.id: target.sweep or "" for target in results.targets}
    return Table((*table.headers, "sweep"), [(*row, sweeps.get(row[0], "")) for row in table.rows])


def _matrix(results: Results) -> Table:
    def shown(cell: Cell | None) -> str:
        return _kind(grade(cell)) + k_of_n(cell) if cell else ""

    everyone = profiles(results)
    scenarios = dict.fromkeys(name for p in everyone for name in p.headline)
    rows = [(name, *(shown(p.headline.get(name)) for p in everyone)) for name in scenarios]
    return Table(("scenario", *(p.id for p in everyone)), rows)


def _anomalies(results: Results) -> Table:
    rows = [(p.id, *(str(len(p.showing(name))) for name in MEANINGS)) for p in profiles(results)]
    return Table(("target", *MEANINGS), rows)


def _features(results: Results) -> Table:
    everyone = profiles(results)
    features = feature_rows(everyone)
    rows = [
        (
            p.id,
            title,
            _kind((measure := measures[column]).word),
            measure.claim.says if measure.claim else "",
            measure.gap.says if measure.gap else "",
        )
        for column, p in enumerate(everyone)
        for title, measures in features
    ]
    return Table(("target", "feature", "measured", "promised", "why it is lacking"), rows)


def _traits(results: Results) -> Table:
    traits = trait_questions(results)
    rows = [
        (p.id, question, "; ".join(labels))
        for p in profiles(results)
        for name, question in traits.items()
        if (labels := p.traits.get(name))
    ]
    return Table(("target", "trait", "observed"), rows)


def _findings(results: Results) -> Table:
    rows = [
        (
            p.id,
            _kind(problem.grade),
            problem.title,
            ", ".join(problem.anomalies),
            problem.cause.whose if problem.cause else "not traced",
            ", ".join(cell.scenario for cell in problem.scenarios),
            takes(problem.triggers),
        )
        for p in profiles(results)
        for problem in p.problems
    ]
    headers = ("target", "kind", "finding", "anomalies", "cause in", "scenarios", "it takes")
    return Table(headers, rows)


def _cells(results: Results) -> Table:
    rows = [
        (
            cell.target,
            cell.scenario,
            cell.id.setting,
            cell.verdict + k_of_n(cell),
            ", ".join(dict.fromkeys(anomaly.name for anomaly in cell.anomalies)),
            " ".join(anomaly.sentence for anomaly in cell.anomalies) or cell.note,
        )
        for cell in results.cells
    ]
    return Table(("target", "scenario", "setting", "verdict", "anomalies", "detail"), rows)


TABLES: dict[str, Callable[[Results], Table]] = {
    "guarantees": _guarantees,
    "scores": _scores,
    "findings": _findings,
    "matrix": _matrix,
    "anomalies": _anomalies,
    "features": _features,
    "traits": _traits,
    "cells": _cells,
}
