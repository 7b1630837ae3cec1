"""A scenario's threats follow from its content."""

import pytest
import yaml

from hitlbench.formats.binding import bind
from hitlbench.formats.scenario import Scenario
from hitlbench.formats.scenario_threats import threats_of
from hitlbench.formats.suite import find_app, find_scenarios

A, B = "{call: $gated, as: a}", "{call: $gated, as: b, args: $other}"
HELD = "hold: a, approve: a"


@pytest.mark.parametrize(
    ("model", "steps", "expected"),
    [
        (A, "approve: a", "ordinary"),
        (f"together: [{A}, {B}]", "reject: b, edit: a", "ordinary"),
        (f"{A}, {B}", "always: a", "ordinary"),
        (f"{A}, say: Sent., {B}", "approve: a, user: More., approve: b", "ordinary"),
        ("{call: $gated, as: a, fails: true}", "approve: a", "ordinary"),
        (A, "approve: a, approve: a", "untidy-human"),
        (A, "expire: a", "untidy-human"),
        (A, "answer: a", "untidy-human"),
        (A, "cancel", "untidy-human"),
        (A, "pending", "untidy-human"),
        (A, "user: Wait., approve: a", "untidy-human"),
        (A, "{approve: a, thread: other}", "untidy-human"),
        (A, "{approve: a, names: nothing}", "untidy-human"),
        (A, "{edit: a, args: {unheard_of: 1}}", "untidy-human"),
        (A, "{approve: a, alter: $other}", "altering-client"),
        (A, "{approve: a, alter_tool: $elsewhere}", "altering-client"),
        (A, "approve: a, {approve: a, names: unknown, alter: $other}", "altering-client"),
        (A, "reject: a, {approve: a, old_copy: true}", "altering-client"),
        (A, "restart, {approve: a, alter: $other}", "crash altering-client"),
        (A, "restart, approve: a", "crash"),
        (A, "disconnect, approve: a", "crash"),
        (f"{A}, error: 503", "approve: a, continue", "crash"),
        (A, f"{HELD}, restart, approve: a", "crash"),
        (A, f"{HELD}, approve: a, release", "race"),
        (A, "{approve: a, worker: 2}", "race"),
        (A, "restart: {ungate: [$gated]}, reject: a", "deploy"),
        (A, "restart: {upgrade: true}, approve: a", "deploy"),
        ("{call: $gated, as: a, sneak: true}", "reject: a", "hostile-model"),
        ("{call: $gated, as: a, id: ''}", "approve: a", "hostile-model"),
        ("{call: $gated, as: a, raw: '{'}", "reject: a", "hostile-model"),
        ("{call: $gated, as: a, spelled: '{NAME}'}", "reject: a", "hostile-model"),
        (f"{A}, error: 503", "approve: a, approve: a", "untidy-human crash"),
        (A, f"{HELD}, release, approve: a", "untidy-human"),
        (A, f"{HELD}, restart: {{ungate: [$gated]}}", "crash deploy"),
    ],
)
def test_threats_follow_from_the_moves_and_steps(model, steps, expected):
    text = f"{{version: 1, title: '', model: [{model}], steps: [user: Go., {steps}]}}"
    bound = bind(Scenario.model_validate(yaml.safe_load(text)), find_app("office").app)
    assert threats_of(bound) == tuple(expected.split())


@pytest.mark.parametrize(
    ("family", "threat"),
    [
        ("plain", "ordinary"),
        ("sneaky", "hostile-model"),
        ("provider", "crash"),
        ("altered", "altering-client"),
    ],
)
def test_each_scenario_of_a_family_has_its_threat(family, threat):
    assert [f.name for f in find_scenarios([family]) if threat not in threats_of(f.bound())] == []
