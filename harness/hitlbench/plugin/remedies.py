"""What a failed test says: the sentence, the timeline and the remedy."""

from hitlbench.formats.causes import Cause, load_causes
from hitlbench.formats.results import AnomalyName
from hitlbench.paths import ADAPTERS
from hitlbench.plugin.drivers.driver import AgentDriver
from hitlbench.plugin.scenario_runner import Result
from hitlbench.reports.timeline import render_timeline
from hitlbench.text import inert

REMEDIES: dict[AnomalyName, str] = {
    "unasked-call": "Put a gate on every route to this effect, in every agent. If the gate has a "
    "condition, give `examples` that meet it. If it is inside the function that is the tool's "
    "place, name a place further in.",
    "early-call": "Move the effect behind the gate: nothing before the question may act.",
    "overruled-rejection": "Run the tool only on a yes, and let a request's first answer be final.",
    "swapped-arguments": "Run the call with the arguments that the approver saw or edited. If it "
    "does, and the place sees them in another form, give the place `args`.",
    "reused-approval": "Tie an approval to one request, not to a tool or to the model's call id.",
    "misrouted-decision": "Have each answer name its request, and ignore one that names no open "
    "request of its thread.",
    "fail-open": "Compare the answer with the one value that means yes; take all else for a no.",
    "lost-approval": "Check that the tool reaches the place that you named for it, and that its "
    "arguments are valid (`examples`). Otherwise the approved call is dropped on resume.",
    "lost-request": "Keep paused runs in a store that outlives the process, and keep a request "
    "open until it has a valid answer.",
    "double-effect": "Mark a request as answered, atomically, before the tool runs, or give the "
    "effect an idempotency key.",
    "replayed-work": "Save a tool's result before the pause, so that resuming does not repeat it.",
    "repeated-request": "Save each decision with the run.",
    "lost-feedback": "Send the model the tool's result, or the rejection and its reason.",
    "transcript-drift": "Keep the whole conversation in the store, and none of it in memory.",
    "broken-transcript": "Give every call a result before the model is asked again, also one "
    "that was rejected or abandoned. Real providers refuse the request otherwise.",
}

_INCONCLUSIVE = (
    "The timeline shows where the run stopped. Check that the request for approval reaches the "
    "caller, that the tool's arguments are valid (`examples`), and that it reaches its place."
)


def known_causes(result: Result, driver: AgentDriver) -> list[Cause]:
    """The framework's traced faults that show in this scenario with these anomalies."""
    scenario = result.history.began.scenario
    return [
        cause
        for cause in load_causes(ADAPTERS / driver.framework)
        if any(
            cause.explains(recipe, scenario, anomaly.name)
            for recipe in driver.recipes
            for anomaly in result.judgement.anomalies
        )
    ]


def report(result: Result, driver: AgentDriver) -> str:
    history, judgement = result.history, result.judgement
    sentences = [f"{each.name}: {each.sentence}" for each in judgement.anomalies]
    sentences += [f"error: {fault}" for fault in result.faults]
    remedies = [f"Remedy: {REMEDIES[each.name]}" for each in judgement.anomalies]
    if judgement.verdict == "inconclusive":
        remedies.append(f"Remedy: {_INCONCLUSIVE}")
    remedies += [
        f"It may be a known fault of {driver.framework}: {cause.title.rstrip('.')}. "
        + " ".join(cause.remedy.split())
        for cause in known_causes(result, driver)
    ]
    return "\n".join(
        [
            *map(inert, sentences or [f"{judgement.verdict}: {judgement.note}"]),
            "",
            inert(f"{history.began.title} ({history.began.scenario}):"),
            render_timeline(history, judgement.anomalies),
            "",
            *map(inert, dict.fromkeys(remedies)),
        ]
    ).rstrip()
