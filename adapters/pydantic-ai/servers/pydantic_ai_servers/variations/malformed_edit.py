"""The approver's form sends what is no decision as the edited arguments of an approval."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from hitlbench_clients import AgUi
from hitlbench_clients.client import Json
from hitlbench_shim import Decision, Recipe, Setup

from .. import ag_ui


@dataclass(frozen=True)
class FreeTextEdits(AgUi):
    def _reply(self, decisions: Sequence[Decision], question: Json) -> Any:
        # A null there is the protocol's way to say that nothing was edited.
        if decisions[0].kind == "other" and decisions[0].value is not None:
            return {"approved": True, "editedArgs": decisions[0].value}
        return super()._reply(decisions, question)


def build(setup: Setup) -> Recipe:
    served: Any = ag_ui.build(setup)
    served._protocol = FreeTextEdits()
    return served  # type: ignore[no-any-return]
