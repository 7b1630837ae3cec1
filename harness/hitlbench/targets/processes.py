"""Starts an adapter as a new process, with none of the user's secrets."""

import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hitlbench.errors import CellError
from hitlbench.paths import PYTHON_SHIM
from hitlbench.targets.catalogue import Adapter
from hitlbench.targets.environments import Environment
from hitlbench.targets.launcher import Listener, Worker
from hitlbench.targets.pipes import PipeWorker, Stop
from hitlbench.targets.reaper import Reaper, kill_group, wait_for_group

_INHERITED = ("PATH", "LANG", "LC_ALL", "TZ", "LD_LIBRARY_PATH")

# A certificate whose key was thrown away. With it as the only root no TLS peer is trusted, and
# no client spends tens of milliseconds loading roots that loopback never needs.
_UNUSED_ROOT = Path(__file__).with_name("unused-root.pem")


@dataclass(frozen=True)
class ProcessLauncher:
    adapter: Adapter
    environment: Environment
    scratch: Path
    reaper: Reaper

    def launch(self, listener: Listener) -> Worker:
        return PipeWorker(self.spawn, listener)

    def spawn(self, streams: Sequence[int], control: int | None = None) -> Stop:
        """Starts the adapter. With a `control` socket, a Python adapter becomes a parent that forks
        others."""
        program = None if self.environment.python else self.adapter.manifest.program
        shim = [
            str(self.environment.python),
            "-m",
            "hitlbench_shim",
            str(self.environment.directory),
        ]
        handed = () if control is None else (control,)
        command = list(program.start) if program else [*shim, *map(str, handed)]
        try:
            process = subprocess.Popen(
                command,
                stdin=streams[0],
                stdout=streams[1],
                stderr=streams[2],
                pass_fds=handed,
                cwd=self.environment.directory if program else self.scratch,
                env=adapter_variables(self.adapter, self.scratch) | self.environment.variables,
                start_new_session=True,
            )
        except OSError as error:
            raise CellError(f"`{command[0]}` cannot be started: {error.strerror}") from None
        self.reaper.watch(process.pid)

        def stop() -> int:
            kill_group(process.pid)
            self.reaper.forget(process.pid)
            status = process.wait()
            wait_for_group(process.pid)
            return status

        return stop


def adapter_variables(adapter: Adapter, scratch: Path) -> dict[str, str]:
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    fixed = {
        "HOME": str(scratch),
        "TMPDIR": str(scratch),
        "NO_PROXY": "*",
        "DO_NOT_TRACK": "1",
        "SSL_CERT_FILE": str(_UNUSED_ROOT),
        "PYTHONPATH": os.pathsep.join(map(str, [PYTHON_SHIM, *adapter.borrowed])),
        "PYTHONUTF8": "1",
    }
    return inherited | fixed | adapter.manifest.env
