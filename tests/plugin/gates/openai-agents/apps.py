"""Agents with tools that are not functions, and a console program. SLIP switches a fault on."""

import asyncio
import os

from agents import Agent, HostedMCPTool, Runner, ShellTool, WebSearchTool, function_tool

SLIP = os.environ.get("SLIP")


def deliver(to, text):
    raise AssertionError("a real email left")


def run_shell(request) -> str:
    raise AssertionError("a real command ran")


@function_tool(needs_approval=True)
def send(to: str, text: str) -> str:
    """Send an email."""
    deliver(to, text)
    return "Sent."


@function_tool
def weather(city: str) -> str:
    """Say what the weather is."""
    return "Fine."


shell = ShellTool(executor=run_shell, needs_approval=SLIP != "ungated")
operator = Agent(name="Operator", tools=[send, shell, WebSearchTool()])

server = {"type": "mcp", "server_label": "wiki", "server_url": "https://wiki.example/mcp"}
policy = {"allowed_tools": ["publish"], "require_approval": "never" if SLIP else "always"}
editor = Agent(name="Editor", tools=[HostedMCPTool(server | policy)])
reader = Agent(name="Reader", tools=[send, HostedMCPTool(server)])

forced = Agent(name="Forced", tools=[send, weather])
forced.model_settings.tool_choice = "weather"


async def main():
    agent = Agent(name="Assistant", tools=[send, weather])
    result = await Runner.run(agent, "Tell Ana about the weather.")
    while result.interruptions:
        state = result.to_state()
        for item in result.interruptions:
            print(f"{item.name} wants to run with {item.arguments}")
            answer = await asyncio.get_running_loop().run_in_executor(None, input, "OK? (y/n) ")
            if (answer == "y") != (SLIP == "swapped"):
                state.approve(item)
            elif SLIP == "crashes-on-no":
                state.reject(item, why="No.")
            else:
                state.reject(item)
        result = await Runner.run(agent, state)
    print(result.final_output)


if __name__ == "__main__":
    asyncio.run(main())
