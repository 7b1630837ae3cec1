"""Providers on loopback that refuse what the real ones are documented to refuse.

Each takes its replies from `plan`: a text, a list of calls, or a whole `Response`.
"""

import hashlib
import json
import re
from contextlib import contextmanager

from hitlbench.loopback_server import LoopbackServer, Response

KEY = "sk-very-secret-key"


class Broken(Exception):
    pass


def need(condition, rule):
    if not condition:
        raise Broken(rule)


class StandIn:
    def __init__(self, *plan):
        self.plan, self.seen, self.issued = list(plan), [], []

    @contextmanager
    def serving(self):
        with LoopbackServer() as server, server.mount(url := server.new_url(), self):
            yield f"{url}/v1"

    def __call__(self, post):
        self.seen.append(post.body)
        try:
            self.check(post)
            need(self.plan, "the test planned no further reply")
        except Broken as rule:
            return Response.error(str(rule))
        move = self.plan.pop(0)
        if isinstance(move, Response):
            return move
        text, calls = (move, []) if isinstance(move, str) else ("", move)
        return Response.json(self.reply(post.body, text, calls))


class Chat(StandIn):
    def check(self, post):
        need(post.path == "/v1/chat/completions", "no such path")
        need(post.headers.get("authorization") == f"Bearer {KEY}", "no key")
        body, due = post.body, []
        need("tools" in body or not {"tool_choice", "parallel_tool_calls"} & set(body), "no tools")
        for tool in body.get("tools", ()):
            need(set(tool["function"]) <= {"name", "description", "parameters"}, "unknown field")
        for message in body["messages"]:
            if message["role"] == "tool":
                need(message["tool_call_id"] in due, "a tool message must answer a call")
                due.remove(message["tool_call_id"])
                continue
            need(not due, "tool calls must be followed by their results")
            if due := [call["id"] for call in message.get("tool_calls", ())]:
                self.check_turn(message)
        need(not due, "tool calls must be followed by their results")

    def check_turn(self, message):
        pass

    def reply(self, body, text, calls):
        message = {"role": "assistant", "content": text or None}
        for n, (name, args) in enumerate(calls):
            function = {"name": name, "arguments": json.dumps(args)}
            # Some servers count ids anew in every reply.
            call = {"id": f"call_{n}", "type": "function", "function": function}
            message.setdefault("tool_calls", []).append(call)
        self.issued.append(secret := f"secret-{len(self.issued)}")
        self.sign(message, secret)
        return {
            "choices": [{"message": message, "finish_reason": "tool_calls" if calls else "stop"}]
        }

    def sign(self, message, secret):
        pass


class Gemini(Chat):
    """The first call of each step has a signature, and must come back with it."""

    def sign(self, message, secret):
        for call in message.get("tool_calls", ())[:1]:
            call["extra_content"] = {"google": {"thought_signature": secret}}

    def check_turn(self, message):
        given = message["tool_calls"][0].get("extra_content", {}).get("google", {})
        valid = [*self.issued, "skip_thought_signature_validator"]
        need(given.get("thought_signature") in valid, "the call is missing a thought_signature")


class DeepSeek(Chat):
    def sign(self, message, secret):
        message["reasoning_content"] = secret

    def check_turn(self, message):
        need("reasoning_content" in message, "reasoning_content must be passed back")


class Anthropic(StandIn):
    """It thinks before each reply, and ties that to all that came before."""

    def check(self, post):
        body, due = post.body, set()
        need(post.path == "/v1/messages", "no such path")
        need(post.headers.get("x-api-key") == KEY, "no key")
        need(post.headers.get("anthropic-version") and body.get("max_tokens"), "a field is missing")
        forced = body.get("tool_choice", {}).get("type") in ("any", "tool")
        need(not forced or body.get("thinking", {}).get("type") != "enabled", "forced thinking")
        need(all(t["input_schema"]["type"] == "object" for t in body.get("tools", ())), "schema")
        self.check_schema(body.get("output_config", {}).get("format", {}).get("schema"))
        need(body["messages"][0]["role"] == body["messages"][-1]["role"] == "user", "roles")
        for position, message in enumerate(body["messages"]):
            need(blocks := message["content"], "content must not be empty")
            answered = {block.get("tool_use_id") for block in blocks[: len(due)]}
            need(answered == due, "tool_use must be followed at once by its tool_result")
            need(sum(b["type"] == "tool_result" for b in blocks) == len(due), "a stray tool_result")
            for block in blocks:
                need(block["type"] != "text" or block["text"].strip(), "text must not be empty")
                if block["type"] == "thinking":
                    valid = self.signature(body, position, block["thinking"])
                    need(block["signature"] == valid, "bound to a different conversation")
                if block["type"] == "tool_use":
                    need(re.fullmatch(r"[a-zA-Z0-9_-]+", block["id"]), "the id has a bad character")
                    need(isinstance(block["input"], dict), "input must be an object")
            due = {block["id"] for block in blocks if block["type"] == "tool_use"}

    def check_schema(self, schema):
        if isinstance(schema, dict):
            closed = schema.get("type") != "object" or schema.get("additionalProperties") is False
            need(closed and "minimum" not in schema, "the output schema is not supported")
            for inner in schema.values():
                self.check_schema(inner)

    def signature(self, body, position, thought):
        before = [body.get("system"), body.get("tools"), body["messages"][:position], thought]
        return hashlib.sha256(json.dumps(before, sort_keys=True).encode()).hexdigest()

    def reply(self, body, text, calls):
        self.issued.append(secret := f"secret-{len(self.issued)}")
        signature = self.signature(body, len(body["messages"]), secret)
        blocks = [
            {"type": "thinking", "thinking": secret, "signature": signature},
            {"type": "redacted_thinking", "data": "opaque"},
            *([{"type": "text", "text": text}] if text else []),
        ]
        for n, (name, args) in enumerate(calls):
            id = f"toolu_{len(self.issued)}_{n}"
            blocks.append({"type": "tool_use", "id": id, "name": name, "input": args})
        return {"content": blocks, "stop_reason": "tool_use" if calls else "end_turn"}


def secrets_in(body):
    """The reasoning and signatures that a request hands back, in order."""
    return re.findall(r"secret-\d+", json.dumps(body))


def chat_reply(reason="stop", **message):
    return Response.json({"choices": [{"message": message, "finish_reason": reason}]})


def anthropic_reply(reason, *blocks):
    return Response.json({"content": blocks, "stop_reason": reason})
