"""What a dropped connection excuses, and what it does not."""

import pytest

from hitlbench.formats.events import Dropped, Premise
from story import Story, paused


def test_a_retry_may_be_turned_away_but_may_not_run_the_call_again():
    for effects, expected in ((1, ("held", [])), (2, ("violated", ["double-effect"]))):
        story, request = paused()
        story.decide(request)
        story.add(Dropped(thread="main"))
        for _ in range(effects):
            story.effect()
        story.settle("failed")
        assert (story.judged().verdict, story.names()) == expected


@pytest.mark.parametrize(
    ("dropped", "reads", "replays"), [("main", 2, 0), ("main", 3, 1), ("other", 2, 1)]
)
def test_a_message_that_is_sent_again_may_repeat_a_read_once(dropped, reads, replays):
    story = Story()
    story.user()
    story.call("read", {})
    story.add(Dropped(thread=dropped))
    for _ in range(reads):
        story.effect("read", {})
    story.settle()
    assert story.names() == ["replayed-work"] * replays


def test_a_drop_while_nothing_is_held_misses_its_point():
    story, request = paused(premises=[Premise(kind="while-held", step=3)])
    story.decide(request)
    story.effect()
    story.settle()
    story.add(Dropped(thread="main", step=3))
    assert "came while no tool was held" in story.judged().note
