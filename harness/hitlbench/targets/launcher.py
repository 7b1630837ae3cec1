"""The runner's whole view of a target: a launcher starts workers, which reply to a listener."""

from typing import Protocol

from hitlbench.formats.protocol import Command, Reply


class Listener(Protocol):
    """Takes the replies of a worker. It is called from any thread."""

    def replied(self, reply: Reply) -> None: ...

    def broke(self, why: str) -> None: ...


class Worker(Protocol):
    """One running instance of an adapter."""

    def send(self, command: Command) -> None: ...

    def kill(self) -> None:
        """End it at once. After this it tells its listener nothing."""

    def stderr(self) -> str: ...


class Launcher(Protocol):
    def launch(self, listener: Listener) -> Worker: ...
