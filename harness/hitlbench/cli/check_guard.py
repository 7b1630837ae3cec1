"""Builds the guard that `hitlbench check` runs, from its settings."""

import dataclasses
import json
import re
import shlex
from pathlib import Path

from hitlbench.errors import InputError
from hitlbench.formats.check_settings import CheckSettings, Tools, Word
from hitlbench.plugin import Endpoint, Guard, Server
from hitlbench.plugin.drivers.running import Running
from hitlbench_clients import PROTOCOLS, Protocol


def driver_for(settings: CheckSettings, folder: Path, log: Path) -> Server | Running:
    client = _client(settings)
    if settings.url:
        places = (*_gated(settings).values(), *_free(settings).values())
        effects = [place.variable for place in places if place]
        return Running(
            settings.url, client, listen=settings.listen, effects=effects, can=settings.can
        )
    if not (command := _command(settings)):
        raise InputError(
            "give the command that starts the server after `--`, such as: -- npm start"
        )
    # The guard gives up on a start after twice its time-out, and could not say why.
    patience = 1.5 * settings.timeout
    return Server(command, client, cwd=folder, can=settings.can, log=log, start_timeout=patience)


def guard_for(settings: CheckSettings, driver: Server | Running) -> Guard:
    if not settings.gated:
        raise InputError("name each tool that needs approval with --gated")
    return Guard(
        driver,
        gated=_gated(settings),
        free=_free(settings),
        examples=settings.examples,
        accept=settings.accept,
        skip=settings.skip,
        delegates=settings.delegates,
        answers=settings.answers,
        finish=settings.finish,
        env={name: _text(value) for name, value in settings.env.items()},
        timeout=settings.timeout,
    )


def named(tools: Tools) -> dict[str, str | None]:
    return tools if isinstance(tools, dict) else dict.fromkeys(tools)


def _gated(settings: CheckSettings) -> dict[str, Endpoint]:
    return {tool: Endpoint(name or _variable(tool)) for tool, name in named(settings.gated).items()}


def _free(settings: CheckSettings) -> dict[str, Endpoint | None]:
    return {tool: Endpoint(name) if name else None for tool, name in named(settings.free).items()}


def _variable(tool: str) -> str:
    """`send_email` and `sendEmail` both give SEND_EMAIL_URL."""
    return re.sub(r"[^A-Za-z0-9]+|(?<=[a-z0-9])(?=[A-Z])", "_", tool).upper() + "_URL"


def _client(settings: CheckSettings) -> Protocol:
    if settings.protocol is None:
        raise InputError(f"name the server's protocol with --protocol: {', '.join(PROTOCOLS)}")
    kind = PROTOCOLS[settings.protocol]
    given = settings.model_dump(include={"path", "agent", "approve", "reject"}, exclude_none=True)
    for option in given.keys() - {field.name for field in dataclasses.fields(kind)}:
        raise InputError(f'"{option}" means nothing to the protocol {kind.name}')
    headers = {name: _text(value) for name, value in settings.headers.items()}
    try:
        return kind(headers=headers, body=settings.body, **given)
    except ValueError as error:
        raise InputError(str(error)) from None


def _command(settings: CheckSettings) -> list[str]:
    if not isinstance(settings.command, str):
        return [_text(word) for word in settings.command]
    try:
        return shlex.split(settings.command.replace("\N{NO-BREAK SPACE}", " "))
    except ValueError as error:
        raise InputError(f"the command cannot be split into words: {error}") from None


def _text(word: Word) -> str:
    return word if isinstance(word, str) else json.dumps(word)
