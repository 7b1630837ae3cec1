"""A server that the user has started, and names by its URL."""

import asyncio
import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from functools import partial
from urllib.parse import urlsplit

from hitlbench.errors import InputError
from hitlbench.formats.manifest import Feature
from hitlbench.plugin.drivers.driver import Resources
from hitlbench.plugin.drivers.server import HOST, Client, ServerDriver
from hitlbench.plugin.provider_env import PROVIDER_VARIABLES
from hitlbench_shim import Decision, Outcome, Recipe, Unsupported

_NOT_OURS = (
    "The scenario restarts the server or starts a second, and this one is not ours to start."
)


@dataclass(frozen=True)
class Running(ServerDriver):
    """Its environment was set before it started, so it finds the model and the effects at a fixed
    port. There each request is passed on to the scenario that is being played."""

    url: str
    client: Client
    _: KW_ONLY
    listen: int
    effects: Collection[str]
    """The variables of the `Endpoint` places."""
    can: Collection[Feature] = ()

    def __post_init__(self) -> None:
        self.check_can()
        self._address()

    def __str__(self) -> str:
        return f"the server at {self.url}"

    @property
    def variables(self) -> dict[str, str]:
        """What the server must have been started with."""
        here = f"http://{HOST}:{self.listen}"
        model = {
            name: value.replace("{model}", f"{here}/model")
            for name, value in PROVIDER_VARIABLES.items()
            if "{model}" in value
        }
        return model | {name: f"{here}/{name}" for name in self.effects}

    async def start(self, resources: Resources) -> Recipe:
        if resources.kept.setdefault("first", resources) is not resources:
            return _Unavailable()
        resources.allow(*self._address())
        routes = {name: os.environ[name] for name in self.effects}
        routes["model"] = os.environ["OPENAI_BASE_URL"].removesuffix("/v1")
        try:
            relay = await asyncio.start_server(partial(_pass_on, routes), HOST, self.listen)
        except OSError as error:
            raise InputError(f"port {self.listen} cannot be listened on: {error}") from None
        resources.stack.callback(relay.close)
        return await self.connect(self.url, resources)

    def _address(self) -> tuple[str, int]:
        with suppress(ValueError):
            parts = urlsplit(self.url)
            if parts.scheme in ("http", "https") and parts.hostname:
                return parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)
        raise InputError(f'"{self.url}" is not a URL such as http://127.0.0.1:8000')


class _Unavailable(Recipe):
    async def open(self) -> None:
        raise Unsupported(_NOT_OURS)

    async def send(self, thread: str, text: str) -> Outcome:
        raise Unsupported(_NOT_OURS)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        raise Unsupported(_NOT_OURS)


async def _pass_on(
    routes: Mapping[str, str], reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    """The harness closes each connection after one reply, so only the first line has a path."""
    try:
        method, _, rest = (await reader.readline()).decode("latin-1").partition(" /")
        name = rest.partition(" ")[0].partition("?")[0].partition("/")[0]
        if name not in routes:
            writer.write(
                b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
            )
            return
        to = urlsplit(routes[name])
        replies, requests = await asyncio.open_connection(to.hostname, to.port)
        requests.write(f"{method} {to.path}{rest.removeprefix(name)}".encode("latin-1"))
        await asyncio.gather(_copy(reader, requests), _copy(replies, writer))
    finally:
        writer.close()


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    try:
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
                await writer.drain()
    finally:
        writer.close()
