import pytest

from hitlbench.formats.events import Asked, Killed, WithoutRestart
from hitlbench.formats.transcript import Text, ToolCall, ToolResult
from story import EVE, Story, paused


@pytest.mark.parametrize(("agent", "names"), [("a", []), ("b", ["lost-feedback"])])
def test_a_bare_rejection_must_reach_the_agent_that_made_the_call(agent, names):
    story, request = paused()
    story.decide(request, "reject")
    story.add(Asked(agent=agent, thread="main", added=()))
    story.settle()
    assert story.names() == names


@pytest.mark.parametrize("earlier", ["approved", "refused"])
def test_a_lost_rejection_is_found_behind_an_earlier_request(earlier):
    story = Story()
    story.user("other")
    first = story.pause(thread="other")
    story.decide(first, "approve" if earlier == "approved" else "reject")
    story.effect(thread="other") if earlier == "approved" else story.settle("refused")
    story.user()
    story.decide(story.pause(args=EVE), "reject")
    story.settle()
    assert story.names() == ["lost-request"] * (earlier == "refused") + ["lost-feedback"]


@pytest.mark.parametrize(("ends", "names"), [("own", ["lost-feedback"]), ("second click", [])])
@pytest.mark.parametrize("outcome", ["finished", "failed"])
def test_a_result_is_owed_when_its_own_run_ends(ends, outcome, names):
    story, request = paused()
    story.decide(request)
    story.effect(receipt="receipt-1")
    if ends == "second click":
        story.decide(request)
    story.settle(outcome)
    assert story.names() == names


def test_a_result_that_is_dropped_later_breaks_the_transcript_once():
    story = Story()
    call = ToolCall(id="1", name="send", arguments="{}")
    story.add(Asked(agent="a", thread="main", added=(call, ToolResult(id="1", text="sent"))))
    story.add(Asked(agent="a", thread="main", kept=2, added=(Text(role="user", text="More."),)))
    broken = story.add(Asked(agent="a", thread="main", kept=1, added=()))
    story.add(Asked(agent="a", thread="main", added=(call,)))
    assert [(each.name, each.evidence) for each in story.judged().anomalies] == [
        ("broken-transcript", (broken.n,))
    ]


@pytest.mark.parametrize(
    ("agent", "arguments", "names"),
    [
        ("a", '{"to":"ana"}', []),
        ("a", '{"to": "eve"}', ["transcript-drift"]),
        ("b", '{"to": "ana"}', ["transcript-drift"]),
    ],
)
def test_drift_goes_by_the_agent_and_by_what_a_calls_arguments_mean(agent, arguments, names):
    def asked(agent, arguments):
        items = (ToolCall(id="1", name="send", arguments=arguments), ToolResult(id="1", text="ok"))
        return Asked(agent=agent, thread="main", added=items)

    story = Story()
    story.add(Killed())
    story.add(asked(agent, arguments))
    story.add(WithoutRestart(asked=(asked("a", '{"to": "ana"}'),)))
    assert story.names() == names
