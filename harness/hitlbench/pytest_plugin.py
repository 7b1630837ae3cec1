"""The pytest entry point. Every pytest run loads it, so it imports the rest only on demand."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pytest

ACCEPT_PROPERTY = "hitlbench-accept"
FILES_ATTRIBUTE = "hitlbench_files"
"""On a guard's test function: the scenario of each case."""


def pytest_addoption(parser: "pytest.Parser") -> None:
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


def pytest_collection_modifyitems(config: "pytest.Config", items: "list[pytest.Item]") -> None:
    if not (wanted := config.getoption("hitlbench_threats")):
        return
    import pytest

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


def pytest_configure(config: "pytest.Config") -> None:
    config.addinivalue_line("markers", "hitlbench: a test of an agent's approval gates")


def pytest_terminal_summary(terminalreporter: "pytest.TerminalReporter") -> None:
    failed = terminalreporter.stats.get("failed", ())
    properties = [each for report in failed for each in getattr(report, "user_properties", ())]
    if lines := sorted({line for name, line in properties if name == ACCEPT_PROPERTY}):
        terminalreporter.section("approval faults")
        terminalreporter.line("Mend these, or give the Guard those that you decide to live with:")
        terminalreporter.line("\n".join(["accept={", *(f"    {line}" for line in lines), "},"]))
