"""The caller keeps a paused run in memory, and reads it from the database after a restart."""

from pathlib import Path
from tempfile import mkdtemp

from hitlbench_shim import Recipe, Setup

from ..confirmation import Confirmation


def build(setup: Setup) -> Recipe:
    recipe = Confirmation(setup)
    # No later process knows the folder in which this one keeps its copies.
    recipe.folder = Path(mkdtemp(dir=setup.store.directory))
    return recipe
