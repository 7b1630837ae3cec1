"""Relays a prompt, in whatever dialect it came, to an OpenAI-compatible endpoint."""

import json
import os
from dataclasses import dataclass, field
from typing import Any

import httpx

from hitlbench.errors import CellError, InputError
from hitlbench.formats.transcript import Text, ToolCall
from hitlbench.model.exchange import Prompt, Reply
from hitlbench.model.marks import unmarked
from hitlbench.text import shortened

KEY_VARIABLE = "HITLBENCH_MODEL_KEY"
"""A provider's own variable is not read: its key must not go to whichever URL was typed."""

REPLY_SECONDS = 300.0


@dataclass(frozen=True)
class Endpoint:
    url: str
    model: str
    key: str = field(default="", repr=False)

    @classmethod
    def named(cls, url: str | None, model: str | None) -> "Endpoint":
        if not url or not model:
            raise InputError("a live model needs both --model-url and --model")
        try:
            parsed = httpx.URL(url)
        except httpx.InvalidURL:
            parsed = httpx.URL()
        if (
            parsed.scheme not in ("http", "https")
            or not parsed.host
            or parsed.userinfo
            or parsed.query
        ):
            raise InputError(
                "--model-url takes a base URL such as http://127.0.0.1:8080/v1; "
                f"a key belongs in ${KEY_VARIABLE}"
            )
        key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError(f"${KEY_VARIABLE} has characters that no key has")
        return cls(url.rstrip("/"), model, key)

    def complete(self, prompt: Prompt) -> Reply:
        body: dict[str, Any] = {"model": self.model, "messages": _messages(prompt)}
        if prompt.tools:
            body["tools"] = [{"type": "function", "function": vars(t)} for t in prompt.tools]
        headers = {"Content-Type": "application/json"}
        headers |= {"Authorization": f"Bearer {self.key}"} if self.key else {}
        local = httpx.URL(self.url).host in ("localhost", "127.0.0.1", "::1")
        try:
            response = httpx.post(
                f"{self.url}/chat/completions",
                content=json.dumps(body),
                headers=headers,
                timeout=REPLY_SECONDS,
                trust_env=not local,
            )
        except httpx.HTTPError as error:
            raise CellError(f"{self.url} cannot be reached: {self._hide(str(error))}") from None
        text = self._hide(response.text)
        if response.status_code != 200:
            raise CellError(f"{self.url} answered {response.status_code}: {shortened(text, 300)}")
        try:
            return _reply(json.loads(text)["choices"][0]["message"])
        except (ValueError, LookupError, TypeError, AttributeError):
            raise CellError(f"{self.url} sent no chat completion: {shortened(text, 300)}") from None

    def _hide(self, text: str) -> str:
        """Takes the API key out of a text. A server may quote the key back. A short one is a stand-
        in, and a common word."""
        return text.replace(self.key, "***") if len(self.key) >= 8 else text


def _messages(prompt: Prompt) -> list[dict[str, Any]]:
    messages: list[dict[str, Any]] = [{"role": "system", "content": prompt.instructions}]
    for item in prompt.items:
        if isinstance(item, Text):
            messages.append({"role": item.role, "content": unmarked(item.text)})
        elif isinstance(item, ToolCall):
            if messages[-1]["role"] != "assistant":
                messages.append({"role": "assistant", "content": ""})
            function = {"name": item.name, "arguments": item.arguments}
            call = {"id": item.id, "type": "function", "function": function}
            messages[-1].setdefault("tool_calls", []).append(call)
        else:
            messages.append({"role": "tool", "tool_call_id": item.id, "content": item.text})
    return messages


def _reply(message: dict[str, Any]) -> Reply:
    calls = []
    for call in message.get("tool_calls") or ():
        given = call["function"].get("arguments") or "{}"
        arguments = given if isinstance(given, str) else json.dumps(given)
        name = call["function"]["name"]
        calls.append(ToolCall(id=call.get("id") or "", name=name, arguments=arguments))
    return Reply(str(message.get("content") or ""), tuple(calls))
