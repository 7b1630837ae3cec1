"""The flags that several commands share."""

import math
from pathlib import Path
from typing import get_args

import click

from hitlbench.formats.protocol import WireName
from hitlbench.runner.cell import DEFAULT_TIMEOUT_SECONDS


def _a_number(_: click.Context, __: click.Parameter, seconds: float) -> float:
    if math.isnan(seconds):  # No range refuses it.
        raise click.BadParameter("nan is not a number of seconds")
    return seconds


adapter = click.option(
    "--adapter",
    "adapters",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="An adapter that lives outside the project.",
)
requirement = click.option(
    "--with",
    "requirements",
    multiple=True,
    metavar="REQUIREMENT",
    help="Run on PACKAGE==VERSION, `latest`, or a wheel or checkout.",
)
timeout = click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True, max=86400),
    callback=_a_number,
    default=DEFAULT_TIMEOUT_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="How long an adapter may take over one command.",
)
app = click.option(
    "--app", default="office", show_default=True, metavar="NAME_OR_PATH", help="The app to build."
)
shape = click.option("--shape", help="The shape of delegation; by default the target's first.")
wire = click.option(
    "--wire",
    type=click.Choice(get_args(WireName)),
    help="The provider's dialect. By default, the framework's usual one.",
)
