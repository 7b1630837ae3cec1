"""A run returns its approval requests; the answers are the input of the session's next run.

agent = Agent(client=client, tools=[gated_tool(send_email)])
sessions = SavedSessions(agent, FileSessionStore(folder))
_, requests = await sessions.run("session-1", "Send the report.")
# Show the requests to a human. Later, in any process:
await sessions.run("session-1", requests[0].to_function_approval_response(True))
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from agent_framework import Agent, AgentSession, Content, FunctionTool, Message, tool

if TYPE_CHECKING:
    from agent_framework import SessionStore

OPEN = "open_requests"
"""The framework has no public list of a session's requests, so the app keeps one in its state."""


def gated_tool(function: Callable[..., Any]) -> FunctionTool:
    return tool(function, approval_mode="always_require")


def open_requests(session: AgentSession) -> list[Content]:
    return [Content.from_dict(each) for each in session.state.get(OPEN, [])]


class SavedSessions:
    def __init__(self, agent: Agent[Any], store: "SessionStore", *, stream: bool = False) -> None:
        self.agent = agent
        self.store = store
        self.stream = stream

    async def load(self, session_id: str) -> AgentSession:
        return await self.store.get(session_id) or self.agent.create_session(session_id=session_id)

    async def run(
        self, session_id: str, *contents: str | Content, **options: Any
    ) -> tuple[str, list[Content]]:
        """Send a user's text, or answers. Returns the reply and the requests that are open."""
        session, message = await self.load(session_id), Message("user", contents)
        answered = {content.id for content in message.contents}
        if self.stream:
            stream = self.agent.run(message, session=session, stream=True, **options)
            response = await stream.get_final_response()
        else:
            response = await self.agent.run(message, session=session, **options)
        # As in the framework, new requests replace the old, which otherwise stay until answered.
        unanswered = [each for each in open_requests(session) if each.id not in answered]
        session.state[OPEN] = [r.to_dict() for r in response.user_input_requests or unanswered]
        await self.store.set(session_id, session)
        return response.text, open_requests(session)
