"""What a failed test says: the sentence, the timeline and the remedy."""

from hitlbench.formats.anomalies import ANOMALIES
from hitlbench.formats.causes import Cause, load_causes
from hitlbench.paths import ADAPTERS
from hitlbench.plugin.drivers.driver import AgentDriver
from hitlbench.plugin.scenario_runner import Result
from hitlbench.reports.timeline import render_timeline
from hitlbench.text import inert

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
    remedies = [f"Remedy: {ANOMALIES[each.name].remedy}" for each in judgement.anomalies]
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
