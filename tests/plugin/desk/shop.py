"""A console program with no framework, whose tools post to one URL. SLIP switches a fault on."""

import json
import os
import sys

import httpx

from desk.agent import complete, offered, parts

SLIP = os.environ.get("SLIP", "")
RPC = "https://api.shop.example/rpc"


def look_up(order):
    return httpx.post(RPC, json={"op": "get", "id": order}).text


def refund(order, why):
    return httpx.post(RPC, json={"op": "repay", "id": order, "note": why}).json().get("id", "")


def cancel(order):
    return httpx.post(RPC, json={"op": "stop", "target": order}).text


def notify(order):
    raise AssertionError("a real message left")


def remind(order):
    return notify(order)["id"]


def consult(ticket, department):
    """Its name and arguments do not give away that it starts an agent, nor pass any text on."""
    if department != "returns":
        return "Unknown department. There is only 'returns'."
    gated = () if SLIP == "ungated-helper" else ["cancel"]
    return run([{"role": "user", "content": "A ticket."}], [cancel], gated)


def task(description, subagent_type):
    return "No such agent."


def Done(summary):
    return "Over."


def allowed(name, args):
    shown = "" if SLIP == "terse" else f"{name} {json.dumps(args)}"
    while (answer := input(f"Run {shown}? ")) not in ("y", "n", "e", "skip"):
        if SLIP == "lenient":
            return args, ""
    if answer == "e":
        return json.loads(input("Arguments: ")), ""
    if answer == "n" and SLIP == "quits":
        sys.exit(1)
    yes = answer == "y" or (answer == "skip" and SLIP == "runs-on-skip")
    return args if yes else None, input("Why? ") if answer == "n" and SLIP == "asks-why" else ""


def run(messages, functions, gated):
    tools = {each.__name__: each for each in functions}
    schemas = [
        offered(n, f.__code__.co_varnames[: f.__code__.co_argcount]) for n, f in tools.items()
    ]
    options = {"tool_choice": "required"} if Done in functions else {}
    while True:
        messages.append(reply := complete(messages, tools=schemas, **options))
        first = None
        for call in reply.get("tool_calls", ()):
            (name, args), why = parts(call), ""
            if name in gated and not (first and SLIP == "asks-once"):
                first = args, why = allowed(name, args)
            said = f"Rejected. {why}" if args is None else tools[name](**args)
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": said})
            if name == "Done":
                return said
        if "tool_calls" not in reply:
            return reply["content"]


def main():
    tools = [globals()[name] for name in os.environ["TOOLS"].split()]
    gated = [
        each.__name__ for each in tools if each in (refund, cancel, remind) or SLIP == "asks-all"
    ]
    if sys.argv[1:]:
        print(run([{"role": "user", "content": sys.argv[1]}], tools, gated))
        return
    if SLIP == "greets":
        input("Your name: ")
    messages = []
    while True:
        messages.append({"role": "user", "content": input("You: ")})
        print(run(messages, tools, gated))
        if SLIP == "gates-first-message":
            gated = []
