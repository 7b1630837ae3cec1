import pytest

from hitlbench.errors import InputError
from hitlbench.formats.events import Asked, WithoutRestart
from hitlbench.formats.history import read_history
from hitlbench.formats.transcript import Text
from story import Story, paused


def test_a_history_is_read_back_as_it_was_written(tmp_path):
    story, request = paused()
    story.decide(request, "edit", args={"to": "\ud800\u2028\n", "n": [1.5, None]})
    asked = story.add(Asked(agent="a", thread=None, added=(Text(role="user", text="é"),)))
    story.add(WithoutRestart(asked=(asked,)))
    (tmp_path / "h.jsonl").write_text(story.history().dumps())
    assert read_history(tmp_path / "h.jsonl").events == story.history().events


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-5], r"h\.jsonl:3: not JSON"),
        (lambda text: text.replace('"version":1', '"version":9'), "upgrade hitlbench"),
        (lambda text: text.replace('"sent"', '"snet"'), r"h\.jsonl:2: not an event"),
        (lambda text: text.partition("\n")[2], "missing or out of order"),
    ],
)
def test_a_damaged_history_gets_a_clear_message(tmp_path, damage, message):
    story = Story()
    story.user()
    (tmp_path / "h.jsonl").write_text(damage(story.history().dumps()))
    with pytest.raises(InputError, match=message):
        read_history(tmp_path / "h.jsonl")
