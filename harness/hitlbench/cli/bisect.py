"""`hitlbench bisect`."""

from typing import Any

import click

from hitlbench.checks.traits import QUESTIONS
from hitlbench.cli import options
from hitlbench.cli.one_target import one_target
from hitlbench.cli.progress import say
from hitlbench.errors import InputError, suggest
from hitlbench.releases.probe import Outcome, Probe, one_cell
from hitlbench.releases.search import Search
from hitlbench.releases.span import span
from hitlbench.targets.catalogue import Target
from hitlbench.targets.overrides import packages_of
from hitlbench.targets.requirements import same_package
from hitlbench.text import inert, shortened


@click.command("bisect")
@click.option("--target", required=True, metavar="ID", help="One target.")
@click.option("--scenario", required=True, metavar="NAME_OR_PATH", help="One scenario.")
@options.adapter
@click.option("--shape", help="The shape of delegation. By default, the target's first.")
@click.option("--stream", is_flag=True, help="Stream the model's replies.")
@click.option("--variation", help="A variation of the recipe.")
@options.wire
@click.option("--trait", help="Count a change in this trait's label too.")
@click.option("--package", help="Whose releases to try. By default, the framework's own.")
@click.option(
    "--from", "first", metavar="VERSION", help="By default, go back until the outcome differs."
)
@click.option("--to", "last", metavar="VERSION", help="By default, the newest release.")
@click.option(
    "--repeat",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Run the cell N times on each release, and keep the worst.",
)
@options.timeout
def command(**flags: Any) -> None:
    """Find the release in which a cell's verdict or anomalies changed."""
    target = one_target(flags["target"], flags["adapters"])
    if (trait := flags["trait"]) and trait not in QUESTIONS:
        raise InputError(f'there is no trait "{trait}"{suggest(trait, QUESTIONS)}')
    setting = (flags[name] for name in ("shape", "stream", "variation", "wire"))
    plan = one_cell(target, flags["scenario"], *setting)
    package = _package(target, flags["package"])
    probe = Probe(plan, trait, flags["repeat"], flags["timeout"], say)

    def measure(release: str) -> Outcome:
        outcome = probe.on([f"{package}=={release}"])
        why = shortened(" ".join(outcome.note.split()), 300)
        _print(f"{package} {release}: {outcome}{'' if outcome.measured else f', skipped: {why}'}")
        return outcome

    search = Search(span(target.adapter, package, flags["first"], flags["last"]), measure)
    change = search.find(bounded=bool(flags["first"]))
    if change is None:
        same = next(outcome for outcome in search.outcomes.values() if outcome.measured)
        _print(f"No change found: {plan.id} is {same} on each release above that gave a verdict.")
        return
    before, after = search.outcomes[change.before], search.outcomes[change.after]
    where = " or ".join((*change.untold, change.after))
    _print(f"{plan.id} changed in {package} {where}:")
    _print(f"  {before} on {change.before}, {after} on {change.after}")


def _package(target: Target, named: str | None) -> str:
    package = named or next(iter(target.adapter.manifest.packages), None)
    if package is None:
        raise InputError(f"{target.id} runs on no framework's package, so it has no releases")
    known = packages_of(target.adapter)
    if not any(same_package(package, each) for each in known):
        raise InputError(f'{target.id} does not use "{package}"{suggest(package, known)}')
    return package


def _print(line: str) -> None:
    click.echo(inert(line))
