"""Schemas for the tools that providers define themselves, and that a client runs.

Each covers one action of its tool. The examples do no harm, since a guard really runs free tools.
"""

from hitlbench.model.exchange import OfferedTool
from hitlbench.model.wire.reading import Json

_WORDS = ("one", "two", "three", "four")
_TEXT: Json = {"type": "string"}
_COMMAND: Json = _TEXT | {"examples": [f"echo {word}" for word in _WORDS]}
_PATH: Json = _TEXT | {"examples": [f"hitlbench-{word}.txt" for word in _WORDS]}
_MEMORY: Json = _TEXT | {"examples": [f"/memories/hitlbench-{word}.txt" for word in _WORDS]}
_ARGV: Json = {"type": "array", "items": _TEXT, "examples": [["echo", word] for word in _WORDS]}


def _only(value: str) -> Json:
    return _TEXT | {"enum": [value]}


_PARAMETERS: dict[str, Json] = {
    "custom": {"input": _TEXT},
    "shell": {"commands": {"type": "array", "items": _COMMAND}},
    "local_shell": {"command": _ARGV},
    "apply_patch": {"type": _only("create_file"), "path": _PATH, "diff": _TEXT},
    "computer": {"type": _only("type"), "text": _TEXT},
    "computer_use_preview": {"type": _only("type"), "text": _TEXT},
    "bash": {"command": _COMMAND},
    "text_editor": {"command": _only("create"), "path": _PATH, "file_text": _TEXT},
    "memory": {"command": _only("create"), "path": _MEMORY, "file_text": _TEXT},
    "computer_use": {"action": _only("type"), "text": _TEXT},
    "toolset": {"member": _only("type"), "text": _TEXT},
    "wait": {},
}


def built_in(kind: str, name: str, description: str = "") -> OfferedTool:
    """The tool of that kind, or one that cannot be played if the kind is none of those above."""
    if kind not in _PARAMETERS:
        return hosted(name)
    properties = _PARAMETERS[kind]
    schema = {"type": "object", "properties": properties, "required": list(properties)}
    return OfferedTool(name, description, schema, kind)


def hosted(name: str) -> OfferedTool:
    return OfferedTool(name, "", {"type": "object", "properties": {}}, "hosted")
