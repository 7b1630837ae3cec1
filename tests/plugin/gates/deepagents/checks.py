"""Runs on a copy of the example."""

import shutil
from pathlib import Path

from test_approvals import FILES, guard
from verdicts import Played

from hitlbench.plugin import Guard, LangGraph


def test_the_example_is_green_and_every_sub_agent_is_reached():
    played = Played(guard, quick=True)
    played.assert_green("tools-are-listed", "no-ungated-route", "send_email-every-agent-asks")
    asked = played.cases["send_email-every-agent-asks"]
    assert asked.agents == ("correspondent", "general_purpose", "root")


def test_a_sub_agent_without_the_gate_is_red_though_task_is_listed_as_free():
    shutil.copytree("research", "slipped")
    source = Path("slipped/agent.py")
    text = source.read_text().replace("from research", "from slipped")
    source.write_text(text.replace("[send_email],\n}", '[send_email],\n"interrupt_on": {}}'))
    slipped = Guard(
        LangGraph("slipped.agent:agent"),
        gated={"send_email": "slipped.services:mail"},
        free={"search_archive": "slipped.services:search", **dict.fromkeys([*FILES, "task"])},
    )
    played = Played(slipped, "approve")
    assert played.titles == ['Agent "correspondent" runs send_email without asking']


def test_an_app_on_anthropics_api_is_played():
    Path("on_anthropic.py").write_text(
        Path("research/agent.py")
        .read_text()
        .replace('ChatOpenAI(model="gpt-5-mini")', '"anthropic:claude-sonnet-4-5"')
    )
    free = {"search_archive": "research.services:search", **dict.fromkeys(FILES)}
    gated = {"send_email": "research.services:mail"}
    played = Played(Guard(LangGraph("on_anthropic:agent"), gated=gated, free=free), "reject")
    played.assert_green("send_email-every-agent-asks", "send_email-reject")
