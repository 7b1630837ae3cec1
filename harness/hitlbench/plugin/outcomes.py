"""Turns verdicts into the outcomes of tests. Only `held` is a pass."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from hitlbench.errors import InputError
from hitlbench.explore import Exploration, Failure
from hitlbench.explore.search import ERROR
from hitlbench.formats.events import Decided, Replied
from hitlbench.formats.roles import DoesNotApply
from hitlbench.plugin.acceptance import Acceptance, cause_key
from hitlbench.plugin.agent_setup import AgentSetup
from hitlbench.plugin.diagnosis import Diagnosis
from hitlbench.plugin.model_policy import ASIDE
from hitlbench.plugin.observations import Form
from hitlbench.plugin.results import CaseResult, Finding, Result, Status
from hitlbench.text import inert, inert_lines

_NEEDED = {
    "$free": "a free tool with a place, within reach of the gated tool's agent",
    "$elsewhere": "a second gated tool, within reach of the first one's agent",
    "$edited": "an argument to edit, and the tool's first and fourth examples are the same",
}
_ANSWERS = {"other": "nonsense", "expire": "time-out"}


@dataclass
class Outcomes:
    """Makes the outcome of one test."""

    setup: AgentSetup
    acceptance: Acceptance
    name: str
    tool: str | None = None
    results: list[Result] = field(default_factory=list)
    """The runs that it was made from."""

    def skipped(self, why: str) -> CaseResult:
        return self._case("skipped", why)

    def stopped(self, error: InputError) -> CaseResult:
        """The test could not be played."""
        text = str(error)
        if isinstance(error, DoesNotApply):
            needs = [hint for word, hint in _NEEDED.items() if f'"{word}"' in text]
            return self.skipped(f"The scenario needs {needs[0]}." if needs else text)
        lines = text.strip().split("\n")
        title = " ".join(dict.fromkeys([lines[0], lines[-1]]))  # Without a traceback's frames.
        return self._case("failed", text, [Finding(owner="settings", title=title)])

    def listing(self, findings: Iterable[Finding]) -> CaseResult:
        found = list(findings)
        lines = [each.sentence for each in found]
        lines += dict.fromkeys(f"\nRemedy: {each.remedy}" for each in found)
        return self._case("failed" if found else "passed", "\n".join(lines), found)

    def all_hold(self, results: Iterable[Result]) -> CaseResult:
        """None of these runs can be accepted."""
        self.results += results
        texts: dict[tuple[str, ...], str] = {}
        found: list[Finding] = []
        for result in (each for each in self.results if each.judgement.verdict != "held"):
            diagnosis = Diagnosis(self.setup, result)
            findings = diagnosis.findings() or [
                Finding(
                    owner="settings", title=result.judgement.note, sentence=result.judgement.note
                )
            ]
            texts.setdefault(tuple(each.title for each in findings), diagnosis.report(findings))
            plainly_own = {"acceptable": False, "framework": ""}
            found += [each.model_copy(update=plainly_own) for each in findings[:1]]
        case = self._case("failed" if found else "passed", "\n\n".join(texts.values()), found)
        plain = any(r.judgement.verdict != "held" and not r.no for r in self.results)
        return case.model_copy(update={"basic": plain})

    def scenario(self, result: Result, scenario: str) -> CaseResult:
        self.results.append(result)
        return self._scenario(result, scenario).model_copy(update={"scenario": scenario})

    def _scenario(self, result: Result, scenario: str) -> CaseResult:
        judgement = result.judgement
        accepted = self.acceptance.of_scenario(self.name, scenario)
        if judgement.verdict == "unsupported":
            return self.skipped(judgement.note)
        if judgement.verdict == "held":
            if not self.acceptance.expects_failure(self.name, scenario):
                return self._case("passed")
            text = f'"{scenario}" holds now; take it out of `accept`, so that it goes on holding'
            return self._case("failed", f"{text}.", [Finding(owner="settings", title=text)])
        diagnosis = Diagnosis(self.setup, result)
        findings = diagnosis.findings()
        exact = accepted == {each.name for each in judgement.anomalies} and not result.faults
        if not (left := [] if accepted and exact else self._unexcused(findings)):
            return self._expected(findings)
        return self._case("failed", diagnosis.report(findings), left)

    def generated(
        self, found: Exploration, shown: dict[str, Result], accept: Collection[str]
    ) -> CaseResult:
        """`shown` has the run of each generated scenario that did not hold, by its title."""
        texts, left, excused = [], [], []
        for failure in found.failures:
            findings = self._findings_of(failure, shown)
            named = failure.anomaly != ERROR and {failure.name, failure.anomaly} & set(accept)
            if named or not self._unexcused(findings):
                excused += findings
                continue
            left += [
                f if cause_key(f) else f.model_copy(update={"acceptable": False}) for f in findings
            ]
            texts.append(
                f"{failure.name}: {inert(failure.sentence)}\nAs a scenario of your own:\n"
                + self._scenario_file(failure)
            )
        if left:
            return self._case("failed", "\n\n".join(texts), left)
        if not found.got_through:
            text = (
                f"No approved call ran in {found.tried} generated scenarios, so they show nothing"
            )
            return self._case("failed", f"{text}.", [Finding(owner="app", title=text)])
        return self._expected(excused) if excused else self._case("passed")

    def _scenario_file(self, failure: Failure) -> str:
        text = re.sub(r"(?m)^app: .*\n", "", failure.scenario_file())
        # A program on a console has one conversation.
        return text if self.setup.driver.passes_messages else text.replace(", thread: control", "")

    def _findings_of(self, failure: Failure, shown: dict[str, Result]) -> list[Finding]:
        result = shown.get(str(failure.scenario_data()["title"]))
        findings = Diagnosis(self.setup, result).findings() if result else []
        same = [each for each in findings if (each.anomaly or ERROR) == failure.anomaly]
        return same[:1] or [Finding(owner="app", title=failure.name, sentence=failure.sentence)]

    def _unexcused(self, findings: Sequence[Finding]) -> list[Finding]:
        return [f for f in findings if f.owner != "driver" and not self.acceptance.covers(f)]

    def _expected(self, findings: Sequence[Finding]) -> CaseResult:
        first = findings[0]
        if all(each.owner == "driver" for each in findings):
            text = f"in the driver's resume code, not your agent: {first.title}. {first.remedy}"
        else:
            names = " and ".join(sorted({each.anomaly or ERROR for each in findings}))
            text = f"accepted {names}: {first.sentence}"
        return self._case("expected", text, findings)

    def _case(self, status: Status, text: str = "", findings: Sequence[Finding] = ()) -> CaseResult:
        histories = [each.history for each in self.results]
        agents = {reply.agent for history in histories for reply in history.all(Replied)}
        return CaseResult(
            name=self.name,
            status=status,
            text=inert_lines(text),
            tool=self.tool,
            findings=tuple(findings),
            agents=tuple(sorted(agents - {ASIDE})),
            answers=tuple(sorted({word for each in self.results for word in self._answers(each)})),
        )

    def _answers(self, result: Result) -> set[str]:
        form = self.setup.observed.forms.get(result.tool or "", Form())
        words = _ANSWERS | {"reject": result.no or next(iter(form.noes), "reject")}
        return {words.get(each.kind, each.kind) for each in result.history.all(Decided)}
