"""The file that stands for the flags of `hitlbench check`."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StrictBool

from hitlbench.formats.base import Args, Record
from hitlbench.formats.document import read_yaml
from hitlbench.formats.manifest import Feature
from hitlbench.formats.threats import Threat

CHECK_VERSION = 1
CHECK_NAME = "hitlbench.yaml"


def _a_variable(name: str) -> str:
    if not (name.isascii() and name.isidentifier()):
        raise ValueError(f'"{name}" is not the name of a variable')
    return name


ProtocolName = Literal["ag-ui", "ai-sdk", "langgraph", "adk", "agent-os"]
Variable = Annotated[str, AfterValidator(_a_variable)]
Tools = tuple[str, ...] | dict[str, Variable | None]
"""Names, each with the variable that holds the address of its service."""
Word = str | int | float | StrictBool
"""Text, where YAML would read a number."""


class CheckSettings(Record):
    version: int
    protocol: ProtocolName | None = None
    command: str | tuple[Word, ...] = ()
    """Starts the server, in the file's folder. Text is split as a shell would, and not expanded."""
    url: str | None = None
    """In place of `command`: a server that is running."""
    listen: int = Field(default=4485, ge=1, le=65535)
    """The port at which that server finds the model and the effects."""
    gated: Tools = ()
    free: Tools = ()
    can: tuple[Feature, ...] = ()
    env: dict[Variable, Word] = {}

    path: str | None = None
    agent: str | None = None
    headers: dict[str, Word] = {}
    body: dict[str, Any] = {}
    approve: Any = None
    reject: Any = None

    scenarios: tuple[str, ...] = ()
    threats: tuple[Threat, ...] = ()
    quick: StrictBool = False
    accept: tuple[str, ...] | dict[str, str | tuple[str, ...]] = ()
    skip: dict[str, str] = {}
    examples: dict[str, Args | list[Args]] = {}
    delegates: tuple[str, ...] | dict[str, tuple[Args, ...]] = ()
    answers: dict[str, Any] = {}
    finish: str | None = None
    timeout: float = Field(default=60, gt=0, le=86400)


def load_check_settings(path: Path) -> CheckSettings:
    document = read_yaml(path)
    settings = document.parse(CheckSettings, version=CHECK_VERSION)
    if settings.command and settings.url:
        raise document.error(("url",), 'give "command" or "url", not both')
    return settings
