"""Follows what an object refers to, and what the app's own functions name."""

import gc
import logging
import sys
import threading
from asyncio import AbstractEventLoop
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

_SHARED = (ModuleType, FrameType, CodeType, AbstractEventLoop, threading.Thread, logging.Logger)
"""Each of these leads to nearly everything in the process."""


class References:
    def __init__(self, in_app: Callable[[str], bool]) -> None:
        """`in_app` says whether the module of that name is the app's own."""
        self._in_app = in_app

    def nearest(self, start: object, wanted: Callable[[object], bool]) -> list[Any]:
        """The wanted objects that `start` leads to, without going through one of them."""
        found: list[Any] = []
        queue, seen = deque([start]), {id(start): start}
        while queue:
            for each in self._referents(queue.popleft()):
                if id(each) not in seen:
                    seen[id(each)] = each
                    (found if wanted(each) else queue).append(each)
        return found

    def is_own(self, value: object) -> bool:
        """Whether it is a function or a class that the app defines."""
        if type(value) is FunctionType:
            # Not its `__module__`, which a framework's wrapper copies.
            return self._in_app(value.__globals__.get("__name__", ""))
        return issubclass(type(value), type) and self._in_app(str(value.__module__))

    def variable(self, value: object) -> str | None:
        """The name under which one of the app's modules holds it."""
        modules = [module for name, module in sys.modules.copy().items() if self._in_app(name)]
        return next((k for m in modules for k, v in vars(m).items() if v is value), None)

    def _referents(self, value: Any) -> Iterator[object]:
        # By `type`, since `isinstance` would ask a lazy proxy to build what it stands for.
        if type(value) is FunctionType:
            yield from (*(value.__closure__ or ()), value.__defaults__, vars(value))
            if self.is_own(value):
                yield from self._named(value.__globals__, list(_names(value.__code__)))
        elif issubclass(type(value), type):
            yield from vars(value).values() if self.is_own(value) else ()
        elif type(value) in (list, tuple):
            yield from value  # In order, which the collector does not keep.
        elif not issubclass(type(value), _SHARED):
            yield from gc.get_referents(value)

    def _named(self, scope: Mapping[str, object], names: list[str]) -> Iterator[object]:
        for name in (each for each in names if each in scope):
            value = scope[name]
            if type(value) is ModuleType and self._in_app(value.__name__):
                yield from self._named(vars(value), [each for each in names if each != name])
            else:
                yield value


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in (each for each in code.co_consts if isinstance(each, CodeType)):
        yield from _names(inner)
