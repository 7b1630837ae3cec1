"""One request put to an app, with the answers coming from outside any scenario."""

import json
from collections.abc import Callable

from hitlbench.errors import InputError
from hitlbench.formats.binding import bind
from hitlbench.formats.bound_scenario import PlannedDecision
from hitlbench.formats.events import Requested
from hitlbench.formats.manifest import FLAT_SHAPE
from hitlbench.formats.scenario import MAIN_THREAD, SCENARIO_VERSION, Scenario
from hitlbench.formats.suite import NamedApp
from hitlbench.runner.cell import CellRun
from hitlbench.runner.plan import CellPlan
from hitlbench.targets.catalogue import Target

MOST_REQUESTS = 50


def typical_task(target: Target, app: NamedApp, shape: str, text: str | None = None) -> CellPlan:
    """The app's typical task: its free look-up, and then its gated call."""
    roles, tools = app.app.roles, app.app.tools
    if "gated" not in roles or "usual" not in tools[roles["gated"]].examples:
        raise InputError(f'the app "{app.name}" needs the role "gated", with the example "usual"')
    tool = tools[roles["gated"]]
    values = json.dumps(tool.examples["usual"], ensure_ascii=False)
    scenario = {
        "version": SCENARIO_VERSION,
        "title": "One task",
        "model": [{"call": f"${role}"} for role in ("free", "gated") if role in roles],
        "steps": [{"user": text or f"{tool.description} Use these values: {values}"}],
    }
    bound = bind(Scenario.model_validate(scenario), app.app, flat=shape == FLAT_SHAPE)
    return CellPlan(target, "task", bound, shape, app.name)


def answer_all(
    cell_run: CellRun, decide: Callable[[Requested], PlannedDecision | None]
) -> list[Requested]:
    """Put each open request to `decide` until it returns None. Returns those left open."""
    for _ in range(MOST_REQUESTS):
        if not (waiting := cell_run.inbox.open_on(MAIN_THREAD)):
            break
        batch = waiting[0].batch
        together = [each for each in waiting if each.batch == batch] if batch else waiting[:1]
        answers = []
        for request in together:
            if (decision := decide(request)) is None:
                return waiting
            answers.append((decision, request))
        cell_run.connection.decide(answers, partial=False)
    return cell_run.inbox.open_on(MAIN_THREAD)
