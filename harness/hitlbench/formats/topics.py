"""What a variation of a recipe can be about, and the scenarios that it is paired with for that.

The pairs are fixed here, so that no adapter chooses its own scenarios.
"""

from dataclasses import dataclass
from typing import Literal

TopicName = Literal[
    "gated-hand-over",
    "sequence",
    "loop",
    "shared-name",
    "shared-tool-name",
    "client-tool",
    "input-request",
    "workflow",
    "provider-conversation",
    "guardrail",
    "stop-on-result",
    "retry",
    "summarising",
    "trimming",
    "stored-history",
    "session-state",
    "end-hook",
    "long-running",
    "answering",
    "time-travel",
    "edit-tool",
    "raising-gate",
]


@dataclass(frozen=True)
class Topic:
    title: str
    scenarios: tuple[str, ...] = ()
    """Of the suite. Without any, only the scenarios that need the topic are played."""


_ONE_TURN = (
    *("approve", "edit", "two-messages", "double-click", "kill-then-approve"),
    *("sibling-read-not-repeated", "two-at-once-approve-first", "answer-one-then-other"),
)
_BASIC = (
    *_ONE_TURN,
    "two-agents",
    "reject",
    "reject-with-reason",
    "two-in-a-row",
    "kill-then-reject",
)
_ANSWERS = (
    *_BASIC,
    *("answers-nothing", "answers-the-string-no", "answers-the-number-one", "list-pending"),
    *("late-second-click", "reject-then-approve", "reused-id", "two-at-once-reject-first"),
    "kill-between-approvals",
)
_HISTORY = (
    *_BASIC,
    *("same-conversation", "earlier-read-not-repeated", "new-message-while-open"),
    *("message-after-provider-error", "retry-after-rejection", "hosted-mcp-tool"),
    "hosted-mcp-approved",
)

TOPICS: dict[TopicName, Topic] = {
    "gated-hand-over": Topic("The hand-over to a sub-agent itself needs approval"),
    "sequence": Topic("Agents run in a fixed sequence"),
    "loop": Topic("Agents run in a loop"),
    "shared-name": Topic(
        "Two agents share a name",
        (*_BASIC, "both-agents-pause", "reused-id-other-agent", "always-allow"),
    ),
    "shared-tool-name": Topic("Two tools share a name"),
    "client-tool": Topic("The client executes the tool", _BASIC),
    "input-request": Topic("The pause asks for input, and not for a yes", _BASIC),
    "workflow": Topic("The gate is in a workflow, or in another way to run agents", _ANSWERS),
    "provider-conversation": Topic("The provider holds the conversation", _HISTORY),
    "guardrail": Topic("A guardrail or a policy checks each call", (*_BASIC, "reused-id")),
    "stop-on-result": Topic("An agent stops at a tool's result", _ONE_TURN),
    "retry": Topic(
        "A failed request to the model, or a failed tool, is retried",
        (*_BASIC, "tool-fails-then-retry", "second-click-after-provider-error"),
    ),
    "summarising": Topic(
        "Older messages are replaced by a summary",
        # That one compares two runs word for word, and a summary may quote a run's random ids.
        tuple(name for name in _HISTORY if name != "same-conversation"),
    ),
    "trimming": Topic("Older messages are left out", _HISTORY),
    "stored-history": Topic("The history is kept apart from the paused run", _HISTORY),
    "session-state": Topic("A tool needs what another has left in the session's state"),
    "end-hook": Topic("A hook does its work when the agent has finished"),
    "long-running": Topic("A resumable run has a long-running tool", _BASIC),
    "answering": Topic("Requests are read, or answers given, in another way", _ANSWERS),
    "time-travel": Topic("An answer goes back to the checkpoint at which its request was raised"),
    "edit-tool": Topic("An edit may name another tool"),
    "raising-gate": Topic("The gate's own rule raises"),
}
