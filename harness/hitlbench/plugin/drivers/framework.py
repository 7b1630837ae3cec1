"""The drivers for frameworks, each of which lives in its adapter's package.

There `guard.py` exports a subclass of `FrameworkDriver`, which holds the user's options, and
`guard_run.py` has `async start(driver, resources) -> Recipe`.
Only the second imports the framework.
"""

import sys
from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from hitlbench.errors import InputError
from hitlbench.formats.manifest import Feature, load_manifest
from hitlbench.paths import ADAPTERS
from hitlbench.plugin.drivers.driver import AgentDriver, Resources, check_features
from hitlbench.plugin.imports import split_path
from hitlbench_shim import Recipe


@dataclass(frozen=True)
class FrameworkDriver(AgentDriver):
    resumes = True

    path: str
    """`package.module:name`, of the agent or of a function that builds it."""
    _: KW_ONLY
    lacks: Collection[Feature] = ()
    """What the app does not offer, though its framework does."""

    def __post_init__(self) -> None:
        split_path(self.path)
        check_features("lacks", self.lacks)

    def __str__(self) -> str:
        return f'the agent "{self.path}"'

    @property
    def module(self) -> str:
        return split_path(self.path)[0]

    def gaps(self) -> dict[Feature, str]:
        recipe = load_manifest(ADAPTERS / self.framework).recipes[self.recipes[0]]
        declared = {each: f'The driver is told that the app lacks "{each}".' for each in self.lacks}
        return {feature: claim.says for feature, claim in recipe.lacks.items()} | declared

    async def start(self, resources: Resources) -> Recipe:
        (guard,) = (ADAPTERS / self.framework).glob("*/guard.py")
        try:
            module = import_module(f"{guard.parent.name}.guard_run")
        except ImportError as error:
            raise InputError(f"the driver for {self.framework} cannot be loaded: {error}") from None
        return await module.start(self, resources)  # type: ignore[no-any-return]


@cache
def bundled_drivers() -> dict[str, type[FrameworkDriver]]:
    """What every adapter's `guard.py` exports, by name."""
    drivers: dict[str, type[FrameworkDriver]] = {}
    for guard in sorted(ADAPTERS.glob("*/*/guard.py")):
        _import_package(guard.parent)
        module = import_module(f"{guard.parent.name}.guard")
        drivers |= {name: getattr(module, name) for name in module.__all__}
    return drivers


@cache
def framework_variables() -> dict[str, str]:
    """What turns off the telemetry of every framework that has a driver. An app may use several,
    or use one behind a gate of its own."""
    manifests = [load_manifest(guard.parents[1]) for guard in sorted(ADAPTERS.glob("*/*/guard.py"))]
    return {name: value for manifest in manifests for name, value in manifest.env.items()}


def _import_package(folder: Path) -> None:
    """Adapters are data of this package, and so are not on the import path."""
    if folder.name not in sys.modules:
        spec = spec_from_file_location(folder.name, folder / "__init__.py")
        assert spec and spec.loader
        sys.modules[spec.name] = package = module_from_spec(spec)
        spec.loader.exec_module(package)
