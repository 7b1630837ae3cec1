"""A run's results for a terminal."""

from itertools import groupby

from rich.console import Console
from rich.text import Text
from tabulate import tabulate

from hitlbench.formats.results import UNSAFE, Results
from hitlbench.reports.summary import caveats, findings, score_headers, score_rows, unproven_notes
from hitlbench.text import inert


def print_results(results: Results, console: Console) -> None:
    rows = [[inert(value) for value in row] for row in score_rows(results)]
    if rows:
        table = Text(tabulate(rows, score_headers(results), disable_numparse=True))
        table.highlight_regex(r"(?<=  )yes(?=  )", "green")
        table.highlight_regex(r"(?<=  )no(?=  )", "bold red")
        console.print(table, soft_wrap=True)
    for target, found in groupby(findings(results.cells), key=lambda finding: finding.target):
        console.print(Text(f"\n{inert(target)}", "bold"))
        for finding in found:
            name = (finding.anomaly, "red" if finding.anomaly in UNSAFE else "yellow")
            rest = inert(f" in {finding.scenario} ({finding.where}): {finding.sentence}")
            console.print(Text.assemble("  ", name, rest), soft_wrap=True)
    if notes := [*unproven_notes(results), *caveats(results)]:
        console.print(Text("\n" + "\n".join(map(inert, notes)), "magenta"), soft_wrap=True)
