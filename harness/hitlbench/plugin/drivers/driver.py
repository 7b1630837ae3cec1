"""The base class of drivers, and the import of the user's agent."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager, AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, get_args

from hitlbench.errors import InputError, suggest
from hitlbench.formats.bound_scenario import BoundScenario
from hitlbench.formats.events import Event
from hitlbench.formats.manifest import Feature
from hitlbench.plugin.imports import resolve
from hitlbench.plugin.observations import Observations
from hitlbench.plugin.results import Delegation
from hitlbench_shim import Recipe


@dataclass(frozen=True)
class Resources:
    """What a driver may use from one start of the agent until it is killed."""

    folder: Path
    """It outlives a restart, as `kept` does."""
    kept: dict[str, Any]
    stream: bool
    allow: Callable[[str, int], None]
    stack: AsyncExitStack
    """Closed when the agent is killed."""
    observed: Observations = field(default_factory=Observations)
    no: str | None = None
    """Which of a form's `noes` stands for a rejection in this run, if not the first."""
    gated: Collection[str] = ()
    events: Callable[[], Sequence[Event]] = tuple
    """The history so far."""
    fault: Callable[[str], None] = lambda _: None
    """Records that the driver cannot go on, which fails the test as a wrong setting."""


class AgentDriver(ABC):
    framework: ClassVar[str] = "home-made"
    recipes: ClassVar[tuple[str, ...]] = ()
    """The adapter's recipes that use the same mechanism, and so have the same known faults."""
    shapes: ClassVar[Mapping[Delegation, tuple[str, ...]]] = {}
    """The adapter's shapes whose known faults an app of each kind may have; by default, all."""
    signs: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """By `package:name`, the imports that show an app to use some of these recipes. They tell
    whose a fault is when another driver, such as `Console`, runs the app."""
    resumes: ClassVar[bool] = False
    """The driver pauses and resumes the agent, in place of the app's own code."""
    passes_messages: ClassVar[bool] = True
    """False if the app may send the model a message of its own, and not the scenario's."""
    drops_text: ClassVar[bool] = False
    """The framework sends a turn's calls back without the text that came with them."""

    @property
    @abstractmethod
    def module(self) -> str | None:
        """The module that holds the agent, if it is in this process."""

    @abstractmethod
    def gaps(self) -> dict[Feature, str]: ...

    @abstractmethod
    async def start(self, resources: Resources) -> Recipe: ...

    def claims(self) -> Collection[Feature]:
        """What the driver offers of the features that are opt-in."""
        return ()

    def why_unimportable(self, module: str | None) -> str | None:
        """Why a place may not import this module, if it may not."""
        return None

    def why_unplayable(self, bound: BoundScenario) -> str | None:
        """Why the driver cannot play the scenario, where no missing feature says so."""
        return None

    @classmethod
    def forget_app(cls) -> Callable[[], None]:
        """Drops what importing an app has left in the framework. Returns what puts it back."""
        return lambda: None

    @classmethod
    def reworded(cls, text: str) -> str:
        """A known cause's title or an anomaly's sentence, as it fits an app under this driver."""
        return text


def check_features(option: str, words: Collection[str]) -> None:
    known = get_args(Feature)
    for word in (word for word in words if word not in known):
        raise InputError(f'{option}: there is no feature "{word}"{suggest(word, known)}')


async def load_agent(path: str, resources: Resources, **offered: Any) -> Any:
    """What the path names. A function is called, with those of `offered` that it takes."""
    found = resolve(path)
    if not inspect.isroutine(found):
        return found
    signature = inspect.signature(found)
    given = {name: value for name, value in offered.items() if name in signature.parameters}
    try:
        signature.bind(**given)
    except TypeError as error:
        raise InputError(
            f'"{path}" cannot be called: {error}; name a function of your own that passes it'
        ) from None
    return await entered(found(**given), resources)


async def entered(value: Any, resources: Resources) -> Any:
    if inspect.isawaitable(value):
        value = await value
    if isinstance(value, AbstractAsyncContextManager):
        return await resources.stack.enter_async_context(value)
    return (
        resources.stack.enter_context(value) if isinstance(value, AbstractContextManager) else value
    )
