"""What a live provider's API is, and the ways in which its model can fail to finish a reply."""

from collections.abc import Sequence
from typing import Any, Protocol

from hitlbench.errors import CellError
from hitlbench.formats.transcript import Text, ToolResult
from hitlbench.live.turns import ModelTurn, Original
from hitlbench.model.exchange import Prompt
from hitlbench.text import shortened

Json = dict[str, Any]

REFUSED = "the model or its provider refused"
CUT_SHORT = "the model's reply was cut short"
"""The fault in a history begins with one of these."""


class Provider(Protocol):
    def url(self, base: str) -> str: ...

    def headers(self, key: str) -> dict[str, str]: ...

    def request(
        self, prompt: Prompt, turns: Sequence[Text | ToolResult | ModelTurn], options: Json
    ) -> Json:
        """The request's body. `options` are the model's name and the user's own fields."""

    def read(self, request: Json, response: Json) -> Original:
        """The reply. One that the model did not finish raises a `CellError`."""


def unfinished(how: str, reason: str, text: str) -> CellError:
    return CellError(f"{how} ({reason}){': ' * bool(text)}{shortened(text, 200)}")
