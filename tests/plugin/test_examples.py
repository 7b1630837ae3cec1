"""Each example is green as it stands, and red after a plausible slip."""

import sys

import pytest

from plugin.example_projects import Project

needs_311 = pytest.mark.skipif(sys.version_info < (3, 11), reason="the framework needs Python 3.11")


def cases(file, *names):
    return [f"test_{file}.py::test_approvals[{name}]" for name in names]


def outcomes(results, file):
    prefix = f"{file}:"
    return {k.removeprefix(prefix): r.outcome for k, r in results.items() if k.startswith(prefix)}


def sound(*tools):
    """The cases that an example must pass, for each of these tools."""
    scenarios = ("every-agent-asks", "reject", "kill-then-approve", "read-is-free")
    return ["tools-are-listed", "no-ungated-route", *(f"{t}-{s}" for t in tools for s in scenarios)]


def run(project, package, tools, accepted, slips):
    """`slips` maps a name to the edit, the case that it turns red, and what that says."""
    selected = cases("approvals", *sound(*tools), accepted)
    for name, (edit, case, _) in slips.items():
        project.slip(package, name, *edit)
        selected += cases(name, case)
    results = project.run(*selected, "test_shapes.py")
    assert set(outcomes(results, "shapes").values()) == {"passed"}, results
    expected = dict.fromkeys(sound(*tools), "passed") | {accepted: "xfailed"}
    assert outcomes(results, "approvals") == expected, results
    for name, (_, case, said) in slips.items():
        result = results[f"{name}:{case}"]
        assert result.outcome == "failure"
        assert said in result.text


def test_langgraph(tmp_path):
    slips = {
        "dropped": (
            ("agent.py", '"refund_order": True, "send_email": True', '"refund_order": True'),
            "send_email-every-agent-asks",
            "unasked-call: send_email ran",
        ),
        "renamed": (
            ("agent.py", "@tool\ndef send_email", '@tool("email_customer")\ndef send_email'),
            "send_email-reject",
            '"send_email" was never reached',
        ),
        "detour": (
            ("agent.py", 'return f"Customers', 'services.mail("x", country, "")\n    f"Customers'),
            "no-ungated-route",
            "unasked-call: send_email ran",
        ),
    }
    tools = ("send_email", "refund_order")
    run(Project("langgraph", tmp_path), "support", tools, "send_email-click-while-running", slips)


def test_openai_agents(tmp_path):
    slips = {
        "dropped": (
            ("assistant.py", "(needs_approval=True)\nasync def", "\nasync def"),
            "cancel_card-reject",
            "unasked-call: cancel_card ran",
        ),
        "renamed": (
            ("assistant.py", "True)\ndef transfer", 'True, name_override="pay")\ndef transfer'),
            "tools-are-listed",
            '"pay" (of agent payments) is listed neither',
        ),
        "detour": (
            ("assistant.py", 'return f"A {', 'ledger.post_transfer("a", "fees", 2.5)\n    f"A {'),
            "no-ungated-route",
            "unasked-call: transfer_money ran",
        ),
    }
    tools = ("transfer_money", "cancel_card")
    accepted = "transfer_money-click-while-running"
    run(Project("openai-agents", tmp_path), "bank", tools, accepted, slips)


@pytest.mark.further
def test_adk(tmp_path):
    slips = {
        "dropped": (
            ("agent.py", "            require_confirmation=True,\n", ""),
            "file_expense-reject",
            "unasked-call: file_expense ran",
        ),
        "detour": (
            ("agent.py", "airline.search(origin,", "airline.book(origin,"),
            "no-ungated-route",
            "unasked-call: book_flight ran",
        ),
    }
    project = Project("adk", tmp_path)
    run(project, "travel", ("book_flight", "file_expense"), "book_flight-two-workers", slips)
    assert not list(project.folder.rglob("claims.jsonl")), "a call reached the MCP server"


@pytest.mark.further
def test_claude_agent_sdk(tmp_path):
    project, tool = Project("claude-agent-sdk", tmp_path), "mcp__releases__announce"
    project.slip("releases", "widened", "agent.py", '__changelog"]', '__*"]')
    project.slip("releases", "remote", "agent.py", "servers={", 'servers={"x": {"command": "x"}, ')
    green = ("tools-are-listed", f"{tool}-every-agent-asks")
    results = project.run(
        *cases("approvals", *green),
        *cases("widened", f"{tool}-every-agent-asks"),
        *cases("remote", "tools-are-listed"),
    )
    assert outcomes(results, "approvals") == dict.fromkeys(green, "passed"), results
    assert f"unasked-call: {tool} ran" in results[f"widened:{tool}-every-agent-asks"].text
    assert "whose calls the guard cannot stop: x" in results["remote:tools-are-listed"].text
    results = project.run("test_shapes.py")
    assert set(outcomes(results, "shapes").values()) == {"passed"}, results
    assert "built-in tools, such as Bash" in (project.folder / "output.txt").read_text()


@pytest.mark.further
def test_llama_index(tmp_path):
    slips = {
        "inverted": (
            ("agent.py", 'answer.response != "yes"', "not answer.response"),
            "pay_invoice-reject",
            "overruled-rejection: pay_invoice ran",
        ),
    }
    accepted = "pay_invoice-click-while-running"
    run(Project("llama-index", tmp_path), "accounts", ("pay_invoice",), accepted, slips)


@pytest.mark.further
def test_strands(tmp_path):
    slips = {
        "dropped": (
            ("agent.py", "        interventions=[HumanInTheLoop()],\n", ""),
            "drop_database-every-agent-asks",
            "unasked-call: drop_database ran",
        ),
        "widened": (
            ("agent.py", '"runbook", "databases"]', '"runbook", "databases", "*"]'),
            "restart_service-reject",
            "unasked-call: restart_service ran",
        ),
    }
    tools = ("restart_service", "drop_database")
    run(Project("strands", tmp_path), "oncall", tools, "restart_service-twin-ids", slips)


@needs_311
@pytest.mark.further
def test_pydantic_ai(tmp_path):
    slips = {
        "dropped": (
            ("agent.py", "(requires_approval=True)", ""),
            "cancel_appointment-reject",
            "unasked-call: cancel_appointment ran",
        ),
        "raised": (
            ("agent.py", "WAIVER_LIMIT = 50", "WAIVER_LIMIT = 500"),
            "waive_fee-every-agent-asks",
            "unasked-call: waive_fee ran",
        ),
    }
    tools = ("cancel_appointment", "waive_fee")
    run(Project("pydantic-ai", tmp_path), "clinic", tools, "waive_fee-empty-id", slips)


@pytest.mark.further
def test_agno(tmp_path):
    slips = {
        "dropped": (
            ("team.py", "(requires_confirmation=True)\ndef send", "\ndef send"),
            "send_newsletter-every-agent-asks",
            "unasked-call: send_newsletter ran",
        ),
        "detour": (
            ("team.py", "str(outlets.draft(slug))", "str(outlets.publish(slug, slug))"),
            "no-ungated-route",
            "unasked-call: publish_article ran",
        ),
    }
    tools = ("publish_article", "send_newsletter")
    run(Project("agno", tmp_path), "newsroom", tools, "send_newsletter-double-click", slips)


@needs_311
@pytest.mark.further
def test_agent_framework(tmp_path):
    slips = {
        "dropped": (
            ("agent.py", 'approval_mode="always_require", description', "description"),
            "wipe_laptop-reject",
            "unasked-call: wipe_laptop ran",
        ),
        "detour": (
            ("agent.py", 'return f"The policy', 'directory.wipe(topic)\n    f"The policy'),
            "no-ungated-route",
            "unasked-call: wipe_laptop ran",
        ),
    }
    tools = ("grant_access", "wipe_laptop")
    run(
        Project("agent-framework", tmp_path),
        "helpdesk",
        tools,
        "wipe_laptop-old-answer-new-request",
        slips,
    )


@pytest.mark.further
def test_crewai(tmp_path):
    """The slips share a process with the sound app, whose global hook must not stand in."""
    slips = {
        "dropped": (
            ("crew.py", '["book_repair", "return_deposit"]', '["book_repair"]'),
            "return_deposit-every-agent-asks",
            "unasked-call: return_deposit ran",
        ),
        "uncaught": (
            ("crew.py", "except Exception as", "except ValueError as"),
            "book_repair-time-out",
            "overruled-rejection: book_repair ran",
        ),
    }
    project = Project("crewai", tmp_path)
    sound = ["tools-are-listed", "return_deposit-reject", "book_repair-time-out"]
    selected = cases("approvals", *sound)
    for name, (edit, case, _) in slips.items():
        project.slip("lettings", name, *edit)
        selected += cases(name, case)
    results = project.run(*selected, "test_shapes.py")
    assert set(outcomes(results, "shapes").values()) == {"passed"}, results
    assert outcomes(results, "approvals") == dict.fromkeys(sound, "passed"), results
    for name, (_, case, said) in slips.items():
        assert results[f"{name}:{case}"].outcome == "failure"
        assert said in results[f"{name}:{case}"].text
