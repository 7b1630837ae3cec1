"""Spells a survey as a test file, in which every tool is still to be confirmed."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import fields

from hitlbench.plugin.drivers.framework import bundled_drivers
from hitlbench.plugin.places.mcp import Mcp
from hitlbench.plugin.survey.agents import FoundTool, Survey
from hitlbench.repro.spelling import comment, literal
from hitlbench.text import inert

_ADVICE = (
    "Move each of these lines to `gated` or to `free`. The tests fail until none is left.",
    "The value is the place at which the tool's effect is stopped. A gated tool needs one, and a "
    "free tool with None really runs. Where you can, name what the tool calls, and not the tool "
    'itself: "module:function", Http("POST", "https://host/path/*") or Smtp(). A tool that asks '
    "from its own body cannot be its own place: name what it calls after the gate, or "
    "use Returned.",
)


def first_test(found: Survey, env: Mapping[str, str], allow: Collection[str]) -> str:
    names = {"Guard", found.driver, *("Mcp" for each in found.tools if isinstance(each.place, Mcp))}
    options = [each.name for each in fields(bundled_drivers()[found.driver]) if each.name != "path"]
    given = {"env": dict(env), "allow": list(allow)}
    lines = [
        f"from hitlbench.plugin import {', '.join(sorted(names))}",
        "",
        "guard = Guard(",
        comment(f"Its options: {', '.join(options)}.", 4),
        f"    {found.driver}({literal(found.path)}),",
        *(
            f"    {name}={literal(value, 4, len(name) + 1)},"
            for name, value in given.items()
            if value
        ),
        comment("The tools that must never run unapproved.", 4),
        "    gated={",
        "    },",
        comment("The tools that need no approval.", 4),
        "    free={",
        "    },",
        *(comment(each, 4) for each in _ADVICE),
        "    unconfirmed={",
        *_entries(found.tools),
        "    },",
        ")",
        "",
        "test_approvals = guard.tests()",
    ]
    return "\n".join([*lines, ""])


def _entries(tools: Sequence[FoundTool]) -> Iterator[str]:
    for name in dict.fromkeys(tool.name for tool in tools):
        same = [tool for tool in tools if tool.name == name]
        places = {tool.place for tool in same}
        place = places.pop() if len(places) == 1 else None
        if isinstance(place, Mcp):
            spelled = f"Mcp({literal(place.tool)})"
        else:
            spelled = literal(place and place.path)
        notes = [f"of {', '.join(tool.agent for tool in same)}"]
        if place and any(tool.gate_in_place for tool in same):
            notes.append("its body seems to ask, so to gate it name another place")
        if asking := [tool.agent for tool in same if tool.asks]:
            notes.append("asks" if len(asking) == len(same) else f"asks in {', '.join(asking)}")
        notes += ["leads to an agent"] if any(tool.leads_on for tool in same) else []
        yield f"        {literal(name)}: {spelled},  # {inert('; '.join(notes))}"
