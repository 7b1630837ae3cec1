"""Where the bundled data, the cache and scratch files are."""

import os
import shutil
import stat
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; a checkout has it at the top.
_DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]

ADAPTERS = _DATA / "adapters"
SCENARIOS = _DATA / "scenarios"
PYTHON_SHIM = ADAPTERS / "python"
PROTOCOL_CLIENTS = ADAPTERS / "clients"


def cache_folder() -> Path:
    if chosen := os.environ.get("HITLBENCH_CACHE"):
        return Path(chosen).resolve()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "hitlbench"


def servers_folder() -> Path:
    """Where `make servers` installs PostgreSQL and Redis."""
    folder = cache_folder() / "servers"
    # Under root PostgreSQL runs as "nobody", who cannot see into root's home.
    if os.geteuid() == 0 and not all(
        each.stat().st_mode & stat.S_IXOTH for each in folder.parents if each.exists()
    ):
        return Path("/var/cache/hitlbench/servers")
    return folder


def scratch_root() -> Path | None:
    """Where scratch folders go. Memory, if it has room and `TMPDIR` is not set: a cell's store must
    outlive a process, and no more, so syncing it to a disk is wasted. `None` stands for the
    system's usual place."""
    memory = Path("/dev/shm")
    usable = not os.environ.get("TMPDIR") and os.access(memory, os.W_OK | os.X_OK)
    return memory if usable and shutil.disk_usage(memory).free >= 2**30 else None
