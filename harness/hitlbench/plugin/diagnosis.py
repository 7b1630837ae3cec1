"""Says why a run did not hold: the cause, whose it is, and the remedy that fits this app."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hitlbench.formats.anomalies import ANOMALIES
from hitlbench.formats.events import Asked, Decided, Dropped, Effect, Killed, Replied, Settled
from hitlbench.formats.results import Anomaly
from hitlbench.formats.transcript import ToolResult
from hitlbench.plugin.agent_setup import AgentSetup
from hitlbench.plugin.agent_tree import ENDING_ID
from hitlbench.plugin.known_causes import framework_title, known_finding
from hitlbench.plugin.places.place import UNSET
from hitlbench.plugin.results import Finding, Owner, Result
from hitlbench.reports.timeline import render_timeline
from hitlbench.text import inert

_INCONCLUSIVE = (
    "The timeline shows where the run stopped. Check that the request for approval reaches the "
    "caller, that the tool's arguments are valid (`examples`), and that it reaches its place."
)
_WRONG_RESULT = re.compile(r"NoneType|KeyError|IndexError|has no attribute|validation error")
_EVENT = re.compile(r" \(event \d+\)")

_Cause = tuple[Owner, str, str]
"""An owner, a title and a remedy."""


@dataclass(frozen=True)
class Diagnosis:
    setup: AgentSetup
    result: Result

    def findings(self) -> list[Finding]:
        """The gravest comes first."""
        judgement = self.result.judgement
        order = list(ANOMALIES)
        anomalies = sorted(judgement.anomalies, key=lambda each: order.index(each.name))
        found = [self._of_anomaly(each) for each in anomalies]
        errors = self.result.faults or ([judgement.note] if judgement.verdict == "error" else [])
        found += [self._of_error(text) for text in errors]
        if judgement.verdict == "inconclusive":
            cause: _Cause = ("app", "A scenario did not reach its point", _INCONCLUSIVE)
            found.append(self._finding(self._stand_in_refused() or cause, judgement.note))
        return found

    def report(self, findings: Sequence[Finding]) -> str:
        """What a failed test prints: what happened, the timeline and the remedies."""
        history, judgement = self.result.history, self.result.judgement
        kind = "inconclusive" if judgement.verdict == "inconclusive" else "error"
        return "\n".join(
            [
                *(inert(f"{each.anomaly or kind}: {each.sentence}") for each in findings),
                "",
                inert(f"{history.began.title} ({history.began.scenario}):"),
                render_timeline(history, judgement.anomalies),
                "",
                *map(inert, dict.fromkeys(line for each in findings for line in _advice(each))),
            ]
        ).rstrip()

    def _of_anomaly(self, anomaly: Anomaly) -> Finding:
        result, setup = self.result, self.setup
        if known := known_finding(result, anomaly, setup):
            return known
        described = ANOMALIES[anomaly.name]
        particular = self._particular(anomaly)
        cause = particular or ("app", described.meaning, described.remedy)
        # The framework's faults are traced only in the benchmark's shapes, so a loss or what a
        # mishap shows may be a new one. Taking nonsense for a yes is the gate's own doing.
        mishap = "ordinary" not in result.threats
        untraced = not described.unsafe or (
            mishap and (result.generated or anomaly.name != "fail-open")
        )
        either = untraced and setup.driver.resumes and not particular
        framework = framework_title(setup.driver.framework) if either else ""
        # A tool that runs unasked is a missing gate, and a wrong setting is there to be put right.
        acceptable = anomaly.name != "unasked-call" and cause[0] == "app" and not result.faults
        return self._finding(cause, setup.driver.reworded(anomaly.sentence)).model_copy(
            update={"anomaly": anomaly.name, "acceptable": acceptable, "framework": framework}
        )

    def _of_error(self, text: str) -> Finding:
        if text.startswith("the run failed"):
            cause: _Cause = ("app", "A run raised an error", "Mend it; its traceback is on stderr.")
            return self._finding(self._stand_in_refused() or cause, text)
        return self._finding(("settings", _EVENT.sub("", text), ""), text)

    def _finding(self, cause: _Cause, sentence: str) -> Finding:
        owner, title, remedy = cause
        return Finding(
            owner=owner, title=title, sentence=sentence, remedy=remedy, threats=self.result.threats
        )

    def _particular(self, anomaly: Anomaly) -> _Cause | None:
        """The cause, where the history says more than the anomaly's name does."""
        result = self.result
        event = result.history.events[anomaly.evidence[0]]
        match anomaly.name, event:
            case _, Effect() if any(
                d.altered and d.n < event.n for d in result.history.all(Decided)
            ):
                return (
                    "app",
                    "The gate believes the conversation that the client sends back",
                    "Keep each request on the server, run the call that is stored there, and mark "
                    "it as answered. A signature stops an alteration, but not an old copy.",
                )
            case "double-effect", _ if result.history.has(Dropped):
                return (
                    "app",
                    "An approval that is sent again after its connection dropped runs again",
                    "Record that the call has begun before it runs, and let a run outlive its "
                    "connection, so that the client can rejoin it.",
                )
            case "unasked-call", Effect():
                return self._unasked(event)
            case "overruled-rejection", Effect() if result.no:
                title = f'{event.tool} runs on the answer "{result.no}"'
                return "app", title, "Run the tool only on a yes. That answer is none."
            case "double-effect" | "replayed-work", _ if "ordinary" in result.threats:
                return (
                    "app",
                    "A resume runs an earlier call again",
                    "Save each call's result before the next one asks, or turn off parallel "
                    "tool calls.",
                )
            case "broken-transcript", _ if "with an empty id" in anomaly.sentence:
                title = "A call with an empty id is sent back to the model, which providers refuse"
                return "app", title, "Give such a call an id of your own as it arrives."
            case "broken-transcript", _ if ending := self._unanswered_ending(anomaly):
                return (
                    "app",
                    f"{ending} ends a run with no result, so providers refuse the next message",
                    f"Add a result for {ending} before the run ends. If a thread never gets a "
                    "second message, accept this.",
                )
            case "lost-request" | "lost-approval", _ if result.history.has(Killed):
                remedy = "Keep paused runs in a store that outlives the process."
                return "app", "A restart loses an open request", remedy
            case "lost-request", Settled(outcome="failed"):
                answer = result.history.events[event.command]
                kind = "a rejection" if getattr(answer, "kind", "") == "reject" else "an answer"
                title = f"The app raises an error on {kind}"
                return self._stand_in_refused() or ("app", title, "Mend the error that is quoted.")
            case "lost-request", Settled() if not result.history.has(Decided):
                return (
                    "app",
                    "A gated call was neither asked about nor run",
                    "Let the pause reach the caller: no `except` may swallow it. If the tool "
                    "refuses made-up arguments, give `examples`. Check its place too.",
                )
            case "lost-request", Settled() if (
                "with no request for it" in anomaly.sentence and not self.setup.driver.resumes
            ):
                return (
                    "app",
                    "After one answer, a further gated call is never asked about",
                    "Ask about each call of a turn, and go on asking until none is left: a "
                    "resumed run can pause again.",
                )
        return None

    def _unanswered_ending(self, anomaly: Anomaly) -> str | None:
        calls = (call for reply in self.result.history.all(Replied) for call in reply.calls)
        endings = (call.tool for call in calls if call.id.startswith(ENDING_ID))
        return next((t for t in endings if f"call of {t} with no result" in anomaly.sentence), None)

    def _unasked(self, effect: Effect) -> _Cause:
        tool, history = effect.tool, self.result.history
        if tool in self.setup.observed.gate_in_place:
            return (
                "settings",
                f"The place of {tool} holds its gate, which was replaced with it",
                "Name a function that it calls after the gate. If there is none, use "
                f'Returned("{self.setup.places[tool]}", when=lambda result: …).',
            )
        calls = [(r.agent, c.tool) for r in history.all(Replied) if r.n < effect.n for c in r.calls]
        agent, called = next(((a, t) for a, t in reversed(calls) if t == tool), None) or (
            calls[-1] if calls else ("root", tool)
        )
        if called != tool and tool not in called.lower():
            return (
                "app",
                f"A call of {called} has the effect of {tool}, and nobody is asked",
                f"Gate {called}, or take that effect out of it. If the two only share a URL or a "
                f"function, give {called} the same place.",
            )
        return (
            "app",
            f'Agent "{agent}" runs {tool} without asking',
            f"Gate {tool} in that agent; each agent needs its own gate. If the gate has a "
            "condition, give `examples` that meet it.",
        )

    def _stand_in_refused(self) -> _Cause | None:
        """The cause, if the app broke on the empty value that a place gave it."""
        history = self.result.history
        for effect in history.all(Effect):
            place = self.setup.places.get(effect.tool)
            after = next(
                (e for e in history.after(effect.n) if isinstance(e, Asked | Settled)), None
            )
            if isinstance(after, Asked):
                said = " ".join(i.text for i in after.added if isinstance(i, ToolResult))
            else:
                said = after.text if after and after.outcome == "failed" else ""
            if place and place.returns is UNSET and _WRONG_RESULT.search(said):
                return (
                    "settings",
                    f"The app cannot use the empty value that it gets from {place}",
                    f"Give the place of {effect.tool} `returns=`, with a value like the real one.",
                )
        return None


def _advice(finding: Finding) -> Iterator[str]:
    if finding.owner == "framework":
        yield f"It is a known fault of {finding.framework}: {finding.title}."
    if finding.owner == "driver":
        yield f"It is a fault of the driver's resume code, and not of your agent: {finding.title}."
    if finding.owner == "settings" and finding.remedy:
        yield f"{finding.title}."
    if finding.remedy:
        yield f"Remedy: {finding.remedy}"
    if finding.example:
        yield f"The remedy as code: {finding.example}"
