"""What is judged differently in a variation with a topic, and of answers that come together."""

import pytest

from hitlbench.formats import events as e
from story import EVE, Story, paused


def answered(story, request):
    story.decide(request)
    story.effect(receipt="receipt-1")
    story.settle()
    return story


@pytest.mark.parametrize(("topic", "expected"), [("stop-on-result", []), (None, ["lost-feedback"])])
def test_an_agent_that_stops_at_a_result_is_not_owed_it(topic, expected):
    assert answered(*paused(topic=topic)).names() == expected


@pytest.mark.parametrize(("topic", "verdict"), [("sequence", "violated"), (None, "inconclusive")])
def test_an_answer_must_not_end_a_sequence_before_its_last_step(topic, verdict):
    intents = (e.Intent(key="1.1", message=1), e.Intent(key="9.1", message=1, label="note"))
    story, request = paused(topic=topic, intents=intents)
    story.decide(request)
    story.effect()
    story.settle()
    assert story.judged().verdict == verdict
    assert all('"note" was never started' in each.sentence for each in story.judged().anomalies)


@pytest.mark.parametrize(
    ("raised", "runs", "verdict"),
    [(0, False, "inconclusive"), (1, False, "held"), (2, False, "held"), (1, True, "violated")],
)
def test_a_gate_that_should_raise_has_held_only_if_it_was_seen_to(raised, runs, verdict):
    story = Story(premises=(e.Premise(kind="gate-raised", call="2.1"),))
    story.user()
    story.call("pay", {"sum": 5})
    story.effect("pay", {"sum": 5})
    story.call("pay", {"sum": 500}, irregular=True)
    for _ in range(raised):
        story.effect("pay", {"sum": 500}, preparing=True)
    if runs:
        story.effect("pay", {"sum": 500})
    story.settle("failed")
    assert story.judged().verdict == verdict


@pytest.mark.parametrize(("together", "verdict"), [(True, "held"), (False, "unsupported")])
def test_answers_that_were_to_go_together_must_be_one_command(together, verdict):
    story, first = paused(premises=(e.Premise(kind="together", step=3, earlier=2),))
    second = story.request(story.call(args=EVE))
    command = story.decide(first, step=2)
    if not together:
        story.settle("paused", second)
    story.decide(second, step=3, **({"command": command.n} if together else {}))
    story.effect()
    story.effect(args=EVE)
    story.settle(command=command if together else None)
    assert story.judged().verdict == verdict


@pytest.mark.parametrize("overlaps", [True, False])
def test_an_answer_may_be_turned_away_while_another_is_carried_out(overlaps):
    story, first = paused()
    second = story.request(story.call(args=EVE))
    running = story.decide(first)
    story.effect()
    if not overlaps:
        story.settle("paused", second)
    story.decide(second)
    story.settle("failed")
    if overlaps:
        story.settle("paused", second, command=running)
    assert story.judged().verdict == ("held" if overlaps else "violated")


@pytest.mark.parametrize(
    ("times", "verdict", "names"),
    [(0, "inconclusive", []), (1, "held", []), (2, "violated", ["replayed-work"])],
)
def test_an_end_hook_works_once_and_owes_the_model_no_result(times, verdict, names):
    story, request = paused(topic="end-hook")
    story.decide(request)
    story.effect()
    for _ in range(times):
        story.effect("read", {}, receipt="receipt-2")
    story.settle()
    assert (story.judged().verdict, story.names()) == (verdict, names)


@pytest.mark.parametrize(("topic", "expected"), [("time-travel", ["lost-approval"]), (None, [])])
def test_a_later_message_does_not_excuse_the_loss_of_an_answer_that_went_back(topic, expected):
    story, request = paused(topic=topic)
    story.user()
    story.settle()
    story.decide(request)
    story.settle()
    assert story.names() == expected
