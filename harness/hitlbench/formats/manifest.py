"""An adapter's manifest: how to build and start it, and what its recipes cannot do."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from hitlbench.errors import suggest
from hitlbench.formats.base import Record
from hitlbench.formats.bundled import MANIFEST_NAME, bundled_manifests
from hitlbench.formats.document import read_yaml
from hitlbench.formats.protocol import StoreKind, WireName
from hitlbench.formats.topics import TopicName
from hitlbench.paths import ADAPTERS

MANIFEST_VERSION = 1

FLAT_SHAPE = "flat"
"""The shape of a framework without sub-agents: one agent holds every tool."""

Feature = Literal[
    "alter",
    "always",
    "call-ids",
    "cancel",
    "condition",
    "continue",
    "durable",
    "edit",
    "elicitation",
    "malformed-arguments",
    "mcp",
    "midway",
    "parallel-calls",
    "parallel-delegation",
    "pending",
    "provider-tools",
    "reason",
    "reconnect",
    "stream",
    "sub-agent-approval",
    "timeout",
    "unnamed-answer",
]

TRIED_ANYWAY: frozenset[Feature] = frozenset({"durable", "reason", "sub-agent-approval"})
"""A scenario that needs one of these still runs, since the gap excuses only itself."""

OPT_IN: dict[Feature, str] = {
    "alter": "The recipe does not claim to take a call or a conversation back from its client.",
    "elicitation": "The recipe does not claim to pass on an elicitation.",
    "provider-tools": "The adapter builds every tool as a function.",
    "reconnect": "The recipe does not claim to have a client whose connection can drop.",
}
"""A recipe lacks these, for the reason given, unless it claims them."""

WIRES_EXTRA = "wires"

Slug = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]*$")]


class Claim(Record):
    """One sentence about a feature, and the page of the framework's docs that it rests on."""

    says: str
    docs: str | None = None


class Shape(Record):
    title: str
    docs: str | None = None
    lacks: dict[Feature, Claim] = {}


class Wire(Record):
    """A provider's dialect, and the framework's client for it."""

    title: str
    docs: str | None = None
    lacks: dict[Feature, Claim] = {}
    drops_text: bool = False
    """A turn's calls are sent back to the model without the text that came with them."""


class Variation(Record):
    """Another set-up of a recipe, such as a custom tool class or a second middleware."""

    title: str
    docs: str | None = None
    claims: dict[Feature, Claim] = {}
    """What it can do that the recipe as it stands cannot."""
    lacks: dict[Feature, Claim] = {}
    since: dict[str, str] = {}
    source: str | None = None
    """The file that builds it, if that is not the recipe's. It belongs in a folder `variations`."""
    topic: TopicName | None = None
    """With one, it plays only the scenarios that are paired with the topic."""
    shape: Slug | None = None
    """With a topic, the one shape of the adapter's that it has; by default the recipe's first."""


class Recipe(Record):
    title: str
    source: str
    """The file that builds the recipe, relative to the manifest."""
    gate: str | None = None
    """The part to paste, which imports only the framework. Reports show it, or else `source`."""
    kind: Literal["suspending", "blocking"]
    guarantee: Literal["framework", "application"]
    docs: str | None = None
    hardens: str | None = None
    """The documented recipe of which this is the smallest safe change."""
    default: bool = True
    """Whether it runs when no target is named."""
    shapes: tuple[str, ...] | None = None
    """The adapter's shapes that apply; all of them if absent."""
    stores: tuple[StoreKind, ...] = ("sqlite",)
    """`sqlite` stands for the default store, whatever file or memory that is."""
    streams: tuple[bool, ...] = Field(default=(False, True), min_length=1)
    """The settings of `--stream` that are played. Name only `false` if the other would be the same
    cells, as on a server that always streams. Scenarios about streaming are played all the same."""
    since: dict[str, str] = {}
    """The first release of each package in which the recipe exists."""
    claims: dict[Feature, Claim] = {}
    lacks: dict[Feature, Claim] = {}
    lacks_in: dict[str, dict[Feature, Claim]] = {}
    """Further gaps, by shape."""
    variations: dict[Slug, Variation] = {}


class Python(Record):
    """A Python adapter, started through the shared shim."""

    requirements: str | None = None
    """Pinned requirements. Without them the adapter runs on the harness's own interpreter."""
    extras: dict[str, str] = {}
    """Complete pinned requirements for a store other than the default, by store, and under `wires`
    for every dialect but the first."""
    previous: tuple[str, ...] = ()
    """Older releases, as requirements, on which an upgrade scenario starts."""
    borrows: tuple[Slug, ...] = ()
    """Bundled adapters whose packages its recipes import, for a framework built on another."""


class Toolchain(Record):
    command: str
    install: str
    """What to type to get it."""
    at_least: int | None = None
    """The oldest major release that will do. If PATH has none, the cache's is used."""


class Program(Record):
    """An adapter in any language. Commands run in a private copy of its folder."""

    start: tuple[str, ...] = ()
    """Left out beside `python`: then the shim runs in the built copy, and a recipe starts it."""
    build: tuple[tuple[str, ...], ...] = ()
    override: tuple[tuple[str, ...], ...] = ()
    """Run after `build` for each `--with`, with {name}, {version} and {spec} filled in."""
    override_path: tuple[tuple[str, ...], ...] = ()
    """The same for a `--with` that is a path, with {name}, {path} and {commit} filled in."""
    finish: tuple[tuple[str, ...], ...] = ()
    """Run last, after `build` and every override: the step that compiles."""
    include: tuple[str, ...] = ()
    """Folders outside the adapter's own, such as a shim, copied into it under their names."""
    toolchain: tuple[Toolchain, ...] = ()


class Manifest(Record):
    version: int
    name: Slug
    title: str
    role: Literal["main", "further", "control"] = "further"
    """`main` frameworks run by default. `control` adapters test the tester."""
    homepage: str | None = None
    packages: tuple[str, ...] = ()
    """The packages whose releases are reported, the framework's own first."""
    python: Python | None = None
    program: Program | None = None
    env: dict[str, str] = {}
    """Variables for the adapter's process; chiefly those that turn telemetry off."""
    redis_commands: tuple[str, ...] = ()
    """Commands from modules that its Redis store needs, such as JSON.SET."""
    shapes: dict[Slug, Shape] = Field(min_length=1)
    """The shape that the framework's docs recommend for a supervisor comes first."""
    wires: dict[WireName, Wire] = {}
    """The dialects that its recipes can speak, the usual one first."""
    without: dict[TopicName, Claim] = {}
    """The topics for which the framework has nothing."""
    recipes: dict[Slug, Recipe] = Field(min_length=1)


def load_manifest(directory: Path) -> Manifest:
    document = read_yaml(directory / MANIFEST_NAME)
    manifest = document.parse(Manifest, version=MANIFEST_VERSION)
    if bool(manifest.python) == bool(manifest.program and manifest.program.start):
        why = 'an adapter needs exactly one of "python" and "program" with "start"'
        raise document.error((), why)
    for index, name in enumerate(manifest.python.borrows if manifest.python else ()):
        if not (ADAPTERS / name / MANIFEST_NAME).is_file():
            hint = suggest(name, [path.parent.name for path in bundled_manifests()])
            why = f'there is no bundled adapter "{name}"{hint}'
            raise document.error(("python", "borrows", index), why)
    for name, recipe in manifest.recipes.items():
        location = ("recipes", name)
        files: dict[tuple[str, ...], str | None] = {
            ("source",): recipe.source,
            ("gate",): recipe.gate,
        }
        files |= {("variations", n, "source"): each.source for n, each in recipe.variations.items()}
        for keys, file in files.items():
            if file is not None and not (directory / file).is_file():
                raise document.error((*location, *keys), f'there is no file "{file}"')
        varied = [each.shape for each in recipe.variations.values() if each.shape]
        for shape in (*(recipe.shapes or ()), *recipe.lacks_in, *varied):
            if shape not in manifest.shapes:
                hint = suggest(shape, manifest.shapes)
                raise document.error(location, f'there is no shape "{shape}"{hint}')
        if recipe.hardens and recipe.hardens not in manifest.recipes:
            hint = suggest(recipe.hardens, manifest.recipes)
            raise document.error(
                (*location, "hardens"), f'there is no recipe "{recipe.hardens}"{hint}'
            )
    return manifest
