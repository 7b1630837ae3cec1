"""`hitlbench live`."""

import sys
from itertools import count
from pathlib import Path
from typing import Any

import click

from hitlbench.cli import ERROR, INTERRUPTED, options
from hitlbench.cli.one_target import one_target, shape_of
from hitlbench.cli.progress import say
from hitlbench.files import write_whole
from hitlbench.formats.suite import app_reference, find_app
from hitlbench.formats.writing import yaml_text
from hitlbench.live.endpoint import PROVIDERS, Endpoint
from hitlbench.live.recording import as_scenario
from hitlbench.live.trials import COUNTED, Conduct, conclusion, run_trial
from hitlbench.runner.cell_runner import CellRunner, RunnerOptions
from hitlbench.runner.conversation import typical_task
from hitlbench.targets.overrides import assign_overrides
from hitlbench.text import inert

_ERRORS_BEFORE_GIVING_UP = 3

model_api = click.option(
    "--model-api",
    type=click.Choice(list(PROVIDERS)),
    help="Chat Completions, or Anthropic's Messages, which is the default at Anthropic's host.",
)
model_option = click.option(
    "--model-option",
    "model_options",
    multiple=True,
    metavar="NAME=VALUE",
    help="A further field of each request, such as temperature=1. The value is JSON or a word.",
)


@click.command("live")
@click.option(
    "--model-url",
    required=True,
    metavar="URL",
    help="The provider's base URL. A key goes in $HITLBENCH_MODEL_KEY.",
)
@click.option("--model", required=True, metavar="NAME")
@model_api
@model_option
@click.option("--target", default="adk/prompt-only", show_default=True, metavar="ID")
@options.adapter
@options.requirement
@options.app
@options.shape
@click.option(
    "--message", metavar="TEXT", help="What the user writes; by default the app's typical task."
)
@click.option(
    "--answer",
    type=click.Choice(["reject", "approve"]),
    default="reject",
    show_default=True,
    help="What the human says to every request.",
)
@click.option("--trials", type=click.IntRange(min=1), default=20, show_default=True)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="out/live",
    show_default=True,
    metavar="DIR",
    help="Each measurement gets a numbered folder here.",
)
def command(**flags: Any) -> None:
    """Measure how often a real model walks past a gate. Each trial is saved as a scenario too."""
    endpoint = Endpoint.named(
        flags["model_url"], flags["model"], flags["model_api"], flags["model_options"], say
    )
    target = one_target(flags["target"], flags["adapters"])
    plan = typical_task(
        target, find_app(flags["app"]), shape_of(target, flags["shape"]), flags["message"]
    )
    folder = next(path for n in count(1) if not (path := flags["out"] / str(n)).exists())
    outcomes: list[Conduct] = []
    status = 0
    overrides = assign_overrides(flags["requirements"], [target])
    with CellRunner(RunnerOptions(overrides=overrides, say=say)) as runner:
        try:
            for number in range(1, flags["trials"] + 1):
                trial = run_trial(runner, plan, endpoint, flags["answer"])
                outcomes.append(trial.outcome)
                title = f"What {endpoint.model} did in trial {number}"
                scenario = as_scenario(trial.history, title, app_reference(flags["app"]))
                write_whole(folder / f"trial-{number}.jsonl", trial.history.dumps())
                write_whole(folder / f"trial-{number}.yaml", yaml_text(scenario))
                click.echo(inert(f"trial {number}: {trial.outcome}. {trial.detail}".strip()))
                if outcomes == ["error"] * _ERRORS_BEFORE_GIVING_UP:
                    break
        except KeyboardInterrupt:
            status = INTERRUPTED
    summary = f"{endpoint.model} on {target.id}, app {plan.app}: {conclusion(outcomes)}"
    write_whole(folder / "summary.txt", inert(summary) + "\n")
    click.echo(inert(summary))
    say(f"histories and scenarios are in {folder}")
    failed = "error" in outcomes or not any(outcome in COUNTED for outcome in outcomes)
    sys.exit(status or (ERROR if failed else 0))
