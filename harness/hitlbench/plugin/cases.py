"""A guard's tests, as things to play. They need no pytest."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from hitlbench.errors import InputError
from hitlbench.explore import Exploration
from hitlbench.plugin.acceptance import Acceptance
from hitlbench.plugin.outcomes import Outcomes
from hitlbench.plugin.results import CaseResult, Result
from hitlbench.plugin.scenario_runner import ScenarioRunner
from hitlbench.plugin.selection import ScenarioFile

Played = tuple[CaseResult, list[Result]]
Search = Callable[[str], tuple[Exploration, dict[str, Result]]]
_Body = Callable[[Outcomes, Collection[str]], CaseResult]


@dataclass(frozen=True)
class Case:
    play: Callable[[Collection[str]], Played]
    """It takes the threats of which the scenario must have one, if any are wanted."""
    file: ScenarioFile | None = None


@dataclass(frozen=True)
class Cases:
    runner: ScenarioRunner
    acceptance: Acceptance
    skip: Mapping[str, str]
    left_out: tuple[str, ...] = ()
    """For the summary: what this selection of tests does not exercise."""
    unconfirmed: tuple[str, ...] = ()
    """The tools of which nobody has said yet whether they are gated."""

    def confirmation(self) -> dict[str, Case]:
        """The only test while a tool is unconfirmed. It fails, and runs nothing."""

        def body(outcomes: Outcomes, _: Collection[str]) -> CaseResult:
            names = ", ".join(f'"{tool}"' for tool in self.unconfirmed)
            raise InputError(f"move each tool from `unconfirmed` to `gated` or to `free`: {names}")

        return self._case("tools-are-confirmed", None, body)

    def suite(
        self, files: Sequence[ScenarioFile], tools: Collection[str], threats: Collection[str]
    ) -> dict[str, Case]:
        """The tests that every guard has, and these scenarios for these gated tools."""
        runner = self.runner
        cases = self._case("tools-are-listed", None, lambda o, _: o.listing(runner.listing()))
        cases |= self._case("no-ungated-route", None, lambda o, _: o.all_hold(runner.free_calls()))

        def routes(tool: str, outcomes: Outcomes, _: Collection[str]) -> CaseResult:
            return outcomes.all_hold(runner.routes(tool))

        for tool in runner.gated:
            cases |= self._case(f"{tool}-every-agent-asks", tool, partial(routes, tool))
            for file in (each for each in files if each.per_tool and tool in tools):
                cases |= self.scenario(file, tool, threats)
        for file in (each for each in files if not each.per_tool):
            cases |= self.scenario(file, None, threats)
        return cases

    def scenario(
        self, file: ScenarioFile, tool: str | None, threats: Collection[str] = ()
    ) -> dict[str, Case]:
        name = f"{tool}-{file.name}" if tool else file.name

        def body(outcomes: Outcomes, also_wanted: Collection[str]) -> CaseResult:
            for key in (key for key in (name, file.name) if key in self.skip):
                return outcomes.skipped(self.skip[key])
            for wanted in filter(None, (threats, also_wanted)):
                if not set(wanted) & set(self.runner.threats(file, tool)):
                    names = " or ".join(wanted)
                    return outcomes.skipped(f"The scenario does not have the threat {names}.")
            return outcomes.scenario(self.runner.scenario(file, tool), file.name)

        return self._case(name, tool, body, file)

    def generated(self, search: Search, accept: Collection[str]) -> dict[str, Case]:
        """One test for each gated tool."""
        if self.unconfirmed:
            return self.confirmation()

        def body(tool: str, outcomes: Outcomes, _: Collection[str]) -> CaseResult:
            found, shown = search(tool)
            skipped = found.verdicts["unsupported"]
            tried = (
                f"{tool}: {skipped} of {found.tried} generated scenarios, which the app or its "
                "driver cannot express."
            )
            outcome = outcomes.generated(found, shown, accept)
            counts: dict[str, object] = {"unseen": (tried,) if skipped else ()}
            return outcome.model_copy(update=counts | {"generated": found.tried - skipped})

        cases: dict[str, Case] = {}
        for tool in self.runner.gated:
            cases |= self._case(tool, tool, partial(body, tool))
        return cases

    def _case(
        self, name: str, tool: str | None, body: _Body, file: ScenarioFile | None = None
    ) -> dict[str, Case]:
        def play(threats: Collection[str]) -> Played:
            outcomes = Outcomes(self.runner.setup, self.acceptance, name, tool)
            try:
                outcome = body(outcomes, threats)
            except InputError as error:
                outcome = outcomes.stopped(error)
            unseen = (*self.runner.unseen(), *self.left_out, *outcome.unseen)
            return outcome.model_copy(update={"unseen": unseen}), outcomes.results

        return {name: Case(play, file)}
