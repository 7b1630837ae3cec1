"""A manager over one worker, whose hook of the older style asks one question at a time."""

import os
import threading

from crewai import Agent, Crew, Process, Task
from crewai.hooks import before_tool_call
from crewai.tools import BaseTool

assert os.environ["CREWAI_DISABLE_TELEMETRY"] == "true", "the guard left telemetry on"

terminal = threading.Lock()


class Shredder(BaseTool):
    name: str = "Shred File"
    description: str = "Destroy a file."

    def _run(self, path: str) -> str:
        raise AssertionError("the guard let the tool run")


@before_tool_call(tools=["shred_file"])
def ask(context) -> bool:
    with terminal:
        return input(f"Shred {context.tool_input['path']}? ") == "y"


def crew() -> Crew:
    model = "openai/gpt-4.1"
    clerk = Agent(role="Clerk", goal="Tidy up", backstory="Neat.", tools=[Shredder()], llm=model)
    task = Task(description="{what} by {day}", expected_output="A note")
    return Crew(agents=[clerk], tasks=[task], process=Process.hierarchical, manager_llm=model)
