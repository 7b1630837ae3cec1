"""The tools of OpenAI Responses: how each kind is offered, called and answered."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hitlbench.formats.transcript import ToolCall, ToolResult
from hitlbench.model.exchange import OfferedTool
from hitlbench.model.wire.built_in_tools import built_in, hosted
from hitlbench.model.wire.dialect import Inexpressible
from hitlbench.model.wire.reading import (
    Json,
    as_object,
    as_string,
    content_text,
    each_object,
    json_text,
    offered_function,
)
from hitlbench.model.wire.writing import fresh_id, object_of

_PAYLOADS = {"shell": "action", "local_shell": "action", "apply_patch": "operation"}
"""Where the call of each nameless tool has its arguments."""
_FILLED_IN = {"local_shell": {"type": "exec", "env": {}}}
"""What a call must have beside the arguments that a scenario gives."""
_STREAMS = ("stdout", "stderr")

CALLS = {f"{kind}_call" for kind in ("function", "custom_tool", "computer", *_PAYLOADS)}
RESULTS = {f"{call}_output" for call in CALLS}


def offered_tools(lists: Sequence[tuple[str, object]]) -> tuple[OfferedTool, ...]:
    """A tool goes by its own name, or by `namespace.name` where two share one."""
    tools = [tool for where, listed in lists for tool in _listed(listed, where)]
    uses = Counter(name for name, _ in {(tool.name, tool.namespace) for tool in tools})
    return tuple(
        replace(tool, name=f"{tool.namespace}.{tool.name}")
        if tool.namespace and uses[tool.name] > 1
        else tool
        for tool in tools
    )


def _listed(tools: object, where: str) -> Iterator[OfferedTool]:
    for location, tool in each_object(tools, where, optional=True):
        match kind := as_string(tool.get("type"), f"{location}.type"):
            case "function":
                yield offered_function(tool, location)
            case "custom":
                yield offered_custom(tool, location)
            case "namespace":
                namespace = as_string(tool.get("name"), f"{location}.name")
                members = _listed(tool.get("tools"), f"{location}.tools")
                yield from (replace(member, namespace=namespace) for member in members)
            case "mcp":
                yield from _of_mcp_server(tool, location)
            case "computer" | "computer_use_preview":
                yield built_in(kind, "computer")
            case "shell" | "local_shell" | "apply_patch":
                at = as_object(tool.get("environment"), f"{location}.environment", optional=True)
                yield built_in(kind, kind) if at.get("type", "local") == "local" else hosted(kind)
            case _:
                yield hosted(kind)


def offered_custom(tool: Json, where: str) -> OfferedTool:
    declared = offered_function(tool, where)
    return built_in("custom", declared.name, declared.description)


def _of_mcp_server(server: Json, where: str) -> Iterator[OfferedTool]:
    """Only `allowed_tools` tells its tools, since the scripted provider connects to no server."""
    label = as_string(server.get("server_label"), f"{where}.server_label")
    names = _tool_names(server.get("allowed_tools"))
    if not names:
        yield hosted(f"mcp:{label}")
    policy = server.get("require_approval")
    unasked = _tool_names(policy.get("never")) if isinstance(policy, dict) else []
    for name in names:
        asks = policy != "never" and name not in unasked
        yield OfferedTool(name, "", {"type": "object", "properties": {}}, "mcp", label, asks)


def _tool_names(selection: object) -> list[str]:
    names = selection.get("tool_names") if isinstance(selection, dict) else selection
    return [str(name) for name in names] if isinstance(names, list) else []


def read_call(entry: Json, where: str, tools: Sequence[OfferedTool]) -> ToolCall:
    kind = entry["type"].removesuffix("_call")
    by_provider = kind.startswith("mcp")
    call_id = as_string(entry.get("id" if by_provider else "call_id"), f"{where}.call_id")
    if kind in _PAYLOADS or kind == "computer":
        given = entry.get(_PAYLOADS.get(kind, "action")) or next(
            iter(entry.get("actions") or ()), 0
        )
        added = _FILLED_IN.get(kind, {})
        payload = as_object(given, f"the action of {where}")
        args = {k: v for k, v in payload.items() if v is not None and k not in added}
        return ToolCall(id=call_id, name=kind, arguments=json_text(args))
    name = as_string(entry.get("name"), f"{where}.name")
    qualified = f"{entry.get('server_label' if by_provider else 'namespace')}.{name}"
    if kind == "custom_tool":
        arguments = json_text({"input": as_string(entry.get("input"), f"{where}.input")})
    else:
        arguments = as_string(entry.get("arguments"), f"{where}.arguments")
    name = qualified if any(tool.name == qualified for tool in tools) else name
    return ToolCall(id=call_id, name=name, arguments=arguments)


def read_result(entry: Json, where: str) -> ToolResult:
    output, location = entry.get("output"), f"{where}.output"
    match entry["type"]:
        case "shell_call_output":
            streams = (c.get(key) for _, c in each_object(output, location) for key in _STREAMS)
            text = "\n".join(str(each) for each in streams if each)
        case "computer_call_output":
            text = str(as_object(output, location).get("image_url") or "")
        case _:
            text = content_text(output, location)
    local = entry["type"] == "local_shell_call_output"
    call_id = entry.get("call_id", entry.get("id") if local else None)
    failed = entry.get("status") == "failed"
    return ToolResult(id=as_string(call_id, f"{where}.call_id"), text=text, failed=failed)


def call_item(call: ToolCall, tool: OfferedTool | None) -> Json:
    kind, namespace = (tool.kind, tool.namespace) if tool else ("function", None)
    name = call.name.removeprefix(f"{namespace}.") if namespace else call.name
    if kind == "mcp":
        asked = {"server_label": namespace, "name": name, "arguments": call.arguments}
        return {"id": call.id, "type": "mcp_approval_request", **asked}
    head = {"status": "completed", "call_id": call.id}
    named = {"name": name, "namespace": namespace} if namespace else {"name": name}
    if kind == "function":
        fields = {**named, "arguments": call.arguments}
        return {"id": fresh_id("fc_"), "type": "function_call", **head, **fields}
    if kind == "custom":
        fields = {**named, "input": custom_input(call)}
        return {"id": fresh_id("ctc_"), "type": "custom_tool_call", **head, **fields}
    args = object_of(call)
    payload: Json
    if kind in _PAYLOADS:
        payload = {_PAYLOADS[kind]: _FILLED_IN.get(kind, {}) | args}
    else:
        payload = {"actions": [args]} if kind == "computer" else {"action": args}
        kind, payload["pending_safety_checks"] = "computer", []
    return {"id": fresh_id("item_"), "type": f"{kind}_call", **head, **payload}


def custom_input(call: ToolCall) -> str:
    match object_of(call):
        case {"input": str(text), **others} if not others:
            return text
    raise Inexpressible(f'The custom tool {call.name} takes one text, "input".')


def hosted_call_item(call: ToolCall, result: ToolResult, tool: OfferedTool | None) -> Json:
    """The provider's record of an MCP call that it has made."""
    item = call_item(call, tool) | {"type": "mcp_call"}
    if tool and tool.asks:
        item |= {"id": fresh_id("mcp_"), "approval_request_id": call.id}
    if result.failed:
        error = {"type": "mcp_tool_execution_error", "content": result.text}
        return item | {"status": "failed", "error": error}
    return item | {"status": "completed", "output": result.text}
