"""A hook of the application's own raises the interrupt, as in the guide to interrupts.

It asks for a boolean, for the call's arguments or for its result. This imports nothing of the
recipe, so it runs on releases that have no `HumanInTheLoop`.
"""

from collections.abc import Sequence
from typing import Any

from strands import Agent, ToolContext, tool
from strands.hooks import BeforeToolCallEvent, HookProvider, HookRegistry
from strands.models.openai import OpenAIModel
from strands.session.file_session_manager import FileSessionManager

import hitlbench_shim as shim
from hitlbench_shim import Decision, Finished, Outcome, Paused, Refused, Request
from hitlbench_shim.variations import executed_by_client


class Approval(HookProvider):
    def __init__(self, setup: shim.Setup) -> None:
        self._setup = setup

    def register_hooks(self, registry: HookRegistry, **_: Any) -> None:
        registry.add_callback(BeforeToolCallEvent, self._ask)

    def _ask(self, event: BeforeToolCallEvent) -> None:
        call = event.tool_use
        if not self._setup.app.tools[call["name"]].gated:
            return
        answer = event.interrupt("approval", reason={"tool": call["name"], "args": call["input"]})
        if self._setup.variation == "input-request" and isinstance(answer, dict):
            call["input"] = answer
        elif answer is not True:
            event.cancel_tool = f"The user rejected this call. {answer or ''}"


def _tool(setup: shim.Setup, spec: shim.Tool) -> Any:
    async def body(tool_context: ToolContext, **args: Any) -> str:
        if spec.gated and setup.variation == "client-tool":
            return str(tool_context.interrupt("result", {"tool": spec.name, "args": args}))
        return await setup.world.acall(spec.name, args)

    return tool(context=True)(spec.as_function(body, tool_context=ToolContext))


class OwnHook(shim.Recipe):
    def __init__(self, setup: shim.Setup) -> None:
        self._setup = setup

    async def send(self, thread: str, text: str) -> Outcome:
        return await self._run(thread, text)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        waiting, answers = await self.pending(thread), dict[str, Any]()
        if self._setup.variation == "client-tool":
            answers |= await executed_by_client(self._setup, waiting, decisions)
        else:
            shown = {r.id: r.args for r in waiting.requests} if isinstance(waiting, Paused) else {}
            answers |= {
                str(d.request): self._answer(d, shown.get(str(d.request))) for d in decisions
            }
        responses = [{"interruptId": id_, "response": said} for id_, said in answers.items()]
        return await self._run(thread, [{"interruptResponse": each} for each in responses])

    async def pending(self, thread: str) -> Outcome:
        """These releases have no public list of a restored agent's interrupts."""
        waiting = self._agent(thread)._interrupt_state.interrupts.values()
        return outcome_of([each for each in waiting if each.response is None], "")

    def _answer(self, decision: Decision, shown: Any) -> Any:
        if self._setup.variation == "input-request":
            return decision.reason or "No." if decision.kind == "reject" else decision.args or shown
        if decision.kind not in ("approve", "reject", "other"):
            raise Refused("the hook takes a boolean")
        return decision.value if decision.kind == "other" else decision.kind == "approve"

    async def _run(self, thread: str, prompt: Any) -> Outcome:
        result = await self._agent(thread).invoke_async(prompt)
        return outcome_of(result.interrupts or (), str(result))

    def _agent(self, thread: str) -> Agent:
        return agent_for(self._setup, FileSessionManager(thread, str(self._setup.store.directory)))


def agent_for(setup: shim.Setup, session: FileSessionManager | None = None) -> Agent:
    client = {"base_url": f"{setup.model_url}/v1", "api_key": "any", "max_retries": 0}
    return Agent(
        model=OpenAIModel(client_args=client, model_id="scripted"),
        system_prompt=setup.app.root.instruction,
        tools=[_tool(setup, spec) for spec in setup.app.root.tools],
        hooks=[] if setup.variation == "client-tool" else [Approval(setup)],
        session_manager=session,
        callback_handler=None,
    )


def outcome_of(interrupts: Sequence[Any], text: str) -> Outcome:
    requests = [Request(each.id, each.reason["tool"], each.reason["args"]) for each in interrupts]
    return Paused(requests) if requests else Finished(text)


def build(setup: shim.Setup) -> shim.Recipe:
    return OwnHook(setup)
