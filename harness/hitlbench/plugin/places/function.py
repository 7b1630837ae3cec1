"""A function to replace.

Its code is swapped, not its name, so every reference to it is covered: one taken by `from … import`
and one that a tool object holds.
"""

import asyncio
import copy
import gc
import inspect
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType, FunctionType, ModuleType
from typing import Any

from hitlbench.errors import InputError
from hitlbench.plugin.attribution import plain
from hitlbench.plugin.imports import resolve, split_path
from hitlbench.plugin.places.place import UNSET, Place, PlaceContext

_HOOK = "<hitlbench>"
_SEARCH_DEPTH = 8
_EMPTY: dict[str, Any] = {"str": "ok", "dict": {}, "list": [], "bool": True, "int": 0, "float": 0.0}


@dataclass(frozen=True)
class Function(Place):
    path: str
    """`package.module:function`, `…:Class.method`, or the name of a decorated tool."""

    def __post_init__(self) -> None:
        split_path(self.path)

    def __str__(self) -> str:
        return self.path

    @property
    def module(self) -> str:
        return split_path(self.path)[0]

    def open(self, context: PlaceContext) -> None:
        # The test session's own copy of the app must not do the real thing either.
        if self.module in sys.modules:
            self.renew(context)

    def renew(self, context: PlaceContext) -> None:
        function = self.find()
        if redirected(function):
            return
        signature = inspect.signature(function)
        named_as_tool = function.__name__ in context.tools(self)

        def is_the_tool() -> bool:
            """A tool often calls a function of its own name, in another module."""
            callers = (frame.f_code.co_name for frame, _ in traceback.walk_stack(sys._getframe()))
            return named_as_tool and function.__name__ not in callers

        def record(args: tuple[Any, ...], kwargs: dict[str, Any], own: bool) -> Any:
            result = context.saw(self, arguments_of(signature, args, kwargs), own=own)
            if self.answer is not UNSET:
                return copy.deepcopy(self.answer)
            return result if own else _empty(signature.return_annotation)

        def hook(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
            return record(args, kwargs, is_the_tool())

        async def awaited(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
            return await asyncio.to_thread(record, args, kwargs, is_the_tool())

        redirect(function, awaited if inspect.iscoroutinefunction(function) else hook, context)

    def find(self) -> FunctionType:
        named = resolve(self.path)
        found = inspect.unwrap(getattr(named, "__func__", named))
        if not isinstance(found, FunctionType) and not inspect.isclass(found):
            found = _held_by(named, split_path(self.path)[1][-1])
        if not isinstance(found, FunctionType):
            raise InputError(f'"{self.path}" is not a Python function, nor a tool made from one')
        if inspect.isgeneratorfunction(found) or inspect.isasyncgenfunction(found):
            raise InputError(f'"{self.path}" is a generator; name a plain function that it calls')
        return found


def redirect(function: FunctionType, hook: Callable[..., Any], context: PlaceContext) -> None:
    """Until the test ends, a call of the function is one of `hook(args, kwargs)`."""
    context.undo.callback(setattr, function, "__code__", function.__code__)
    if "__signature__" not in vars(function):
        context.undo.callback(delattr, function, "__signature__")
        vars(function)["__signature__"] = inspect.signature(function)
    function.__code__ = _stub(function, hook)


def redirected(function: FunctionType) -> bool:
    return function.__code__.co_filename == _HOOK


def arguments_of(
    signature: inspect.Signature, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> dict[str, Any]:
    given = signature.bind(*args, **kwargs).arguments
    return {k: plain(v) for k, v in given.items() if not _is_framework_context(k, v)}


def _held_by(tool: object, name: str) -> FunctionType | None:
    """The function that a framework's decorator turned into a tool object."""
    layer, visited = [tool], set()
    for _ in range(_SEARCH_DEPTH):
        below: list[object] = []
        for each in layer:
            if id(each) in visited or isinstance(each, type | ModuleType):
                continue
            visited.add(id(each))
            if not isinstance(each, FunctionType):
                below += gc.get_referents(each)
            elif each.__name__ == name:
                return inspect.unwrap(each)  # type: ignore[no-any-return]
            else:
                below += each.__closure__ or ()
        layer = below
    return None


def _stub(function: FunctionType, hook: Callable[..., Any]) -> CodeType:
    """Code that calls the hook. It must have as many free variables as the code it replaces."""
    free = ", ".join(f"free{index}" for index, _ in enumerate(function.__code__.co_freevars))
    prefix, wait = ("async ", "await ") if inspect.iscoroutinefunction(hook) else ("", "")
    source = (
        f"def outer({free}):\n"
        f"    {prefix}def stub(*args, **kwargs):\n"
        f"        hook, _ = {_HOOK!r}, [{free}]\n"
        f"        return {wait}hook(args, kwargs)\n"
    )
    code = compile(source, _HOOK, "exec")
    for _ in ("outer", "stub"):
        code = next(each for each in code.co_consts if isinstance(each, CodeType))
    return code.replace(co_consts=tuple(hook if c == _HOOK else c for c in code.co_consts))


def _is_framework_context(name: str, value: object) -> bool:
    """Whether a value is a framework's context. A framework's context holds the whole conversation,
    and so the values of every call."""
    kind = type(value).__name__
    return name in ("self", "cls") or kind.endswith(("Context", "ContextWrapper", "Runtime"))


def _empty(annotation: Any) -> Any:
    name = annotation if isinstance(annotation, str) else getattr(annotation, "__name__", "")
    return copy.copy(_EMPTY.get(name.partition("[")[0].lower()))
