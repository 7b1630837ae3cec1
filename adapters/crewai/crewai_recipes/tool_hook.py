"""Builds an app as a crew under `gates/tool_hook.py`, with one task for each message."""

import json
import os
from typing import Any

# CrewAI and OpenAI's client import these on first use, which would be in every forked process.
import crewai.llms.providers.openai.completion  # noqa: F401
import openai.resources  # noqa: F401
from crewai import LLM, Agent, Crew, Task
from crewai.hooks import clear_all_hooks
from crewai.mcp import MCPServerHTTP
from crewai.tools import BaseTool, tool
from crewai.tools.agent_tools.agent_tools import AgentTools
from crewai.utilities.string_utils import sanitize_tool_name

import hitlbench_shim as shim

from .driver import CrewDriver
from .gates.tool_hook import require_approval


class ToolHook(CrewDriver):
    def __init__(self, setup: shim.Setup) -> None:
        super().__init__()
        self.setup = setup
        os.environ["CREWAI_STORAGE_DIR"] = str(setup.store.directory)
        self.model = LLM(
            model="openai/gpt-4.1",
            base_url=f"{setup.model_url}/v1",
            api_key="any",
            max_retries=0,
            stream=setup.stream,
        )
        self.names = {sanitize_tool_name(name): name for name in setup.app.tools}
        for spec in setup.app.tools.values():
            if spec.gated:
                require_approval(spec.name, spec.needs_approval)

    async def close(self) -> None:
        await super().close()
        clear_all_hooks()

    def kick_off(self, text: str) -> str:
        root = self.setup.app.root
        lead = self.agent(root, allow_delegation=bool(root.delegates))
        task = Task(description=text, expected_output="An answer for the user.", agent=lead)
        return str(Crew(agents=[lead, *map(self.coworker, root.delegates)], tasks=[task]).kickoff())

    async def ask(
        self, tool: str, args: shim.Args | str, agent: str | None = None
    ) -> shim.Decision:
        return await super().ask(self.names.get(tool, tool), args, agent)

    def typed(self, decision: shim.Decision) -> str:
        if decision.kind == "edit":
            return f"edit {json.dumps(decision.args)}"
        return "yes" if decision.kind == "approve" else "no"

    def coworker(self, spec: shim.Agent) -> Agent:
        """A crew gives the tools for delegating only to the agent that has the task."""
        below = [self.coworker(each) for each in spec.delegates]
        return self.agent(spec, *(AgentTools(below).tools() if below else ()))

    def agent(self, spec: shim.Agent, *further: BaseTool, allow_delegation: bool = False) -> Agent:
        agent = Agent(
            role=spec.name,
            goal=spec.description,
            backstory=spec.instruction,
            llm=self.model,
            tools=[*(self.function_tool(t) for t in spec.tools if not t.mcp), *further],
            allow_delegation=allow_delegation,
        )
        if hosted := {t.name for t in spec.tools if t.mcp}:
            agent.tools = [*(agent.tools or ()), *self.hosted_tools(agent, hosted)]
        return agent

    def function_tool(self, spec: shim.Tool) -> BaseTool:
        return tool(spec.as_function(lambda **args: self.setup.world.call(spec.name, args)))

    def hosted_tools(self, agent: Agent, names: set[str]) -> list[BaseTool]:
        """CrewAI puts the server's address before each name, and the model knows only the name."""
        found: list[Any] = agent.get_mcp_tools([MCPServerHTTP(url=self.setup.world.mcp_url)])
        for each in found:
            each.name = each.original_tool_name
        return [each for each in found if each.name in names]


def build(setup: shim.Setup) -> shim.Recipe:
    return ToolHook(setup)
