# /// script
# requires-python = ">=3.11"
# dependencies = ["claude-agent-sdk==0.2.205"]
# ///
"""Two overlapping resumes of one session each run its deferred call."""

import asyncio
import json
import os
import sys
import tempfile
from typing import Any

import claude_agent_sdk as sdk

CALL = {"type": "tool_use", "id": "toolu_1", "name": "mcp__bank__pay", "input": {}}
paid, progress, bank_replies = list[str](), asyncio.Queue[None](), asyncio.Event()


async def scripted_model(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    head = (await reader.readuntil(b"\r\n\r\n")).lower().partition(b"content-length:")[2]
    await reader.readexactly(int(head.split()[0]) if head else 0)
    block, stop = ({"type": "text", "text": "Done."}, "end_turn") if paid else (CALL, "tool_use")
    message = {"id": f"m{len(paid)}", "model": "m", "role": "assistant", "content": [], "usage": {}}
    writer.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/event-stream\r\n\r\n")
    events: dict[str, Any] = {
        "message_start": {"message": message},
        "content_block_start": {"index": 0, "content_block": block},
        "content_block_stop": {"index": 0},
        "message_delta": {"delta": {"stop_reason": stop}, "usage": {"output_tokens": 1}},
        "message_stop": {},
    }
    for kind, data in events.items():
        writer.write(f"event: {kind}\ndata: {json.dumps({'type': kind, **data})}\n\n".encode())
    writer.close()


@sdk.tool("pay", "Pays Ana.", {})
async def pay(_: Any) -> Any:
    paid.append("ana")
    progress.put_nowait(None)
    await bank_replies.wait()
    return {"content": [{"type": "text", "text": "paid"}]}


async def run(answer: str, session: str | None = None) -> Any:
    async def hook(*_: Any) -> Any:
        return {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": answer}}

    async def prompt() -> Any:
        if not session:
            yield {"type": "user", "message": {"role": "user", "content": "Pay Ana."}}

    options = sdk.ClaudeAgentOptions(tools=[], setting_sources=[], resume=session)
    options.cwd, options.hooks = os.environ["HOME"], {"PreToolUse": [sdk.HookMatcher(hooks=[hook])]}
    options.mcp_servers = {"bank": sdk.create_sdk_mcp_server("bank", tools=[pay])}
    return [each async for each in sdk.query(prompt=prompt(), options=options)][-1]


async def main(home: str) -> int:
    port = (await asyncio.start_server(scripted_model, "127.0.0.1", 0)).sockets[0].getsockname()[1]
    os.environ.clear()
    os.environ.update(HOME=home, PATH=home, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC="1")
    os.environ.update(ANTHROPIC_API_KEY="scripted", ANTHROPIC_BASE_URL=f"http://127.0.0.1:{port}")
    session, clicks = (await run("defer")).session_id, []
    for _ in range(2):
        clicks.append(asyncio.create_task(run("allow", session)))
        clicks[-1].add_done_callback(lambda _: progress.put_nowait(None))
        await progress.get()
    bank_replies.set()
    await asyncio.wait(clicks, timeout=10)  # A CLI whose session was shared does not always exit.
    print("FAULT:" if paid[1:] else "OK:", f"expected one payment, and made {len(paid)}")
    return int(len(paid) > 1)


if __name__ == "__main__":
    if any(map(os.path.exists, ("/etc/claude-code", "/home/claude/.claude/remote"))):
        sys.exit("The CLI would read this machine's settings or tokens; run this in a container.")
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(asyncio.run(main(folder)))
