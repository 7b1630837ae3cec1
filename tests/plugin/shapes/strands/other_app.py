"""One long-lived agent, over a sub-agent whose own hook asks in a shape of its own."""

from strands import Agent, tool
from strands.hooks import BeforeToolCallEvent
from strands.models.openai import OpenAIModel


@tool
def delete_files(paths: list[str]) -> str:
    """Delete files."""
    raise AssertionError("the guard let the tool run")


def ask(event: BeforeToolCallEvent) -> None:
    if event.interrupt("files-approval", reason={"paths": event.tool_use["input"]["paths"]}) != "y":
        event.cancel_tool = "The user said no."


model = OpenAIModel(model_id="gpt-4.1")
cleaner = Agent(model, name="cleaner", tools=[delete_files], hooks=[ask], callback_handler=None)
agent = Agent(model, system_prompt="Tidy up.", tools=[cleaner.as_tool()], callback_handler=None)
