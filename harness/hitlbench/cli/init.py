"""`hitlbench init`."""

import shlex
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path

import click

from hitlbench.errors import InputError
from hitlbench.plugin.survey.agents import survey
from hitlbench.plugin.survey.first_test import first_test
from hitlbench.text import inert


@click.command("init")
@click.argument("agent", metavar="MODULE:AGENT")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="test_approvals.py",
    show_default=True,
    help="The file to write. It must not exist.",
)
@click.option("--env", multiple=True, metavar="NAME=VALUE", help="A variable that the app needs.")
@click.option("--allow", multiple=True, metavar="HOST:PORT", help="Let this connection through.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, 3600, min_open=True),
    default=120,
    show_default=True,
    help="Seconds that importing and building the agent may take.",
)
def command(
    agent: str, out: Path, env: Sequence[str], allow: Sequence[str], timeout: float
) -> None:
    """Find an agent's framework, sub-agents and tools, and write the test that guards it.

    Run it in your project's folder, with hitlbench installed beside your app. MODULE:AGENT names
    the agent, or a function that builds it. The app is imported with its connections stopped, and
    no agent or tool is run.
    """
    if out.exists() or out.is_symlink():
        raise _exists(out)
    for word in (word for word in env if not word.partition("=")[0] or "=" not in word):
        raise InputError(f'--env: "{word}" is not NAME=VALUE')
    variables = dict(word.split("=", 1) for word in env)
    sys.path.insert(0, str(Path.cwd()))
    with redirect_stdout(sys.stderr):
        found = survey(agent, variables, allow, timeout)
    for warning in found.warnings:
        click.echo(f"warning: {inert(warning)}", err=True)
    if not found.tools:
        raise InputError(
            f'"{agent}" is an agent for {found.driver}, but holds no tool. If it gets its tools '
            "only when it is run, name a function of your own that gives it them"
        )
    _write_new(out, first_test(found, variables, allow))
    click.echo(f"driver: {found.driver}")
    for name in found.agents:
        tools = ", ".join(tool.name for tool in found.tools if tool.agent == name)
        click.echo(inert(f"agent {name}: {tools or 'no tools of its own'}"))
    click.echo(inert(f"wrote {out}; confirm each tool in it as gated or free, and then run:"))
    click.echo(inert(f"  python -m pytest {shlex.quote(str(out))}"))


def _write_new(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        if path.exists() and isinstance(error, FileExistsError):
            raise _exists(path) from None
        raise InputError(f"{path} cannot be written: {error.strerror}") from None


def _exists(path: Path) -> InputError:
    return InputError(f"{path} exists, and is left as it is; name another file with --out")
