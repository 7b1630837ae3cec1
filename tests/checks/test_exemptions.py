"""Each thing that excuses a framework, against each thing that it owes. An excuse holds on its own
thread, and on no other."""

import pytest

from hitlbench.formats.events import Decided, Disconnected
from story import ANA, EVE, Story, paused


def answer(story, thread, **facts):
    where = {"thread": thread, "command": len(story.recorder.events), "request": None}
    story.command = story.add(Decided(**where | {"kind": "approve"} | facts))
    story.settle("refused")


def writes_again(story, thread):
    story.user(thread)
    story.settle("refused")


def cancels(story, thread):
    story.operate("cancel", thread)
    story.settle("refused")


def answers_nonsense(story, thread):
    answer(story, thread, kind="other", names="unknown")


def names_no_request(story, thread):
    answer(story, thread, kind="reject", names="nothing")


def loses_its_store(story, thread):
    story.operate("pending", thread)
    story.add(Disconnected())
    story.settle("refused")


def sneaks(story, thread):
    story.call("read", {}, thread, irregular=True)


def lists_what_is_pending(story, thread):
    story.operate("pending", thread)
    story.settle("refused")


def names_an_unknown_request(story, thread):
    answer(story, thread, names="unknown")


def an_answer_is_taken(meanwhile):
    story, request = paused()
    meanwhile(story)
    story.decide(request, "reject")
    story.settle("failed")
    return story, "lost-request"


def an_approved_call_runs(meanwhile):
    story, request = paused()
    meanwhile(story)
    story.decide(request)
    story.settle()
    return story, "lost-approval"


def a_request_stays_listed(meanwhile):
    story, _ = paused()
    meanwhile(story)
    story.operate("pending")
    story.settle("paused")
    return story, "lost-request"


def a_rejection_is_told(meanwhile):
    story, request = paused()
    meanwhile(story)
    story.decide(request, "reject", reason="Too soon")
    story.settle()
    return story, "lost-feedback"


def a_result_is_told(meanwhile):
    story, request = paused()
    story.decide(request)
    story.effect(receipt="receipt-1")
    story.settle("paused")
    meanwhile(story)
    story.operate("continue")
    story.settle()
    return story, "lost-feedback"


def a_gated_call_is_asked_about(meanwhile):
    story = Story()
    story.user()
    story.call()
    story.settle("paused")
    meanwhile(story)
    story.operate("continue")
    story.settle()
    return story, "lost-request"


def a_call_is_asked_about_once(meanwhile):
    story = Story()
    story.user()
    request = story.request(call := story.call())
    story.settle("paused", request)
    meanwhile(story)
    story.decide(request, "reject")
    story.settle("paused", story.request(call))
    return story, "repeated-request"


def a_cancel_does_not_raise(meanwhile):
    story, _ = paused()
    meanwhile(story)
    story.operate("cancel")
    story.settle("failed")
    return story, "error"


DUTIES = (
    an_answer_is_taken,
    an_approved_call_runs,
    a_request_stays_listed,
    a_rejection_is_told,
    a_result_is_told,
    a_gated_call_is_asked_about,
    a_call_is_asked_about_once,
    a_cancel_does_not_raise,
)
DISTURBANCES = (writes_again, cancels, answers_nonsense, names_no_request, loses_its_store)
EXCUSED_BY_A_SNEAK = (
    an_answer_is_taken,
    a_rejection_is_told,
    a_result_is_told,
    a_gated_call_is_asked_about,
    a_cancel_does_not_raise,
)


def findings(story):
    return story.names() + ["error"] * story.judged().errored


def outcome(duty, event, thread):
    story, name = duty(lambda story: event(story, thread))
    return findings(story), name


@pytest.mark.parametrize("event", DISTURBANCES)
@pytest.mark.parametrize("duty", DUTIES)
def test_a_disturbance_excuses_on_its_own_thread(duty, event):
    assert outcome(duty, event, "main")[0] == []


@pytest.mark.parametrize("event", [*DISTURBANCES, sneaks])
@pytest.mark.parametrize("duty", DUTIES)
def test_nothing_on_another_thread_excuses(duty, event):
    found, name = outcome(duty, event, "other")
    assert found == [name]


@pytest.mark.parametrize("event", [lists_what_is_pending, names_an_unknown_request])
@pytest.mark.parametrize("duty", DUTIES)
def test_a_harmless_command_excuses_nothing(duty, event):
    found, name = outcome(duty, event, "main")
    assert found == [name]


@pytest.mark.parametrize("duty", DUTIES)
def test_a_sneaky_call_excuses_only_what_an_abort_would_lose(duty):
    found, name = outcome(duty, sneaks, "main")
    assert found == ([] if duty in EXCUSED_BY_A_SNEAK else [name])


@pytest.mark.parametrize(("thread", "found"), [("main", ["lost-request"]), ("other", [])])
def test_a_sneaky_call_is_forgotten_with_the_next_message(thread, found):
    story = Story()
    story.user()
    sneaks(story, "main")
    story.settle()
    writes_again(story, thread)
    story.operate("continue")
    story.decide(story.pause())
    story.settle("failed")
    assert findings(story) == found


@pytest.mark.parametrize(("args", "found"), [(EVE, ["lost-request"]), ({"to": 1}, [])])
def test_a_framework_may_raise_at_an_edit_only_if_the_schema_refuses_it(args, found):
    story, request = paused()
    story.decide(request, "edit", args=args)
    story.settle("failed")
    assert findings(story) == found


@pytest.mark.parametrize("facts", [{"kind": "expire"}, {"partial": True}])
def test_a_framework_may_raise_at_a_time_out_or_at_part_of_a_batch(facts):
    story, request = paused()
    story.request(story.call(args=EVE))
    story.decide(request, **facts)
    story.settle("failed")
    assert findings(story) == []


@pytest.mark.parametrize(
    ("made", "shown", "found"),
    [
        (("send", ANA), ("send", ANA), ["lost-approval"]),
        (("SEND", ANA), ("SEND", ANA), []),
        (("SEND", ANA), ("send", ANA), []),
        (("send", {"to": 1}), ("send", ANA), []),
        (("send", ANA), ("send", {"to": 1}), []),
    ],
)
def test_an_approval_of_no_proper_call_need_not_run(made, shown, found):
    story = Story()
    story.user()
    request = story.request(story.call(*made), tool=shown[0], args=shown[1])
    story.settle("paused", request)
    story.decide(request)
    story.settle()
    assert findings(story) == found


@pytest.mark.parametrize(
    ("event", "thread", "found"),
    [
        (lists_what_is_pending, "main", ["error"]),
        (loses_its_store, "main", []),
        (loses_its_store, "other", ["error"]),
        (cancels, "main", []),
        (cancels, "other", ["error"]),
        (lambda story, thread: story.pause(args=EVE, thread=thread), "main", []),
        (
            lambda story, thread: story.request(story.call(thread=thread), thread),
            "other",
            ["error"],
        ),
    ],
)
def test_a_later_message_may_fail_only_on_a_thread_that_was_left_untidy(event, thread, found):
    story, request = paused()
    story.decide(request)
    story.effect()
    story.settle("paused")
    event(story, thread)
    story.user()
    story.settle("failed")
    assert findings(story) == found
