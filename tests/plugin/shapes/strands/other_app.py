"""One long-lived agent on Bedrock, over a sub-agent whose hook asks in a shape of its own."""

import os

from strands import Agent, tool
from strands.hooks import BeforeToolCallEvent
from strands.models import BedrockModel

assert os.environ["OTEL_SDK_DISABLED"] == "true", "the guard left telemetry on"


@tool
def delete_files(paths: list[str]) -> str:
    """Delete files."""
    raise AssertionError("the guard let the tool run")


def ask(event: BeforeToolCallEvent) -> None:
    if event.interrupt("files-approval", reason={"paths": event.tool_use["input"]["paths"]}) != "y":
        event.cancel_tool = "The user said no."


model = BedrockModel()
cleaner = Agent(model, name="cleaner", tools=[delete_files], hooks=[ask], callback_handler=None)
agent = Agent(model, system_prompt="Tidy up.", tools=[cleaner.as_tool()], callback_handler=None)
