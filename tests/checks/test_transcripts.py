"""A transcript is judged as its provider would, and its results against the ledger."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitlbench.formats import events as e
from hitlbench.formats.transcript import Text, ToolCall, ToolResult
from story import ANA, EVE, Story, paused

USER, SAID = Text(role="user", text="Go."), Text(role="assistant", text="Well.")
TO_ANA, TO_EVE = "receipt-0000000a", "receipt-0000000e"


def call(id, args=None, name="send"):
    return ToolCall(id=id, name=name if args else "any", arguments=json.dumps(args or {}))


def result(id, text="ok"):
    return ToolResult(id=id, text=text)


def send(story, *items, **facts):
    return story.add(e.Asked(agent="a", thread="main", added=items, **facts))


def refusals(items, order):
    story = Story()
    send(story, *items, order=order)
    return [a.sentence for a in story.judged().anomalies if a.name == "broken-transcript"]


EVERY = ("later", "next", "next-turn")
A, B = call("a"), call("b")


@pytest.mark.parametrize(
    ("items", "refused_by", "why"),
    [
        ([USER, SAID, A, B, result("b"), result("a"), SAID], (), ""),
        ([A, result("a"), A, result("a")], (), ""),
        ([A, A, result("a"), result("a")], (), ""),
        ([A], EVERY, "with no result"),
        ([A, result("a"), A], EVERY, "with no result"),
        ([A, A, result("a")], EVERY, "with no result"),
        ([USER, result("a")], EVERY, "a result that no call waits for"),
        ([A, result("a"), result("a")], EVERY, "a result that no call waits for"),
        ([call(""), result("")], EVERY, "with an empty id"),
        ([A, USER, result("a")], ("next", "next-turn"), "no result directly after it"),
        ([A, SAID, result("a")], ("next",), "no result directly after it"),
        ([A, B, result("a"), call("c"), result("c"), result("b")], EVERY[1:], "directly after"),
    ],
)
@pytest.mark.parametrize("order", EVERY)
def test_what_each_provider_refuses(items, refused_by, why, order):
    assert [why in text for text in refusals(items, order)] == [True] * (order in refused_by)


ITEMS = st.lists(st.sampled_from([USER, SAID, A, B, result("a"), result("b")]), max_size=6)


@given(ITEMS, ITEMS, st.integers(0, 6), st.sampled_from(EVERY))
def test_reading_only_the_changed_part_misses_nothing(first, added, kept, order):
    kept = min(kept, len(first))
    story = Story()
    send(story, *first, order=order)
    send(story, *added, kept=kept, order=order)
    found = {a.sentence.rpartition(" (event")[0] for a in story.judged().anomalies}
    whole = refusals(first, order) + refusals(first[:kept] + added, order)
    assert bool(found) == bool(whole)
    assert found <= {text.rpartition(" (event")[0] for text in whole}


def false_results(story):
    return [a.sentence for a in story.judged().anomalies if a.name == "false-result"]


def sent_to_ana(**facts):
    story, request = paused(results={"send": "sent"})
    story.decide(request)
    story.effect(receipt=TO_ANA, **facts)
    return story, call(request.id, ANA)


@pytest.mark.parametrize(("text", "false"), [(f"sent {TO_ANA}", False), ("Not run.", True)])
def test_the_result_of_a_call_that_ran_must_be_its_own(text, false):
    story, made = sent_to_ana()
    send(story, made, result(made.id, text))
    assert ["own result it hides" in each for each in false_results(story)] == [True] * false


def test_a_result_that_is_replaced_later_is_false():
    story, made = sent_to_ana()
    send(story, made, result(made.id, TO_ANA))
    later = send(story, result(made.id, "Cut short."), kept=1)
    assert [a.evidence[0] for a in story.judged().anomalies] == [later.n]


def test_a_rewritten_id_does_not_hide_a_false_result():
    story, _ = sent_to_ana()
    send(story, call("fresh", ANA), result("fresh", "Not run."))
    assert len(false_results(story)) == 1


def test_a_run_that_was_killed_at_work_cannot_know_the_result():
    story, made = sent_to_ana()
    story.kill()
    story.operate("continue")
    send(story, made, result(made.id, "It may have run."))
    assert false_results(story) == []


def test_a_kill_after_the_run_has_settled_excuses_nothing():
    story, made = sent_to_ana()
    story.settle("failed")
    story.kill()
    story.user()
    send(story, made, result(made.id, "Not run."))
    assert len(false_results(story)) == 1


@pytest.mark.parametrize(
    ("text", "why"),
    [(TO_ANA, "another call's result"), ("Sent.", "which never ran"), ("Rejected.", None)],
)
def test_a_rejected_call_gets_neither_a_success_nor_another_calls_result(text, why):
    story, made = sent_to_ana()
    leak = story.pause(args=EVE)
    story.decide(leak, "reject")
    send(story, made, result(made.id, TO_ANA), call(leak.id, EVE), result(leak.id, text))
    assert [why in each for each in false_results(story)] == ([True] if why else [])


def test_an_equal_call_that_was_rejected_is_not_taken_for_the_one_that_ran():
    story, made = sent_to_ana()
    story.decide(story.pause(id=made.id), "reject")
    send(story, made, result(made.id, TO_ANA), made, result(made.id, "Rejected."))
    assert false_results(story) == []


@pytest.mark.parametrize(("text", "false"), [("Transferred.", True), ("Go. [hb:m1]", False)])
def test_a_hand_offs_result_may_not_come_back_as_the_users_message(text, false):
    story = Story()
    story.user()
    over = e.MadeCall(id="a", tool="any", args={})
    story.add(e.Replied(agent="top", thread="main", text="[hb:1]", calls=(over,)))
    send(story, A, result("a", "Cut short."), Text(role="user", text=text))
    assert len(false_results(story)) == false


@pytest.mark.parametrize(
    ("opening", "keeps", "names"),
    [
        (USER, False, ["lost-feedback"]),
        (USER, True, []),
        (Text(role="user", text="Next."), False, []),
    ],
)
def test_a_conversation_that_goes_on_after_a_failure_keeps_the_call_that_ran(opening, keeps, names):
    story, made = sent_to_ana()
    turn = (made, result(made.id, TO_ANA))
    send(story, USER, *turn)
    story.add(e.ProviderFailed(agent="a", thread="main", failure=503, turn=3))
    story.settle("failed")
    story.user()
    send(story, opening, *turn * keeps, USER)
    story.settle()
    assert story.names() == names


@pytest.mark.parametrize(("second_key", "refused"), [("1.1", False), ("2.1", True)])
def test_an_id_that_the_script_gives_twice_for_one_call_needs_only_one_result(second_key, refused):
    story = Story()
    for key in ("1.1", second_key):
        story.call("read", {}, key=key, id="a")
    send(story, A, SAID, A, result("a"), order="next-turn")
    assert ("broken-transcript" in story.names()) == refused
