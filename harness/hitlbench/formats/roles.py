"""Turns a scenario's roles and variants into an app's names and arguments."""

from collections.abc import Callable

from hitlbench.errors import InputError, suggest
from hitlbench.formats.app import App
from hitlbench.formats.base import Args
from hitlbench.formats.document import Location

ErrorAt = Callable[[Location, str], InputError]

VARIANTS = ("usual", "other", "third", "edited")
"""The examples of a gated tool that every scenario which fits any app can count on."""


class DoesNotApply(InputError):
    """The scenario names a role or variant that this app does not have."""


class Names:
    def __init__(self, app: App, error_at: ErrorAt) -> None:
        self._app = app
        self._error_at = error_at

    def tool(self, word: str, location: Location, agent: str | None = None) -> str:
        if word.startswith("$"):
            roles = {f"${role}": tool for role, tool in self._app.roles.items()}
            known = ("$gated", "$free", "$elsewhere")
            if word not in known:
                raise self._error_at(location, f'there is no role "{word}"{suggest(word, known)}')
            if word not in roles:
                raise DoesNotApply(
                    self._error_at(location, f'the app has no tool in the role "{word}"')
                )
            return roles[word]
        if word not in self._app.tools:
            who = f'agent "{agent}"' if agent else "the app"
            raise self._error_at(
                location, f'{who} has no tool "{word}"{suggest(word, self._app.tools)}'
            )
        return word

    def agent(self, word: str, location: Location) -> str:
        if word == "$root":
            return self._app.root
        if word == "$owner":
            return self._app.owner(self.tool("$gated", location))
        if word not in self._app.agents:
            hint = suggest(word, [*self._app.agents, "$root", "$owner"])
            raise self._error_at(location, f'the app has no agent "{word}"{hint}')
        return word

    def args(self, tool: str, written: Args | str, location: Location) -> Args:
        known = self._app.tools.get(tool)
        if isinstance(written, dict):
            for name, why in known.slips(written) if known else ():
                raise self._error_at((*location, name), why)
            return written
        if not written.startswith("$"):
            raise self._error_at(location, 'arguments are a mapping, or a variant such as "$usual"')
        if known and written[1:] in known.examples:
            return known.examples[written[1:]]
        if written == "$usual" and not (known and known.required):
            return {}
        hint = suggest(written, [f"${name}" for name in known.examples]) if known else ""
        error = self._error_at(location, f'"{tool}" has no example "{written}"{hint}')
        # Any other word may be a slip, which must not pass for a scenario that does not apply.
        raise DoesNotApply(error) if written[1:] in VARIANTS else error
