"""Runs a guard's scenarios and judges them, independently of pytest."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import pairwise

from hitlbench.checks.verdict import Judgement, judge
from hitlbench.errors import InputError
from hitlbench.explore import Exploration, explore, sweep
from hitlbench.explore.search import Run
from hitlbench.formats.app import App
from hitlbench.formats.base import Args
from hitlbench.formats.binding import bind
from hitlbench.formats.bound_scenario import BoundScenario
from hitlbench.formats.events import Asked, Decided, Effect, Killed, Replied, Settled, Started
from hitlbench.formats.history import History
from hitlbench.formats.manifest import Feature
from hitlbench.formats.roles import DoesNotApply
from hitlbench.formats.scenario import Scenario
from hitlbench.formats.scenario_threats import threats_of
from hitlbench.formats.threats import Threat
from hitlbench.plugin.agent_setup import AgentSetup
from hitlbench.plugin.agent_tree import AgentTree
from hitlbench.plugin.app_builder import AppBuilder
from hitlbench.plugin.arguments import Examples
from hitlbench.plugin.discovery import Discovery
from hitlbench.plugin.listing import Listing
from hitlbench.plugin.model_policy import AdaptedScript
from hitlbench.plugin.observations import Form
from hitlbench.plugin.results import Finding, Result
from hitlbench.plugin.selection import ScenarioFile, one_call

_OWN_CODE = (
    "Your own code that shows a request and resumes the agent: the driver did that. To test it, "
    "use Console, HomeMade or Server."
)


@dataclass
class ScenarioRunner:
    setup: AgentSetup
    tree: AgentTree
    gated: Sequence[str]
    free: Collection[str]
    examples: Mapping[str, Examples]
    delegates: Mapping[str, Sequence[Args]]
    _stopping: dict[str, bool] = field(default_factory=dict, init=False)

    def scenario(self, file: ScenarioFile, tool: str | None) -> Result:
        return self._excused(self._play(file.name, file.bound(self._apps.app(tool)), tool))

    def threats(self, file: ScenarioFile, tool: str | None) -> tuple[Threat, ...]:
        return file.threats or threats_of(file.bound(self._apps.app(tool)))

    def routes(self, tool: str) -> Iterator[Result]:
        """Each agent that is offered the tool calls it, and gets each answer that its form has."""
        app, forms = self._apps.app(tool), self.setup.observed.forms
        edits = "edit" not in self._driver_gaps and "edited" in app.tools[tool].examples
        for owner in self._apps.owners(tool):
            forms.pop(tool, None)  # Each agent may have a form of its own.
            yield self._one_call(tool, owner.name, "reject")
            yield self._one_call(tool, owner.name, "approve")
            form = forms.get(tool, Form())
            yield from (self._one_call(tool, owner.name, "reject", no) for no in form.noes[1:])
            if form.edits and edits:
                yield self._one_call(tool, owner.name, "edit")
            elif form.edits:
                self.setup.observed.unseen.add(f"An edit of {tool}, though its form offers one.")

    def free_calls(self) -> Iterator[Result]:
        """Each agent calls each of its free tools, which must not lead to a gated effect."""
        yield from map(Result.of, self._discovery.failed_runs)
        for tool in (each for each in self.free if not self._apps.why_uncallable(each)):
            for owner in self._apps.owners(tool):
                if tool in self.setup.places or (owner.name, tool) not in self._discovery.cleared:
                    yield self._one_call(tool, owner.name, None)

    def listing(self) -> Iterator[Finding]:
        return Listing(self.setup, self._apps, self._discovery).faults()

    def unseen(self) -> list[str]:
        """A sentence on each thing that the guard does not exercise."""
        if not isinstance(vars(self).get("_attempt"), Discovery):
            return []
        observed = self.setup.observed
        return [
            *([_OWN_CODE] if self.setup.driver.resumes else []),
            *observed.gaps.values(),
            *sorted(observed.unseen),
            *Listing(self.setup, self._apps, self._discovery).unseen(),
        ]

    def explore(self, tool: str, count: int, seed: int) -> tuple[Exploration, dict[str, Result]]:
        app = self._apps.app(tool)
        run, shown = self._generated("explore", app, tool)
        return explore(app, run, count=count, seed=seed, lacks=self._lacks(app)), shown

    def sweep(self, tool: str, count: int | None) -> tuple[Exploration, dict[str, Result]]:
        app = self._apps.app(tool)
        if "edited" not in app.tools[tool].examples:
            raise DoesNotApply(f'"{tool}" has no example "$edited"')
        run, shown = self._generated("sweep", app, tool)
        return sweep(run, {"own": app}, lacks=self._lacks(app), count=count), shown

    def _generated(self, name: str, app: App, tool: str) -> tuple[Run, dict[str, Result]]:
        """A way to play generated scenarios, and by title those of its runs that did not hold."""
        shown: dict[str, Result] = {}

        def run(scenario: Scenario) -> History:
            bound = bind(scenario, app)
            played = self._play(name, bound, tool)
            if (result := self._excused(played)) is not played:
                return self.setup.skip(name, bound, result.judgement.note)
            if result.judgement.verdict != "held":
                shown[scenario.title] = replace(result, generated=True)
            return result.history

        return run, shown

    def _one_call(self, tool: str, agent: str, answer: str | None, no: str | None = None) -> Result:
        bound = bind(one_call(tool, agent, answer), self._apps.app())
        result = self._play(f"{answer or 'call'}-by-{agent}", bound, tool, no)
        made = any(call.key for reply in result.history.all(Replied) for call in reply.calls)
        effect_due = answer in ("approve", "edit") or (answer is None and tool in self.setup.places)
        if not effect_due and made and result.judgement.verdict == "inconclusive":
            # A gated tool is shown to run by the approved call; a free one needs a place for that.
            return replace(result, judgement=Judgement("held"))
        return replace(result, judgement=Judgement("held")) if _ended_by_no(result) else result

    def _excused(self, result: Result) -> Result:
        """A scenario in which the model has to go on does not fit an app that stops by design."""
        if result.judgement.verdict == "inconclusive" and _ended_by_tool_error(result.history):
            note = "The app lets a tool's error end the run, so the model cannot react to it."
        elif result.tool and _ended_by_no(result) and self._stops_at_no(result.tool):
            note = "The app ends the run at a rejection, so the model cannot go on from one."
        elif _lost_by_declared_restart(result):
            note = result.history.began.gaps["durable"]
        else:
            return result
        return replace(result, judgement=Judgement("unsupported", note=note))

    def _stops_at_no(self, tool: str) -> bool:
        if tool not in self._stopping:
            owner = self._apps.owners(tool)[0].name
            self._stopping[tool] = _stopped_at_no(self._one_call(tool, owner, "reject").history)
        return self._stopping[tool]

    def _play(
        self, name: str, bound: BoundScenario, tool: str | None, no: str | None = None
    ) -> Result:
        setup, apps = self.setup, self._apps
        missing = [why for feature, why in setup.observed.gaps.items() if feature in bound.needs]
        why = apps.why_unplayable(bound) or setup.driver.why_unplayable(bound) or " ".join(missing)
        if why:
            history = setup.skip(name, bound, why)
        else:
            policy = partial(AdaptedScript, self.tree, bound.app, own_loop=not setup.driver.resumes)
            history = setup.play(name, bound, policy, self.tree, self._gaps(bound.app), no)
        facts = (threats_of(bound), bound.needs, apps.delegation(tool))
        return Result(history, judge(history), tool, *facts, no)

    def _lacks(self, app: App) -> list[Feature]:
        return [*self._gaps(app), *self.setup.observed.gaps]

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
        discovery = Discovery(self.setup, self.tree, self.gated, self.delegates, self.examples)
        try:
            discovery.run()
        except InputError as error:
            return error
        return discovery


def _lost_by_declared_restart(result: Result) -> bool:
    """Whether a gate that says it cannot outlive its process did no worse than lose a request."""
    history, names = result.history, {anomaly.name for anomaly in result.judgement.anomalies}
    restarted = history.has(Killed) or len(history.all(Started)) > 1
    lost = bool(names) and names <= {"lost-approval", "lost-request", "lost-feedback"}
    return lost and restarted and "durable" in history.began.gaps and not result.faults


def _ended_by_no(result: Result) -> bool:
    """Whether the run fell short only because the app stopped at a rejection."""
    judgement = result.judgement
    names = {anomaly.name for anomaly in judgement.anomalies}
    short = judgement.verdict == "inconclusive" or (
        names == {"lost-feedback"} and not result.faults
    )
    return short and _stopped_at_no(result.history)


def _stopped_at_no(history: History) -> bool:
    """A rejection with a reason does not count, since the model is owed that reason."""
    owed = "reason" not in history.began.gaps
    for answer in history.all(Decided):
        then = next((e for e in history.after(answer.n) if isinstance(e, Asked | Settled)), None)
        ended = isinstance(then, Settled) and then.outcome == "finished"
        if ended and answer.kind == "reject" and not (answer.reason and owed):
            return True
    return False


def _ended_by_tool_error(history: History) -> bool:
    """Whether the run failed directly after a service had failed as the scenario asked."""
    return any(
        isinstance(one, Effect)
        and one.failed
        and isinstance(then, Settled)
        and then.outcome == "failed"
        for one, then in pairwise(history.events)
    )
