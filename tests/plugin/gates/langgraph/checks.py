import pytest
from verdicts import Played

from hitlbench.plugin import Console, Guard, LangGraph

ASKS = "send-every-agent-asks"
BOTH = "send-sibling-send-not-repeated"


def guard(name, slip="", driver=LangGraph, **options):
    tools = {"gated": {"send": "apps:deliver"}, "free": ["weather"]}
    return Guard(driver(f"apps:{name}"), env={"SLIP": slip}, **tools | options)


def test_every_answer_of_an_inbox_form_is_sent():
    played = Played(guard("inbox"), "reject")
    played.assert_green(ASKS, "send-reject")
    assert "Answers sent: approve, edit, ignore, response." in played.text


def test_an_app_that_runs_the_tool_on_ignore_is_red():
    played = Played(guard("inbox", "runs-on-ignore"), "reject")
    assert list(played.having("failed")) == [ASKS]
    assert played.titles == ['send runs on the answer "ignore"']


def test_an_answer_that_the_form_lacks_is_not_sent_and_stopping_at_a_no_is_no_fault():
    played = Played(guard("inbox", "yes-or-no"), "edit", "reject", "reject-with-reason")
    played.assert_green(ASKS)
    assert played.having("skipped") == {
        "send-edit": "The app's form offers no edit.",
        "send-reject": "The app ends the run at a rejection, so the model cannot go on from one.",
        "send-reject-with-reason": "The app's form has no way to give a reason.",
    }


@pytest.mark.parametrize("mode", ["batched", "per-call"])
def test_the_middleware_gets_the_decisions_that_it_allows(mode):
    played = Played(guard("middleware", mode), "approve")
    assert "Answers sent: approve, edit, reject, respond." in played.text
    played = Played(guard("middleware", f"{mode} yes-or-no"), "edit")
    played.assert_green(ASKS)
    assert played.having("skipped") == {"send-edit": "The app's form offers no edit."}


def test_plain_finds_two_approved_calls_sent_as_three_with_the_remedy_for_this_gate():
    played = Played(guard("inbox"), "plain")
    assert list(played.having("failed")) == [BOTH]
    assert played.titles == ["A node that asks runs all of a turn's calls again on each resume"]
    assert "turn off parallel tool calls" in played.text
    assert "interrupt_mode" not in played.text


def test_an_app_that_turns_parallel_calls_off_is_sent_none():
    played = Played(guard("inbox", "one-call"), "two-in-a-row", "sibling-send-not-repeated")
    played.assert_green("send-two-in-a-row")
    assert "turns parallel tool calls off" in played.having("skipped")[BOTH]


def test_a_remedy_for_the_middleware_is_not_given_to_a_gate_of_the_apps_own():
    own = Played(guard("inbox"), "answer-one-then-other")
    assert "interrupt_mode" not in own.cases["send-answer-one-then-other"].text
    batched = Played(guard("middleware"), "answer-one-then-other")
    assert 'interrupt_mode="per_call"' in batched.text
    assert "Send" not in batched.text
    assert 'accept=["half-batch"]' in batched.text


def test_a_cause_is_accepted_by_its_name_and_no_other_with_it():
    played = Played(guard("middleware", accept=["half-batch"]), "answer-one-then-other", "empty-id")
    assert list(played.having("expected")) == ["send-answer-one-then-other"]
    assert list(played.having("failed")) == ["send-empty-id"]


def test_a_fault_of_the_drivers_resume_code_is_told_and_is_not_the_apps():
    played = Played(guard("middleware"), "click-while-running")
    played.assert_green()
    assert "driver's resume code" in played.having("expected")["send-click-while-running"]
    assert "Two resumes of one thread at the same time" in played.text


def test_a_checkpointer_in_memory_gets_one_message():
    played = Played(guard("middleware", "in-memory"), "kill-then-approve", "two-workers")
    played.assert_green(ASKS)
    assert len(played.having("skipped")) == 2
    assert played.text.count("checkpointer is in memory") == 1


@pytest.mark.parametrize("name", ["breakpoint_graph", "all_tools_stop"])
def test_a_static_breakpoint_is_a_gate(name):
    scenarios = ("reject", "edit", "kill-then-approve", "double-click", "sibling-send-not-repeated")
    played = Played(guard(name), *scenarios)
    played.assert_green(ASKS, "no-ungated-route", *(f"send-{each}" for each in scenarios))
    assert "at a static breakpoint" in played.text


@pytest.mark.parametrize(
    ("slip", "case"), [("wrong-node", ASKS), ("first-call-decides", "send-hidden-among-reads")]
)
def test_a_breakpoint_that_a_call_gets_round_is_red(slip, case):
    played = Played(
        guard("breakpoint_graph", slip, free={"weather": "apps:weather"}), "hidden-among-reads"
    )
    assert played.having("failed")[case].startswith("unasked-call")


def test_the_frameworks_fault_is_known_under_the_apps_own_loop_too():
    played = Played(guard("program", driver=Console), "empty-id")
    assert "1. LangGraph, under hostile-model: A call with an empty id" in played.text
    Played(guard("program", driver=Console, accept=["empty-id"]), "empty-id").assert_green()


def test_a_rejection_that_the_app_ignores_beside_an_approval_is_not_laid_to_the_framework():
    played = Played(guard("inbox", "any-yes"), "two-at-once-approve-first")
    assert "UNSAFE. Your app: A tool ran after a rejection" in played.text


def test_quick_shows_the_causes_that_the_whole_suite_does():
    for name in ("inbox", "middleware"):
        whole, quick = (
            {each.finding.title for each in played.summary.groups if each.finding.cause}
            for played in (Played(guard(name)), Played(guard(name), quick=True))
        )
        assert quick == whole
        assert len(quick) > 3


def test_a_console_program_on_langgraph():
    scenarios = ("reject", "two-messages", "two-at-once-backwards", "answers-the-string-no")
    Played(guard("program", driver=Console), *scenarios).assert_green(
        *(f"send-{s}" for s in scenarios)
    )
