"""Matches a failure to the faults that were traced in the app's framework."""

import re
from functools import cache
from pathlib import Path

from hitlbench.formats.bundled import bundled_scenarios
from hitlbench.formats.causes import Cause, load_causes
from hitlbench.formats.manifest import Feature, load_manifest
from hitlbench.formats.scenario_threats import threats_of
from hitlbench.formats.suite import load_scenario
from hitlbench.formats.threats import Threat
from hitlbench.paths import ADAPTERS
from hitlbench.plugin.drivers.driver import AgentDriver
from hitlbench.plugin.observations import Form
from hitlbench.plugin.results import Finding, Result

_HARDENED = re.compile(r",? as `[\w-]+/hardened` does")
_TELLING: frozenset[Feature] = frozenset({"always", "call-ids", "cancel", "parallel-calls"})
"""A generated scenario has a known cause only if it shares these with one that shows it."""


@cache
def _causes(framework: str) -> tuple[Cause, ...]:
    return load_causes(ADAPTERS / framework)


@cache
def _title(framework: str) -> str:
    return load_manifest(ADAPTERS / framework).title


def causes_of(driver: AgentDriver) -> list[Cause]:
    """Every known cause that an app under this driver may have."""
    return [each for each in _causes(driver.framework) if set(each.recipes) & set(driver.recipes)]


def cause_name(cause: Cause) -> str:
    """Its key for `accept`: the fault that frameworks share, or else the name of its remedy."""
    named = cause.shared or Path(cause.mended_by or cause.scenarios[0]).stem
    return named.replace("_", "-")


def in_resume_code(cause: Cause) -> bool:
    """Whether no change to the agent mends it, only one to the code that runs the agent."""
    mended_by_lock = cause.mended_by is not None and cause.mended_by.endswith("_lock.py")
    return cause.whose == "recipe" or cause.shared == "overlapping-answers" or mended_by_lock


def known_finding(
    result: Result, anomaly: str, sentence: str, driver: AgentDriver, form: Form
) -> Finding | None:
    shapes = driver.shapes.get(result.delegation)
    for cause in causes_of(driver):
        if (
            anomaly in cause.anomalies
            and set(cause.recipes) & set(form.recipes or driver.recipes)
            and (form.variation or "none") in (cause.variations or [form.variation or "none"])
            and "sqlite" in (cause.stores or ["sqlite"])
            and (shapes is None or not cause.shapes or set(shapes) & set(cause.shapes))
            and _shows_in(cause, result)
        ):
            # What goes wrong with one clear answer to each request is never excused.
            excused = in_resume_code(cause) and "ordinary" not in result.threats
            return Finding(
                owner="driver" if excused and driver.resumes else "framework",
                title=driver.reworded(cause.title.rstrip(".")),
                sentence=sentence,
                remedy=_HARDENED.sub("", " ".join(cause.remedy.split())),
                anomaly=anomaly,
                threats=result.threats,
                cause=cause_name(cause),
                framework=_title(driver.framework),
                example=cause.mended_by and str(ADAPTERS / driver.framework / cause.mended_by),
                acceptable=True,
            )
    return None


def _shows_in(cause: Cause, result: Result) -> bool:
    if not result.generated:
        return result.history.began.scenario in cause.scenarios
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
