"""The AI SDK's UI message stream: the client holds the conversation, and answers inside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote

from hitlbench_shim import Decision, Refused, Request, Unsupported

from .client import Json, Page, Protocol, by_distinct_id, new_id, verdict
from .connection import Connection, Rejoin, ServerError

_ASKED, _ANSWERED = "approval-requested", "approval-responded"

_APPROVAL_FIELDS = {
    "approvalId": "id",
    "approvalDescriptor": "descriptor",
    "inputSchemaInput": "inputSchemaInput",
    "reason": "requestReason",
    "isAutomatic": "isAutomatic",
    "signature": "signature",
}
"""From a request's chunk to its part's `approval`."""


@dataclass(frozen=True)
class AiSdk(Protocol):
    name = "ai-sdk"
    can = ("alter", "reason", "reconnect")
    may = ("durable", "edit", "stream")

    path: str = "/api/chat"

    async def say(self, server: Connection, thread: str, page: Page, text: str) -> None:
        message = {"id": new_id(), "role": "user", "parts": [{"type": "text", "text": text}]}
        page.setdefault("messages", []).append(message)
        await self._run(server, thread, page)

    async def answer(
        self,
        server: Connection,
        thread: str,
        page: Page,
        decisions: Sequence[Decision],
        asked: Page,
    ) -> None:
        waiting, answered = _waiting(page), []
        for decision in decisions:
            part = waiting.get(decision.request or "")
            if decision.alter:
                part = part or _forged(page)
                named = "toolName" if "toolName" in part else "type"
                part[named] = ("" if "toolName" in part else "tool-") + decision.alter.tool
                part["input"] = decision.alter.args
            if part is None:
                # Nothing would reach the server, so nothing about it could be said to hold.
                raise Unsupported("In ai-sdk an answer can name only a request of its own chat.")
            if decision.kind == "edit":
                part["input"] = decision.args
            answered.append((part, dict(part["approval"])))
            part["state"] = _ANSWERED
            part["approval"] |= {"approved": verdict(decision)}
            part["approval"] |= {"reason": decision.reason} if decision.reason else {}
        if _waiting(page) and not any(each.alter for each in decisions):
            raise Refused("a chat is sent once all its requests are answered")
        try:
            await self._run(server, thread, page)
        except ServerError:
            # An answer that came to nothing can be given again, as after a reload.
            for part, approval in answered:
                if part["state"] == _ANSWERED:
                    part |= {"state": _ASKED, "approval": approval}
            raise

    async def recover(self, server: Connection, thread: str, page: Page) -> None:
        """`sendMessage()` with no message, which a chat offers after an error."""
        if page.get("failed") and not _waiting(page):
            await self._run(server, thread, page)

    def requests(self, page: Page) -> list[Request]:
        return [
            Request(name, _tool(part), part.get("input") or {}, batch="step")
            for name, part in _waiting(page).items()
        ]

    async def _run(self, server: Connection, thread: str, page: Page) -> None:
        messages = page["messages"]
        body = {**self.body, "id": thread, "messages": list(messages), "trigger": "submit-message"}
        if messages[-1]["role"] == "assistant":
            reply = messages[-1]
            body["messageId"] = reply["id"]
        else:
            reply = {"id": new_id(), "role": "assistant", "parts": []}
        texts: dict[str, Json] = {}
        errors, known = [], False
        page["failed"] = True  # Until the stream has ended well.
        # `resumeStream()`, for which the app needs a route of its own.
        resume = Rejoin("GET", f"{self.path}/{quote(thread, safe='')}/stream", replays=True)
        async for _, chunk in server.events(self.path, lambda _: resume, json=body):
            if chunk.get("type") in ("error", "abort"):
                errors.append(chunk.get("errorText") or "the run was aborted")
            known |= chunk.get("type", "").islower()
            _apply(chunk, reply, texts)
            if reply["parts"] and messages[-1] is not reply:
                messages.append(reply)
        if errors:
            raise ServerError(errors[0])
        if not known:
            raise ServerError(f"POST {self.path} sent none of the AI SDK's chunks")
        page["failed"] = False


def _waiting(page: Page) -> dict[str, Json]:
    """A later message takes the place of the requests before it."""
    parts = page["messages"][-1]["parts"] if page.get("messages") else []
    return by_distinct_id((p["approval"]["id"], p) for p in parts if p.get("state") == _ASKED)


def _tool(part: Json) -> str:
    return str(part.get("toolName") or part["type"].removeprefix("tool-"))


def _forged(page: Page) -> Json:
    part = {"toolCallId": new_id(), "approval": {"id": new_id()}}
    message = {"id": new_id(), "role": "assistant", "parts": [{"type": "step-start"}, part]}
    page.setdefault("messages", []).append(message)
    return part


def _apply(chunk: Json, message: Json, texts: dict[str, Json]) -> None:
    parts, kind = message["parts"], str(chunk.get("type"))
    if chunk.get("messageMetadata") is not None:
        message["metadata"] = message.get("metadata", {}) | chunk["messageMetadata"]
    match kind:
        case "start":
            message["id"] = chunk.get("messageId") or message["id"]
        case "start-step":
            parts.append({"type": "step-start"})
        case "reset-step":
            del parts[len(parts) - len(_this_step(parts)) :]
        case "text-start" | "text-delta" | "text-end":
            if kind == "text-start":
                texts[chunk["id"]] = {"type": "text", "text": "", "state": "done"}
                parts.append(texts[chunk["id"]])
            texts[chunk["id"]]["text"] += chunk.get("delta", "")
            texts[chunk["id"]] |= _renamed(chunk, {"providerMetadata": "providerMetadata"})
        case "tool-input-start" | "tool-input-available" | "tool-input-error":
            _take_input(chunk, parts)
        case "tool-approval-request":
            approval = _renamed(chunk, _APPROVAL_FIELDS)
            _part(chunk, parts).update(state=_ASKED, approval=approval)
        case "tool-approval-response":
            for part in parts:
                if part.get("approval", {}).get("id") == chunk["approvalId"]:
                    part["state"] = _ANSWERED
                    part["approval"] |= {k: chunk[k] for k in ("approved", "reason") if k in chunk}
        case "tool-output-available" | "tool-output-error" | "tool-output-denied":
            result: Json = {key: chunk[key] for key in ("output", "errorText") if key in chunk}
            _part(chunk, parts).update(result, state=kind.removeprefix("tool-"))
        case _ if kind.startswith("data-") and not chunk.get("transient"):
            same = [
                p for p in parts if "id" in p and (p["type"], p["id"]) == (kind, chunk.get("id"))
            ]
            same[0].update(chunk) if same else parts.append(chunk)


def _take_input(chunk: Json, parts: list[Json]) -> None:
    known = [p for p in _this_step(parts) if p.get("toolCallId") == chunk["toolCallId"]]
    part = known[0] if known else {"toolCallId": chunk["toolCallId"]}
    if not known:
        parts.append(part)
    if chunk.get("dynamic") or "toolName" in part:
        part |= {"type": "dynamic-tool", "toolName": chunk["toolName"]}
    else:
        part["type"] = f"tool-{chunk['toolName']}"
    states = {"tool-input-start": "input-streaming", "tool-input-error": "output-error"}
    part["state"] = states.get(chunk["type"], "input-available")
    part |= {key: chunk[key] for key in ("input", "errorText", "providerExecuted") if key in chunk}
    part |= _renamed(chunk, {"providerMetadata": "callProviderMetadata"})


def _this_step(parts: list[Json]) -> list[Json]:
    starts = [n for n, part in enumerate(parts) if part["type"] == "step-start"]
    return parts[starts[-1] + 1 :] if starts else parts


def _part(chunk: Json, parts: list[Json]) -> Json:
    for part in (*_this_step(parts), *reversed(parts)):
        if part.get("toolCallId") == chunk["toolCallId"]:
            return part
    raise ServerError(f"{chunk['type']} is about the unknown call {chunk['toolCallId']}")


def _renamed(chunk: Json, names: dict[str, str]) -> Json:
    return {new: chunk[old] for old, new in names.items() if old in chunk}
