"""A run of the user's agent, judged; and what one of a guard's tests comes to."""

from dataclasses import dataclass
from typing import Literal

from hitlbench.checks.verdict import Judgement, judge
from hitlbench.formats.base import Record
from hitlbench.formats.events import Fault
from hitlbench.formats.history import History
from hitlbench.formats.manifest import Feature
from hitlbench.formats.threats import Threat

Delegation = Literal["none", "called", "handed"]
"""How the first agent gets to a tool's agent: it is that agent, calls it, or hands over to it."""

Owner = Literal["settings", "app", "framework", "driver"]
"""Where a fault is: in the `Guard`'s settings, the app, its framework, or the code with which a
driver resumes the agent in place of the app's own."""

Status = Literal["passed", "failed", "expected", "skipped"]


@dataclass(frozen=True)
class Result:
    history: History
    judgement: Judgement
    tool: str | None = None
    """The tool that the scenario is about."""
    threats: tuple[Threat, ...] = ("ordinary",)
    needs: frozenset[Feature] = frozenset()
    delegation: Delegation = "none"
    no: str | None = None
    """The form's answer that stood for a rejection, if it was not the usual one."""
    generated: bool = False

    @classmethod
    def of(cls, history: History) -> "Result":
        return cls(history, judge(history))

    @property
    def faults(self) -> list[str]:
        """The errors of the run. An anomaly hides them in the verdict, but not from the test."""
        texts = [fault.text for fault in self.history.all(Fault)]
        if self.judgement.anomalies and self.judgement.errored:
            texts.append(self.judgement.note)
        return list(dict.fromkeys(texts))


class Finding(Record):
    """One reason why a test does not hold. Those with the same owner and title are one cause."""

    owner: Owner
    title: str
    sentence: str = ""
    """What happened in this test."""
    remedy: str = ""
    anomaly: str | None = None
    threats: tuple[Threat, ...] = ("ordinary",)
    cause: str | None = None
    """The name of a known cause, for `accept`."""
    framework: str = ""
    example: str | None = None
    """The file that has the remedy's code."""
    acceptable: bool = False


class CaseResult(Record):
    name: str
    status: Status
    text: str = ""
    """Why it did not pass, in full. It is safe to print."""
    tool: str | None = None
    scenario: str | None = None
    """Its key for `accept`."""
    basic: bool = False
    """It has one call and one plain answer, so its tool's other failures follow from its own."""
    findings: tuple[Finding, ...] = ()
    """For a failure, those that are not accepted."""
    agents: tuple[str, ...] = ()
    """The agents that the model spoke for."""
    answers: tuple[str, ...] = ()
    """The kinds of answer that were sent."""
    generated: int = 0
    """How many generated scenarios it played."""
    unseen: tuple[str, ...] = ()
    """What its guard does not exercise."""
