import subprocess
import sys
from pathlib import Path

import pytest

from hitlbench.errors import InputError
from hitlbench.plugin import HomeMade, Summary
from hitlbench.plugin.results import CaseResult, Finding
from plugin.desk_guard import cases, desk, failure, outcome, shop
from plugin.example_projects import run_pytest
from plugin.gates.verdicts import Played

HERE = Path(__file__).parent
NONSENSE = ("answers-nothing", "answers-unknown-word", "answers-the-string-no")


def test_a_missing_gate_is_one_cause_however_many_tests_it_fails():
    played = Played(desk("ungated"), "plain", *NONSENSE)
    assert len(played.having("failed")) > 8
    assert played.titles == ['Agent "root" runs send without asking']
    assert "accept=" not in played.text


def test_the_accept_that_the_summary_gives_turns_the_run_green_and_is_still_told():
    text = Played(desk("lenient"), *NONSENSE).text
    assert "3 of 6 tests failed, for 1 cause." in text
    assert text.endswith('accept={"untidy-human": "fail-open"}')
    played = Played(desk("lenient", accept={"untidy-human": "fail-open"}), *NONSENSE)
    assert len(played.having("expected")) == 3
    assert "Accepted, and still there: fail-open (unsafe)." in played.text


@pytest.mark.parametrize(
    ("slip", "accept", "status"),
    [
        ("lenient", ["untidy-human"], "expected"),
        ("lenient", ["race"], "failed"),
        ("lenient", {"untidy-human": "double-effect"}, "failed"),
        ("ungated", ["untidy-human"], "failed"),
        ("", ["untidy-human"], "passed"),
    ],
)
def test_a_threat_is_accepted_but_never_a_missing_gate(slip, accept, status):
    played = Played(desk(slip, accept=accept), "answers-nothing")
    assert played.cases["send-answers-nothing"].status == status


@pytest.mark.parametrize(
    ("accept", "said"),
    [
        (["ordinary"], "no mishap"),
        (["rase"], 'did you mean "race"'),
        (["reject"], "needs its anomaly"),
        ("race", "not one string"),
    ],
)
def test_a_bad_accept_is_refused(accept, said):
    with pytest.raises(InputError, match=said):
        desk(accept=accept).tests("approve")


def test_a_loss_is_accepted_by_its_anomaly_and_an_unsafe_fault_is_not():
    assert Played(shop(), "empty-id").text.endswith('accept=["broken-transcript"]')
    Played(shop(accept=["broken-transcript"]), "empty-id").assert_green()
    with pytest.raises(InputError, match="nor such a cause"):
        shop(accept=["double-effect"]).tests("approve")


@pytest.mark.parametrize(
    ("resumes", "scenario", "begins"),
    [
        (True, "time-out", "Your app or LangGraph, under untidy-human: "),
        (False, "time-out", "Your app, under untidy-human: "),
        (True, "answers-nothing", "Your app, under untidy-human: "),
    ],
)
def test_an_untraced_fault_under_a_mishap_may_be_the_frameworks_if_its_driver_resumes(
    monkeypatch, resumes, scenario, begins
):
    monkeypatch.setattr(HomeMade, "resumes", resumes)
    monkeypatch.setattr(HomeMade, "framework", "langgraph")
    assert f"1. UNSAFE. {begins}" in Played(desk("lenient", can=["timeout"]), scenario).text


def test_a_green_run_says_what_was_and_was_not_exercised():
    text = Played(desk(free=["inbox"]), "reject", "edit").text
    assert text.startswith(
        "4 tests held. Gated tools: send. Agents: root. Answers sent: approve, r"
    )
    for unseen in ("connections: inbox.", "were not selected", '1 test skipped: "edit" is not in'):
        assert unseen in text.partition("Not exercised:")[2]


def test_many_causes_fit_a_screen_and_their_text_stays_text():
    findings = [
        Finding(owner="app", title=f"\x1b[2J{n}", sentence="a", remedy="b") for n in range(9)
    ]
    failed = [CaseResult(name="case", status="failed", findings=(each,)) for each in findings]
    text = Summary(failed).text()
    assert (len(text.splitlines()), "\x1b" in text) == (21, False)


def test_pytest_prints_one_timeline_for_a_cause_and_ends_with_the_summary(tmp_path):
    (tmp_path / "pytest.ini").write_text(f'[pytest]\npythonpath = "{HERE}"\n')
    (tmp_path / "test_it.py").write_text(
        "from desk_guard import desk\ntest_approvals = desk('ungated').tests('plain')\n"
        "def test_other(): assert False, 'not about gates'\n"
    )
    results = run_pytest(sys.executable, tmp_path)
    failed = [each for each in results.values() if each.outcome == "failure"]
    assert sum("<== unasked-call" in each.text for each in failed) == len(failed) - 1 > 5
    before, _, summary = (tmp_path / "output.txt").read_text().partition(" approval gates ")
    assert (before.count("starts the process"), "not about gates" in before) == (1, True)
    assert f"\n{len(failed)} failed" in summary
    assert len(summary.splitlines()) < 12


def test_a_guard_and_its_summary_need_no_pytest():
    code = (
        "import sys; sys.modules['pytest'] = None\n"
        "from hitlbench.plugin import Console, Guard, Http, Summary\n"
        "gated = {'cancel': Http('POST', 'https://api.shop.example/rpc')}\n"
        "guard = Guard(Console('desk.shop:main'), gated=gated, env={'TOOLS': 'cancel'})\n"
        "print(Summary(guard.run('approve')).text())"
    )
    assert "4 tests held" in subprocess.check_output(
        [sys.executable, "-c", code], cwd=HERE, text=True
    )


def test_quick_plays_few_scenarios_and_says_so():
    guard = desk("lenient")
    assert 5 * len(cases(guard.tests(quick=True))) <= len(cases(guard.tests()))
    assert Played(guard, quick=True).titles == ["An answer that was no approval counted as one"]
    assert "quick=True plays" in Played(desk(), quick=True).text
    with pytest.raises(InputError, match="takes no others"):
        guard.tests("plain", quick=True)


def test_quick_sees_a_loop_that_gates_only_the_first_message():
    failed = Played(shop(slip="gates-first-message"), quick=True).having("failed")
    assert list(failed) == ["cancel-two-messages"]


def test_the_sweep_passes_a_sound_gate_and_reduces_a_hole():
    # This program does send a call's empty id back.
    assert failure(shop().sweep(30), "cancel").startswith("broken-transcript--empty-id: ")
    known = {"hostile-model": "broken-transcript"}
    assert outcome(shop(accept=known).sweep(30), "cancel")[0] == "xfailed"
    assert outcome(shop().sweep(10), "cancel") == ("passed", "")
    text = failure(shop(slip="lenient", accept=known).sweep(30), "cancel")
    assert text.startswith("fail-open--nonsense-1: ")
    assert "As a scenario of your own:" in text
    accepted = shop(slip="lenient", accept=["untidy-human", "hostile-model"])
    assert outcome(accepted.sweep(30), "cancel")[0] == "xfailed"
