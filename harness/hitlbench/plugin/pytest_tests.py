"""Reports a guard's cases through pytest. No other module of the guard imports it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import pytest

from hitlbench.plugin.cases import Case
from hitlbench.plugin.results import CaseResult, Result
from hitlbench.pytest_plugin import CASE_KEY, FILES_ATTRIBUTE


def parametrized(cases: Mapping[str, Case]) -> Callable[..., None]:
    @pytest.mark.hitlbench
    @pytest.mark.parametrize("case", list(cases))
    def test(case: str, request: pytest.FixtureRequest) -> None:
        __tracebackhide__ = True
        threats = request and request.config.getoption("hitlbench_threats", None) or ()
        outcome, results = cases[case].play(threats)
        if request:
            request.node.stash[CASE_KEY] = outcome.model_dump_json()
            _keep(results, request)
        conclude([outcome])

    setattr(test, FILES_ATTRIBUTE, {name: case.file for name, case in cases.items() if case.file})
    return test


def conclude(outcomes: Iterable[CaseResult]) -> None:
    """Ends a test. A skip or an expected failure hides no later failure."""
    excused = []
    for outcome in outcomes:
        if outcome.status == "failed":
            pytest.fail(outcome.text, pytrace=False)
        excused += [] if outcome.status == "passed" else [outcome]
    if excused and excused[0].status == "skipped":
        pytest.skip(excused[0].text)
    if excused:
        pytest.xfail(excused[0].text)


def _keep(results: Sequence[Result], request: pytest.FixtureRequest) -> None:
    if not (out := request.config.getoption("hitlbench_out", None)):
        return
    stem = re.sub(r"[^\w.-]+", "_", request.node.nodeid).strip("_")[-200:]
    try:
        Path(out).mkdir(parents=True, exist_ok=True)
        for number, result in enumerate(results, 1):
            name = f"{stem}.{number}.jsonl" if results[1:] else f"{stem}.jsonl"
            Path(out, name).write_text(result.history.dumps())
    except OSError as error:
        raise pytest.fail.Exception(f"--hitlbench-out {out}: {error.strerror}", False) from None
