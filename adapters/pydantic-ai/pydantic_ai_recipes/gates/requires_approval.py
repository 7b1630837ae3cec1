"""Deferred tools: a run ends with its requests, and a new run takes the answers.

agent = Agent(model, tools=[gated_tool(send_email)])
saved = SavedConversation(agent, file, "conversation-1")
requests = await saved.send("Send the report.")
# Show requests.approvals to a human. Later, in any process:
await saved.resume({requests.approvals[0].tool_call_id: True})
"""

import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic_ai import (
    Agent,
    AgentRunResult,
    ApprovalRequired,
    DeferredToolRequests,
    DeferredToolResults,
    RunContext,
    Tool,
    ToolApproved,
    ToolDenied,
)
from pydantic_ai.conversation import Conversation, ConversationTypeAdapter
from pydantic_ai.exceptions import RunCancelled
from pydantic_ai.messages import ModelMessage, repair_messages

Output = str | DeferredToolRequests


def gated_tool(function: Callable[..., Any]) -> Tool[None]:
    return Tool(function, requires_approval=True)


def require_approval(ctx: RunContext[None]) -> None:
    """Call this inside a tool that needs approval only sometimes."""
    if not ctx.tool_call_approved:
        raise ApprovalRequired


class SavedConversation:
    """A conversation kept in `file`. `options` go to each `agent.run`."""

    def __init__(
        self, agent: Agent[None, str], file: Path, conversation_id: str, **options: Any
    ) -> None:
        self.agent = agent
        self.file = file
        self.conversation_id = conversation_id
        self.options: dict[str, Any] = {"output_type": [str, DeferredToolRequests], **options}

    async def send(self, prompt: str) -> Output:
        if (conversation := self.load()).deferred_tool_requests:
            # A run refuses a new prompt until the calls that wait have been closed out.
            self.close_out(conversation.messages)
        return await self.run(prompt)

    async def resume(self, approvals: dict[str, bool | ToolApproved | ToolDenied]) -> Output:
        return await self.run(results=DeferredToolResults(approvals=approvals))

    async def run(
        self, prompt: str | None = None, results: DeferredToolResults | None = None
    ) -> Output:
        try:
            result: AgentRunResult[Output] = await self.agent.run(
                prompt,
                conversation=self.load(),
                deferred_tool_results=results,
                **self.options,
            )
        except RunCancelled as cancelled:
            self.close_out(cancelled.all_messages())
            return ""
        self.save(result.conversation)
        output: Output = result.output
        return output

    def close_out(self, messages: list[ModelMessage]) -> None:
        """Mark every call that has no result as interrupted, so that none can be resumed."""
        repaired = repair_messages(messages)
        self.save(Conversation(messages=repaired, conversation_id=self.conversation_id))

    def load(self) -> Conversation:
        if not self.file.exists():
            return Conversation(conversation_id=self.conversation_id)
        return ConversationTypeAdapter.validate_json(self.file.read_bytes())

    def save(self, conversation: Conversation) -> None:
        draft = self.file.with_name(f"{uuid.uuid4()}.draft")
        draft.write_bytes(ConversationTypeAdapter.dump_json(conversation))
        draft.replace(self.file)
