"""How `run` and `merge` end: the files, the table, the baseline and the exit status."""

import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from shlex import quote
from typing import Any, NoReturn, TypeVar

import click
from rich.console import Console

from hitlbench.cli import BAD_INPUT, ERROR, INTERRUPTED, WORSE
from hitlbench.cli.progress import say
from hitlbench.errors import InputError, SetupError
from hitlbench.files import write_whole
from hitlbench.formats.results import CellId, Results, results_file
from hitlbench.reports.changes import render_changes, render_summary
from hitlbench.reports.junit import render_junit
from hitlbench.reports.run_files import write_run
from hitlbench.reports.terminal import print_results
from hitlbench.results.comparison import Comparison, compare
from hitlbench.results.folder import REPORT_NAME
from hitlbench.results.journal import load_run

F = TypeVar("F", bound=Callable[..., Any])

_FILE = click.Path(path_type=Path, dir_okay=False)
fail_on_new = click.option(
    "--fail-on-new", is_flag=True, help="Also exit 1 for an unsafe cell that the baseline lacks."
)
_OPTIONS = (
    click.option(
        "--out",
        type=click.Path(path_type=Path),
        default="out",
        show_default=True,
        metavar="DIR",
        help="An earlier run there is moved to DIR/earlier.",
    ),
    click.option(
        "--baseline",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="A results.json. Exit 1 if a selected cell is worse than there, or gone.",
    ),
    fail_on_new,
    click.option("--junit", type=_FILE, metavar="FILE", help="Also write JUnit XML."),
    click.option(
        "--summary",
        type=_FILE,
        metavar="FILE",
        help="Append a Markdown summary, as for a CI job's page.",
    ),
    click.option("--verbose", is_flag=True, help="List every violation and every finding."),
)


def conclusion_options(function: F) -> F:
    for option in reversed(_OPTIONS):
        function = option(function)
    return function


def exit_status(results: Results, comparison: Comparison | None, *, fail_on_new: bool) -> int:
    if not results.complete:
        return INTERRUPTED
    if results.failed_to_start or any(cell.errored for cell in results.cells):
        return ERROR
    if comparison is None:
        return 0
    if comparison.regressions or (fail_on_new and comparison.new_unsafe):
        return WORSE
    return 0 if comparison.related else BAD_INPUT


class Conclusion:
    def __init__(self, flags: Mapping[str, Any]) -> None:
        """Reads the baseline at once: a bad one should not cost a run."""
        out, baseline = flags["out"], flags["baseline"]
        self._out, self._junit, self._summary = out, flags["junit"], flags["summary"]
        self._fail_on_new, self._verbose = flags["fail_on_new"], flags["verbose"]
        if self._fail_on_new and not baseline:
            raise InputError("--fail-on-new needs a --baseline, to tell which cells are new")
        self.baseline = load_run(baseline) if baseline else None
        if baseline and results_file(baseline).resolve().parent == out.resolve():
            raise InputError(
                f"{baseline}: this run would replace its own baseline; choose another --out"
            )
        if self.baseline and not self.baseline.complete:
            raise InputError(f"{baseline}: that run was interrupted, so it is no baseline")

    def store(self, results: Results) -> None:
        write_run(self._out, results)

    def announce(self, results: Results, seconds: Mapping[CellId, float]) -> NoReturn:
        print_results(results, Console(), verbose=self._verbose)
        comparison = None
        if self.baseline and results.complete:
            comparison = compare(self.baseline, results)
            click.echo(f"\n{render_changes(comparison)}")
        if self._junit:
            write_whole(self._junit, render_junit(results, comparison, seconds))
        if self._summary:
            _append(self._summary, render_summary(results, comparison))
        say(f"wrote {self._out / REPORT_NAME}")
        show = f"hitlbench show {quote(str(self._out))}"
        if any(cell.anomalies or cell.tolerated for cell in results.cells):
            say(f"see a finding and its remedy with: {show} --finding N (all of them: --findings)")
        say(f"see a cell with: {show} TARGET SCENARIO")
        sys.exit(exit_status(results, comparison, fail_on_new=self._fail_on_new))


def _append(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise SetupError(f"{path}: cannot be written: {error.strerror}") from None
