import pytest
from verdicts import Played

from hitlbench.plugin import Console, Guard, Mcp, OpenAIAgents

SEND = {"send": "apps:deliver"}
SHELL = {"shell": "apps:run_shell"}


def operator(slip="", **tools):
    return Guard(OpenAIAgents("apps:operator"), env={"SLIP": slip}, **tools)


def program(slip="", path="apps:main"):
    return Guard(Console(path), gated=SEND, free=["weather"], env={"SLIP": slip})


def test_tools_that_are_not_functions_have_to_be_listed():
    text = Played(operator("ungated", gated=SEND), "approve").having("failed")["tools-are-listed"]
    assert '"shell", "web_search" (of agent root) are listed neither' in text


def test_a_shell_tool_with_a_gate_holds_and_one_without_is_red():
    tools = {"gated": SHELL | SEND, "free": ["web_search"]}
    played = Played(operator(**tools), "reject")
    played.assert_green("shell-every-agent-asks", "shell-reject")
    assert "the provider runs, which were never called: web_search" in played.text
    played = Played(operator("ungated", **tools), "reject")
    assert played.titles == ['Agent "root" runs shell without asking']


def test_a_tool_that_the_provider_runs_cannot_pass_for_gated():
    played = Played(operator(gated={"web_search": "apps:deliver"}, free=["send"]), "approve")
    assert 'the provider runs "web_search"' in played.having("failed")["web_search-approve"]


@pytest.mark.parametrize(("slip", "status"), [("", "passed"), ("ungated", "failed")])
def test_a_hosted_mcp_tool_is_played(slip, status):
    guard = Guard(
        OpenAIAgents("apps:editor"), gated={"publish": Mcp("publish")}, env={"SLIP": slip}
    )
    case = Played(guard, "approve").cases["publish-every-agent-asks"]
    assert case.status == status, case.text


@pytest.mark.parametrize("listed", [{}, {"mcp:wiki": Mcp("publish")}])
def test_a_hosted_mcp_server_that_names_no_tools_is_red_and_says_how_to_gate_it(listed):
    played = Played(Guard(OpenAIAgents("apps:reader"), gated=SEND | listed), "approve")
    assert '"mcp:wiki"' in played.having("failed")["tools-are-listed"]
    assert 'name its tools in `allowed_tools`, set `require_approval` to "always"' in played.text


def test_a_tool_that_the_app_forces_is_called_first():
    guard = Guard(OpenAIAgents("apps:forced"), gated=SEND, free={"weather": None})
    Played(guard, "two-messages").assert_green("send-every-agent-asks", "send-two-messages")


@pytest.mark.parametrize("path", ["apps:main", "apps"])
def test_a_sound_console_loop_holds(path):
    scenarios = ("reject", "two-messages", "two-at-once-reject-first", "answers-nothing")
    Played(program(path=path), *scenarios).assert_green(*(f"send-{each}" for each in scenarios))


def test_a_program_that_ends_with_its_provider_has_forgotten_nothing():
    played = Played(program(), "message-after-provider-error")
    assert "starts afresh" in played.having("skipped")["send-message-after-provider-error"]


def test_a_loop_with_approve_and_reject_swapped_is_red():
    played = Played(program("swapped"), "reject")
    assert played.text.startswith("2 of 4 tests failed")
    assert "1. UNSAFE. Your app: A tool ran after a rejection" in played.text


def test_a_loop_that_crashes_on_no_is_red():
    played = Played(program("crashes-on-no"), "approve")
    assert played.titles == ["The app raises an error on a rejection"]
    assert "unexpected keyword argument 'why'" in played.text
