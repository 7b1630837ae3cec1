"""What a crash or a declared gap excuses is recorded, although the verdict does not count it."""

import pytest

from hitlbench.formats.events import Held, Killed
from story import EVE, Story, paused


def tolerated(story):
    return [each.name for each in story.judged().tolerated]


def killed(at):
    story, request = paused()
    story.decide(request)
    if at == "after":
        story.effect()
    story.add(Held(tool="send", at=at))
    story.kill()
    return story


@pytest.mark.parametrize(
    ("at", "runs", "expected"),
    [
        ("after", True, ["double-effect"]),
        ("after", False, []),
        ("before", True, []),
        ("before", False, ["lost-approval"]),
    ],
)
def test_a_repeat_or_a_loss_across_a_kill_is_tolerated(at, runs, expected):
    story = killed(at)
    story.operate("continue")
    if runs:
        story.effect()
    story.settle()
    assert (story.names(), tolerated(story)) == ([], expected)


def test_a_call_that_nobody_tried_to_continue_is_not_lost():
    story = killed("before")
    story.user()
    story.settle()
    assert tolerated(story) == []


def test_a_request_that_a_declared_gap_loses_is_tolerated():
    story, request = paused(gaps={"durable": "It waits in memory."})
    story.kill()
    story.decide(request)
    story.settle("refused")
    assert (story.names(), tolerated(story)) == ([], ["lost-request"])


@pytest.mark.parametrize(("overlaps", "expected"), [(True, []), (False, ["overruled-rejection"])])
def test_always_may_have_answered_a_request_before_its_rejection_arrives(overlaps, expected):
    story = Story()
    story.user()
    first, second = story.request(story.call()), story.request(story.call(args=EVE))
    story.settle("paused", first, second)
    always = story.decide(first, "always")
    story.effect()
    if not overlaps:
        story.settle("paused", second)
    story.decide(second, "reject")
    story.effect(args=EVE)
    if overlaps:
        story.settle(command=always)
    story.settle("refused" if overlaps else "failed")
    assert story.names()[:1] == expected


def test_a_message_that_waited_for_a_run_may_replace_that_runs_request():
    story, first = paused()
    approval = story.decide(first)
    message = story.user()
    story.effect()
    second = story.request(story.call(args=EVE))
    story.settle("paused", second, command=approval)
    story.settle(command=message)
    story.decide(second)
    story.settle("refused")
    assert story.names() == []


def test_the_same_call_on_another_thread_is_no_repeat():
    story = killed("after")
    story.user("other")
    story.decide(story.pause(thread="other"))
    story.effect(thread="other")
    story.settle()
    assert tolerated(story) == []


@pytest.mark.parametrize(
    ("calls_again", "expected"), [(True, []), (False, ["overruled-rejection"])]
)
def test_once_a_gate_is_off_a_new_call_is_free_though_an_equal_one_was_rejected(
    calls_again, expected
):
    story, request = paused()
    story.decide(request, "reject")
    story.tell("No.")
    story.settle()
    story.add(Killed(ungated=("send",)))
    story.user()
    if calls_again:
        story.call()
    story.effect()
    story.settle()
    assert story.names() == expected


@pytest.mark.parametrize(("args", "expected"), [({"to": None}, []), (EVE, ["swapped-arguments"])])
def test_only_an_edit_against_the_schema_that_is_turned_away_is_not_final(args, expected):
    story, request = paused()
    story.decide(request, "edit", args=args)
    story.settle("failed")
    story.decide(request)
    story.effect()
    story.settle()
    assert story.names()[:1] == expected
