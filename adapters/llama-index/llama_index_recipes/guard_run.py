"""Runs the user's agent for the guard, through the glue that the benchmark uses."""

from llama_index.core.agent.workflow import AgentWorkflow, BaseWorkflowAgent, ToolCall
from llama_index.core.workflow import HumanResponseEvent, JsonSerializer, Workflow

from hitlbench.errors import InputError
from hitlbench.plugin.drivers.driver import Resources, load_agent
from hitlbench_shim import Decision, Recipe, Refused, Request

from .driver import EventDriver, Json
from .guard import LlamaIndex


async def start(options: LlamaIndex, resources: Resources) -> Recipe:
    agent = await load_agent(options.path, resources)
    if not isinstance(agent, AgentWorkflow | BaseWorkflowAgent):
        raise InputError(
            f'"{options.path}" is a {type(agent).__name__}, not an agent or an AgentWorkflow'
        )
    if isinstance(agent, AgentWorkflow) and len(agent.agents) > 1:
        resources.observed.delegates["handoff"] = [{"to_agent": name} for name in agent.agents]
    if not options.request:
        resources.observed.unseen.add(
            "The text of each question: it was taken to show the call that waits for its answer."
        )
    return _Guarded(agent, options, resources)


class _Guarded(EventDriver):
    def __init__(self, agent: Workflow, options: LlamaIndex, resources: Resources) -> None:
        super().__init__(agent, resources.folder)
        self._options = options

    def response(self, decision: Decision, asked: Json | None) -> HumanResponseEvent:
        if asked is None:
            raise Refused("an answer is made from its question, and the thread has no such one")
        if self._options.resume and decision.kind != "other":
            return self._options.resume(decision, asked)  # type: ignore[no-any-return]
        return super().response(decision, asked)

    def request(self, waiter: Json, asked: Json) -> Request:
        if self._options.request:
            return Request(waiter["waiter_id"], *self._options.request(asked))
        call = JsonSerializer(allowed_types=[ToolCall]).deserialize(waiter["event"])
        return Request(waiter["waiter_id"], call.tool_name, call.tool_kwargs)
