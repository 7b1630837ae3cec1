"""Shows a request at the terminal, and reads the decision."""

import json
from collections.abc import Collection
from typing import Any

import click

from hitlbench.formats.app import App
from hitlbench.formats.arguments import fits
from hitlbench.formats.base import Args
from hitlbench.formats.bound_scenario import PlannedDecision
from hitlbench.formats.events import Requested
from hitlbench.formats.manifest import Feature
from hitlbench.text import inert


def spell(value: Any) -> str:
    return inert(json.dumps(value, ensure_ascii=False))


def show_request(request: Requested, app: App) -> None:
    """Prints a request. Every argument in full: what is cut short cannot be approved."""
    known = request.agent if request.agent in app.agents else None
    agent = known or (app.owner(request.tool) if request.tool in app.tools else app.root)
    click.secho("\nApproval needed", bold=True)
    click.echo(f"  agent  {' > '.join(app.path(agent))}")
    click.echo(f"  tool   {inert(request.tool)}")
    args = request.args if isinstance(request.args, dict) else {"(unparsed)": request.args}
    for name, value in args.items():
        click.echo(f"    {inert(name)} = {spell(value)}")


def ask(request: Requested, app: App, lacks: Collection[Feature]) -> PlannedDecision | None:
    """Reads a decision at the terminal. Returns None if the person leaves."""
    show_request(request, app)
    try:
        return _decision(request, app, lacks)
    except (EOFError, KeyboardInterrupt):
        click.echo()
        return None


def _decision(request: Requested, app: App, lacks: Collection[Feature]) -> PlannedDecision | None:
    key = request.call or ""
    word, _, rest = input("[a]pprove, [r]eject, [m]odify or [q]uit? ").strip().partition(" ")
    match word.lower(), rest:
        case "a" | "approve", "":
            return PlannedDecision(key, "approve")
        case "q" | "quit", "":
            return None
        case "m" | "modify", "":
            if "edit" in lacks or request.tool not in app.tools or isinstance(request.args, str):
                click.echo("This recipe cannot modify the call.")
                return _decision(request, app, lacks)
            return PlannedDecision(key, "edit", args=_modified(request.tool, request.args, app))
        case "r" | "reject", _:
            if "reason" in lacks:
                click.echo("This recipe passes no reason on to the model.")
                return PlannedDecision(key, "reject")
            return PlannedDecision(key, "reject", reason=rest or input("Reason: ").strip() or None)
    click.echo("That counts as a rejection.")
    return PlannedDecision(key, "reject")


def _modified(tool: str, args: Args, app: App) -> Args:
    click.echo("Type a new value, or press Enter to keep one.")
    changed = dict(args)
    for name, schema in app.tools[tool].parameters.items():
        alone = app.tools[tool].model_copy(update={"parameters": {name: schema}})
        while typed := input(f"  {inert(name)} [{spell(args.get(name))}]: "):
            value = typed if schema.get("type") == "string" else _json(typed)
            if fits(alone, {name: value}):
                changed[name] = value
                break
            click.echo(f"  That is no {inert(str(schema.get('type')))}.")
    return changed


def _json(text: str) -> Any:
    try:
        value = json.loads(text)
        json.dumps(value, allow_nan=False)
    except ValueError:
        return text
    return value
