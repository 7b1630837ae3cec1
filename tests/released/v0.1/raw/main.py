"""Speaks protocol 1 and dies of any other command. Its gate has a fault on purpose."""

import json
import sys
from functools import partial
from urllib.request import Request, urlopen

from tiny.tinyagent import Session, Tool

approved = set()


def effect(tool, args):
    body = json.dumps({"tool": tool, "args": args, "thread": command["thread"]}).encode()
    with urlopen(Request(f"{start['world_url']}/effect", body)) as response:
        return json.load(response)["result"]


def tool(given):
    name = given["name"]

    def asks(args):
        return given["gated"] and name not in approved

    return Tool(name, given["parameters"], partial(effect, name), asks)


for line in sys.stdin:
    command = json.loads(line)
    assert command["op"] in ("start", "send", "decide", "pending")
    if command["op"] == "start":
        assert command["protocol"] == 1
        start, (agent,) = command, command["app"]["agents"]
        session = Session(start["model_url"], agent["instruction"], map(tool, agent["tools"]))
        reply = {"type": "ready", "protocol": 1, "versions": {}}
    else:
        if command["op"] == "send":
            session.run(command["text"])
        for decision in command.get("decisions", ()):
            if yes := decision["kind"] == "approve":
                approved.add(session.waiting[decision["request"]][1].name)
            session.answer(decision["request"], yes, decision["reason"])
        shown = [{"id": k, "tool": v[1].name, "args": v[2]} for k, v in session.waiting.items()]
        reply = {"type": "paused", "requests": shown} if shown else {"type": "finished"}
    print(json.dumps(reply | {"seq": command["seq"]}), flush=True)
