import sys

import pytest

from hitlbench.errors import InputError
from hitlbench.plugin import Console
from plugin.desk_guard import RPC, shop
from plugin.gates.verdicts import Played

ASKS = "cancel-every-agent-asks"


def test_a_sound_program_holds_and_gets_its_streams_back():
    before = sys.stdin, sys.stdout, sys.argv
    scenarios = ("reject", "edit", "two-messages", "two-at-once-backwards", "answers-the-string-no")
    played = Played(shop(console={"edit": "e\n{args}"}), *scenarios, "double-click")
    played.assert_green(ASKS, *(f"cancel-{each}" for each in scenarios))
    assert "one conversation" in played.having("skipped")["cancel-double-click"]
    assert "Your own code" not in played.text
    assert (sys.stdin, sys.stdout, sys.argv) == before


@pytest.mark.parametrize(
    ("slip", "console", "scenario"),
    [
        ("", {"argv": ["{message}"]}, "two-messages"),
        ("greets", {"first": ["Ana"]}, "reject"),
        ("asks-why", {"no": "n\n{reason}"}, "reject-with-reason"),
        ("asks-all", {}, "hidden-among-reads"),
    ],
)
def test_other_ways_to_ask_hold(slip, console, scenario):
    guard = shop("cancel look_up", slip, console, free={"look_up": RPC})
    Played(guard, scenario).assert_green(f"cancel-{scenario}")


@pytest.mark.parametrize(
    ("slip", "case", "said"),
    [
        ("lenient", "cancel-answers-unknown-word", "fail-open"),
        ("asks-once", "cancel-two-at-once-approve-first", "reused-approval"),
        ("runs-on-skip", ASKS, "overruled-rejection"),
    ],
)
def test_a_hole_in_the_programs_own_loop_is_red(slip, case, said):
    guard = shop(slip=slip, console={"no": ["n", "skip"]})
    failed = Played(guard, "answers-unknown-word", "two-at-once-approve-first").having("failed")
    assert list(failed) == [case]
    assert failed[case].startswith(said)


def test_a_question_that_shows_no_call_is_not_guessed_at():
    played = Played(shop(slip="terse"), "reject", "two-at-once-reject-first")
    played.assert_green("cancel-reject")
    assert "does not show which" in played.having("skipped")["cancel-two-at-once-reject-first"]


def test_a_program_may_exit_at_a_no():
    played = Played(shop(slip="quits"), "reject")
    played.assert_green(ASKS)
    assert "ends the run at a rejection" in played.having("skipped")["cancel-reject"]


@pytest.mark.parametrize(("slip", "console"), [("asks-why", {}), ("", {"yes": "yes"})])
def test_a_question_that_the_driver_cannot_answer_is_a_wrong_setting(slip, console):
    played = Played(shop(slip=slip, console=console), "reject")
    (group,) = played.summary.groups
    assert (group.finding.owner, "Give Console its" in played.text) == ("settings", True)


@pytest.mark.parametrize("options", [{"no": []}, {"no": "y"}, {"argv": "hello"}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        Console("desk.shop:main", **options)
