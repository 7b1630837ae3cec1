"""Digests that say whether a stored sweep still speaks of a target."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from fnmatch import fnmatch
from pathlib import Path

from hitlbench.explore.sweeping import apps_in, sweep_apps, sweep_sequences
from hitlbench.formats.app import App
from hitlbench.formats.bugs import BUGS_NAME
from hitlbench.formats.bundled import MANIFEST_NAME
from hitlbench.formats.causes import CAUSES_NAME
from hitlbench.formats.manifest import OPT_IN
from hitlbench.formats.protocol import WireName
from hitlbench.paths import PYTHON_SHIM
from hitlbench.targets.catalogue import Target
from hitlbench.targets.checkouts import fingerprint, source_files

_NOT_PLAYED = (
    MANIFEST_NAME,
    CAUSES_NAME,
    BUGS_NAME,
    "*/guard.py",
    "*/guard_*.py",
    "bug_reports/*",
    "servers/*",
    "*/variations/*",
    "*.md",
    "*.pyc",
    ".*",
    "*/.*",
)


def digest_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


def sweep_digest(
    target: Target,
    shape: str | None = None,
    *,
    stream: bool = False,
    variation: str | None = None,
    overrides: Sequence[str] = (),
    apps: Mapping[str, App] | None = None,
    wire: WireName | None = None,
) -> str:
    """A digest of all that a sweep depends on. The same on every machine. The shape defaults to the
    target's first.

    The bound counts as the scenarios that it gives, so no change to it can be forgotten.
    """
    shape, apps = shape or target.shapes[0], apps or sweep_apps()
    # No sequence needs a feature that is opt-in.
    gaps = sorted(target.lacks(shape, variation, wire).keys() - OPT_IN.keys())
    language, sequences = sweep_sequences(apps_in(shape, apps), gaps)
    bound = sorted(str(language.identity(moves)) for moves in sequences)
    built = [app.model_dump(exclude_defaults=True) for app in apps.values()]
    setting = (shape, stream, variation, sorted(overrides), gaps, *filter(None, [wire]))
    return digest_of(adapter_digest(target, variation), setting, bound, built)


def adapter_digest(target: Target, variation: str | None = None) -> str:
    """Covers what the target runs: its adapter's code and pins, what it borrows, and the shim.

    Of the manifest it takes only what starts the recipe, so that rewording costs no sweep.
    """
    manifest, folder = target.adapter.manifest, target.adapter.directory
    left_out = {Path(file) for file in _files_of_others(target)}
    shims = [folder / each for each in manifest.program.include] if manifest.program else []
    shims += [PYTHON_SHIM] if manifest.python or not shims else []
    # A server's recipe imports a protocol's client, and the recipes of its framework's folder.
    served = target.adapter.home != folder
    shared = [*shims, *(target.adapter.borrowed if served else target.adapter.lenders)]
    contents = [_contents(folder, left_out), *(_contents(s, set()) for s in shared)]
    if target.source(variation) != target.recipe.source:
        own = [file for each in (folder, *shared) for file in each.glob("*/variations/**/*.py")]
        contents += [target.source(variation), *sorted(file.read_text("utf-8") for file in own)]
    started_by = manifest.program.model_dump(exclude={"toolchain"}) if manifest.program else None
    pins = manifest.python.requirements if manifest.python else None
    return digest_of(target.id, target.recipe.source, manifest.env, started_by, pins, contents)


def _files_of_others(target: Target) -> set[str]:
    """Pins for other stores and wires, and the files that only another, hardened recipe uses."""
    manifest = target.adapter.manifest
    needed, spare = set(), set(manifest.python.extras.values() if manifest.python else ())
    spare |= {str(Path(file).with_suffix(".in")) for file in spare}
    for name, recipe in manifest.recipes.items():
        files = {file for file in (recipe.source, recipe.gate) if file}
        if recipe.hardens and name not in (target.name, target.recipe.hardens):
            spare |= files
        else:
            needed |= files
    if not target.recipe.hardens:
        folder = target.adapter.directory
        spare |= {str(file.relative_to(folder)) for file in folder.glob("*/remedies/*")}
    return spare - needed - {manifest.python.requirements if manifest.python else None}


def _contents(folder: Path, left_out: set[Path]) -> str:
    files = [
        file
        for file in source_files(folder)
        if file not in left_out and not any(fnmatch(str(file), each) for each in _NOT_PLAYED)
    ]
    return fingerprint(folder, files).hex()
