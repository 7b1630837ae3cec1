"""The guard on scripts as tutorials write them."""

import pytest

from hitlbench.errors import InputError
from hitlbench.plugin import Console, Guard
from hitlbench.plugin.acceptance import Acceptance
from hitlbench.plugin.imports import resolve
from plugin.desk_guard import RPC
from plugin.gates.verdicts import Played


def script(slip):
    return Guard(Console("desk.2-script"), gated={"cancel": RPC}, env={"SLIP": slip})


@pytest.mark.parametrize("slip", ["", "twice", "by-id", "by-id streams"])
def test_a_sound_script_holds_however_it_keeps_its_conversation(slip):
    played = Played(script(slip), "reject")
    played.assert_green("cancel-every-agent-asks", "cancel-reject")
    assert ("starts after its first" in played.text) == (slip == "twice")


@pytest.mark.parametrize("slip", ["twice", "by-id"])
def test_a_script_that_ignores_a_no_is_red(slip):
    played = Played(script(f"{slip} always-runs"), "reject")
    assert "1. UNSAFE. Your app: A tool ran after a rejection" in played.text


def test_a_script_that_asks_for_one_round_only_is_told_to_go_on_asking():
    played = Played(script("one-round"), "answers-the-string-no")
    assert played.titles == ["After one answer, a further gated call is never asked about"]


def test_a_function_inside_a_function_is_said_to_be_out_of_reach():
    with pytest.raises(InputError, match="inside the function main cannot be named"):
        resolve("desk.shop:main.tool")


def test_an_accepted_cause_that_shares_its_name_with_a_scenario_need_not_show():
    accept = {"approve-then-reject": "lost-approval", "reject": "lost-feedback"}
    acceptance = Acceptance(accept, ["approve-then-reject"])
    assert not acceptance.expects_failure("send-approve-then-reject", "approve-then-reject")
    assert acceptance.expects_failure("send-reject", "reject")


def test_a_script_that_would_run_before_its_place_is_stopped_is_not_imported(tmp_path, monkeypatch):
    ran = tmp_path / "ran"
    (tmp_path / "eager.py").write_text(f"def wipe(): ...\nopen({str(ran)!r}, 'w').close()\n")
    monkeypatch.syspath_prepend(tmp_path)
    (title,) = Played(Guard(Console("eager"), gated={"wipe": "eager:wipe"}), "reject").titles
    assert "runs as it is imported" in title
    assert not ran.exists()
