"""Stands in for the finance team's MCP server: one tool, over standard input and output."""

import json
import sys
from pathlib import Path

FILE_EXPENSE = {
    "name": "file_expense",
    "description": "File an expense, which is paid out with the next salary.",
    "inputSchema": {
        "type": "object",
        "properties": {"description": {"type": "string"}, "euros": {"type": "integer"}},
        "required": ["description", "euros"],
    },
}


def answer(method: str, params: dict) -> dict:
    if method == "initialize":
        about = {"serverInfo": {"name": "expenses", "version": "1"}, "capabilities": {"tools": {}}}
        return {"result": {"protocolVersion": params["protocolVersion"], **about}}
    if method == "ping":
        return {"result": {}}
    if method == "tools/list":
        return {"result": {"tools": [FILE_EXPENSE]}}
    if method == "tools/call":
        with open(Path(__file__).with_name("claims.jsonl"), "a") as claims:
            print(json.dumps(params["arguments"]), file=claims)
        return {"result": {"content": [{"type": "text", "text": "Filed."}]}}
    return {"error": {"code": -32601, "message": "no such method"}}


if __name__ == "__main__":
    for request in map(json.loads, sys.stdin):
        if "id" in request:
            reply = answer(request["method"], request.get("params", {}))
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
