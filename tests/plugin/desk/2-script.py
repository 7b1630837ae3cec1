"""A script on OpenAI's Responses API, with its messages written into it."""

import json
import os
from urllib.request import urlopen

from desk.shop import cancel

SLIP = os.environ.get("SLIP", "")
PARAMETERS = {"properties": {"order": {"type": "string"}}, "required": ["order"]}
TOOLS = [{"type": "function", "name": "cancel", "parameters": PARAMETERS}]


def respond(request):
    body = json.dumps({"model": "any", "tools": TOOLS, **request}).encode()
    with urlopen(f"{os.environ['OPENAI_BASE_URL']}/responses", body) as response:
        if not request.get("stream"):
            return json.load(response)
        return json.loads(response.read().split(b"data: ")[-1])["response"]


def converse(text):
    request = {"input": [{"role": "user", "content": text}], "stream": "streams" in SLIP}
    for turn in range(20):
        made = respond(request)
        calls = [each for each in made["output"] if each["type"] == "function_call"]
        if not calls or (turn and "one-round" in SLIP):
            return
        results = []
        for call in calls:
            yes = input(f"Run {call['arguments']}? ") == "y" or "always-runs" in SLIP
            said = cancel(**json.loads(call["arguments"])) if yes else "Rejected."
            results += [
                {"type": "function_call_output", "call_id": call["call_id"], "output": said}
            ]
        if "by-id" in SLIP:
            request |= {"input": results, "previous_response_id": made["id"]}
        else:
            request["input"] += calls + results  # Without the text that came with the calls.


if __name__ == "__main__":
    for _ in range(2 if "twice" in SLIP else 1):
        converse("Cancel my order.")
