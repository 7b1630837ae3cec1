"""Lays a variation over the documented recipe, or over the hardened one."""

from hitlbench_shim import Recipe, Setup

from ..hardened import Hardened
from ..needs_approval import NeedsApproval


def varied(variation: type[NeedsApproval], setup: Setup) -> Recipe:
    if setup.recipe == "hardened":
        variation = type(variation.__name__, (variation, Hardened), {})
    return variation(setup)
