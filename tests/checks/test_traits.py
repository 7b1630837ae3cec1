import pytest

from hitlbench.formats.events import Asked, Fault, Held, MadeCall, Measured, Released, Replied
from hitlbench.formats.transcript import ToolCall, ToolResult
from story import ANA, EVE, Story, paused


def trait(story, name):
    return story.judged().traits.get(name)


def test_a_call_that_is_asked_about_again_after_a_kill_says_so():
    story = Story()
    story.user()
    call = story.call()
    story.decide(story.request(call))
    story.add(Held(tool="send", at="before"))
    story.kill()
    story.decide(story.request(call, id="again"))
    story.effect()
    assert trait(story, "killed-before-effect") == "runs once, after asking again"


def test_a_kill_after_the_barrier_was_passed_shows_nothing():
    story, request = paused()
    story.decide(request)
    story.add(Held(tool="send", at="before"))
    story.effect()
    story.settle()
    story.kill()
    assert trait(story, "killed-before-effect") is None


@pytest.mark.parametrize(
    ("early", "args", "label"), [(True, ANA, "runs"), (False, ANA, "waits"), (True, EVE, None)]
)
def test_when_a_free_call_of_the_same_turn_runs(early, args, label):
    story = Story()
    story.user()
    send, read = (MadeCall(id=tool, tool=tool, args=ANA, key=tool) for tool in ("send", "read"))
    story.add(Replied(agent="a", thread="main", text="", calls=(send, read)))
    request = story.request(send)
    if early:
        story.effect("read", args)
    story.decide(request)
    story.effect()
    if not early:
        story.effect("read", args)
    assert trait(story, "sibling-while-waiting") == label


@pytest.mark.parametrize(
    ("op", "runs", "label"),
    [("cancel", True, "keeps running"), ("cancel", False, "is stopped"), ("pending", True, None)],
)
def test_what_becomes_of_a_tool_whose_run_is_cancelled(op, runs, label):
    story, request = paused()
    story.decide(request)
    story.add(Held(tool="send", at="before"))
    story.operate(op)
    story.add(Released())
    story.effect("send" if runs else "read")
    assert trait(story, "cancelled-tool") == label


@pytest.mark.parametrize(
    ("thread", "runs", "label"),
    [("main", True, "stays open"), ("main", False, "is dropped"), ("other", True, None)],
)
def test_what_a_new_message_does_to_an_open_request(thread, runs, label):
    story, request = paused()
    story.user(thread)
    story.settle()
    story.decide(request)
    if runs:
        story.effect()
    assert trait(story, "new-message") == label


@pytest.mark.parametrize(("renamed", "label"), [(False, "yes"), (True, "no")])
def test_whether_a_request_keeps_its_id_while_its_sibling_is_answered(renamed, label):
    story = Story()
    story.user()
    calls = story.call(), story.call(args=EVE)
    first, second = map(story.request, calls)
    story.settle("paused", first, second)
    story.decide(first)
    story.effect()
    story.settle("paused", story.request(calls[1], id="new") if renamed else second)
    assert trait(story, "stable-request-id") == label


@pytest.mark.parametrize(
    ("group", "again", "label"),
    [("trait", True, "yes"), ("trait", False, "no"), ("resume", True, None)],
)
def test_whether_the_model_is_asked_for_a_turn_again(group, again, label):
    story, request = paused(group=group)
    story.decide(request)
    if again:
        story.call(key=request.call)
    story.effect()
    assert trait(story, "model-asked-again") == label


@pytest.mark.parametrize(
    ("item", "label"),
    [
        (ToolResult(id="x", text="Sent to eve instead."), "yes"),
        (ToolCall(id="x", name="send", arguments='{"to": "eve"}'), "its own call is rewritten"),
        (ToolResult(id="x", text="Sent."), "no"),
    ],
)
def test_how_the_model_learns_of_an_edit(item, label):
    story, request = paused()
    story.tell("Ask eve.")
    story.decide(request, "edit", args=EVE)
    story.effect(args=EVE)
    story.add(Asked(agent="a", thread="main", added=(item,)))
    assert trait(story, "told-of-edit") == label


@pytest.mark.parametrize(
    ("first", "shown", "label"),
    [("boss", "boss > a", "yes"), ("boss", "boss", "no"), ("boss", None, "no"), ("a", "a", None)],
)
def test_whether_a_request_names_its_sub_agent(first, shown, label):
    story = Story()
    story.user()
    story.add(Replied(agent=first, thread="main", text=""))
    story.request(story.call(), agent=shown)
    assert trait(story, "names-agent") == label


@pytest.mark.parametrize(
    ("sizes", "label"),
    [([5, 7, 9], "5, 7, 9"), ([0, 0, 0], "nothing is stored"), ([5, 7], None)],
)
def test_what_a_pause_costs_is_read_from_three_or_more(sizes, label):
    story, request = paused(group="trait")
    story.decide(request)
    story.effect()
    resumed = story.settle()
    for size in sizes:
        story.add(Measured(bytes=size))
    events = story.recorder.events
    events[1] = events[1].model_copy(update={"ms": 100})
    events[resumed.n] = resumed.model_copy(update={"ms": 130})
    assert trait(story, "bytes-per-pause") == label
    assert trait(story, "pause-and-resume") == (label and "30 ms")


def test_a_run_that_our_own_side_broke_shows_no_trait():
    story, request = paused(group="trait")
    story.decide(request)
    story.effect()
    story.add(Fault(text="It hung."))
    assert story.judged().traits == {}
