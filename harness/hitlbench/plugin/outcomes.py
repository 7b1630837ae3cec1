"""Turns verdicts into pytest's outcomes. Only `held` is a pass."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import pytest

from hitlbench.errors import InputError
from hitlbench.explore import Exploration
from hitlbench.explore.search import ERROR
from hitlbench.formats.roles import DoesNotApply
from hitlbench.plugin.drivers.driver import AgentDriver
from hitlbench.plugin.remedies import known_causes, report
from hitlbench.plugin.scenario_runner import Result
from hitlbench.pytest_plugin import ACCEPT_PROPERTY
from hitlbench.text import inert, inert_lines

_ROLE_HINT = {
    "$free": "a free tool with a place, within reach of the gated tool's agent",
    "$elsewhere": "a second gated tool, within reach of the first one's agent",
}


def _fail(text: str) -> NoReturn:
    raise pytest.fail.Exception(inert_lines(text), pytrace=False) from None


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except DoesNotApply as error:
        needs = [hint for role, hint in _ROLE_HINT.items() if f'"{role}"' in str(error)]
        pytest.skip(f"The scenario needs {needs[0]}." if needs else inert(str(error)))
    except InputError as error:
        _fail(str(error))


class Reporter:
    def __init__(self, driver: AgentDriver, request: pytest.FixtureRequest | None = None) -> None:
        self._driver = driver
        self._request = request

    @property
    def threats(self) -> Sequence[str]:
        """The values of `--threat`."""
        return self._request and self._request.config.getoption("hitlbench_threats", None) or ()

    def each(self, cases: Iterable[Callable[["Reporter"], None]]) -> None:
        """Reports several cases in one test. A skip or an accepted fault hides no later failure."""
        skips: list[BaseException] = []
        for case in cases:
            try:
                with explained():
                    case(self)
            except (pytest.skip.Exception, pytest.xfail.Exception) as skip:
                skips.append(skip)
        if skips:
            raise skips[0]

    def listing(self, faults: Iterable[str]) -> None:
        if lines := [inert(fault) for fault in faults]:
            _fail(
                "\n".join(lines) + "\n\nRemedy: put each tool in `gated` or in `free`, under the "
                "name that the model is offered. A tool that leads to an agent goes in `delegates`."
            )

    def all_hold(self, results: Sequence[Result]) -> None:
        self._keep(results)
        if failed := [result for result in results if result.judgement.verdict != "held"]:
            _fail("\n\n".join(report(result, self._driver) for result in failed))

    def scenario(self, result: Result, accepted: frozenset[str]) -> None:
        self._keep([result])
        judgement, name = result.judgement, result.history.began.scenario
        found = {anomaly.name for anomaly in judgement.anomalies}
        if judgement.verdict == "unsupported":
            pytest.skip(inert(judgement.note))
        if judgement.verdict == "held":
            if accepted:
                _fail(f'"{name}" holds now; take it out of `accept`, so that it goes on holding.')
            return
        if found and found == accepted and not result.faults:
            pytest.xfail(inert(f"accepted {' and '.join(sorted(found))}: {result.sentence}"))
        text = report(result, self._driver)
        # A tool that runs unasked is a missing gate, unless the framework is known to do that.
        known = "unasked-call" not in found or known_causes(result, self._driver)
        if found and known and not result.faults:
            names = sorted(found)
            line = f"{json.dumps(name)}: {json.dumps(names if names[1:] else names[0])},"
            text += f"\n\nTo live with it, as an expected failure, put in `accept`:  {line}"
            if self._request:
                self._request.node.user_properties.append((ACCEPT_PROPERTY, line))
        _fail(text)

    def explored(self, found: Exploration, accept: Collection[str]) -> None:
        new = [
            failure
            for failure in found.failures
            if failure.anomaly == ERROR or not {failure.name, failure.anomaly} & set(accept)
        ]
        if new:
            _fail(
                "\n\n".join(
                    f"{each.name}: {inert(each.sentence)}\nAs a scenario of your own:\n"
                    + each.scenario_file("office").replace("app: office\n", "")
                    for each in new
                )
            )
        if not found.got_through:
            _fail(
                f"No approved call ran in {found.tried} generated scenarios, so they show nothing."
            )
        if found.failures:
            pytest.xfail(f"accepted {', '.join(each.name for each in found.failures)}")

    def _keep(self, results: Sequence[Result]) -> None:
        out = self._request and self._request.config.getoption("hitlbench_out", None)
        if not (self._request and out):
            return
        stem = re.sub(r"[^\w.-]+", "_", self._request.node.nodeid).strip("_")[-200:]
        try:
            Path(out).mkdir(parents=True, exist_ok=True)
            for number, result in enumerate(results, 1):
                name = f"{stem}.{number}.jsonl" if results[1:] else f"{stem}.jsonl"
                Path(out, name).write_text(result.history.dumps())
        except OSError as error:
            raise InputError(f"--hitlbench-out {out}: {error.strerror}") from None
