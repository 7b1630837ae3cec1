"""The command line. A command's module is imported only when it is run, to keep start-up quick."""

import io
import sys
import traceback
from importlib import import_module

import click

from hitlbench.errors import InputError, SetupError
from hitlbench.text import inert_lines

WORSE, BAD_INPUT, ERROR, INTERRUPTED = 1, 2, 3, 130

_COMMANDS = {
    "run": "Run scenarios against targets, and score them.",
    "init": "Write the test that guards your own agent.",
    "list": "List the targets, scenarios and apps.",
    "show": "Print one cell's history as a timeline.",
    "report": "Turn stored results into a static site.",
    "export": "Write tables, charts, diagrams, casts or spans.",
    "diff": "Compare two runs.",
    "merge": "Join the shards of one run.",
    "explore": "Search generated sequences for faults.",
    "bisect": "Find the release in which a cell changed.",
    "repro": "Write a violated cell as a standalone script.",
    "demo": "Be the approver yourself.",
    "live": "Measure how often a real model walks past a gate.",
    "check": "Test the approval gate of your own server.",
    "validate": "Check scenario, app, manifest and results files.",
    "check-adapter": "Try an adapter against the protocol.",
    "doctor": "Show what this machine can run.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f"{__name__}.{cmd_name.replace('-', '_')}")
        return module.command  # type: ignore[no-any-return]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> object:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A finding quotes arguments, in letters that the terminal's encoding may lack.
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except (InputError, SetupError) as error:
            click.echo(f"error: {inert_lines(str(error))}", err=True)
            sys.exit(BAD_INPUT if isinstance(error, InputError) else ERROR)
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception:  # Python's own status for this is 1, which here means "worse".
            traceback.print_exc()
            sys.exit(ERROR)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hitlbench")
def main() -> None:
    """Finds out whether an agent framework's approval gate holds, by running it.

    Exit status: 0 the run completed, whatever it found; 1 it is worse than the baseline;
    2 bad input; 3 a cell is in error, or something that it needs cannot be set up.
    """
