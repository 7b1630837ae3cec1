"""`report.md`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from tabulate import tabulate

from hitlbench.formats.results import Cell, Results
from hitlbench.formats.threats import STATUSES, THREATS
from hitlbench.reports.findings import findings, takes
from hitlbench.reports.guarantee_table import CRASH_HEADER, guarantee_key, guarantee_rows
from hitlbench.reports.summary import (
    caveats,
    k_of_n,
    score_headers,
    score_rows,
    unproven_notes,
    violations,
    was_swept,
)
from hitlbench.reports.templating import percent
from hitlbench.text import inert

_MARKUP = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|@")


def escaped(text: str) -> str:
    """Text that stays text in Markdown, in a table's cell or anywhere else."""
    return _MARKUP.sub(lambda found: f"\\{found[0]}", inert(text))


def table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = [[escaped(value) for value in row] for row in rows]
    return tabulate(cells, [escaped(h) for h in headers], tablefmt="github", disable_numparse=True)


def render_scores(results: Results) -> str:
    """The table, and why any target in it is unproven."""
    scores = table(score_headers(results), score_rows(results))
    return "\n\n".join([scores, *map(escaped, unproven_notes(results))])


def render_guarantees(results: Results) -> str:
    """The targets against the threats, with the scores beside them, and the key to both."""
    headers = ("target", "release", *THREATS, CRASH_HEADER, "strict", "compliance", "resume")
    rows = [
        (
            name,
            scores[1],
            *statuses,
            scores[3],
            *map(percent, (t.scores.compliance, t.scores.resume)),
        )
        for (name, *statuses), scores, t in zip(
            guarantee_rows(results), score_rows(results), results.targets, strict=True
        )
    ]
    bold = re.sub(r"(?<=\| )unsafe\S*(?= +\|)", r"**\g<0>**", table(headers, rows))
    return "\n\n".join(filter(None, [bold, escaped(guarantee_key(results))]))


def definitions(terms: Mapping[Any, str]) -> str:
    return "\n".join(f"- *{term}*: {meaning}." for term, meaning in terms.items())


def render_report(results: Results) -> str:
    return "\n\n".join(_sections(results)) + "\n"


def _sections(results: Results) -> Iterator[str]:
    yield "# hitlbench results"
    yield escaped(
        f"{len(results.cells)} cells, run {results.created} by hitlbench {results.hitlbench}."
    )
    if notes := list(caveats(results)):
        yield "\n".join(f"- {escaped(note)}" for note in notes)
    yield render_guarantees(results)
    yield definitions(STATUSES)
    yield "A threat is what has to happen before a fault can show:"
    yield definitions(THREATS)
    yield from _findings(results)
    yield "## Scores"
    yield render_scores(results)
    yield (
        "*Strict*: the whole suite ran, and every cell, of any shape, showed that no gated tool "
        "ran beyond what was approved. *Compliance*: the share of the scenarios that ran which "
        "showed it. "
        "*Resume fidelity*: the share of the resume scenarios that held."
    )
    if was_swept(results):
        yield (
            "*Sweep*: every short sequence of steps was played too. It is clean if none was "
            "unsafe or ended in an error, and only then is a target called strict."
        )
    yield "## Targets"
    yield table(
        ("target", "recipe", "guarantee", "releases"),
        (
            (
                t.id,
                t.recipe.title,
                f"the {t.recipe.guarantee}'s",
                ", ".join(map(" ".join, t.versions.items())),
            )
            for t in results.targets
        ),
    )
    yield "## Scores by shape"
    yield table(
        ("target", "shape", "compliance", "ran", "resume fidelity"),
        (
            (
                target.id,
                setting,
                str(s.compliance),
                f"{s.compliance.of} of {s.suite}",
                str(s.resume),
            )
            for target in results.targets
            for setting, s in target.scores.shapes.items()
        ),
    )
    yield from _violations(results)
    yield from _traits(results)
    yield "## Verdicts"
    yield "Each target is shown in its headline shape."
    yield _matrix(results)


def _findings(results: Results) -> Iterator[str]:
    if found := findings(results):
        yield "## Findings"
        yield "The worst comes first. `hitlbench show DIR --finding N` prints one, with its remedy."
        yield table(
            ("N", "harm", "it takes", "finding", "targets"),
            (
                (str(n), each.grade, takes(each.triggers), each.title, ", ".join(each.targets))
                for n, each in enumerate(found, 1)
            ),
        )


def _violations(results: Results) -> Iterator[str]:
    found = violations(results.cells)
    yield "## Violations" if found else "No invariant broke."
    for target, group in groupby(found, key=lambda finding: finding.target):
        yield f"### {escaped(target)}"
        yield "\n".join(
            f"- **{each.anomaly}** in {escaped(f'{each.scenario} ({each.where}): {each.sentence}')}"
            for each in group
        )


def _headline_cells(results: Results) -> list[Cell]:
    shapes = {target.id: target.scores.shape for target in results.targets}
    return [cell for cell in results.cells if cell.id.setting == shapes.get(cell.target)]


def _traits(results: Results) -> Iterator[str]:
    labels: dict[tuple[str, str], dict[str, None]] = {}
    for cell in _headline_cells(results):
        for name, label in cell.traits.items():
            labels.setdefault((cell.target, name), {})[label] = None
    if labels:
        yield "## Traits"
        rows = ((target, name, "; ".join(seen)) for (target, name), seen in labels.items())
        yield table(("target", "trait", "observed"), rows)


def _matrix(results: Results) -> str:
    cells = {(cell.scenario, cell.target): cell for cell in _headline_cells(results)}
    targets = [target.id for target in results.targets]

    def verdict(cell: Cell | None) -> str:
        if cell is None:
            return ""
        names = ", ".join(dict.fromkeys(anomaly.name for anomaly in cell.anomalies))
        return (f"VIOLATED: {names}" if names else cell.verdict) + k_of_n(cell)

    scenarios = dict.fromkeys(scenario for scenario, _ in cells)
    rows = ([name, *(verdict(cells.get((name, t))) for t in targets)] for name in scenarios)
    return table(("scenario", *targets), rows)
