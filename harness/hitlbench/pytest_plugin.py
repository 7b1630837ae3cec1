"""The pytest entry point. Every pytest run loads it, so it imports the rest only on demand."""

import shutil
from collections.abc import Generator
from typing import Any

import pytest

CASE_KEY = pytest.StashKey[str]()
"""On a guard's test: its `CaseResult`, as JSON."""

FILES_ATTRIBUTE = "hitlbench_files"
"""On a guard's test function: the scenario of each case."""


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("hitlbench").addoption(
        "--hitlbench-out",
        metavar="DIR",
        help="keep the history of each approval test in DIR, for `hitlbench show`",
    )
    parser.getgroup("hitlbench").addoption(
        "--threat",
        action="append",
        dest="hitlbench_threats",
        metavar="NAME",
        help="of a guard's scenarios, play only those that have this threat",
    )


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if not (wanted := config.getoption("hitlbench_threats")):
        return
    from hitlbench.errors import InputError
    from hitlbench.plugin.selection import with_threats

    files = {
        item: file
        for item in items
        if isinstance(item, pytest.Function) and hasattr(item.function, FILES_ATTRIBUTE)
        if (file := getattr(item.function, FILES_ATTRIBUTE).get(item.callspec.params["case"]))
    }
    try:
        kept = set(map(id, with_threats(list(files.values()), wanted)))
    except InputError as error:
        raise pytest.UsageError(f"--threat: {error}") from None
    dropped = {item for item, file in files.items() if id(file) not in kept}
    config.hook.pytest_deselected(items=list(dropped))
    items[:] = [item for item in items if item not in dropped]


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "hitlbench: a test of an agent's approval gates")


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, None]:
    report = (yield).get_result()
    if report.when == "call" and CASE_KEY in item.stash:
        # An attribute reaches xdist's controller, and stays out of the JUnit report.
        report.hitlbench_case = item.stash[CASE_KEY]


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter: Any) -> Generator[None, Any, None]:
    """Has pytest print one failure for each cause, and ends the output with the summary."""
    stats = terminalreporter.stats
    reports = [r for each in stats.values() for r in each if hasattr(r, "hitlbench_case")]
    if not reports:
        yield
        return
    from hitlbench.plugin.results import CaseResult
    from hitlbench.plugin.summary import Summary

    cases = {id(r): CaseResult.model_validate_json(r.hitlbench_case) for r in reports}
    summary, failed = Summary(cases.values()), stats.get("failed", [])
    repeats = set(map(id, summary.failed)) - {id(group.first) for group in summary.groups}
    if hiding := bool(repeats) and terminalreporter.verbosity < 1:
        stats["failed"] = [r for r in failed if id(cases.get(id(r))) not in repeats]
    for report in (r for r in failed if id(r) in cases and terminalreporter.verbosity < 1):
        report.sections = [(title, _last_lines(text)) for title, text in report.sections]
    yield
    terminalreporter.section("approval gates")
    terminalreporter.line(summary.text(min(shutil.get_terminal_size((100, 24)).columns, 120)))
    if hiding:
        stats["failed"] = failed
        terminalreporter.line("Above is one timeline for each cause; -v prints them all.")


def _last_lines(text: str) -> str:
    """An agent's tracebacks are long, and end with what matters."""
    lines = text.splitlines()
    return text if len(lines) <= 8 else "\n".join(["… (-v prints all of it)", *lines[-7:]])
