from verdicts import Played

from hitlbench.plugin import Adk, Guard, Returned

GRANTED = Returned("apps:grant_leave", when=lambda result: result["granted"])


def play(sound, place=GRANTED):
    def payload(decision, args):
        return {"days": args["days"] if decision.kind == "approve" else 0}

    driver = Adk("apps:agent", payload=payload)
    return Played(Guard(driver, gated={"grant_leave": place}, env={"SOUND": sound}), "reject")


def test_a_sound_gate_in_the_tools_own_function_holds():
    play("yes").assert_green("grant_leave-every-agent-asks", "grant_leave-reject")


def test_a_rejection_with_a_payload_that_grants_the_leave_is_red():
    (title,) = play("").titles
    assert title == 'grant_leave runs on the answer "reject, with the payload filled in"'


def test_a_place_that_holds_the_gate_is_a_wrong_setting_and_not_the_apps_fault():
    played = play("yes", "apps:grant_leave")
    assert played.titles == ["The place of grant_leave holds its gate, which was replaced with it"]
    assert "Guard's settings" in played.text
    assert 'Returned("apps:grant_leave", when=' in played.text
