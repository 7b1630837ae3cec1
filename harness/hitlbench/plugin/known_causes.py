"""Matches a failure to the faults that were traced in the app's framework."""

import re
from functools import cache
from pathlib import Path

from hitlbench.formats.bundled import bundled_scenarios
from hitlbench.formats.causes import Cause, load_causes
from hitlbench.formats.events import Decided, Effect
from hitlbench.formats.manifest import Feature, load_manifest
from hitlbench.formats.results import UNSAFE, Anomaly
from hitlbench.formats.scenario_threats import threats_of
from hitlbench.formats.suite import load_scenario
from hitlbench.formats.threats import Threat
from hitlbench.paths import ADAPTERS
from hitlbench.plugin.agent_setup import AgentSetup
from hitlbench.plugin.drivers.driver import AgentDriver
from hitlbench.plugin.drivers.framework import bundled_drivers
from hitlbench.plugin.observations import Form
from hitlbench.plugin.results import Finding, Owner, Result

_HARDENED = re.compile(r",? as `[\w-]+/hardened` does")
_TELLING: frozenset[Feature] = frozenset({"always", "call-ids", "cancel", "parallel-calls"})
"""A generated scenario has a known cause only if it shares these with one that shows it."""


@cache
def _causes(framework: str) -> tuple[Cause, ...]:
    return load_causes(ADAPTERS / framework)


@cache
def framework_title(framework: str) -> str:
    return load_manifest(ADAPTERS / framework).title


def causes_of(driver: type[AgentDriver]) -> list[Cause]:
    """Every known cause that an app under this driver may have."""
    return [each for each in _causes(driver.framework) if set(each.recipes) & set(driver.recipes)]


def cause_names(driver: AgentDriver) -> set[str]:
    """An app with code of its own round the agent may be on any framework."""
    drivers = [type(driver)] if driver.recipes else list(bundled_drivers().values())
    return {cause_name(cause) for each in drivers for cause in causes_of(each)}


def cause_name(cause: Cause) -> str:
    """Its key for `accept`: the fault that frameworks share, or else the name of its remedy."""
    named = cause.shared or Path(cause.mended_by or cause.scenarios[0]).stem
    return named.replace("_", "-")


def in_resume_code(cause: Cause) -> bool:
    """Whether no change to the agent mends it, only one to the code that runs the agent."""
    mended_by_lock = cause.mended_by is not None and cause.mended_by.endswith("_lock.py")
    return cause.whose == "recipe" or cause.shared == "overlapping-answers" or mended_by_lock


def known_finding(result: Result, anomaly: Anomaly, setup: AgentSetup) -> Finding | None:
    observed = setup.observed
    driver = observed.framework or type(setup.driver)
    form = observed.forms.get(result.tool or "", Form())
    recipes = form.recipes or observed.recipes or driver.recipes
    shapes = driver.shapes.get(result.delegation)
    fitting = [
        cause
        for cause in causes_of(driver)
        if set(cause.recipes) & set(recipes)
        and (not cause.variations or (form.variation or "none") in cause.variations)
        and "sqlite" in (cause.stores or ["sqlite"])
        and (shapes is None or not cause.shapes or set(shapes) & set(cause.shapes))
    ]
    shown = [
        cause
        for cause in fitting
        if anomaly.name in cause.anomalies or _follows_from(cause, result)
        if _shows_in(cause, result, anomaly)
    ]
    # Which loss follows from a fault depends on how the agents are arranged.
    shown += [
        cause
        for cause in fitting
        if result.history.began.scenario in cause.scenarios and not in_resume_code(cause)
        if not {anomaly.name, *cause.anomalies} & set(UNSAFE)
        if len(cause.scenarios) == 1  # The scenario was written for this fault.
    ]
    cause = next(iter(shown), None)
    if cause is None:
        return None
    owner: Owner = "framework"
    # What goes wrong with one clear answer to each request is never excused.
    if setup.driver.resumes and in_resume_code(cause) and "ordinary" not in result.threats:
        owner = "driver"
    elif not setup.driver.resumes and cause.whose == "recipe":
        owner = "app"
    return Finding(
        owner=owner,
        title=driver.reworded(cause.title.rstrip(".")),
        sentence=anomaly.sentence,
        remedy=_HARDENED.sub("", " ".join(cause.remedy.split())),
        anomaly=anomaly.name,
        threats=result.threats,
        cause=cause_name(cause),
        framework=framework_title(driver.framework),
        example=cause.mended_by and str(ADAPTERS / driver.framework / cause.mended_by),
        acceptable=anomaly.name != "unasked-call" or cause.whose == "framework",
    )


def _follows_from(cause: Cause, result: Result) -> bool:
    """Resume code that takes two answers to one request spoils a thread in many ways. A generated
    scenario is the smallest that fails, so it needs the race or second answer that it has."""
    answered = [each.request for each in result.history.all(Decided)]
    if not result.generated or any(a.name == "unasked-call" for a in result.judgement.anomalies):
        return False
    if cause.shared == "overlapping-answers":
        return "race" in result.threats
    return cause.whose == "recipe" and len(set(answered)) < len(answered)


def _shows_in(cause: Cause, result: Result, anomaly: Anomaly) -> bool:
    history, ordinary = result.history, "ordinary" in result.threats
    if ordinary and anomaly.name == "overruled-rejection":
        # No framework ignores a plain no. One may repeat an equal call that was approved.
        ran = [(e.tool, e.args) for e in history.all(Effect) if e.n <= anomaly.evidence[0]]
        if ran.count(ran[-1]) == 1:
            return False
    if history.began.scenario in cause.scenarios and not result.generated:
        return True
    # The calls that the benchmark gives to two agents may be one agent's in this app.
    if not (result.generated or (ordinary and anomaly.name in ("double-effect", "replayed-work"))):
        return False
    triggers = [_trigger(name) for name in cause.scenarios if name in bundled_scenarios()]
    # Only a mishap or an unusual call ties an anomaly to a cause.
    return any(
        (threats or needs) and threats <= set(result.threats) and needs <= result.needs
        for threats, needs in triggers
    )


@cache
def _trigger(scenario: str) -> tuple[frozenset[Threat], frozenset[Feature]]:
    bound = load_scenario(bundled_scenarios()[scenario]).bound()
    return frozenset(threats_of(bound)) - {"ordinary"}, bound.needs & _TELLING
