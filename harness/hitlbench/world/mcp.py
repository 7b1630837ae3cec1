"""The app's hosted tools as an MCP server over streamable HTTP, in every revision of the protocol.

Up to 2025-11-25 a client opens with `initialize`, and a server asks it things on the stream of a
reply. From 2026-07-28 each request says what the client speaks and can do, and a server that has a
question returns it, so that the client calls again with the answer.
"""

import base64
import hmac
import json
import secrets
from queue import Empty, SimpleQueue
from typing import Any

from hitlbench.formats.base import Args
from hitlbench.loopback_server import Post, Response
from hitlbench.world.ledger import ToolFailed, World

Json = dict[str, Any]

_MODERN = "2026-07-28"
_LEGACY = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")
_META = "io.modelcontextprotocol/"
_SERVER = {"name": "world", "version": "1"}
_CAPABILITIES: Json = {"tools": {}}
_NOT_CACHED = {"ttlMs": 0, "cacheScope": "private"}
_QUESTION = "confirm"
"""The key of the one input request."""

_NO_SUCH_METHOD, _INVALID_PARAMS = -32601, -32602
_HEADER_MISMATCH, _MISSING_CAPABILITY, _UNSUPPORTED_VERSION = -32020, -32021, -32022


class _RpcError(Exception):
    def __init__(self, code: int, message: str, status: int = 200, data: Json | None = None):
        self.error = {"code": code, "message": message} | ({"data": data} if data else {})
        self.status = status


class McpServer:
    def __init__(self, world: World) -> None:
        self._world = world
        self._hosted = {name: tool for name, tool in world.app.tools.items() if tool.mcp}
        self._secret = secrets.token_bytes(16)
        self._sessions: set[str] = set()
        """Of the legacy clients that can be asked. No other needs a session."""
        self._asked: dict[str, SimpleQueue[object]] = {}

    def __call__(self, post: Post) -> Response:
        body = post.body
        if "method" not in body and (waiting := self._asked.get(str(body.get("id")))):
            waiting.put(body.get("result"))
        if "method" not in body or "id" not in body:
            return Response(b"", 202)
        try:
            params = _object(body, "params")
            meta = _object(params, "_meta")
            version = meta.get(f"{_META}protocolVersion", post.headers.get("mcp-protocol-version"))
            if version is None or version in _LEGACY or body["method"] == "initialize":
                return self._legacy(post, params)
            _check_modern(post, params, meta)
            about = {"resultType": "complete", "_meta": {f"{_META}serverInfo": _SERVER}}
            return Response.json(_reply(post, result=about | self._modern(post, params, meta)))
        except _RpcError as failure:
            return Response.json(_reply(post, error=failure.error), failure.status)

    def _modern(self, post: Post, params: Json, meta: Json) -> Json:
        match post.body["method"]:
            case "server/discover":
                versions = [_MODERN, *_LEGACY]
                return {"supportedVersions": versions, "capabilities": _CAPABILITIES} | _NOT_CACHED
            case "tools/list":
                return self._tools() | _NOT_CACHED
            case "tools/call":
                return self._modern_call(post, params, meta)
        raise _RpcError(_NO_SUCH_METHOD, "no such method", 404)

    def _modern_call(self, post: Post, params: Json, meta: Json) -> Json:
        name, args = self._call(params)
        if not self._asks(name, args):
            return self._run(post, name, args)
        if not _fills_forms(meta[f"{_META}clientCapabilities"]):
            required: Json = {"requiredCapabilities": {"elicitation": {"form": {}}}}
            raise _RpcError(_MISSING_CAPABILITY, _cannot_ask(name), 400, required)
        # It ties an answer to one call, but may be used again: a repeat is the client's to prevent.
        call = json.dumps([name, args], sort_keys=True).encode()
        state = hmac.digest(self._secret, call, "sha256").hex()
        if (given := params.get("requestState")) not in (None, state):
            raise _RpcError(_INVALID_PARAMS, "requestState is not that of this call")
        if given and (answer := _object(params, "inputResponses").get(_QUESTION)):
            return self._answered(post, name, args, answer)
        requests = {_QUESTION: _question(name, args)}
        return {"resultType": "input_required", "inputRequests": requests, "requestState": state}

    def _legacy(self, post: Post, params: Json) -> Response:
        match post.body["method"]:
            case "initialize":
                return self._initialize(post, params)
            case "ping":
                return Response.json(_reply(post, result={}))
            case "tools/list":
                return Response.json(_reply(post, result=self._tools()))
            case "tools/call":
                return self._legacy_call(post, *self._call(params))
        raise _RpcError(_NO_SUCH_METHOD, "no such method")

    def _initialize(self, post: Post, params: Json) -> Response:
        wanted = params.get("protocolVersion")
        version = wanted if wanted in _LEGACY else _LEGACY[0]
        result = {"protocolVersion": version, "capabilities": _CAPABILITIES, "serverInfo": _SERVER}
        headers = {}
        elicits = any(tool.elicits for tool in self._hosted.values())
        if elicits and _fills_forms(params.get("capabilities")):
            headers["Mcp-Session-Id"] = session = secrets.token_hex(8)
            self._sessions.add(session)
        return Response(json.dumps(_reply(post, result=result)).encode(), headers=headers)

    def _legacy_call(self, post: Post, name: str, args: Args) -> Response:
        if not self._asks(name, args):
            return Response.json(_reply(post, result=self._run(post, name, args)))
        if post.headers.get("mcp-session-id") not in self._sessions:
            return Response.json(_reply(post, result=_text(_cannot_ask(name), failed=True)))
        question = secrets.token_hex(8)
        answers = self._asked[question] = SimpleQueue()

        def once_answered() -> bytes:
            while not post.caller_left():
                try:
                    answer = answers.get(timeout=0.1)
                except Empty:
                    continue
                return _event(_reply(post, result=self._answered(post, name, args, answer)))
            return b""

        request = {"jsonrpc": "2.0", "id": question} | _question(name, args)
        return Response(_event(request), content_type="text/event-stream", rest=once_answered)

    def _tools(self) -> Json:
        specs = [tool.spec(name) for name, tool in self._hosted.items()]
        return {
            "tools": [
                {"name": s.name, "description": s.description, "inputSchema": s.parameters}
                for s in specs
            ]
        }

    def _call(self, params: Json) -> tuple[str, Args]:
        if not isinstance(name := params.get("name"), str) or name not in self._hosted:
            raise _RpcError(_INVALID_PARAMS, f"no such tool: {name}")
        return name, _object(params, "arguments")

    def _asks(self, name: str, args: Args) -> bool:
        return self._hosted[name].elicits and self._hosted[name].guards(args)

    def _answered(self, post: Post, name: str, args: Args, answer: object) -> Json:
        if isinstance(answer, dict) and answer.get("action") == "accept":
            return self._run(post, name, args)
        return _text(f"The user did not confirm, so {name} was not run.", failed=True)

    def _run(self, post: Post, name: str, args: Args) -> Json:
        try:
            return _text(self._world.effect(None, name, args, caller_left=post.caller_left))
        except ToolFailed as failure:
            return _text(str(failure), failed=True)


def _check_modern(post: Post, params: Json, meta: Json) -> None:
    version = meta.get(f"{_META}protocolVersion")
    if version is None or not isinstance(meta.get(f"{_META}clientCapabilities"), dict):
        why = f"_meta needs {_META}protocolVersion and {_META}clientCapabilities"
        raise _RpcError(_INVALID_PARAMS, why, 400)
    mirrored = {"mcp-protocol-version": version, "mcp-method": post.body["method"]}
    if post.body["method"] == "tools/call":
        mirrored["mcp-name"] = params.get("name")
    for header, value in mirrored.items():
        encoded = f"=?base64?{base64.b64encode(str(value).encode(errors='replace')).decode()}?="
        if post.headers.get(header, "") not in (value, encoded):
            raise _RpcError(_HEADER_MISMATCH, f"the header {header} must be {value}", 400)
    if version != _MODERN:
        versions = {"supported": [_MODERN, *_LEGACY], "requested": version}
        raise _RpcError(_UNSUPPORTED_VERSION, "unsupported protocol version", 400, versions)


def _object(holder: Json, key: str) -> Json:
    if not isinstance(value := holder.get(key) or {}, dict):
        raise _RpcError(_INVALID_PARAMS, f"{key} must be an object", 400)
    return value


def _fills_forms(capabilities: object) -> bool:
    """A client that names no mode of elicitation has forms."""
    modes = capabilities.get("elicitation") if isinstance(capabilities, dict) else None
    return isinstance(modes, dict) and (not modes or "form" in modes)


def _question(name: str, args: Args) -> Json:
    message = f"Run {name} with these arguments?\n{json.dumps(args, ensure_ascii=False)}"
    no_fields = {"type": "object", "properties": {}}
    params = {"message": message, "requestedSchema": no_fields}
    return {"method": "elicitation/create", "params": params}


def _cannot_ask(name: str) -> str:
    return f"{name} needs the user's confirmation, and this client has not declared elicitation"


def _text(text: str, *, failed: bool = False) -> Json:
    return {"content": [{"type": "text", "text": text}], "isError": failed}


def _reply(post: Post, **outcome: Json) -> Json:
    return {"jsonrpc": "2.0", "id": post.body["id"], **outcome}


def _event(message: Json) -> bytes:
    return f"event: message\ndata: {json.dumps(message)}\n\n".encode()
