"""Each client against the real server of its protocol, on the pinned releases."""

import pytest

from hitlbench.plugin import AdkApi, AgentOs, AgUi, AiSdk, Guard, LangGraphApi, Server
from plugin.desk_guard import outcome
from servers.real_servers import GATED, HERE

pytestmark = pytest.mark.further

MEMBERS = {"delegates": {"delegate_task_to_member": [{"member_id": "clerk"}]}}
LISTED = "listed-then-approved"
SWAPPED = "swapped-arguments"
FORGED = {"call-made-by-client": "misrouted-decision"}
OLD_COPY = {"old-copy-after-approval": "double-effect"}
TWO = "two-at-once-approve-first"


def play(guard, scenario):
    test = guard.tests(HERE / f"{LISTED}.yaml" if scenario == LISTED else scenario)
    return outcome(test, f"send_email-{scenario}")


def shown(guard, *scenarios):
    """For each scenario "passed" or "skipped", or else its first anomaly."""
    found = {scenario: play(guard, scenario) for scenario in scenarios}
    return {
        scenario: text.partition(":")[0] if name == "failed" else name
        for scenario, (name, text) in found.items()
    }


def held(*scenarios):
    return dict.fromkeys(scenarios, "passed")


def expect(guard, outcomes):
    assert shown(guard, *outcomes) == outcomes


def test_the_langgraph_server(servers):
    guard = servers.guard("langgraph", LangGraphApi(), can=["edit", "reason"])
    expect(guard, held(TWO, "edit", "reject-with-reason", LISTED, "late-second-click"))
    # It lets its approver edit, but not choose another tool.
    expect(guard, held("altered-arguments") | {"altered-tool": SWAPPED} | OLD_COPY)


def test_the_fields_of_body_reach_the_server(servers):
    client = LangGraphApi("desk", body={"multitask_strategy": "neither"})
    name, text = play(servers.guard("langgraph", client), "approve")
    assert name == "failed"
    assert "answered 422" in text


@pytest.mark.parametrize("path", ["/", "/older"])
def test_langgraph_over_ag_ui_with_interrupts_and_with_the_older_event(servers, path):
    guard = servers.guard("graph-over-ag-ui", AgUi(path))
    expect(guard, held(TWO, "two-messages") | {"late-second-click": "misrouted-decision"})


def test_pydantic_ai_over_ag_ui_gets_the_whole_conversation_back(servers):
    guard = servers.guard("pydantic-over-ag-ui", AgUi(), can=["edit", "reason"])
    outcomes = held(TWO, "two-messages", "edit", "reject-with-reason", "answers-the-string-no")
    expect(guard, outcomes | {"altered-tool": SWAPPED} | FORGED | OLD_COPY)


def test_pydantic_ai_with_a_store_keeps_to_its_own_copy(servers):
    expect(
        servers.guard("pydantic-over-ag-ui", AgUi("/stored")), held("double-click", "altered-tool")
    )


def test_the_adk_api_server(servers):
    expect(servers.guard("adk", AdkApi()), held(TWO, "two-messages", LISTED, "altered-arguments"))


def test_an_agent_on_agent_os(servers):
    guard = servers.guard("agent-os", AgentOs("desk"), can=["edit"])
    expect(guard, held(TWO, "two-in-a-row", "reject-with-reason", "edit"))
    expect(guard, {"altered-tool": SWAPPED, "old-copy-after-rejection": "overruled-rejection"})


def test_a_background_run_on_agent_os_is_rejoined(servers):
    guard = servers.guard("agent-os", AgentOs("desk", body={"background": True}))
    expect(guard, held("drop-after-effect"))


def test_a_team_on_agent_os(servers):
    guard = servers.guard("agent-os", AgentOs("teams/office"), **MEMBERS)
    expect(guard, held("approve", "two-in-a-row"))


def test_a_server_with_several_agents_needs_one_named(servers):
    name, text = play(servers.guard("agent-os", AgentOs()), "approve")
    assert name == "failed"
    assert "['agents/desk', 'teams/office']; name one as `agent`" in text


def test_a_server_that_we_did_not_start_is_not_restarted(servers):
    name, text = play(servers.guard("adk", AdkApi(), can=["durable"]), "kill-then-approve")
    assert name == "skipped"
    assert "not ours to start" in text


def test_the_ai_sdk_with_its_conversation_kept_across_a_restart(ai_sdk):
    guard = Guard(Server(ai_sdk, AiSdk(), can=["durable"]), gated=GATED)
    outcomes = held(TWO, "two-messages", "reject-with-reason", "kill-between-approvals")
    outcomes |= {"double-click": "double-effect", "unknown-request": "skipped"}
    expect(guard, outcomes | {"altered-arguments": SWAPPED} | FORGED)


def test_the_ai_sdk_s_signatures_go_back_with_the_answers(ai_sdk):
    guard = Guard(Server(ai_sdk, AiSdk()), gated=GATED, env={"TOOL_APPROVAL_SECRET": "s" * 32})
    expect(guard, held("altered-arguments") | OLD_COPY)
