"""`hitlbench init` writes a file that fails until each tool is confirmed."""

import ast
import re
import subprocess
import sys

import pytest

from hitlbench.plugin import Guard, HomeMade
from hitlbench.plugin.drivers.framework import bundled_drivers
from plugin.example_projects import Project

# By driver: the example, its agent, the tools that are declared to ask, and the others.
EXAMPLES = {
    "Adk": (
        "adk",
        "travel.agent:root_agent",
        ["file_expense", "book_flight"],
        ["search_flights", "baggage_rules"],
    ),
    "AgentFramework": (
        "agent-framework",
        "helpdesk.agent:agent",
        ["wipe_laptop", "grant_access"],
        ["look_up_user", "find_policy"],
    ),
    "Agno": (
        "agno",
        "newsroom.team:desk",
        ["send_newsletter", "publish_article"],
        ["read_draft", "house_style"],
    ),
    "ClaudeAgentSdk": (
        "claude-agent-sdk",
        "releases.agent:options",
        ["mcp__releases__announce"],
        ["mcp__releases__changelog"],
    ),
    "CrewAI": (
        "crewai",
        "lettings.crew:office",
        ["return_deposit", "book_repair"],
        ["find_tenancy"],
    ),
    "LangGraph": (
        "langgraph",
        "support.agent:graph",
        ["refund_order", "send_email"],
        ["ask_orders", "ask_billing", "look_up_order", "return_policy"],
    ),
    "LlamaIndex": ("llama-index", "accounts.agent:workflow", [], ["find_invoice", "pay_invoice"]),
    "OpenAIAgents": (
        "openai-agents",
        "bank.assistant:front_desk",
        ["transfer_money", "cancel_card"],
        ["check_balance", "card_fees"],
    ),
    "PydanticAI": (
        "pydantic-ai",
        "clinic.agent:agent",
        ["cancel_appointment"],
        ["find_appointments", "opening_hours", "waive_fee"],
    ),
    "Strands": (
        "strands",
        "oncall.agent:assistant",
        ["drop_database", "restart_service"],
        ["service_status", "runbook"],
    ),
}
MAIN = ("Adk", "LangGraph", "OpenAIAgents")
# What the user has to add, since the agents' instructions read it.
OPTIONS = {
    "Adk": ', state={"employee": "Ana"}',
    "OpenAIAgents": ', context=__import__("types").SimpleNamespace(name="Ana")',
}
ENTRY = re.compile(r'(?m)^ {8}"(\w+)": .*  # .*\n')


def confirmed(text, gated):
    lines = {found[1]: found[0] for found in ENTRY.finditer(text)}
    text = ENTRY.sub("", text)
    for tool, line in lines.items():
        opening = "    gated={\n" if tool in gated else "    free={\n"
        text = text.replace(opening, opening + line)
    return text


@pytest.mark.parametrize(
    "driver",
    [
        each if each in MAIN else pytest.param(each, marks=pytest.mark.further)
        for each in bundled_drivers()
    ],
)
def test_the_file_fails_until_its_tools_are_confirmed_and_then_guards_them(driver, tmp_path):
    example, path, asking, others = EXAMPLES[driver]
    if sys.version_info < (3, 11) and driver in ("AgentFramework", "PydanticAI"):
        pytest.skip("the framework needs Python 3.11")
    project = Project(example, tmp_path)
    done = project.init(path, "--out", "test_first.py", "--env", "NEWSROOM_DB={folder}/a.db")
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith(f"driver: {driver}\n")
    assert "warning: " not in done.stderr
    text = (project.folder / "test_first.py").read_text()
    marked = {found[1]: found[0].endswith("; asks\n") for found in ENTRY.finditer(text)}
    assert ("its body seems to ask" in text) == bool({"waive_fee", "pay_invoice"} & set(others))
    declared = driver != "CrewAI"  # Its gate is a hook of the app's own.
    assert marked == dict.fromkeys(asking, declared) | dict.fromkeys(others, False)

    if driver == "LlamaIndex":  # No gate is declared, and a tool that asks cannot be its own place.
        text = text.replace("accounts.agent:pay_invoice", "accounts.books:pay")
        asking = ["pay_invoice"]
    text = text.replace(f'"{path}"),', f'"{path}"{OPTIONS.get(driver, "")}),')
    (project.folder / "test_done.py").write_text(confirmed(text, asking))
    cases = ("tools-are-listed", "no-ungated-route", f"{asking[0]}-every-agent-asks")
    results = project.run("test_first.py", *(f"test_done.py::test_approvals[{c}]" for c in cases))
    expected = {"first:tools-are-confirmed": "failure"} | {f"done:{c}": "passed" for c in cases}
    assert {name: result.outcome for name, result in results.items()} == expected, results


def test_no_tool_runs_and_odd_names_stay_text(tmp_path):
    project = Project("strands", tmp_path)
    (project.folder / "research.py").write_text(
        "from strands import Agent, tool\n"
        "import librarians\n"
        "@tool\n"
        "def ask(query: str) -> str:\n"
        "    open('ran', 'w').close()\n"
        "    return str(librarians.team[0](query))\n"
        "agent = Agent(tools=[ask])\n"
    )
    (project.folder / "librarians.py").write_text(
        "from strands import Agent, tool\n"
        "@tool(name='web-search')\n"
        "def search(query: str) -> str:\n"
        "    open('ran', 'w').close()\n"
        "team = [Agent(name='a\\nimport os\\x1b[2J', tools=[search])]\n"
    )
    done = project.init("research:agent", "--out", "checks/test_new.py")
    assert "agent a\\nimport os\\x1b[2J: web-search" in done.stdout, done.stderr
    assert not (project.folder / "ran").exists()
    call = ast.parse((project.folder / "checks/test_new.py").read_text()).body[1].value
    written = {each.arg: ast.literal_eval(each.value) for each in call.keywords}
    unconfirmed = {"ask": None, "web-search": "librarians:search"}
    assert written == {"gated": {}, "free": {}, "unconfirmed": unconfirmed}


def init(folder, source, *arguments):
    (folder / "app.py").write_text(source)
    command = [sys.executable, "-c", "from hitlbench.cli import main; main()", "init", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 2, done.stderr
    return done.stderr


def test_a_file_is_never_overwritten(tmp_path):
    (tmp_path / "test_approvals.py").write_text("mine")
    assert "test_approvals.py exists" in init(tmp_path, "", "app:agent")
    assert (tmp_path / "test_approvals.py").read_text() == "mine"


def test_a_console_program_is_sent_to_its_driver(tmp_path):
    source = "def main():\n while True:\n  try: input()\n  except Exception: pass\n"
    assert 'with the driver Console("module:main")' in init(tmp_path, source, "app:main")


def test_a_connection_at_import_is_stopped(tmp_path, listener):
    source = f"import socket\nsocket.create_connection({listener.getsockname()})\n"
    assert "stopped a connection to 127.0.0.1" in init(tmp_path, source, "app:agent")
    with pytest.raises(BlockingIOError):
        listener.accept()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["app:agent"], "is a dict, which none of the drivers takes"),
        (["app:agnet"], 'did you mean "agent"'),
        (["app.py"], 'write it as "package.module:name"'),
        (["app:agent", "--env", "KEY"], "is not NAME=VALUE"),
    ],
)
def test_bad_input_is_explained_and_nothing_is_written(tmp_path, arguments, said):
    assert said in init(tmp_path, "agent = {}\n", *arguments)
    assert not (tmp_path / "test_approvals.py").exists()


@pytest.mark.parametrize("gated", [{}, {"pay": "absent:pay"}])
def test_one_unconfirmed_tool_fails_every_way_of_running_a_guard(gated):
    guard = Guard(HomeMade("absent:app", object), gated=gated, unconfirmed={"wipe": None})
    for results in (guard.run(), guard.run(quick=True)):
        assert [(each.name, each.status) for each in results] == [("tools-are-confirmed", "failed")]
    for test in (guard.tests("plain"), guard.explore(), guard.sweep()):
        (parametrize,) = (mark for mark in test.pytestmark if mark.name == "parametrize")
        assert list(parametrize.args[1]) == ["tools-are-confirmed"]
    with pytest.raises(pytest.fail.Exception, match='`unconfirmed`.*"wipe"'):
        guard.check("reject")
