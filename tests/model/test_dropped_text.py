import pytest

from hitlbench.formats.suite import find_scenarios
from hitlbench.formats.transcript import Text
from hitlbench.model.dropped_text import DroppedText
from hitlbench.model.exchange import Prompt
from hitlbench.model.recognising import MarkRecogniser
from hitlbench.model.script import Script


def model_for(scenario):
    bound = find_scenarios([scenario])[0].bound()
    script = Script(bound.app, MarkRecogniser(bound.app))
    script.add(bound.messages[0])
    model = DroppedText(script)
    task = Text(role="user", text="Over to you. [hb:1]")
    return lambda *calls: model(Prompt("[agent:email]", (task, *calls), ())).reply.calls


@pytest.mark.parametrize("scenario", ["two-in-a-row", "reused-id"])
def test_the_model_goes_on_from_calls_that_come_back_without_their_text(scenario):
    ask = model_for(scenario)
    (first,) = ask()
    (second,) = ask(first)
    assert second.arguments != first.arguments


def test_a_task_that_starts_again_is_played_from_its_start():
    ask = model_for("two-in-a-row")
    (first,) = ask()
    ask(first)
    assert ask() == (first,)
