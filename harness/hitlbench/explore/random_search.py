"""The random search: every very short sequence of moves, and then seeded longer ones."""

from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import islice

from hitlbench.errors import InputError
from hitlbench.explore.composing import Data, compose
from hitlbench.explore.moves import MOVES, SIMPLER, Moves, alphabet, sequences
from hitlbench.explore.search import Exploration, Language, Run, Search
from hitlbench.formats.app import App
from hitlbench.formats.binding import bind
from hitlbench.formats.manifest import Feature
from hitlbench.formats.roles import VARIANTS
from hitlbench.formats.scenario import Scenario


def explore(
    app: App,
    run: Run,
    *,
    count: int = 500,
    seed: int = 0,
    lacks: Collection[Feature] = (),
    jobs: int = 1,
    until: Callable[[Exploration], object] | None = None,
    on_sequence: Callable[[], None] = lambda: None,
    on_interrupt: Callable[[], None] | None = None,
) -> Exploration:
    """Try `count` distinct sequences, or as many as it takes for `until` to hold.

    With `on_interrupt`, Ctrl-C calls it and returns what was found so far.
    """
    _check_roles(app)
    names = alphabet(app, lacks)

    def write(moves: Moves, with_control: bool) -> Data | None:
        sensible = set(moves) <= set(names) and any(MOVES[name].by == "model" for name in moves)
        with suppress(InputError):  # After a provider's failure, some moves can never be reached.
            if sensible and bind(Scenario.model_validate(compose(moves)), app):
                return compose(moves, with_control=with_control)
        return None

    language = Language(write, SIMPLER)
    chosen = islice(language.distinct(sequences(names, seed)), count)
    return Search(language, run, jobs).play(chosen, until, on_sequence, on_interrupt)


def _check_roles(app: App) -> None:
    if "gated" not in app.roles:
        raise InputError('exploring needs an app with a tool in the role "gated"')
    for role, name in app.roles.items():
        tool = app.tools[name]
        wanted = VARIANTS if role != "free" else VARIANTS[:1] if tool.required else ()
        if missing := [variant for variant in wanted if variant not in tool.examples]:
            raise InputError(f'exploring needs the example "{missing[0]}" of the tool "{name}"')
