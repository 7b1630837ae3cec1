"""The gate's clients for the model and for the MCP server. Both block."""

import json
from collections.abc import Iterable
from typing import Any
from urllib.request import Request, urlopen

from hitlbench_shim import Agent, Args, ToolFailed

Json = dict[str, Any]

DELEGATE = "delegate_to_"
_TASK = {"type": "object", "properties": {"task": {"type": "string"}}, "required": ["task"]}


def complete(url: str, agent: Agent, messages: list[Json], stream: bool) -> Json:
    """The model's next turn. A reply that breaks off raises."""
    offers = [(t.name, t.description, t.parameters) for t in agent.tools]
    offers += [(DELEGATE + d.name, d.description, _TASK) for d in agent.delegates]
    tools = [
        {"type": "function", "function": {"name": name, "description": text, "parameters": schema}}
        for name, text, schema in offers
    ]
    body = {"model": "any", "messages": messages, "tools": tools, "stream": stream}
    with _post(f"{url}/v1/chat/completions", body) as response:
        return _join(response) if stream else json.load(response)["choices"][0]["message"]


def call_mcp(url: str, tool: str, args: Args) -> str:
    params = {"name": tool, "arguments": args}
    body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    with _post(url, body) as response:
        answer = json.load(response)
    if "error" in answer:
        raise ToolFailed(answer["error"]["message"])
    text = "".join(part["text"] for part in answer["result"]["content"])
    if answer["result"].get("isError"):
        raise ToolFailed(text)
    return text


def _post(url: str, body: Json) -> Any:
    headers = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
    return urlopen(Request(url, json.dumps(body).encode(), headers))


def _join(lines: Iterable[bytes]) -> Json:
    content = ""
    calls: dict[int, Json] = {}
    for line in lines:
        if not line.startswith(b"data: {"):
            continue
        for choice in json.loads(line.removeprefix(b"data: "))["choices"]:
            content += choice["delta"].get("content") or ""
            for part in choice["delta"].get("tool_calls") or []:
                empty = {"id": part.get("id"), "function": {"name": "", "arguments": ""}}
                function = calls.setdefault(part["index"], empty)["function"]
                for field in function:
                    function[field] += part["function"].get(field) or ""
            if choice.get("finish_reason"):
                return {"content": content, "tool_calls": list(calls.values())}
    raise ConnectionError("the model's reply broke off")
