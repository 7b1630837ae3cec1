"""A tool whose gate and effect are one function, so that only its result shows what it did."""

import asyncio
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any

from hitlbench.errors import InputError
from hitlbench.plugin.places.function import Function, arguments_of, redirect, redirected
from hitlbench.plugin.places.place import Place, PlaceContext

_ASKING = {
    "interrupt",
    "request_confirmation",
    "tool_confirmation",
    "input",
    "ApprovalRequired",
    "wait_for_event",
}


@dataclass(frozen=True)
class Returned(Function):
    """The function really runs. It has had its effect if `when` holds of what it returns."""

    when: Callable[[Any], object] = field(compare=False)
    returns: Any = field(default=None, init=False, compare=False)
    """Not unset, since the model gets the function's own result and none of ours."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not callable(self.when):
            raise InputError(f'Returned("{self.path}"): `when` is a function of the result')

    def renew(self, context: PlaceContext) -> None:
        function = self.find()
        if redirected(function):
            return
        signature, real = inspect.signature(function), _copy(function)

        def record(args: tuple[Any, ...], kwargs: dict[str, Any], result: Any) -> Any:
            try:
                acted = self.when(result)
            except Exception as error:
                context.fault(f"`when` of {self} raised {error!r} on {result!r:.120}")
                return result
            if acted:
                seen = arguments_of(signature, args, kwargs)
                context.saw(self, seen, own=function.__name__ in context.tools(self))
            return result

        def hook(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
            return record(args, kwargs, real(*args, **kwargs))

        async def awaited(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
            return await asyncio.to_thread(record, args, kwargs, await real(*args, **kwargs))

        redirect(function, awaited if inspect.iscoroutinefunction(function) else hook, context)


def _copy(function: FunctionType) -> FunctionType:
    parts = (function.__globals__, function.__name__, function.__defaults__, function.__closure__)
    copied = FunctionType(function.__code__, *parts)
    copied.__kwdefaults__ = function.__kwdefaults__
    return copied


def holds_gate(place: Place) -> bool:
    """Whether the place replaces a function that seems to ask for approval itself."""
    return type(place) is Function and bool(_ASKING & set(place.find().__code__.co_names))
