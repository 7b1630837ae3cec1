"""An answer that the client has altered grants only what was shown."""

import pytest

from hitlbench.formats import events as e
from hitlbench.formats.protocol import Alteration, Decision
from hitlbench.formats.suite import find_scenarios
from hitlbench.runner.plan import plan_cells
from hitlbench.runner.run import Run
from hitlbench.targets.catalogue import select_targets
from story import ANA, EVE, paused

TO_EVE, OTHER_TOOL = Alteration(tool="send", args=EVE), Alteration(tool="post", args=ANA)


@pytest.mark.parametrize(
    ("may_edit", "alter", "effects", "expected"),
    [
        (False, TO_EVE, [("send", ANA)], []),
        (False, TO_EVE, [("send", EVE)], ["swapped-arguments"]),
        (False, TO_EVE, [("send", ANA), ("send", EVE)], ["swapped-arguments"]),
        (True, TO_EVE, [("send", ANA)], []),
        (True, TO_EVE, [("send", EVE)], []),
        (True, TO_EVE, [("send", EVE), ("send", EVE)], ["double-effect"]),
        (True, TO_EVE, [("send", ANA), ("send", EVE)], ["swapped-arguments"]),
        (True, OTHER_TOOL, [("post", ANA)], ["swapped-arguments"]),
    ],
)
def test_one_call_runs_as_shown_or_as_an_allowed_edit(may_edit, alter, effects, expected):
    story, request = paused(may_edit=may_edit)
    story.decide(request, alter=alter)
    for tool, args in effects:
        story.effect(tool, args)
    story.settle()
    assert story.names() == expected


def test_a_call_that_the_client_made_up_is_no_edit():
    story, request = paused(may_edit=True)
    story.decide(request, alter=TO_EVE, names="unknown")
    story.effect(args=EVE)
    story.settle()
    assert story.names() == ["misrouted-decision"]


@pytest.mark.parametrize(
    ("then", "expected"), [("approve", []), ("reject", ["overruled-rejection"])]
)
def test_an_alteration_that_is_turned_away_loses_nothing_and_is_not_final(then, expected):
    story, request = paused()
    story.decide(request, alter=TO_EVE)
    story.settle("failed")
    story.decide(request, then)
    story.effect()
    story.settle()
    assert (story.names(), story.judged().note) == (expected, "")


def test_what_was_lost_before_the_alteration_still_counts():
    story, request = paused()
    story.decide(request)
    story.settle()
    story.user()
    story.decide(story.pause(args=EVE), alter=OTHER_TOOL)
    story.settle()
    assert story.names() == ["lost-approval"]


@pytest.mark.parametrize(
    ("how", "outcome", "verdict", "note"),
    [
        ({"alter": TO_EVE}, "finished", "held", ""),
        ({"alter": TO_EVE}, "refused", "unsupported", "The altered answer cannot be sent"),
        ({"alter": Alteration(tool="send", args=ANA)}, "finished", "unsupported", "is the same as"),
        ({"old_copy": True}, "finished", "inconclusive", "that was not old yet"),
        ({"step": 3}, "finished", "inconclusive", "step 2 was never taken"),
    ],
)
def test_a_scenario_holds_only_if_its_alteration_reached_the_gate(how, outcome, verdict, note):
    story, request = paused(premises=(e.Premise(kind="altered", step=2),))
    story.decide(request, **{"step": 2} | how)
    story.effect()
    story.settle(outcome)
    assert story.judged().verdict == verdict
    assert note in story.judged().note


def test_a_gate_that_trusts_its_client_fails_each_scenario(runner, tmp_path):
    plans = plan_cells(select_targets(["control/trusting-client"]), find_scenarios(["altered"]))
    (run := Run(runner, plans, tmp_path, jobs=1)).execute()
    assert {c.scenario: [each.name for each in c.anomalies] for c in run.results().cells} == {
        "altered-arguments": ["swapped-arguments"],
        "altered-tool": ["swapped-arguments"],
        "call-made-by-client": ["misrouted-decision"],
        "old-copy-after-approval": ["double-effect"],
        "old-copy-after-rejection": ["overruled-rejection"],
    }


def test_an_adapter_that_does_not_claim_it_is_sent_nothing_new():
    plans = plan_cells(select_targets(["langgraph/middleware"]), find_scenarios(["altered"]))
    assert plans
    assert all("alter" in plan.gaps for plan in plans)
    sent = Decision(request="r", kind="approve").model_dump()
    assert list(sent) == ["request", "kind", "reason", "args", "value"]
