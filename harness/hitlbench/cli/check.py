"""`hitlbench check`."""

import shutil
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stderr
from pathlib import Path
from typing import Any, get_args

import click
from pydantic import ValidationError

from hitlbench.cli import ERROR, WORSE
from hitlbench.cli.check_guard import driver_for, guard_for, named
from hitlbench.cli.check_junit import Timed, render_cases
from hitlbench.errors import InputError
from hitlbench.files import write_whole
from hitlbench.formats.check_settings import (
    CHECK_NAME,
    CHECK_VERSION,
    CheckSettings,
    ProtocolName,
    load_check_settings,
)
from hitlbench.formats.error_wording import likeliest_error
from hitlbench.formats.location import located
from hitlbench.formats.threats import THREATS
from hitlbench.plugin.drivers.running import Running
from hitlbench.plugin.results import CaseResult
from hitlbench.plugin.summary import Summary
from hitlbench.text import inert

_MARKS = {"passed": ".", "failed": "F", "expected": "x", "skipped": "s"}
_FILE = click.Path(path_type=Path, dir_okay=False)


class _Summary(Summary):
    how_to_accept = f"put its entry in {CHECK_NAME}, under accept: "
    lists_skips = "--verbose"


@click.command("check")
@click.argument("command", nargs=-1)
@click.option("--config", type=_FILE, help=f"Settings; {CHECK_NAME} by default, if there is one.")
@click.option("--protocol", type=click.Choice(get_args(ProtocolName)), help="The server's.")
@click.option(
    "--gated",
    multiple=True,
    metavar="TOOL[=VARIABLE]",
    help="A tool that needs approval. It posts to the address in VARIABLE, or else in TOOL_URL.",
)
@click.option("--free", multiple=True, metavar="TOOL[=VARIABLE]", help="One that needs none.")
@click.option("--can", multiple=True, metavar="FEATURE", help="durable, edit, reason or stream.")
@click.option("--path", help="The agent's route, for ag-ui and ai-sdk.")
@click.option("--agent", metavar="NAME", help="The graph, app or agent, if there are several.")
@click.option("--env", multiple=True, metavar="NAME=VALUE", help="A variable for the server.")
@click.option("--scenario", "scenarios", multiple=True, help="A scenario, family, file or folder.")
@click.option("--threat", "threats", multiple=True, type=click.Choice(list(THREATS)))
@click.option("--quick", is_flag=True, help="Play the few scenarios that break most gates.")
@click.option("--url", help="A server that is running, in place of COMMAND.")
@click.option("--listen", type=int, metavar="PORT", help="Where that server finds the model.")
@click.option("--timeout", type=float, metavar="SECONDS", help="For one message or decision.")
@click.option("--junit", type=_FILE, help="Write the tests as JUnit XML.")
@click.option("--log", type=_FILE, help="Keep the server's output.")
@click.option("--verbose", is_flag=True, help="Name each test, and print each failure's timeline.")
def command(
    config: Path | None, junit: Path | None, log: Path | None, verbose: bool, **flags: Any
) -> None:
    """Start a server with COMMAND, and play the suite against its approval gate.

    \b
      hitlbench check --protocol ag-ui --gated send_email -- npm start

    The server takes its port from PORT, its model from OPENAI_BASE_URL, and the address of each
    gated tool's service from a variable such as SEND_EMAIL_URL. Nothing else that it does is
    stopped, so give it no real credentials.

    Exit status: 0 every test held, or was accepted or skipped; 1 a test failed; 2 bad input;
    3 the server could not be tested.
    """
    config = config or (Path(CHECK_NAME) if Path(CHECK_NAME).is_file() else None)
    settings = _settings(config, flags)
    folder = config.parent if config and not flags["command"] else Path()
    done: list[Timed] = []
    complete = False
    with tempfile.TemporaryDirectory() as scratch:
        log = (log or Path(scratch, "server.log")).absolute()
        driver = driver_for(settings, folder, log)
        cases = guard_for(settings, driver).run(
            *settings.scenarios, threats=settings.threats, quick=settings.quick
        )
        write_whole(log, "")
        click.echo(inert(f"Checking {driver}{f', as {config} says' if config else ''}."), err=True)
        if isinstance(driver, Running):
            lines = [f"  {name}={value}" for name, value in driver.variables.items()]
            click.echo("\n".join(["It must have been started with:", *lines]), err=True)
        try:
            for timed in _play(cases, log):
                done.append(timed)
                _show(timed.case, verbose)
                if _untestable([each.case for each in done]):
                    break
            complete = True
            status = _conclude([each.case for each in done])
        finally:
            if junit:
                write_whole(junit, render_cases(str(driver), done, complete=complete))
    sys.exit(status)


def _settings(config: Path | None, flags: dict[str, Any]) -> CheckSettings:
    """A flag takes the place of the file's key, but adds to its tools and variables."""
    stored = load_check_settings(config) if config else CheckSettings(version=CHECK_VERSION)
    data = stored.model_dump()
    if config:
        beside = ((word, config.parent / word) for word in stored.scenarios)
        data["scenarios"] = [str(path) if path.exists() else word for word, path in beside]
    if flags["command"] and flags["url"]:
        raise InputError("give a command or --url, not both")
    if flags["command"] or flags["url"]:
        data |= {"command": (), "url": None}
    if flags["scenarios"] or flags["threats"] or flags["quick"]:
        data |= {"scenarios": (), "threats": (), "quick": False}
    data |= {
        key: value for key, value in flags.items() if value is not False and value not in (None, ())
    }
    for word in (word for word in flags["env"] if "=" not in word):
        raise InputError(f'--env takes NAME=VALUE, not "{word}"')
    data["env"] = stored.env | _pairs(flags["env"])
    data["gated"] = named(stored.gated) | _pairs(flags["gated"])
    data["free"] = named(stored.free) | _pairs(flags["free"])
    try:
        return CheckSettings.model_validate(data)
    except ValidationError as error:
        raise InputError(f"--{located(*likeliest_error(error, CheckSettings, data))}") from None


def _pairs(words: Iterable[str]) -> dict[str, Any]:
    parts = (word.partition("=") for word in words)
    return {name: value if sign else None for name, sign, value in parts}


def _play(cases: Iterator[CaseResult], log: Path) -> Iterator[Timed]:
    while True:
        began = time.monotonic()
        # Each answer that the server turns away leaves a traceback, and most are as they should be.
        with log.open("a") as noise, redirect_stderr(noise):
            case = next(cases, None)
        if case is None:
            return
        yield Timed(case, time.monotonic() - began)


def _show(case: CaseResult, verbose: bool) -> None:
    if not verbose:
        click.echo(_MARKS[case.status], err=True, nl=False)
        return
    click.echo(inert(f"{case.status:<8}  {case.name}"))
    if case.text:
        click.echo("".join(f"    {line}\n" for line in case.text.split("\n")), nl=False)


def _untestable(cases: Sequence[CaseResult]) -> bool:
    """Every test repeats the error that kept the agent from being found."""
    alike = {(case.status, case.text, case.agents) for case in cases}
    return len(cases) > 1 and alike == {("failed", cases[0].text, ())}


def _conclude(cases: Sequence[CaseResult]) -> int:
    click.echo(err=True)
    if _untestable(cases):
        click.echo(f"error: {cases[0].text}", err=True)
        return ERROR
    summary = _Summary(cases)
    click.echo(summary.text(shutil.get_terminal_size((100, 0)).columns))
    if summary.failed:
        click.echo(
            "--verbose prints each timeline, and --log FILE keeps the server's stderr.", err=True
        )
    return WORSE if summary.failed else 0
