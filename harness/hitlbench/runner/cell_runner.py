"""Owns what cells share: the server, the environments, the parent processes and the stores."""

import tempfile
import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from packaging.version import Version

from hitlbench.errors import CellError, SetupError
from hitlbench.formats.history import History
from hitlbench.formats.manifest import WIRES_EXTRA
from hitlbench.formats.protocol import StoreKind
from hitlbench.loopback_server import LoopbackServer
from hitlbench.paths import scratch_root
from hitlbench.runner.cell import DEFAULT_TIMEOUT_SECONDS, CellSetup, play, skipped
from hitlbench.runner.plan import CellPlan
from hitlbench.runner.warm_up import warm_up_for
from hitlbench.targets.catalogue import Adapter
from hitlbench.targets.environments import Environment, Say, build_environment, named_releases
from hitlbench.targets.forks import ForkLauncher
from hitlbench.targets.launcher import Launcher
from hitlbench.targets.processes import ProcessLauncher
from hitlbench.targets.reaper import Reaper
from hitlbench.targets.stores import StoreServer, open_store

T = TypeVar("T")


@dataclass(frozen=True)
class RunnerOptions:
    cold: bool = False
    timeout: float = DEFAULT_TIMEOUT_SECONDS
    overrides: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The `--with` requirements, by adapter's name."""
    store_urls: Mapping[StoreKind, str] = field(default_factory=dict)
    say: Say = lambda _: None


class CellRunner:
    """Runs cells. Its methods may be called from many threads. Whatever a cell needs is made on
    first use."""

    def __init__(self, options: RunnerOptions = RunnerOptions()) -> None:
        self.options = options
        self._lock = threading.Lock()
        self._made: dict[Hashable, Future[Any]] = {}
        self._stack = ExitStack()
        self._scratch = Path(tempfile.mkdtemp(prefix="hitlbench-", dir=scratch_root()))
        self._reaper = Reaper(str(self._scratch))
        self._stack.callback(self._reaper.close)
        self._server = self._stack.enter_context(LoopbackServer())

    def __enter__(self) -> "CellRunner":
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def abort(self) -> None:
        """Kill every process now, so that the cells that are running end at once."""
        self._reaper.close()

    def environment(self, plan: CellPlan, *, older: bool = False) -> Environment:
        """The adapter's environment. Raises `SetupError` if it cannot be built."""
        adapter = plan.target.adapter
        python = adapter.manifest.python
        chosen = self.options.overrides.get(adapter.name, ())
        overrides = tuple(python.previous if older and python else chosen)
        wanted = WIRES_EXTRA if plan.wire else plan.store
        extra = wanted if python and wanted in python.extras else "sqlite"
        return self._once(
            (adapter, extra, overrides),
            lambda: build_environment(adapter, extra, overrides, self.options.say),
        )

    def store(self, kind: StoreKind) -> StoreServer:
        """The server for a kind of store. Raises `SetupError` if there is no such server."""
        url = self.options.store_urls.get(kind)
        return self._once(
            kind,
            lambda: self._stack.enter_context(open_store(kind, url, self._scratch, self._reaper)),
        )

    def installed(self, plan: CellPlan) -> dict[str, str]:
        """The releases that a cell has. An adapter that is compiled is not built for a release
        that is older than its recipe, since that would fail."""
        adapter = plan.target.adapter
        if adapter.manifest.program:
            named = named_releases(self.options.overrides.get(adapter.name, ()))
            if _too_old(plan, named):
                return named
        return dict(self.environment(plan).installed)

    def run(self, plan: CellPlan, *, cold: bool = False) -> History:
        since = plan.target.since(plan.variation)
        if since and (why := _too_old(plan, self.installed(plan))):
            return skipped(plan, why)
        for package in since:
            if package in self.environment(plan).absent:
                return skipped(plan, f"This needs {package}, which did not exist yet.")
        breakable = plan.bound.disconnects
        commands = plan.target.adapter.manifest.redis_commands
        with self.store(plan.store).link(breakable=breakable, commands=commands) as link:
            return play(plan, replace(self.cell_setup(plan, cold=cold), store=link))

    def cell_setup(self, plan: CellPlan, *, cold: bool = False) -> CellSetup:
        adapter = plan.target.adapter
        older = self.environment(plan, older=True) if plan.bound.upgrades else None
        return CellSetup(
            self._server,
            self._launcher(plan, cold or self.options.cold),
            self._processes(adapter, older) if older else None,
            scratch=self._scratch,
            timeout=self.options.timeout,
        )

    def _processes(self, adapter: Adapter, environment: Environment) -> ProcessLauncher:
        return ProcessLauncher(adapter, environment, self._scratch, self._reaper)

    def _launcher(self, plan: CellPlan, cold: bool) -> Launcher:
        processes = self._processes(plan.target.adapter, self.environment(plan))
        if cold or processes.environment.python is None:
            return processes
        key = (plan.target.adapter, processes.environment.python, plan.wire, _sources(plan))
        parent = self._once(key, lambda: self._parent(processes, plan))
        return processes if parent is None else parent

    def _parent(self, processes: ProcessLauncher, plan: CellPlan) -> ForkLauncher | None:
        """A parent to fork from. Without one each cell starts cold, and shows what went wrong."""
        manifest = plan.target.adapter.manifest
        if manifest.role != "control":
            self.options.say(f"loading {manifest.title}")
        for warmed_up in (True, False):
            with suppress(CellError):
                parent = ForkLauncher(processes, 4 * self.options.timeout)
                self._stack.callback(parent.close)
                for source in _sources(plan):
                    parent.load(source)
                if warmed_up and parent.forkable:
                    cell_setup = CellSetup(
                        self._server, parent.warm_up_launcher(), scratch=self._scratch
                    )
                    play(warm_up_for(plan), replace(cell_setup, timeout=self.options.timeout))
                if parent.forkable:
                    return parent
        return None

    def _once(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            ours = key not in self._made
            future: Future[T] = self._made.setdefault(key, Future())
        if ours:
            try:
                future.set_result(make())
            except BaseException as error:
                future.set_exception(
                    error if isinstance(error, Exception) else SetupError("stopped")
                )
                raise
        return future.result()


def _too_old(plan: CellPlan, releases: Mapping[str, str]) -> str | None:
    for package, first in plan.target.since(plan.variation).items():
        if package in releases and Version(releases[package]) < Version(first):
            return f"This needs {package} {first} or newer, not {releases[package]}."
    return None


def _sources(plan: CellPlan) -> tuple[str, ...]:
    """What a parent loads. A server sets up its whole process, so it shares none with another.
    A variation's own file is left to each cell, so that its imports can stop no other."""
    adapter = plan.target.adapter
    targets = adapter.targets if adapter.home == adapter.directory else [plan.target]
    return tuple(dict.fromkeys(each.recipe.source for each in targets))
