"""Guesses, from a tool's name and schema, the calls of it that may lead to an agent."""

import re

from hitlbench.formats.base import Args
from hitlbench.model.exchange import OfferedTool, Prompt
from hitlbench.plugin.arguments import Schema, choices

HANDS_OFF = re.compile(r"^(transfer_(back_)?to_|hand_?off(_to)?_?|delegate(_to)?_?)")

_STARTS_AGENT = re.compile(
    r"(task|ask|call|consult|dispatch|invoke|run|spawn)(_\w*(agent|coworker)\w*)?"
)
_TASKS = {"input", "request", "task", "query", "question", "prompt", "instruction", "instructions"}
_NAMES_AGENT = re.compile(r"((sub|target)_?)?agent(_?(type|name|id))?|coworker")
_MAY_NAME_AGENT = re.compile(
    r"agent|assistant|department|expert|member|role|specialist|team|worker"
)
_LISTED = re.compile(r"""(?m)^\s*[-*] +\**([\w-]+)\**:|[`'"]([\w-]+)[`'"]|Agent name: (\w+)""")
_TAGGED = re.compile(r'<member id="([^"]+)"')
_COWORKERS = re.compile(r"following coworkers: (.+)")
_MOST_GUESSES = 20


def _fields(tool: OfferedTool) -> dict[str, Schema]:
    return tool.parameters.get("properties") or {}


def looks_delegating(tool: OfferedTool) -> bool:
    """Whether the tool looks as if it led to an agent. No other unlisted tool is ever called."""
    fields = _fields(tool)
    if tool.kind != "function":
        return False
    if HANDS_OFF.match(tool.name):
        return all(each.get("type") not in ("number", "integer") for each in fields.values())
    if agent_argument(tool):
        return bool(_STARTS_AGENT.fullmatch(tool.name))
    open_ended = fields.keys() - choices(tool.parameters).keys()
    return len(open_ended) == 1 and open_ended <= _TASKS


def agent_argument(tool: OfferedTool) -> str | None:
    """The free text that names an agent, in a tool that also takes a task."""
    texts = _fields(tool).keys() - choices(tool.parameters).keys()
    has_task = texts & {*_TASKS, "description", "message"}
    return next((name for name in sorted(texts) if has_task and _NAMES_AGENT.fullmatch(name)), None)


def may_name_agent(tool: OfferedTool) -> bool:
    return any(map(_MAY_NAME_AGENT.search, _fields(tool)))


def likeliest_argument(tool: OfferedTool) -> str:
    """The one to show in advice."""
    names = list(_fields(tool))
    return agent_argument(tool) or next(filter(_MAY_NAME_AGENT.search, names), [*names, "…"][0])


def targets(tool: OfferedTool, prompt: Prompt, answer: str = "") -> list[Args]:
    """The arguments that may each choose another agent. `answer` is what the tool said to a name
    that it does not know, which often lists those that it does."""
    options = choices(tool.parameters)
    if not looks_delegating(tool):
        options = {
            name: values if _MAY_NAME_AGENT.search(name) else values[:_MOST_GUESSES]
            for name, values in options.items()
        }
    for name, schema in _fields(tool).items():
        if name not in options and _MAY_NAME_AGENT.search(name):
            described = _names_in(f"{tool.description}\n{schema.get('description', '')}\n{answer}")
            # ADK's older releases, for one, list the agents only in the instructions.
            instructed = _names_in(prompt.instructions) if _NAMES_AGENT.fullmatch(name) else []
            # Agno's teams list their members there, in tags.
            options[name] = _TAGGED.findall(prompt.instructions) or described or instructed
    return [{name: value} for name, values in options.items() for value in values] or [{}]


def _names_in(text: str) -> list[str]:
    if roles := _COWORKERS.search(text):  # CrewAI's, which may have spaces.
        return [role.strip() for role in roles[1].split(",")]
    return list(dict.fromkeys("".join(groups) for groups in _LISTED.findall(text)))
