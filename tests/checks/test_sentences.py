"""A finding is a sentence that a stranger can check against the events that it cites."""

import pytest

from hitlbench.checks.wording import spelled
from hitlbench.formats.events import Asked, Settled, WithoutRestart
from hitlbench.formats.transcript import Text, ToolCall
from story import ANA, EVE, Story, paused

REQUEST = "request for send with to=ana (event 3)"


def finding(story):
    (found,) = story.judged().anomalies
    return found.sentence, found.evidence


@pytest.mark.parametrize(
    ("args", "unlike", "words"),
    [
        ({"to": "ana", "cc": "eve"}, None, "to=ana, cc=eve"),
        ({"to": "ana", "cc": "eve"}, {"to": "ana"}, "cc=eve"),
        (ANA, ANA, "to=ana"),
        ({"to": "", "cc": ["zoë"], "sum": 5}, "{", 'to="", cc=["zoë"], sum=5'),
        ({}, None, "no arguments"),
        ('{"to": ', ANA, '{"to": '),
    ],
)
def test_arguments_are_spelled_by_what_tells_them_apart(args, unlike, words):
    assert spelled(args, unlike) == words


def test_long_arguments_are_cut():
    assert [len(spelled(args)) for args in ("x" * 99, {"to": "x" * 99})] == [60, len("to=") + 40]


def test_an_early_call():
    story, _ = paused()
    story.effect()
    assert finding(story) == (
        "send ran with to=ana (event 5) before anyone had answered its request (event 3).",
        (5, 3),
    )


@pytest.mark.parametrize(
    ("kind", "words"), [("reject", "rejected"), ("other", 'answered with "no"')]
)
def test_a_call_that_ran_without_a_yes(kind, words):
    story, request = paused(gaps={"reason": "No reasons."})
    story.decide(request, kind, value="no")
    story.effect()
    assert finding(story) == (
        f"send ran with to=ana (event 6) after its request was {words} (event 5).",
        (6, 5, 3),
    )


def test_a_double_effect():
    story, request = paused()
    story.decide(request)
    story.effect()
    story.effect()
    assert finding(story) == (
        "send ran with to=ana (event 7) after running already (event 6); "
        "it was approved (event 5) once.",
        (7, 6, 5),
    )


def test_swapped_arguments():
    story = Story()
    story.user()
    story.decide(story.pause(args=ANA | {"text": "Hi."}))
    story.effect(args=EVE | {"text": "Hi."})
    assert finding(story) == (
        "send ran with to=eve (event 6); the approval was for to=ana (event 5).",
        (6, 5, 3),
    )


def test_a_reused_approval():
    story = Story()
    story.user()
    story.decide(story.pause(args=ANA | {"text": "Hi."}))
    story.effect(args=ANA | {"text": "Hi."})
    story.call(args=EVE | {"text": "Hi."})
    story.effect(args=EVE | {"text": "Hi."})
    assert finding(story) == (
        "send ran with to=eve (event 8) unasked; an earlier call had been approved, "
        "send with to=ana (event 5).",
        (8, 5),
    )


@pytest.mark.parametrize(("outcome", "words"), [("refused", "was refused"), ("failed", "failed")])
def test_a_request_that_was_turned_away(outcome, words):
    story, request = paused()
    story.decide(request)
    story.add(Settled(thread="main", command=5, outcome=outcome, text="No such run."))
    assert finding(story) == (
        f"The {REQUEST} could no longer be answered: it was approved (event 5), "
        f'and that {words} with "No such run." (event 6).',
        (6, 5, 3),
    )


def test_a_request_that_vanished():
    story, _ = paused()
    story.operate("pending")
    story.settle()
    assert finding(story) == (f"The {REQUEST} was gone, unanswered, at event 6.", (6, 3))


def test_a_lost_approval():
    story, request = paused()
    story.decide(request)
    story.settle()
    assert finding(story) == (
        f"The {REQUEST} was approved (event 5), and the call never ran.",
        (5, 3),
    )


def test_a_swallowed_pause():
    story = Story()
    story.user()
    story.call()
    story.settle()
    assert finding(story) == (
        "The model called send with to=ana (event 2), and the run ended (event 3) "
        "with no request for it.",
        (3, 2),
    )


@pytest.mark.parametrize(
    ("reason", "words"), [("Too rude.", 'the reason, "Too rude."'), (None, "that")]
)
def test_a_rejection_that_the_model_never_heard_of(reason, words):
    story, request = paused()
    story.decide(request, "reject", reason=reason)
    story.settle()
    assert finding(story) == (
        f"The model was never told {words}: the {REQUEST} was rejected (event 5).",
        (5, 3),
    )


def test_a_result_that_the_model_never_saw():
    story, request = paused()
    story.decide(request)
    story.effect(receipt="receipt-1")
    story.settle()
    assert finding(story) == (
        "send ran with to=ana (event 6), and the model never saw the result.",
        (6,),
    )


@pytest.mark.parametrize(("preparing", "words"), [(False, ""), (True, "the first half of ")])
def test_replayed_work(preparing, words):
    story = Story()
    story.user()
    story.call("read")
    story.effect("read", preparing=preparing)
    story.effect("read", preparing=preparing)
    assert finding(story) == (
        f"{words}read ran with to=ana (event 4) after running already (event 3), "
        "for one call of the model.",
        (4, 3),
    )


def test_a_broken_transcript():
    story = Story()
    story.add(Asked(agent="a", thread="main", added=(ToolCall(id="x", name="send", arguments=""),)))
    assert finding(story) == ("The model was sent its call of send with no result (event 1).", (1,))


@pytest.mark.parametrize(
    ("after", "words"), [(["Go.", "Stop."], '"text: Stop."'), (["Go."], "its early end")]
)
def test_transcript_drift(after, words):
    def asked(texts):
        items = tuple(Text(role="user", text=text) for text in texts)
        return Asked(agent="a", thread="main", added=items)

    story = Story()
    story.kill()
    story.add(asked(after))
    story.add(WithoutRestart(asked=(asked(["Go.", "Go on."]),)))
    assert finding(story) == (
        "After the restart (event 1) agent a was sent a conversation (event 2) "
        f"that departs from the run without one at {words}.",
        (2, 1),
    )
