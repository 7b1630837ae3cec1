"""Each recipe, with a rule that raises."""

from dataclasses import replace
from importlib import import_module

from hitlbench_shim import Recipe, Setup
from hitlbench_shim.variations import raising


def build(setup: Setup) -> Recipe:
    # A server sets up its whole process when it is imported, and reads a variation as a strategy.
    recipe = import_module(f"..{setup.recipe.replace('-', '_')}", __package__)
    return raising({setup.recipe: recipe.build})(replace(setup, variation=None))
