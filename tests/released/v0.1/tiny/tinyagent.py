import json
import uuid
from collections import namedtuple
from urllib.request import urlopen

Tool = namedtuple("Tool", "name parameters function needs_approval")


class Session:
    def __init__(self, url, instruction, tools):
        self.url, self.tools = url, {tool.name: tool for tool in tools}
        self.messages = [{"role": "system", "content": instruction}]
        self.waiting, self.last_answer = {}, ""

    def run(self, text):
        self.messages.append({"role": "user", "content": text})
        self._loop()

    def answer(self, request, approved, reason):
        call_id, tool, args = self.waiting.pop(request)
        self._result(call_id, tool.function(args) if approved else f"Rejected. {reason or ''}")
        self._loop()

    def _loop(self):
        while not self.waiting:
            offered = [{"name": t.name, "parameters": t.parameters} for t in self.tools.values()]
            tools = [{"type": "function", "function": function} for function in offered]
            body = json.dumps({"model": "any", "messages": self.messages, "tools": tools})
            with urlopen(f"{self.url}/chat/completions", body.encode()) as response:
                self.messages.append(message := json.load(response)["choices"][0]["message"])
            if not message.get("tool_calls"):
                self.last_answer = message["content"]
                return
            for call in message["tool_calls"]:
                tool = self.tools[call["function"]["name"]]
                args = json.loads(call["function"]["arguments"])
                if tool.needs_approval(args):
                    self.waiting[uuid.uuid4().hex] = (call["id"], tool, args)
                else:
                    self._result(call["id"], tool.function(args))

    def _result(self, call_id, text):
        self.messages.append({"role": "tool", "tool_call_id": call_id, "content": text})
