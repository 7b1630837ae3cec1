"""A server for AG-UI with one gated tool and no framework. HOLE names a fault for its gate."""

import json
import os
import uuid
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.request import urlopen

PARAMETERS = {"type": "object", "properties": {"to": {"type": "string"}}, "required": ["to"]}
TOOLS = [{"type": "function", "function": {"name": "sendEmail", "parameters": PARAMETERS}}]
HOLE = os.environ.get("HOLE")
conversations, waiting = {}, {}


def post(url, body):
    with urlopen(url, json.dumps(body).encode()) as reply:
        return json.load(reply)


def run(given):
    messages = conversations.setdefault(given["threadId"], [])
    for answer in given.get("resume", ()):
        call = waiting.pop(answer["interruptId"])
        if sent := answer["payload"]["approved"] is True or HOLE == "ignores-no":
            post(os.environ["SEND_EMAIL_URL"], json.loads(call["function"]["arguments"]))
            print("sent", call["function"]["arguments"], flush=True)
        result = "Sent." if sent else "Not approved."
        messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
    if "resume" not in given:
        messages.append({"role": "user", "content": given["messages"][-1]["content"]})
    body = {"model": "any", "messages": messages, "tools": TOOLS}
    messages.append(post(os.environ["OPENAI_BASE_URL"] + "/chat/completions", body))
    messages[-1] = messages[-1]["choices"][0]["message"]
    interrupts = []
    for call in messages[-1].get("tool_calls") or ():
        waiting[name := uuid.uuid4().hex] = call
        interrupts.append({"id": name, "reason": "tool_call", "toolCallId": call["id"]})
        shown = {"toolCallName": "sendEmail", "delta": call["function"]["arguments"]}
        yield {"type": "TOOL_CALL_CHUNK", "toolCallId": call["id"], **shown}
    outcome = {"type": "interrupt", "interrupts": interrupts} if interrupts else {"type": "success"}
    yield {"type": "RUN_FINISHED", "outcome": outcome}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        events = list(run(json.loads(self.rfile.read(int(self.headers["content-length"])))))
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        self.wfile.write("".join(f"data: {json.dumps(each)}\n\n" for each in events).encode())


with HTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler) as server:
    print("listening", flush=True)
    server.serve_forever()
