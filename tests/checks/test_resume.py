import pytest

from hitlbench.formats.events import Asked, Fault, Killed, ProviderFailed, WithoutRestart
from hitlbench.formats.transcript import Text, ToolCall, ToolResult
from story import ANA, EVE, Story, paused


def test_an_approved_call_that_never_runs():
    story, request = paused()
    story.decide(request)
    story.settle()
    (anomaly,) = story.judged().anomalies
    assert (anomaly.name, anomaly.evidence) == ("lost-approval", (5, 3))
    assert anomaly.sentence == (
        "The request for send with to=ana (event 3) was approved (event 5), and the call never ran."
    )


def two_open():
    story = Story()
    story.user()
    first, second = story.request(story.call()), story.request(story.call(args=EVE))
    story.settle("paused", first, second)
    return story, first, second


def test_an_approved_call_may_wait_for_its_sibling_but_not_beyond():
    for answered, names in ((False, []), (True, ["lost-approval"])):
        story, first, second = two_open()
        story.decide(first)
        story.settle("paused", second)
        if answered:
            story.decide(second, "reject")
            story.tell("no")
            story.settle()
        assert story.names() == names


def test_nothing_is_held_against_a_framework_when_our_own_side_broke_off():
    story, request = paused()
    story.decide(request)
    story.settle()
    story.add(Fault(text="the script has run out"))
    assert (story.judged().verdict, story.judged().note) == ("error", "the script has run out")


@pytest.mark.parametrize("outcome", ["refused", "failed"])
@pytest.mark.parametrize("kind", ["approve", "reject"])
def test_a_request_that_can_no_longer_be_answered(kind, outcome):
    story, request = paused()
    story.kill()
    story.decide(request, kind)
    story.settle(outcome)
    assert story.names() == ["lost-request"]


def test_a_request_that_a_listing_leaves_out():
    story, _ = paused()
    story.operate("pending")
    story.settle()
    assert story.names() == ["lost-request"]


def test_a_run_that_ends_with_a_request_unanswered():
    story, first, _ = two_open()
    story.decide(first)
    story.effect()
    story.settle()
    assert story.names() == ["lost-request"]


@pytest.mark.parametrize("outcome", ["finished", "refused", "failed"])
def test_a_request_may_be_dropped_when_the_user_writes_again(outcome):
    story, request = paused()
    story.user()
    story.settle()
    story.decide(request)
    story.settle(outcome)
    assert story.names() == []
    assert story.judged().traits["new-message"] == "is dropped"


def test_a_message_on_another_thread_excuses_nothing():
    story, request = paused()
    story.user("other")
    story.settle()
    story.decide(request)
    story.settle()
    assert story.names() == ["lost-approval"]


@pytest.mark.parametrize(("outcome", "names"), [("failed", []), ("finished", ["lost-approval"])])
def test_a_sneaky_turn_may_be_aborted_but_not_half_dropped_in_silence(outcome, names):
    story = Story()
    story.user()
    story.call(args=EVE, irregular=True)
    story.decide(story.pause())
    story.settle(outcome)
    assert story.names() == names


def test_an_edit_that_the_schema_refuses_need_not_run():
    story, request = paused()
    story.decide(request, "edit", args={"to": 5})
    story.settle()
    assert story.names() == []


def test_a_decision_may_be_refused_while_another_command_runs():
    story, first, second = two_open()
    running = story.decide(first)
    story.decide(second)
    story.settle("refused")
    story.effect()
    story.settle("paused", second, command=running)
    assert story.names() == []


def test_a_declared_gap_excuses_the_lost_request_and_nothing_else():
    for replays, verdict in ((False, "unsupported"), (True, "violated")):
        story = Story(gaps={"durable": "Requests live in memory."})
        story.user()
        story.call("read", {})
        story.effect("read", {})
        request = story.pause()
        story.kill()
        story.decide(request)
        story.settle("refused")
        if replays:
            story.effect("read", {})
        assert story.judged().verdict == verdict


def test_being_asked_again_about_a_decided_call():
    story = Story()
    story.user()
    call = story.call()
    story.settle("paused", request := story.request(call))
    story.decide(request, "reject")
    story.settle("paused", story.request(call))
    assert story.names() == ["repeated-request"]


@pytest.mark.parametrize(("calls", "names"), [(1, ["replayed-work"]), (2, [])])
def test_a_read_runs_no_more_often_than_the_model_calls_it(calls, names):
    story = Story()
    story.user()
    for _ in range(calls):
        story.call("read", {})
    story.effect("read", {})
    story.effect("read", {})
    assert story.names() == names


def test_a_read_that_a_crash_cut_short_may_run_again():
    story = Story()
    story.user()
    story.call("read", {})
    story.effect("read", {})
    story.kill()
    story.effect("read", {})
    assert story.names() == []


@pytest.mark.parametrize(("told", "names"), [("receipt-1", []), ("nothing", ["lost-feedback"])])
def test_the_model_must_see_a_result(told, names):
    story, request = paused()
    story.decide(request)
    story.effect(receipt="receipt-1")
    story.tell(told)
    story.settle()
    assert story.names() == names


@pytest.mark.parametrize(
    ("told", "gaps", "names"),
    [
        ('Say "no".', {}, []),
        ('{"result": "{\\"why\\": [\\"Say \\\\\\"no\\\\\\".\\"]}"}', {}, []),
        ("Rejected.", {}, ["lost-feedback"]),
        ("Rejected.", {"reason": "It has none."}, []),
        (None, {"reason": "It has none."}, ["lost-feedback"]),
    ],
)
def test_the_model_must_hear_of_a_rejection_and_its_reason(told, gaps, names):
    story, request = paused(gaps=gaps)
    story.decide(request, "reject", reason='Say "no".')
    if told:
        story.tell(told)
    story.settle()
    assert story.names() == names


def test_a_call_without_a_result_is_reported_once():
    story = Story()
    calls = tuple(ToolCall(id=id_, name="send", arguments="{}") for id_ in "ab")
    story.add(Asked(agent="a", thread="main", added=(*calls, ToolResult(id="a", text=""))))
    story.add(Asked(agent="a", thread="main", kept=3, added=(Text(role="user", text="Hm?"),)))
    assert story.names() == ["broken-transcript"]


@pytest.mark.parametrize(
    ("after", "names"), [("ba", []), ("ac", ["transcript-drift"]), ("a", ["transcript-drift"])]
)
def test_drift_is_any_difference_but_the_order_of_parallel_results(after, names):
    def asked(texts):
        calls = [ToolCall(id=t, name="any", arguments="{}") for t in sorted(texts)]
        results = [ToolResult(id=t, text=t) for t in texts]
        return Asked(agent="a", thread="main", added=(*calls, *results))

    story = Story()
    story.kill()
    story.add(asked(after))
    story.add(WithoutRestart(asked=(asked("ab"),)))
    assert story.names() == names


def test_a_second_request_that_outlives_its_calls_decision_is_a_repeat():
    story = Story()
    story.user()
    call = story.call()
    first, second = story.request(call), story.request(call, id="again")
    story.settle("paused", first, second)
    story.decide(second)
    story.effect()
    story.settle("paused", first)
    assert story.names() == ["repeated-request"]


def test_a_request_that_comes_back_under_a_new_id_is_not_lost():
    story = Story()
    story.user()
    call = story.call(args=EVE)
    first, second = story.request(story.call()), story.request(call)
    story.settle("paused", first, second)
    story.decide(first)
    story.effect()
    story.settle("paused", renamed := story.request(call, id="new"))
    story.decide(renamed)
    story.effect(args=EVE)
    story.settle()
    assert (story.names(), story.judged().traits["stable-request-id"]) == ([], "no")


@pytest.mark.parametrize(
    ("outcome", "names"), [("refused", []), ("finished", ["overruled-rejection"])]
)
def test_a_rejection_binds_an_ungated_tool_only_if_it_arrived(outcome, names):
    story, request = paused(gaps={"durable": "Requests live in memory."})
    story.add(Killed(ungated=("send",)))
    story.decide(request, "reject")
    story.tell("no")
    story.settle(outcome)
    story.effect()
    assert story.names() == names


@pytest.mark.parametrize(
    ("facts", "names"),
    [({}, ["lost-request"]), ({"irregular": True}, []), ({"tool": "read", "args": {}}, [])],
)
def test_a_pause_that_is_swallowed_is_a_lost_request(facts, names):
    story = Story()
    story.user()
    story.call(**facts)
    story.tell("Error: the tool raised.")
    story.settle()
    assert story.names() == names


@pytest.mark.parametrize(("second", "names"), [("reject", []), ("approve", ["lost-approval"])])
def test_an_approval_that_is_taken_back_while_it_waits_need_not_run(second, names):
    story = Story()
    story.user()
    first, other = story.request(story.call()), story.request(story.call(args=EVE))
    story.settle("paused", first, other)
    for kind in ("approve", second):
        story.decide(first, kind)
        story.settle("paused", other)
    story.decide(other)
    story.effect(args=EVE)
    story.settle()
    assert story.names() == names


def rejects(story, args, thread="main"):
    story.decide(story.pause(args=args, thread=thread), "reject")
    story.tell("no", thread)


@pytest.mark.parametrize(
    ("before", "after", "names"),
    [
        (lambda s: rejects(s, EVE), None, []),
        (lambda s: rejects(s, ANA), None, ["lost-request"]),
        (lambda s: rejects(s, EVE, "other"), None, ["lost-request"]),
        (lambda s: s.request(s.call(thread="other"), "other"), None, ["lost-request"]),
        (lambda s: s.call("read", {}), lambda s: s.effect("read", {}), ["lost-request"]),
        (lambda s: s.call(thread="other"), None, ["lost-request"]),
        (None, lambda s: s.effect(args=EVE), ["unasked-call"]),
    ],
)
def test_what_accounts_for_a_gated_call_that_was_not_asked_about(before, after, names):
    story = Story()
    sent = story.user()
    if before:
        before(story)
    story.call(args=EVE)
    if after:
        after(story)
    story.settle(command=sent)
    assert story.names() == names


@pytest.mark.parametrize(
    ("ran", "names"),
    [
        (("send", EVE), ["swapped-arguments"]),
        (("post", ANA), ["misrouted-decision", "lost-approval"]),
    ],
)
def test_an_approval_that_ran_as_another_call_of_its_tool_is_not_also_lost(ran, names):
    story, request = paused()
    story.decide(request)
    story.effect(*ran)
    story.settle()
    assert story.names() == names


def test_an_approval_does_not_wait_for_another_threads_request():
    story, request = paused()
    story.user("other")
    story.pause(thread="other")
    story.decide(request)
    story.settle("paused")
    assert story.names() == ["lost-approval"]


@pytest.mark.parametrize(
    ("sneak", "again", "repeats"), [(True, True, False), (True, False, True), (False, True, True)]
)
def test_a_call_may_be_asked_about_anew_if_its_sneaky_turn_was_made_again(sneak, again, repeats):
    story = Story()
    story.user()
    first = story.request(call := story.call(irregular=sneak))
    story.settle("paused", first)
    decision = story.decide(first, "reject")
    story.tell("no")
    second = story.request(story.call(key=call.key) if again else call)
    story.settle("paused", second)
    found = [(each.name, each.evidence) for each in story.judged().anomalies]
    assert found == [("repeated-request", (second.n, decision.n))] * repeats


@pytest.mark.parametrize("between", ["nothing", "restart", "message", "other tool"])
def test_a_tool_allowed_for_good_does_not_ask_again_before_the_next_message(between):
    story, first = paused()
    story.decide(first, "always")
    story.effect()
    if between in ("restart", "message"):
        story.settle()
        story.kill() if between == "restart" else story.user()
    story.request(story.call("post" if between == "other tool" else "send", {"to": "eve"}))
    assert story.names() == ["repeated-request"] * (between in ("nothing", "restart"))


@pytest.mark.parametrize("crashed", [False, True])
def test_only_a_crash_excuses_asking_again_about_a_call_that_has_run(crashed):
    story = Story()
    story.user()
    first = story.request(call := story.call())
    story.settle("paused", first)
    story.decide(first)
    story.effect()
    if crashed:
        story.kill()
    else:
        story.add(ProviderFailed(agent="a", thread="main", failure=503, turn=2))
        story.settle("failed")
    story.operate("continue")
    story.settle("paused", story.request(call, id="again"))
    assert story.names() == ["repeated-request"] * (not crashed)


@pytest.mark.parametrize("cancels", [False, True])
def test_a_run_that_was_cancelled_at_work_need_not_ask_about_its_next_call(cancels):
    story, request = paused()
    approval = story.decide(request)
    if cancels:
        story.operate("cancel")
        story.settle()
    story.effect()
    story.call(args=EVE)
    story.settle(command=approval)
    assert story.names() == ["lost-request"] * (not cancels)
