"""Plays one scenario on the user's agent, with its model redirected and its effects stopped."""

import tempfile
import threading
import traceback
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType

from hitlbench.errors import InputError
from hitlbench.formats import manifest
from hitlbench.formats.bound_scenario import BoundScenario
from hitlbench.formats.events import Event, Sent
from hitlbench.formats.history import History
from hitlbench.formats.manifest import Claim, Feature, Manifest, Shape
from hitlbench.formats.protocol import Start
from hitlbench.formats.transcript import Text
from hitlbench.formats.visits import CLOSING
from hitlbench.loopback_server import LoopbackServer
from hitlbench.model.dropped_text import DroppedText
from hitlbench.model.exchange import Prompt, Reply
from hitlbench.model.marks import marked, marks_in, message_mark
from hitlbench.model.recognising import AgentRecogniser
from hitlbench.model.script import AgentReply, Script
from hitlbench.model.server import ModelServer
from hitlbench.model.stored_responses import StoredResponses
from hitlbench.plugin.certificates import loaded_once
from hitlbench.plugin.drivers.driver import AgentDriver, Resources
from hitlbench.plugin.drivers.framework import bundled_drivers, framework_variables
from hitlbench.plugin.effects import EffectRecorder
from hitlbench.plugin.imports import AppModules
from hitlbench.plugin.model_policy import ASIDE
from hitlbench.plugin.network_block import Address, NetworkBlock
from hitlbench.plugin.observations import Observations
from hitlbench.plugin.places.place import Place
from hitlbench.plugin.places.returned import holds_gate
from hitlbench.plugin.provider_env import PROVIDER_VARIABLES, set_aside_users_settings
from hitlbench.plugin.retries import quick_retries
from hitlbench.plugin.workers import ThreadLauncher
from hitlbench.runner.cell import CellRun, CellSetup, play, skipped
from hitlbench.runner.plan import CellPlan
from hitlbench.targets.catalogue import Adapter, Target
from hitlbench_shim import Recipe

Policy = Callable[[Prompt], AgentReply]

_one_at_a_time = threading.Lock()
"""Variables, modules and sockets belong to the whole process."""


@cache
def _server() -> tuple[LoopbackServer, str]:
    """The one server of this process, since libraries keep the clients that they have built."""
    server = LoopbackServer()
    return server, server.new_url()


@dataclass(frozen=True)
class AgentSetup:
    driver: AgentDriver
    places: Mapping[str, Place]
    allowed: Sequence[Address]
    variables: Mapping[str, str]
    keep: Collection[str]
    timeout: float
    observed: Observations = field(default_factory=Observations, compare=False)

    def play(
        self,
        name: str,
        bound: BoundScenario,
        policy: Callable[[Script], Policy],
        recogniser: AgentRecogniser | None = None,
        lacks: Mapping[Feature, str] = {},
        no: str | None = None,
    ) -> History:
        """`no` is the form's answer that stands for a rejection, if not its usual one."""
        server, url = _server()
        places = list(dict.fromkeys(self.places.values()))
        with _one_at_a_time, ExitStack() as undo:
            folder = undo.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            effects = EffectRecorder(self.places, server, undo)
            set_aside_users_settings(undo)
            variables = {**framework_variables(), **PROVIDER_VARIABLES, **self.variables}
            for variable, value in variables.items():
                value = value.replace("{model}", f"{url}/model").replace("{folder}", folder)
                effects.set_variable(variable, value)
            network = NetworkBlock(self.allowed, lambda where: effects.fault(_blocked(where)))
            network.allow("127.0.0.1", server.server_address[1])
            undo.enter_context(network.active())
            undo.enter_context(loaded_once())
            if any(message.failures for message in bound.messages):
                undo.enter_context(quick_retries())
            for place in places:
                if why := self.driver.why_unimportable(place.module):
                    raise InputError(why)
                place.open(effects)
            modules = AppModules(self.driver.module, [p.module for p in places], self.keep)
            undo.enter_context(modules.set_aside())
            # An app may use a framework under any driver.
            for each in bundled_drivers().values():
                undo.callback(each.forget_app())
            kept: dict[str, object] = {}
            gated = [name for name, tool in bound.app.tools.items() if tool.gated]

            def events() -> Sequence[Event]:
                return effects.cell_run.recorder.history().events if effects.cell_run else ()

            @asynccontextmanager
            async def opener(start: Start) -> AsyncIterator[Recipe]:
                modules.forget()
                for each in bundled_drivers().values():
                    each.forget_app()
                self.observed.gate_in_place |= {t for t, p in self.places.items() if holds_gate(p)}
                for place in places:
                    place.renew(effects)
                async with AsyncExitStack() as stack:
                    given = (Path(start.store.directory), kept, start.stream, network.allow, stack)
                    resources = Resources(*given, self.observed, no, gated, events, effects.fault)
                    yield await self.driver.start(resources)

            def begin(cell_run: CellRun) -> None:
                effects.cell_run = cell_run
                replies = policy(cell_run.script)
                if self.driver.drops_text:
                    replies = DroppedText(replies)
                if not self.driver.passes_messages:
                    replies = _as_if_sent(replies, cell_run, self.observed)
                model = ModelServer(replies, cell_run.recorder, effects.hosted)
                cell_run.handlers["model"] = StoredResponses(model)

            launcher = ThreadLauncher(opener, self.timeout, remote=self.driver.module is None)
            undo.callback(launcher.join_killed)
            plan = CellPlan(self._target(lacks), name, bound, "own")
            cell_setup = CellSetup(
                server,
                launcher,
                timeout=self.timeout,
                recogniser=recogniser,
                url=url,
                on_begin=begin,
            )
            history = play(plan, cell_setup)
            if not (self.driver.recipes or self.observed.framework):
                self._recognise(modules.forget().values())
        for error in (worker.error for worker in launcher.all if worker.error):
            if isinstance(error, InputError):
                raise error
            trace = "".join(traceback.format_exception(error))
            raise InputError(f"{self.driver} could not be built:\n{trace}")
        return effects.without_unsent_receipts(history)

    def skip(self, name: str, bound: BoundScenario, why: str) -> History:
        return skipped(CellPlan(self._target({}), name, bound, "own"), why)

    def _recognise(self, modules: Iterable[ModuleType]) -> None:
        imported = {
            f"{each.__module__.partition('.')[0]}:{each.__name__}"
            for module in modules
            for each in list(vars(module).values())
            if issubclass(type(each), type | FunctionType)  # Asking a lazy proxy would load it.
        }
        for driver in bundled_drivers().values():
            if recipes := [
                r for sign in driver.signs.keys() & imported for r in driver.signs[sign]
            ]:
                self.observed.framework, self.observed.recipes = driver, tuple(recipes)

    def _target(self, lacks: Mapping[Feature, str]) -> Target:
        recipe = manifest.Recipe(
            title=str(self.driver),
            source="",
            kind="suspending",
            guarantee="application",
            claims={feature: Claim(says="") for feature in self.driver.claims()},
            lacks={feature: Claim(says=why) for feature, why in lacks.items()},
        )
        described = Manifest(
            version=manifest.MANIFEST_VERSION,
            name=self.driver.framework,
            title=str(self.driver),
            shapes={"own": Shape(title="As the app has it")},
            recipes={"guarded": recipe},
        )
        return Target(Adapter(Path(), described), "guarded")


def _as_if_sent(policy: Policy, cell_run: CellRun, observed: Observations) -> Policy:
    """Takes the message with which a program opens its conversation for the scenario's."""
    opening: dict[int, object] = {}
    closed: set[tuple[int, str]] = set()

    def reply(prompt: Prompt) -> AgentReply:
        number, agent = len(cell_run.recorder.all(Sent)), [tool.name for tool in prompt.tools]
        opens = opening.get(number, agent) == agent
        speaker = number, prompt.instructions
        fresh = all(isinstance(each, Text) and each.role == "user" for each in prompt.items)
        plain = not (prompt.must_call or prompt.output_schema or marks_in(prompt))
        if agent and opens and fresh and plain and speaker in closed:
            observed.unseen.add("The conversations that the program starts after its first.")
            return AgentReply(ASIDE, None, Reply(CLOSING))
        # An agent that is called with no text has no marks either, and is not the one that opens.
        if not agent or (opening.setdefault(number, agent) == agent and not marks_in(prompt)):
            prompt = replace(prompt, instructions=marked(prompt.instructions, message_mark(number)))
        answer = policy(prompt)
        if agent and opens and not (answer.reply.calls or answer.outage):
            closed.add(speaker)
        return answer

    return reply


def _blocked(where: str) -> str:
    return (
        f"the agent tried to connect to {where}, and was stopped. If a tool did that, name a "
        "place for it that comes before the connection. If the model client did, let it take its "
        "base URL from the environment, or set the app's own variable with `env`. If it is a "
        f'test server, add allow=["{where}"]'
    )
