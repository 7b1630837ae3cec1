"""`require_confirmation`: ADK ends the run with a request, and runs the tool on a yes."""

from collections.abc import AsyncGenerator, Callable
from typing import Any

from google.adk.events import Event
from google.adk.runners import Runner
from google.adk.sessions import Session
from google.adk.tools import mcp_tool
from google.adk.tools.function_tool import FunctionTool
from google.adk.tools.tool_context import ToolContext
from google.genai import types

REQUEST = "adk_request_confirmation"


def gated(function: Callable[..., Any], when: bool | Callable[..., bool] = True) -> FunctionTool:
    """A tool that needs approval: always, or when `when` is true of its arguments."""
    return FunctionTool(function, require_confirmation=when)


def gated_server(when: bool | Callable[..., bool] = True, **options: Any) -> Any:
    """The same for the tools of an MCP server."""
    return mcp_tool.McpToolset(require_confirmation=when, **options)


def ask_midway(tool_context: ToolContext, hint: str) -> dict[str, Any] | None:
    """Asks from a tool's body. Returns the result to stop with, or None if the tool may go on.

    ADK calls the tool again from its first line, with the answer in `tool_confirmation`.
    """
    if tool_context.tool_confirmation is None:
        tool_context.request_confirmation(hint=hint)
        tool_context.actions.skip_summarization = True
        return {"status": "Approval is required."}
    if not tool_context.tool_confirmation.confirmed:
        return {"status": "The call was rejected."}
    return None


def open_requests(session: Session, name: str = REQUEST) -> list[tuple[Event, types.FunctionCall]]:
    """The unanswered requests, each with its event. `originalFunctionCall` is the call to show."""
    requests = {}
    for event in session.events:
        for call in event.get_function_calls():
            # A model can emit a call of this name too, but only ADK marks one long-running.
            if call.name == name and call.id and call.id in (event.long_running_tool_ids or ()):
                requests[call.id] = (event, call)
        if event.author == "user":
            for response in event.get_function_responses():
                requests.pop(response.id or "", None)
        if getattr(event.actions, "rewind_before_invocation_id", None):
            requests.clear()  # `cancel` rewinds past all of them.
    return list(requests.values())


def confirmation(confirmed: bool) -> dict[str, Any]:
    return {"confirmed": confirmed}


def answer(
    runner: Runner,
    session: Session,
    answers: list[tuple[str | None, dict[str, Any]]],
    name: str = REQUEST,
    **options: Any,
) -> AsyncGenerator[Event, None]:
    """Sends pairs of a request's id and a `confirmation`. Yields the events of the resumed run."""
    responses = [types.FunctionResponse(id=id_, name=name, response=said) for id_, said in answers]
    message = types.Content(role="user", parts=[types.Part(function_response=r) for r in responses])
    resumability = getattr(runner, "resumability_config", None)
    if resumability and resumability.is_resumable:
        # A resumable app has to be told which invocation asked.
        for event in session.events:
            if any(each.id in (event.long_running_tool_ids or ()) for each in responses):
                options["invocation_id"] = event.invocation_id
    return runner.run_async(
        user_id=session.user_id, session_id=session.id, new_message=message, **options
    )


async def cancel(runner: Runner, session: Session, name: str = REQUEST) -> None:
    """Rewinds the session to before the invocation of its oldest open request."""
    if requests := open_requests(session, name):
        event, _ = requests[0]
        await runner.rewind_async(
            user_id=session.user_id,
            session_id=session.id,
            rewind_before_invocation_id=event.invocation_id,
        )
