"""`hitlbench validate`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from hitlbench.cli import BAD_INPUT
from hitlbench.errors import InputError
from hitlbench.formats.app import load_app
from hitlbench.formats.bugs import BUGS_NAME, load_bugs
from hitlbench.formats.bundled import MANIFEST_NAME, YAML_ENDINGS
from hitlbench.formats.causes import CAUSES_NAME, load_causes
from hitlbench.formats.check_settings import CHECK_NAME, load_check_settings
from hitlbench.formats.document import read_yaml
from hitlbench.formats.history import read_history
from hitlbench.formats.manifest import load_manifest
from hitlbench.formats.results import RESULTS_NAME, load_results
from hitlbench.formats.suite import load_scenario
from hitlbench.text import inert

_OF_AN_ADAPTER = {MANIFEST_NAME: load_manifest, CAUSES_NAME: load_causes, BUGS_NAME: load_bugs}


@click.command("validate")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
def command(paths: tuple[Path, ...]) -> None:
    """Check scenarios, apps, manifests, results and histories, or folders of them. Runs nothing."""
    failed = False
    for path in (file for given in paths for file in _files(given)):
        try:
            click.echo(inert(f"{path}: a valid {_check(path)}"))
        except InputError as error:
            click.echo(inert(f"error: {error}"), err=True)
            failed = True
    sys.exit(BAD_INPUT if failed else 0)


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    found = [
        each
        for each in sorted(path.rglob("*"))
        if (each.suffix.lower() in YAML_ENDINGS or each.name == RESULTS_NAME)
        and not any(
            part[0] == "." or part == "node_modules" for part in each.relative_to(path).parts
        )
    ]
    if not found:
        raise InputError(f"{path}: there is nothing to check in this folder")
    yield from found


def _check(path: Path) -> str:
    if path.suffix == ".json":
        load_results(path)
        return "results file"
    if path.suffix == ".jsonl":
        read_history(path)
        return "history"
    keys = read_yaml(path).data.keys()
    if path.name in _OF_AN_ADAPTER and "steps" not in keys:
        _OF_AN_ADAPTER[path.name](path.parent)
        return "part of an adapter"
    if "steps" not in keys and (path.name == CHECK_NAME or "protocol" in keys):
        load_check_settings(path)
        return "file of settings for check"
    if keys & {"agents", "tools"}:
        load_app(path)
        return "app"
    load_scenario(path)
    return "scenario"
