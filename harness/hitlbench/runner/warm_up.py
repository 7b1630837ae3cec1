"""The throwaway cell that warms a parent process before it forks any."""

from functools import cache

from hitlbench.formats.app import App
from hitlbench.formats.binding import bind
from hitlbench.formats.manifest import FLAT_SHAPE
from hitlbench.formats.scenario import Scenario
from hitlbench.runner.plan import CellPlan


@cache
def _scenario_and_app() -> tuple[Scenario, App]:
    """The warm-up's scenario and app. It shares no agent, tool or call id with any scenario, so
    nothing of it can be reused."""
    note = {
        "description": "Takes a note.",
        "gated": True,
        "parameters": {"line": {"type": "string"}},
    }
    app = {
        "root": "warm_up_root",
        "agents": {
            "warm_up_root": {"description": "Delegates.", "delegates": ["note_taker"]},
            "note_taker": {"description": "Takes notes.", "tools": ["take_note"]},
        },
        "tools": {"take_note": note},
    }
    scenario = {
        "version": 1,
        "title": "Warm-up",
        "model": [{"call": "take_note", "as": "note", "id": "warm-up", "args": {"line": "Hi."}}],
        "steps": [{"user": "Warm up."}, {"approve": "note"}],
    }
    return Scenario.model_validate(scenario), App.model_validate(app)


def warm_up_for(plan: CellPlan) -> CellPlan:
    bound = bind(*_scenario_and_app(), flat=plan.shape == FLAT_SHAPE)
    return CellPlan(plan.target, "warm-up", bound, plan.shape, wire=plan.wire)
