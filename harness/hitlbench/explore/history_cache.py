"""Keeps the histories of generated scenarios, so that a sweep plays only what has changed."""

import gzip
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import hitlbench
from hitlbench.checks.verdict import judge
from hitlbench.errors import InputError, SetupError
from hitlbench.explore.digest import adapter_digest, digest_of
from hitlbench.files import write_whole
from hitlbench.formats.history import History, parse_history
from hitlbench.paths import cache_folder
from hitlbench.runner.plan import CellPlan
from hitlbench.targets.catalogue import Target
from hitlbench.targets.checkouts import fingerprint
from hitlbench.targets.environments import Environment

_PLAYING = ("formats", "human", "model", "runner", "world")
"""The packages that shape a history. The checks only read one, and judge a kept one afresh."""


@cache
def _harness_digest() -> str:
    root = Path(hitlbench.__file__).parent
    files = [*root.glob("*.py"), *(f for each in _PLAYING for f in (root / each).rglob("*.py"))]
    return fingerprint(root, sorted(file.relative_to(root) for file in files)).hex()


class HistoryCache:
    def __init__(
        self,
        target: Target,
        environment: Environment,
        *,
        replay: bool = False,
        variation: str | None = None,
    ) -> None:
        """With `replay` nothing is read, and what is played replaces what was kept."""
        # An environment's folder is named for what is installed in it, `--with` included.
        installed = str(environment.python or environment.directory)
        digest = digest_of(adapter_digest(target, variation), installed, _harness_digest())
        self._folder = cache_folder() / "histories" / target.id / digest
        self._replay = replay
        self.reused: set[str] = set()
        """The keys of the histories that were read back."""

    def run(self, plan: CellPlan, play: Callable[[CellPlan], History]) -> History:
        key = digest_of(repr(plan.bound), plan.id, plan.gaps)
        file = self._folder / f"{key}.jsonl.gz"
        if not self._replay and (kept := _read(file)) and not judge(kept).errored:
            self.reused.add(key)
            return kept
        history = play(plan)
        with suppress(SetupError):  # A cache that cannot be written only costs time.
            write_whole(file, gzip.compress(history.dumps().encode(), mtime=0))
        return history


def _read(file: Path) -> History | None:
    try:
        return parse_history(gzip.decompress(file.read_bytes()).decode(), str(file))
    except (OSError, EOFError, zlib.error, UnicodeError, InputError):
        return None
