"""Which files come with hitlbench. It reads none of them, and so is quick to import."""

from functools import cache
from pathlib import Path

from hitlbench.paths import ADAPTERS, SCENARIOS

YAML_ENDINGS = (".yaml", ".yml")
MANIFEST_NAME = "adapter.yaml"
SERVERS_FOLDER = "servers"
"""In a framework's folder, a second adapter of the same name, with the recipes on its servers."""
ROLE_ORDER = ("main", "further", "control")


def yaml_files_in(folder: Path) -> list[Path]:
    """The YAML files below a folder. Hidden files and folders are left out, as are those in a
    folder named `apps`."""
    found = (p.relative_to(folder) for p in folder.rglob("*") if p.suffix.lower() in YAML_ENDINGS)
    return sorted(
        folder / path
        for path in found
        if "apps" not in path.parts[:-1] and not any(part[0] == "." for part in path.parts)
    )


@cache
def bundled_apps() -> dict[str, Path]:
    return {path.stem: path for path in yaml_files_in(SCENARIOS / "apps")}


@cache
def bundled_scenarios() -> dict[str, Path]:
    return {path.stem: path for path in yaml_files_in(SCENARIOS)}


def bundled_manifests() -> list[Path]:
    folders = ("*", f"*/{SERVERS_FOLDER}")
    return sorted(path for each in folders for path in ADAPTERS.glob(f"{each}/{MANIFEST_NAME}"))
