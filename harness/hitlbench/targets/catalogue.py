"""Finds and selects targets. A target is one recipe of one adapter."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from hitlbench.errors import InputError, suggest
from hitlbench.formats.bundled import MANIFEST_NAME, ROLE_ORDER, SERVERS_FOLDER, bundled_manifests
from hitlbench.formats.manifest import OPT_IN, Claim, Feature, Manifest, Recipe, load_manifest
from hitlbench.formats.protocol import WireName
from hitlbench.formats.topics import TopicName
from hitlbench.paths import ADAPTERS, PROTOCOL_CLIENTS


@dataclass(frozen=True, eq=False)
class Adapter:
    directory: Path
    manifest: Manifest

    @classmethod
    def at(cls, directory: Path) -> "Adapter":
        return cls(directory.resolve(), load_manifest(directory))

    @property
    def name(self) -> str:
        return self.manifest.name

    @property
    def home(self) -> Path:
        """The framework's folder. That of its servers' adapter is inside it."""
        above = self.directory.parent
        inner = self.directory.name == SERVERS_FOLDER and (above / MANIFEST_NAME).is_file()
        return above if inner else self.directory

    @property
    def label(self) -> str:
        """Tells a framework's two adapters apart."""
        return self.name if self.home == self.directory else f"{self.name}/{SERVERS_FOLDER}"

    @property
    def servers(self) -> list["Adapter"]:
        return [
            Adapter.at(m.parent) for m in self.directory.glob(f"{SERVERS_FOLDER}/{MANIFEST_NAME}")
        ]

    @property
    def lenders(self) -> list[Path]:
        """The folders of the bundled adapters that its manifest borrows from."""
        python = self.manifest.python
        return [ADAPTERS / name for name in python.borrows] if python else []

    @property
    def borrowed(self) -> list[Path]:
        """The folders that a Python recipe may import from, beside its own and the shim's."""
        return [PROTOCOL_CLIENTS, *({self.home} - {self.directory}), *self.lenders]

    @property
    def targets(self) -> list["Target"]:
        return [Target(self, name) for name in self.manifest.recipes]


@dataclass(frozen=True)
class Target:
    adapter: Adapter
    name: str

    @property
    def id(self) -> str:
        return f"{self.adapter.name}/{self.name}"

    @property
    def recipe(self) -> Recipe:
        return self.adapter.manifest.recipes[self.name]

    @property
    def gate(self) -> str:
        """The file that a user would paste."""
        return self.recipe.gate or self.recipe.source

    @property
    def shapes(self) -> tuple[str, ...]:
        return self.recipe.shapes or tuple(self.adapter.manifest.shapes)

    @property
    def usual_wire(self) -> WireName | None:
        return next(iter(self.adapter.manifest.wires), None)

    @property
    def wires(self) -> dict[WireName, WireName | None]:
        """By name, each dialect as a setting, in which the usual one is None."""
        names = self.adapter.manifest.wires
        return {name: None if name == self.usual_wire else name for name in names}

    def drops_text(self, wire: WireName | None = None) -> bool:
        spoken = wire or self.usual_wire
        return spoken is not None and self.adapter.manifest.wires[spoken].drops_text

    def lacks(
        self, shape: str, variation: str | None = None, wire: WireName | None = None
    ) -> dict[Feature, Claim]:
        recipe, spoken = self.recipe, wire or self.usual_wire
        gaps = (
            {each: Claim(says=why) for each, why in OPT_IN.items() if each not in recipe.claims}
            | (self.adapter.manifest.wires[spoken].lacks if spoken else {})
            | self.adapter.manifest.shapes[shape].lacks
            | recipe.lacks
            | recipe.lacks_in.get(shape, {})
        )
        if not variation:
            return gaps
        own = recipe.variations[variation]
        return {gap: why for gap, why in gaps.items() if gap not in own.claims} | own.lacks

    def source(self, variation: str | None = None) -> str:
        return (variation and self.recipe.variations[variation].source) or self.recipe.source

    def topic(self, variation: str | None) -> TopicName | None:
        return self.recipe.variations[variation].topic if variation else None

    def shapes_of(self, variation: str | None) -> tuple[str, ...]:
        if not (variation and self.topic(variation)):
            return self.shapes
        return (self.recipe.variations[variation].shape or self.shapes[0],)

    @property
    def all_shapes(self) -> tuple[str, ...]:
        """With those that only a variation has."""
        each = (self.shapes_of(variation) for variation in (None, *self.recipe.variations))
        return tuple(dict.fromkeys(shape for shapes in each for shape in shapes))

    def since(self, variation: str | None = None) -> dict[str, str]:
        return self.recipe.since | (self.recipe.variations[variation].since if variation else {})


def bundled_adapters(names: Iterable[str] | None = None) -> list[Adapter]:
    """The bundled adapters. Main frameworks first and controls last. A folder is named as its
    adapter is, so a name leaves out the framework's servers."""
    folders = [path.parent for path in bundled_manifests()]
    wanted = None if names is None else set(names)
    if wanted is not None and wanted <= {folder.name for folder in folders}:
        folders = [folder for folder in folders if folder.name in wanted]
    return sorted(map(Adapter.at, folders), key=lambda each: ROLE_ORDER.index(each.manifest.role))


def find_adapter(word: str) -> Adapter:
    """A bundled adapter by its name, or any by its folder."""
    known = {adapter.name: adapter for adapter in bundled_adapters([word])}
    if word in known:
        return known[word]
    if Path(word).is_dir():
        return Adapter.at(Path(word))
    raise InputError(f'there is no adapter "{word}"{suggest(word, known)}')


def select_targets(
    words: Sequence[str] = (), outside: Sequence[Path] = (), *, everything: bool = False
) -> list[Target]:
    """Selects targets. A word is a target's id or a framework's name. With none, the adapters from
    `outside` run, or else the main frameworks. `everything` adds each framework but the
    controls."""
    own = [Adapter.at(directory) for directory in outside]
    names = {adapter.name for adapter in own}
    if len(names) < len(own):
        raise InputError("two of the adapters given have the same name")
    named = {word.partition("/")[0] for word in words} - names
    bundled = bundled_adapters(named if (words or own) and not everything else None)
    if any("/" in word for word in words):
        listed = {adapter.directory for adapter in bundled}
        bundled += [s for adapter in bundled for s in adapter.servers if s.directory not in listed]
    adapters = own + [adapter for adapter in bundled if adapter.name not in names]
    # A framework's servers come after it, and are selected one by one.
    known = {adapter.name: adapter.targets for adapter in reversed(adapters)}
    known |= {target.id: [target] for adapter in adapters for target in adapter.targets}
    for word in words:
        if word not in known:
            hint = suggest(word, known) or "; `hitlbench list` shows them all"
            raise InputError(f'there is no target "{word}"{hint}')
    chosen = [target for word in words for target in known[word]]
    if everything:
        chosen += [t for a in adapters if a.manifest.role != "control" for t in a.targets]
    elif not words:
        main = own or [adapter for adapter in adapters if adapter.manifest.role == "main"]
        chosen = [target for adapter in main for target in adapter.targets]
        chosen = [target for target in chosen if target.recipe.default]
    return list(dict.fromkeys(chosen))
