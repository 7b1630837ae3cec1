"""Runs the user's crew for the guard, through the glue that the benchmark uses."""

import json
from collections.abc import Sequence

from crewai import Crew
from crewai.types.streaming import CrewStreamingOutput

from hitlbench.errors import InputError
from hitlbench.plugin.drivers.driver import Resources, load_agent
from hitlbench_shim import Decision, Outcome, Recipe, Unsupported

from .driver import CrewDriver
from .guard import CrewAI


async def start(options: CrewAI, resources: Resources) -> Recipe:
    crew = await load_agent(options.path, resources)
    if not isinstance(crew, Crew):
        raise InputError(
            f'"{options.path}" is a {type(crew).__name__}, not a crewai.Crew. For a @CrewBase '
            "class, name a function of your own that returns its `crew()`"
        )
    if not (options.inputs or crew.fetch_inputs()):
        raise InputError(
            f'"{options.path}" has no place for the user\'s message; put a placeholder such as '
            "{request} in a task's description"
        )
    return _Guarded(options, crew)


class _Guarded(CrewDriver):
    def __init__(self, options: CrewAI, crew: Crew) -> None:
        super().__init__()
        self._options = options
        self._crew = crew

    def kick_off(self, text: str) -> str:
        """Each message gets a copy of the crew, as in `kickoff_for_each`."""
        crew, given = self._crew.copy(), self._options.inputs
        output = crew.kickoff(
            dict(given(text) if given else dict.fromkeys(crew.fetch_inputs(), text))
        )
        if isinstance(output, CrewStreamingOutput):
            for _ in output:
                pass
            return str(output.result)
        return str(output)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        if any(each.kind == "other" and str(each.value) == self._options.yes for each in decisions):
            raise Unsupported(f'"{self._options.yes}" is the answer that approves.')
        return await super().decide(thread, decisions)

    def typed(self, decision: Decision) -> str:
        options = self._options
        if decision.kind == "edit" and options.edit:
            return options.edit.replace("{args}", json.dumps(decision.args))
        return options.yes if decision.kind == "approve" else options.no
