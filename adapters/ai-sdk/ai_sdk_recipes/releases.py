"""Lets `importlib.metadata`, where the shim looks up releases, see npm's packages."""

import json
from dataclasses import dataclass
from importlib.metadata import Distribution, DistributionFinder
from os import PathLike
from pathlib import Path

_ANY = DistributionFinder.Context()


@dataclass
class _Package(Distribution):
    folder: Path

    def read_text(self, filename: str) -> str | None:
        manifest = json.loads((self.folder / "package.json").read_bytes())
        fields = f"Name: {manifest['name']}\nVersion: {manifest['version']}\n"
        return fields if filename == "METADATA" else None

    def locate_file(self, path: str | PathLike[str]) -> Path:
        return self.folder / path


@dataclass
class NpmPackages(DistributionFinder):
    folder: Path

    def find_spec(self, *_: object, **__: object) -> None:
        """None of them can be imported."""

    def find_distributions(self, context: DistributionFinder.Context = _ANY) -> list[Distribution]:
        found = self.folder / (context.name or "")
        return [_Package(found)] if (found / "package.json").is_file() else []
