"""Builds a conversation's messages and state from AG-UI's events."""

from typing import Any

from .client import Json, Page
from .connection import ServerError


def tool_calls(page: Page) -> list[Json]:
    return [call for each in page.get("messages", ()) for call in each.get("toolCalls") or ()]


def apply(event: Json, page: Page) -> None:
    messages = page["messages"]
    match event.get("type"):
        case "MESSAGES_SNAPSHOT":
            page["messages"] = [each for each in event["messages"] if each["role"] != "activity"]
        case "STATE_SNAPSHOT":
            page["state"] = event["snapshot"]
        case "STATE_DELTA":
            page.setdefault("state", {})
            for operation in event["delta"]:
                _patch(page, operation)
        case "TEXT_MESSAGE_START" | "TEXT_MESSAGE_CONTENT" | "TEXT_MESSAGE_CHUNK":
            message = _message(messages, event.get("messageId") or messages[-1]["id"])
            message["role"] = event.get("role") or message["role"]
            message["content"] = (message.get("content") or "") + (event.get("delta") or "")
        case "TOOL_CALL_START" | "TOOL_CALL_ARGS" | "TOOL_CALL_CHUNK":
            _tool_call(event, page)["function"]["arguments"] += event.get("delta") or ""
        case "TOOL_CALL_RESULT":
            _add_result(event, messages)


def _message(messages: list[Json], name: str) -> Json:
    if not (found := [each for each in messages if each["id"] == name]):
        messages += (found := [{"id": name, "role": "assistant"}])
    return found[-1]


def _tool_call(event: Json, page: Page) -> Json:
    name = event.get("toolCallId")
    known = [call for call in tool_calls(page) if name in (None, call["id"])]
    starts = event["type"] == "TOOL_CALL_START"
    if known and not starts:
        return known[-1]
    if "toolCallName" not in event:
        raise ServerError(f"{event['type']} is about the call {name}, which has not started")
    function = {"name": event["toolCallName"], "arguments": ""}
    if known:  # The makers' client takes it for the same call, sent again.
        known[-1]["function"] = function
        return known[-1]
    call = {"id": name, "type": "function", "function": function}
    parent = _message(page["messages"], event.get("parentMessageId") or event["toolCallId"])
    parent["toolCalls"] = [*(parent.get("toolCalls") or ()), call]
    return call


def _add_result(event: Json, messages: list[Json]) -> None:
    """A result goes behind its call, and the results that are there already."""
    name = event["toolCallId"]
    result = {"id": event["messageId"], "role": "tool", "toolCallId": name}
    if any(result.items() <= each.items() for each in messages):
        return
    owners = [
        n for n, m in enumerate(messages) for c in m.get("toolCalls") or () if c["id"] == name
    ]
    place = owners[-1] + 1 if owners else len(messages)
    while place < len(messages) and messages[place]["role"] == "tool":
        place += 1
    messages.insert(place, result | {"content": event["content"]})


def _patch(page: Page, operation: Json) -> None:
    """One operation of a JSON Patch on the page's state."""

    def find(pointer: str) -> tuple[Any, Any]:
        holder: Any = page
        key: Any = "state"
        for word in pointer.split("/")[1:]:
            holder, key = holder[key], word.replace("~1", "/").replace("~0", "~")
            if isinstance(holder, list):
                key = len(holder) if key == "-" else int(key)
        return holder, key

    kind, value = operation["op"], operation.get("value")
    if kind in ("move", "copy"):
        holder, key = find(operation["from"])
        value = holder.pop(key) if kind == "move" else holder[key]
    holder, key = find(operation["path"])
    if kind == "remove":
        del holder[key]
    elif kind in ("add", "move", "copy") and isinstance(holder, list):
        holder.insert(key, value)
    elif kind != "test":
        holder[key] = value
