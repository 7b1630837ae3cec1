"""The agent has a post-hook that does work of its own."""

from hitlbench_shim import Recipe, Setup
from hitlbench_shim.variations import with_end_hook

from ..confirmation import Confirmation


def build(setup: Setup) -> Recipe:
    setup, work = with_end_hook(setup)
    recipe = Confirmation(setup)
    recipe.root.post_hooks = [work]
    return recipe
