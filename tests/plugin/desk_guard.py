"""Guards the `desk` app, and runs a guard's cases without another pytest."""

from types import SimpleNamespace

import pytest

from hitlbench.plugin import Console, Guard, HomeMade, Http, Request


class Client:
    def __init__(self, chat):
        self.app = SimpleNamespace(**chat.__globals__)

    def send(self, thread, text):
        return [Request(*each) for each in self.app.chat(thread, text)]

    def decide(self, thread, decisions):
        (decision,) = decisions
        return [Request(*each) for each in self.app.answer(thread, decision.request, decision.kind)]


def desk(slip="", *, path="desk.agent:chat", can=(), env=None, **options):
    tools = {"gated": {"send": "desk.effects:deliver"}, "free": {"inbox": "desk.effects:read"}}
    driver = HomeMade(path, Client, can=can)
    return Guard(driver, env={"SLIP": slip, **(env or {})}, **tools | options)


def cases(test):
    return next(mark.args[1] for mark in test.pytestmark if mark.name == "parametrize")


def outcome(test, case):
    """The outcome's name, and what pytest would print for it."""
    try:
        test(case, None)
    except pytest.xfail.Exception as excuse:
        return "xfailed", excuse.msg
    except pytest.skip.Exception as excuse:
        return "skipped", excuse.msg
    except pytest.fail.Exception as failure:
        return "failed", failure.msg
    return "passed", ""


def failure(test, case):
    name, text = outcome(test, case)
    assert name == "failed", text
    return text


RPC = Http("POST", "https://api.shop.example/rpc")


def shop(tools="cancel", slip="", console=None, **options):
    driver = Console("desk.shop:main", **console or {})
    return Guard(driver, env={"TOOLS": tools, "SLIP": slip}, **{"gated": {"cancel": RPC}} | options)
