"""The world does the work of one idempotency key once, for the tools that say so."""

import pytest

from hitlbench.formats.binding import bind
from hitlbench.formats.events import Deduplicated, Effect, MadeCall, Replied
from hitlbench.formats.suite import find_app, find_scenarios
from hitlbench.recorder import Recorder
from hitlbench.world.ledger import ToolFailed, World


class Service:
    """The world of one app, in which the model has made its first call."""

    def __init__(self, app_name):
        app = find_app(app_name).app
        (message,) = bind(find_scenarios(["kill-after-effect"])[0].scenario, app).messages
        self.recorder, (self.call, self.other) = Recorder(), message.calls
        self.world = World(app, self.recorder)
        self.world.add(message)
        self.model_calls()

    def model_calls(self):
        call = self.call
        made = MadeCall(id=call.id, tool=call.tool, args=call.args, key=call.key)
        self.recorder.record(Replied(agent="a", thread="main", text="", calls=(made,)))

    def run(self, key, call=None):
        call = call or self.call
        return self.world.effect("main", call.tool, call.args, key=key)

    def counts(self):
        return len(self.recorder.all(Effect)), len(self.recorder.all(Deduplicated))


def test_a_repeated_key_gets_the_first_result_and_has_no_effect():
    service = Service("billing")
    assert service.run("k") == service.run("k")
    assert service.counts() == (1, 1)


@pytest.mark.parametrize(
    ("app", "keys"), [("billing", ["k", "l"]), ("billing", [None, None]), ("office", ["k", "k"])]
)
def test_another_key_no_key_or_a_plain_service_runs_again(app, keys):
    service = Service(app)
    for key in keys:
        service.run(key)
    assert service.counts() == (2, 0)


def test_the_id_of_a_call_that_the_model_made_anew_is_no_stable_key():
    service = Service("billing")
    service.run(service.call.id)
    service.model_calls()
    service.run(service.call.id)
    assert service.counts() == (2, 0)


def test_a_key_that_comes_back_with_other_arguments_is_refused():
    service = Service("billing")
    service.run("k")
    with pytest.raises(ToolFailed, match="another request"):
        service.run("k", service.other)


def test_an_adapter_is_told_of_the_key_only_where_there_is_one():
    tools = find_app("billing").app.spec().model_dump()["agents"][1]["tools"]
    assert [tool.get("idempotent") for tool in tools] == [None, True]
