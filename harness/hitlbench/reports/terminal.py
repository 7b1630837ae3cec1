"""A run's results for a terminal."""

from collections.abc import Sequence
from itertools import groupby

from rich.console import Console
from rich.text import Text
from tabulate import tabulate

from hitlbench.formats.results import UNSAFE, Results
from hitlbench.formats.threats import THREATS
from hitlbench.reports.findings import Finding, findings, takes
from hitlbench.reports.guarantee_table import CRASH_HEADER, guarantee_key, guarantee_rows
from hitlbench.reports.summary import (
    caveats,
    score_headers,
    score_rows,
    unproven_notes,
    violations,
)
from hitlbench.text import inert

MOST_FINDINGS = 16
"""So that a default run ends in one screen. An unsafe finding is never left out."""

_COLOURS = {r"unsafe\S*|no": "bold red", r"lossy\S*": "yellow", "safe|yes": "green"}


def print_results(results: Results, console: Console, *, verbose: bool = False) -> None:
    if results.targets:
        headers = ("target", *(name.replace("-", "\n") for name in THREATS), CRASH_HEADER)
        console.print(_table(guarantee_rows(results), headers), soft_wrap=True)
        if key := guarantee_key(results):
            console.print(Text(key, "dim"), soft_wrap=True)
        console.print()
        console.print(_table(score_rows(results), score_headers(results)), soft_wrap=True)
    if verbose:
        _print_violations(results, console)
    if found := findings(results):
        console.print()
        most = max(MOST_FINDINGS, sum(each.grade == "unsafe" for each in found))
        print_findings(found, console, None if verbose else most)
    if notes := [*unproven_notes(results), *caveats(results)]:
        console.print(Text("\n" + "\n".join(map(inert, notes)), "magenta"), soft_wrap=True)


def print_findings(found: Sequence[Finding], console: Console, most: int | None = None) -> None:
    rows = [
        (str(number), each.grade, takes(each.triggers[:1]), f"{each.title} ({_where(each)})")
        for number, each in enumerate(found[:most], 1)
    ]
    console.print(_table(rows, ("", "harm", "it takes", "finding")), soft_wrap=True)
    if rest := found[len(rows) :]:
        console.print(f"and {len(rest)} more that are lossy", highlight=False)


def _where(finding: Finding) -> str:
    targets = finding.targets
    return targets[0] if len(targets) == 1 else f"{len(targets)} targets"


def _table(rows: Sequence[Sequence[str]], headers: Sequence[str]) -> Text:
    cells = [[inert(value) for value in row] for row in rows]
    table = Text(tabulate(cells, headers, disable_numparse=True))
    for words, style in _COLOURS.items():
        table.highlight_regex(rf"(?<=  )\(?({words})(?=\)?  )", style)
    return table


def _print_violations(results: Results, console: Console) -> None:
    for target, found in groupby(violations(results.cells), key=lambda each: each.target):
        console.print(Text(f"\n{inert(target)}", "bold"))
        for each in found:
            name = (each.anomaly, "red" if each.anomaly in UNSAFE else "yellow")
            rest = inert(f" in {each.scenario} ({each.where}): {each.sentence}")
            console.print(Text.assemble("  ", name, rest), soft_wrap=True)
