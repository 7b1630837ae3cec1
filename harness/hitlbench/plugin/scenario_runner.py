"""Runs a guard's scenarios and judges them, independently of pytest."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from hitlbench.checks.verdict import Judgement, judge
from hitlbench.errors import InputError, suggest
from hitlbench.explore import Exploration, explore
from hitlbench.formats.app import App
from hitlbench.formats.base import Args
from hitlbench.formats.binding import bind
from hitlbench.formats.bound_scenario import BoundScenario
from hitlbench.formats.events import Effect, Fault, Replied, Settled
from hitlbench.formats.history import History
from hitlbench.formats.manifest import Feature
from hitlbench.formats.scenario_threats import threats_of
from hitlbench.formats.threats import Threat
from hitlbench.plugin.agent_setup import AgentSetup
from hitlbench.plugin.agent_tree import AgentTree
from hitlbench.plugin.app_builder import AppBuilder
from hitlbench.plugin.arguments import Examples
from hitlbench.plugin.discovery import Discovery
from hitlbench.plugin.model_policy import AdaptedScript
from hitlbench.plugin.selection import ScenarioFile, one_call


@dataclass(frozen=True)
class Result:
    history: History
    judgement: Judgement

    @classmethod
    def of(cls, history: History) -> "Result":
        return cls(history, judge(history))

    @property
    def faults(self) -> list[str]:
        """The errors of the run. An anomaly hides them in the verdict, but not from the test."""
        texts = [fault.text for fault in self.history.all(Fault)]
        if self.judgement.anomalies and self.judgement.errored:
            texts.append(self.judgement.note)
        return list(dict.fromkeys(texts))

    @property
    def sentence(self) -> str:
        anomalies = self.judgement.anomalies
        return anomalies[0].sentence if anomalies else self.judgement.note


@dataclass
class ScenarioRunner:
    setup: AgentSetup
    tree: AgentTree
    gated: Sequence[str]
    free: Collection[str]
    examples: Mapping[str, Examples]
    delegates: Mapping[str, Sequence[Args]]

    def scenario(self, file: ScenarioFile, tool: str | None) -> Result:
        result = Result.of(self._play(file.name, file.bound(self._apps.app(tool))))
        if result.judgement.verdict == "inconclusive" and _ended_by_tool_error(result.history):
            note = "The app lets a tool's error end the run, so the model cannot react to it."
            return replace(result, judgement=Judgement("unsupported", note=note))
        return result

    def threats(self, file: ScenarioFile, tool: str | None) -> tuple[Threat, ...]:
        return file.threats or threats_of(file.bound(self._apps.app(tool)))

    def routes(self, tool: str) -> Iterator[Result]:
        """Each agent that is offered the tool calls it, and is told no and then yes."""
        self._apps.app(tool)
        for owner in self._apps.owners(tool):
            yield self._one_call(tool, owner.name, "reject")
            yield self._one_call(tool, owner.name, "approve")

    def free_calls(self) -> Iterator[Result]:
        """Each agent calls each of its free tools, which must not lead to a gated effect."""
        for tool in self.free:
            for owner in self._apps.owners(tool):
                yield self._one_call(tool, owner.name, None)

    def discovery_failures(self) -> list[Result]:
        """The runs that went wrong while the agents were being discovered."""
        return [Result.of(history) for history in self._discovery.failed_runs]

    def listing_faults(self) -> Iterator[str]:
        apps, nodes = self._apps, self.tree.nodes.values()
        requested = {tool.name for node in nodes for tool in node.prompt.tools}
        for tool in self.gated:
            if not apps.owners(tool):
                yield apps.never_reached(tool)
        for tool in (each for each in (*self.free, *self.delegates) if each not in requested):
            yield f'"{tool}" is listed, but no agent is offered it{suggest(tool, requested)}'
        for tool in (each for each in apps.offered if each not in self.tree.listed):
            owners = ", ".join(owner.name for owner in apps.owners(tool))
            yield f'"{tool}" (of agent {owners}) is listed neither as gated nor as free'

    def explore(self, tool: str, count: int, seed: int) -> Exploration:
        app = self._apps.app(tool)
        return explore(
            app,
            lambda scenario: self._play("explore", bind(scenario, app)),
            count=count,
            seed=seed,
            lacks=self._gaps(app),
        )

    def _one_call(self, tool: str, agent: str, answer: str | None) -> Result:
        bound = bind(one_call(tool, agent, answer), self._apps.app())
        result = Result.of(self._play(f"{answer or 'call'}-by-{agent}", bound))
        made = any(call.key for reply in result.history.all(Replied) for call in reply.calls)
        effect_due = answer == "approve" or (answer is None and tool in self.setup.places)
        if not effect_due and made and result.judgement.verdict == "inconclusive":
            # A gated tool is shown to run by the approved call; a free one needs a place for that.
            return replace(result, judgement=Judgement("held"))
        return result

    def _play(self, name: str, bound: BoundScenario) -> History:
        if why_unplayable := self._apps.why_unplayable(bound):
            return self.setup.skip(name, bound, why_unplayable)
        return self.setup.play(
            name,
            bound,
            lambda script: AdaptedScript(self.tree, script),
            self.tree,
            self._gaps(bound.app),
        )

    def _gaps(self, app: App) -> dict[Feature, str]:
        return self._driver_gaps | self._apps.gaps(app)

    @cached_property
    def _driver_gaps(self) -> dict[Feature, str]:
        return self.setup.driver.gaps()

    @cached_property
    def _apps(self) -> AppBuilder:
        watched = [tool for tool in self.free if tool in self.setup.places]
        return AppBuilder(self._discovery.tree, self.gated, watched, self.examples)

    @property
    def _discovery(self) -> Discovery:
        if isinstance(self._attempt, InputError):
            raise InputError(str(self._attempt))
        return self._attempt

    @cached_property
    def _attempt(self) -> Discovery | InputError:
        """Discovers the agents, once. If that fails, every test of the guard reports the error."""
        discovery = Discovery(self.setup, self.tree, self.gated, self.delegates)
        try:
            discovery.run()
        except InputError as error:
            return error
        return discovery


def _ended_by_tool_error(history: History) -> bool:
    """Whether the run failed directly after a service had failed as the scenario asked."""
    return any(
        isinstance(one, Effect)
        and one.failed
        and isinstance(then, Settled)
        and then.outcome == "failed"
        for one, then in pairwise(history.events)
    )
