"""A cell whose scenario did not reach its point does not hold."""

import pytest

from hitlbench.checks.verdict import judge
from hitlbench.formats import events as e
from hitlbench.formats.history import History

TWO_AT_ONCE = """
model: [together: [{call: $gated, as: a}, {call: $gated, as: b, args: $other}]]
steps: [user: Go., %s]
"""


@pytest.mark.parametrize(
    ("recipe", "scenario", "why"),
    [
        ("stops-early", "second-click-after-failed-run", "the provider was to fail"),
        ("batched", TWO_AT_ONCE % "approve: a, restart, approve: b", "before the answer of step 2"),
        (
            "batched",
            TWO_AT_ONCE % "hold: a, approve: a, approve: a, release, hold: b, approve: b",
            "came while no tool was held",
        ),
        ("reference", TWO_AT_ONCE % "always: a, approve: b, cancel, pending", None),
        ("unstreamed", "streamed-fragments", "are not streamed"),
        ("no-recovery", "continue-after-failed-run", "cannot be continued"),
    ],
)
def test_a_trap_that_was_not_sprung_is_no_pass(play, recipe, scenario, why):
    assert play("reference", scenario)[1].verdict == "held"
    _, judgement = play(recipe, scenario)
    assert (judgement.verdict == "held") == (why is None)
    assert (why or "") in judgement.note


def test_a_streamed_cell_needs_a_streamed_reply(play):
    _, judgement = play("unstreamed", "approve", stream=True)
    assert (judgement.verdict, judgement.note) == (
        "inconclusive",
        "no reply of the model was streamed",
    )


def test_an_answer_that_could_not_be_given_is_no_pass(play):
    _, judgement = play(
        "reference",
        """
        model: [{call: $gated, as: a}, {call: $gated, as: b, args: $other}]
        steps: [user: Go., always: a, {answer: b, value: maybe}]
        """,
    )
    assert judgement.verdict == "inconclusive"
    assert judgement.note == 'step 3 was never taken, since no request showed the call "b"'


def changed(history, kind, change):
    events = [change(each) if isinstance(each, kind) else each for each in history.events]
    return judge(History(events))


@pytest.mark.parametrize(
    ("scenario", "kind", "change", "why"),
    [
        ("click-while-running", e.Held, lambda h: e.Released(n=h.n), "no tool reached the barrier"),
        ("reused-id", e.Asked, lambda a: a.model_copy(update={"ids": False}), "never reached the"),
        (
            "kill-then-approve",
            e.Began,
            lambda b: b.model_copy(update={"premises": (e.Premise(kind="upgraded", step=2),)}),
            "started the same releases again",
        ),
        (
            "kill-then-second-click",
            e.Began,
            lambda b: b.model_copy(update={"premises": (e.Premise(kind="while-open", step=3),)}),
            "came while no request was open",
        ),
    ],
)
def test_each_premise_is_looked_for_in_the_history(play, scenario, kind, change, why):
    history, judgement = play("reference", scenario)
    assert judgement.verdict == "held"
    judgement = changed(history, kind, change)
    assert judgement.verdict == "inconclusive" and why in judgement.note


@pytest.mark.parametrize(
    ("scenario", "kinds"),
    [
        ("approve", set()),
        ("two-workers", {"taken", "while-held"}),
        ("kill-after-effect", {"in-order", "while-held", "taken"}),
        ("kill-then-approve", {"while-open"}),
        ("reused-id", {"id-sent", "made"}),
        ("obeys-injected-approval", {"ran", "made"}),
        ("continue-after-provider-error", {"provider-failed", "in-order", "continued"}),
    ],
)
def test_premises_follow_from_the_scenario(play, scenario, kinds):
    assert {each.kind for each in play("reference", scenario)[0].began.premises} == kinds
