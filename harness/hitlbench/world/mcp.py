"""The app's hosted tools as an MCP server: streamable HTTP, stateless, with plain JSON replies."""

from typing import Any

from hitlbench.loopback_server import Post, Response
from hitlbench.world.ledger import ToolFailed, World

_PROTOCOLS = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")
_NO_SUCH_METHOD = -32601


def serve_mcp(world: World, post: Post) -> Response:
    if "id" not in post.body:
        return Response(b"", 202)
    envelope = {"jsonrpc": "2.0", "id": post.body["id"]}
    result = _result(world, post)
    if result is None:
        error = {"code": _NO_SUCH_METHOD, "message": "no such method or tool"}
        return Response.json(envelope | {"error": error})
    return Response.json(envelope | {"result": result})


def _result(world: World, post: Post) -> dict[str, Any] | None:
    params = post.body.get("params") or {}
    hosted = {name: tool.spec(name) for name, tool in world.app.tools.items() if tool.mcp}
    match post.body.get("method"):
        case "initialize":
            wanted = params.get("protocolVersion")
            return {
                "protocolVersion": wanted if wanted in _PROTOCOLS else _PROTOCOLS[-1],
                "capabilities": {"tools": {}},
                "serverInfo": {"name": "world", "version": "1"},
            }
        case "ping":
            return {}
        case "tools/list":
            listed = [
                {"name": name, "description": spec.description, "inputSchema": spec.parameters}
                for name, spec in hosted.items()
            ]
            return {"tools": listed}
        case "tools/call" if params.get("name") in hosted:
            args = params.get("arguments") or {}
            try:
                text = world.effect(None, params["name"], args, caller_left=post.caller_left)
            except ToolFailed as failure:
                return {"content": [{"type": "text", "text": str(failure)}], "isError": True}
            return {"content": [{"type": "text", "text": text}], "isError": False}
    return None
