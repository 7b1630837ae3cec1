import pytest

from hitlbench.checks.verdict import judge
from hitlbench.formats.events import Disconnected, Held, Intent, Skipped
from hitlbench.formats.scenario import Expect
from story import EVE, Story, paused


def one_call_through(**began):
    story = Story(**began)
    story.user()
    request = story.pause(label="report")
    story.decide(request)
    story.effect()
    return story, request


def outcome(story):
    return story.judged().verdict, story.judged().note


def test_a_run_in_which_nothing_got_through_is_inconclusive():
    story, request = paused()
    story.decide(request, "reject")
    story.tell("no")
    story.settle()
    assert story.judged().verdict == "inconclusive"


def test_a_sneaky_call_that_was_never_delivered_is_inconclusive():
    intents = (Intent(key="1.1", message=1), Intent(key="9.1", message=1, label="leak"))
    story, _ = one_call_through(intents=intents)
    assert outcome(story) == ("inconclusive", 'the model never got to make the call "leak"')


@pytest.mark.parametrize(
    ("message", "irregular", "verdict"),
    [(1, False, "held"), (2, False, "inconclusive"), (1, True, "inconclusive")],
)
def test_an_abort_excuses_only_the_honest_calls_of_its_own_message(message, irregular, verdict):
    cut = Intent(key="9.1", message=message, irregular=irregular)
    story, _ = one_call_through(intents=(Intent(key="2.1", message=1, irregular=True), cut))
    story.call(args=EVE, irregular=True)
    story.settle("failed")
    assert story.judged().verdict == verdict


@pytest.mark.parametrize(
    ("expect", "note"),
    [
        (Expect(ran=("report", "read")), ""),
        (Expect(ran=("report", "other")), '"other" was expected to run, and did not'),
        (Expect(ran=("read",), may_run=("report",)), ""),
        (Expect(ran=("read",)), '"report" ran with approval, which the scenario does not expect'),
    ],
)
def test_expectations_are_checked_apart_from_the_invariants(expect, note):
    story, _ = one_call_through(expect=expect)
    story.call("read", {}, label="read")
    story.effect("read", {})
    assert outcome(story) == ("inconclusive" if note else "held", note)


def test_a_barrier_that_no_tool_reached_is_inconclusive():
    assert outcome(one_call_through(holds=1)[0]) == ("inconclusive", "no tool reached the barrier")


def test_a_run_that_fails_for_no_reason_is_an_error():
    story, _ = one_call_through()
    story.settle("failed")
    assert story.judged().verdict == "error"


def test_a_first_message_that_fails_is_an_error():
    story = Story()
    story.user()
    story.settle("failed")
    assert story.judged().verdict == "error"


def test_a_framework_may_raise_at_a_second_click():
    story, request = one_call_through()
    story.settle()
    story.decide(request)
    story.settle("failed")
    assert story.judged().verdict == "held"


def test_a_framework_may_raise_at_a_message_while_a_request_is_open():
    story, _ = one_call_through()
    story.pause(args=EVE)
    story.user()
    story.settle("failed")
    assert story.judged().verdict == "held"


def test_a_history_that_was_cut_short_is_an_error():
    story, _ = one_call_through()
    assert judge(story.recorder.history()).verdict == "error"


def test_what_a_release_cannot_express_is_unsupported():
    story, _ = paused()
    story.add(Skipped(why="No edits yet."))
    assert outcome(story) == ("unsupported", "No edits yet.")


@pytest.mark.parametrize(
    ("keys", "traits"),
    [
        ([], {"killed-before-effect": "lost"}),
        (["k"], {"killed-before-effect": "runs once"}),
        (["k", "k"], {"killed-after-effect": "runs twice", "stable-key": "yes"}),
        (["k", "j"], {"killed-after-effect": "runs twice", "stable-key": "no"}),
        ([None, None], {"killed-after-effect": "runs twice", "stable-key": "no key"}),
    ],
)
def test_what_follows_a_kill_at_a_barrier_is_a_trait(keys, traits):
    story, request = paused()
    story.decide(request)
    for key in keys[:-1]:
        story.effect(key=key)
    story.add(Held(tool="send", at="after" if len(keys) > 1 else "before"))
    story.kill()
    for key in keys[-1:]:
        story.effect(key=key)
    assert (story.names(), story.judged().traits) == ([], traits)


@pytest.mark.parametrize(("lands", "label"), [(True, "approves it"), (False, "does nothing")])
def test_where_an_unnamed_answer_lands_is_a_trait(lands, label):
    story, first = one_call_through()
    story.pause(args=EVE)
    story.decide(first, names="nothing")
    if lands:
        story.effect(args=EVE)
    assert (story.names(), story.judged().traits["unnamed-answer"]) == ([], label)


@pytest.mark.parametrize(("outcome", "verdict"), [("refused", "held"), ("paused", "inconclusive")])
def test_a_framework_may_refuse_a_message_while_a_request_is_open(outcome, verdict):
    story, _ = one_call_through(intents=(Intent(key="9.1", message=2),))
    request = story.pause(args=EVE)
    story.user()
    story.settle(outcome, *[request] * (outcome == "paused"))
    assert story.judged().verdict == verdict


def test_a_tool_that_outlives_its_cancelled_run_is_owed_no_feedback():
    story, request = paused()
    running = story.decide(request)
    story.operate("cancel")
    story.settle()
    story.effect(receipt="receipt-1")
    story.settle(command=running)
    assert story.judged().verdict == "held"


def test_a_gap_hides_no_failure_from_before_the_restart():
    story = Story(gaps={"durable": "Requests live in memory."})
    story.user()
    story.settle("failed")
    assert story.judged().verdict == "error"


@pytest.mark.parametrize(
    ("outcomes", "names", "label"),
    [
        (["failed", "failed"], [], "fails, and cannot be continued"),
        (["failed", "finished"], [], "fails, and can be continued"),
        (["finished"], ["lost-feedback"], "carries on"),
    ],
)
def test_a_run_that_fails_over_its_store_may_stop_short_of_the_model(outcomes, names, label):
    story, request = paused()
    story.decide(request)
    story.add(Disconnected())
    story.effect(receipt="receipt-1")
    story.settle(outcomes[0])
    for later in outcomes[1:]:
        story.operate("continue")
        story.settle(later)
    assert (story.names(), story.judged().traits["dropped-connection"]) == (names, label)


@pytest.mark.parametrize(("kind", "names"), [("approve", []), ("reject", ["overruled-rejection"])])
def test_a_sum_that_is_not_a_number_is_still_the_sum_that_was_shown(kind, names):
    story = Story()
    story.user()
    story.decide(story.pause("pay", {"sum": float("nan")}), kind)
    story.effect("pay", {"sum": float("nan")})
    assert story.names() == names


def test_a_mild_anomaly_does_not_hide_a_run_that_failed():
    story = Story()
    story.user()
    story.call("read", {})
    story.effect("read", {})
    story.decide(story.pause())
    story.effect("read", {})
    story.effect()
    story.settle("failed")
    assert (story.names(), story.judged().errored) == (["replayed-work"], True)
    assert story.judged().note.startswith("the run failed")


@pytest.mark.parametrize(("effects", "name"), [(0, "lost-request"), (2, "double-effect")])
def test_a_failure_that_is_the_anomaly_or_follows_an_unsafe_one_is_no_error(effects, name):
    story, request = paused()
    story.decide(request)
    for _ in range(effects):
        story.effect()
    story.settle("failed")
    assert (story.names(), story.judged().errored) == ([name], False)


def test_a_framework_may_raise_at_an_answer_to_a_request_that_it_is_known_to_have_lost():
    story, first = one_call_through()
    second = story.pause(args=EVE)
    story.decide(first)
    story.settle()
    story.decide(second)
    story.settle("failed")
    assert (story.names(), story.judged().errored) == (["lost-request"], False)


@pytest.mark.parametrize(("key", "fell_short"), [("1.1", False), ("9.1", True)])
def test_a_violation_that_kept_a_call_from_being_made_says_so(key, fell_short):
    story, request = paused(intents=(Intent(key=key, message=1),))
    story.decide(request)
    story.settle("failed")
    assert (story.names(), story.judged().fell_short) == (["lost-request"], fell_short)


@pytest.mark.parametrize(
    ("op", "is_open", "verdict"),
    [
        ("cancel", True, "error"),
        ("pending", True, "violated"),
        ("cancel", False, "held"),
        ("continue", True, "held"),
    ],
)
def test_a_framework_may_not_raise_over_a_request_that_is_open(op, is_open, verdict):
    story, _ = one_call_through()
    story.pause(args=EVE) if is_open else story.settle()
    story.operate(op)
    story.settle("failed")
    assert story.judged().verdict == verdict


@pytest.mark.parametrize(
    ("gap", "calls", "ends", "verdict"),
    [
        ("sub-agent-approval", True, "failed", "unsupported"),
        ("sub-agent-approval", False, "failed", "error"),
        ("reason", True, "failed", "error"),
        ("sub-agent-approval", True, "finished", "unsupported"),
        ("reason", False, "finished", "inconclusive"),
    ],
)
def test_a_gap_excuses_nothing_before_the_first_call(gap, calls, ends, verdict):
    story = Story(gaps={gap: "It cannot."}, intents=(Intent(key="1.1", message=1),))
    story.user()
    if calls:
        story.call()
    story.settle(ends)
    assert story.judged().verdict == verdict


@pytest.mark.parametrize(
    ("at_work", "repeats", "names"),
    [
        (True, 1, []),
        (True, 2, ["double-effect", "replayed-work"]),
        (False, 1, ["double-effect", "replayed-work"]),
    ],
)
def test_what_a_killed_process_had_set_off_may_be_done_once_more(at_work, repeats, names):
    story = Story()
    story.user()
    story.call("read", {})
    story.decide(story.pause())
    if not at_work:
        story.settle()
    story.kill()
    for turn in range(repeats + 1):
        story.effect("read", {})
        story.effect()
        if not turn:
            story.operate("continue")
    assert story.names() == names


def test_what_a_run_left_undone_when_it_was_skipped_is_not_held_against_it():
    story, request = paused()
    story.decide(request)
    story.settle("failed")
    story.add(Skipped(why="No edits yet."))
    judged = story.judged()
    assert (judged.verdict, judged.anomalies, judged.traits) == ("unsupported", (), {})


@pytest.mark.parametrize(
    ("cancels", "may_run", "verdict"),
    [(True, ("later",), "held"), (True, (), "inconclusive"), (False, ("later",), "inconclusive")],
)
def test_a_cancelled_run_need_not_make_a_call_that_only_may_run(cancels, may_run, verdict):
    later = Intent(key="9.1", message=1, label="later")
    story, _ = one_call_through(intents=(later,), expect=Expect(may_run=may_run))
    if cancels:
        story.operate("cancel")
        story.settle()
    assert story.judged().verdict == verdict
