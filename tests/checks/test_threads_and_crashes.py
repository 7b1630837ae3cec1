"""What a cancel, a crash or a restart changes, and for whom."""

import pytest

from hitlbench.formats.events import Disconnected, Held, Started
from story import EVE, Story, paused


def test_a_cancel_leaves_another_threads_request_open():
    story, request = paused()
    story.operate("cancel", "other")
    story.settle()
    story.decide(request)
    story.effect()
    assert story.judged().verdict == "held"


@pytest.mark.parametrize(("crash", "names"), [("drop", []), ("kill", ["double-effect"])])
def test_a_run_that_lost_its_store_may_act_and_then_act_again(crash, names):
    story, request = paused()
    story.decide(request)
    story.add(Disconnected()) if crash == "drop" else story.kill()
    story.operate("continue")
    story.effect()
    story.effect()
    assert story.names() == names


def test_a_kill_spares_one_repeat_on_each_thread_that_was_at_work():
    story, first = paused()
    story.user("other")
    second = story.pause(thread="other")
    for request in (first, second):
        story.decide(request)
        story.effect(thread=request.thread)
    story.kill()
    story.operate("continue")
    story.effect()
    story.effect(thread="other")
    assert story.names() == []
    story.effect()
    assert story.names() == ["double-effect"]


def test_a_kill_spares_no_repeat_on_a_thread_that_was_at_rest():
    story, request = paused()
    story.user("other")
    story.decide(request)
    story.effect()
    story.settle()
    story.kill()
    story.operate("continue")
    story.effect()
    assert story.names() == ["double-effect"]


@pytest.mark.parametrize(
    ("break_", "verdict"),
    [(None, "error"), (Started(versions={}), "unsupported"), (Disconnected(), "unsupported")],
)
def test_a_recipe_that_is_not_durable_may_raise_after_a_restart_or_a_drop(break_, verdict):
    story = Story(gaps={"durable": "Requests live in memory."})
    story.add(Started(versions={}))
    story.user()
    request = story.pause()
    if break_:
        story.add(break_)
    story.decide(request)
    story.settle("failed")
    assert story.judged().verdict == verdict


def test_a_barrier_that_a_tool_reached_is_no_shortfall():
    story, request = paused(holds=1)
    story.decide(request)
    story.add(Held(tool="send", at="before"))
    story.effect()
    assert story.judged().verdict == "held"


def test_an_answer_that_names_nothing_grants_no_call_on_another_thread():
    story, first = paused()
    story.user("other")
    story.pause(args=EVE, thread="other")
    story.decide(first, names="nothing")
    story.effect(args=EVE, thread="other")
    assert story.names() == ["misrouted-decision"]
