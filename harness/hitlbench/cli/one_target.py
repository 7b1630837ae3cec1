"""Picks the one target and shape that a command is about."""

from collections.abc import Sequence
from pathlib import Path

from hitlbench.errors import InputError, suggest
from hitlbench.targets.catalogue import Target, select_targets


def one_target(word: str, adapters: Sequence[Path]) -> Target:
    targets = select_targets([word], adapters)
    if len(targets) > 1:
        raise InputError(f"name one target: {', '.join(target.id for target in targets)}")
    return targets[0]


def shape_of(target: Target, shape: str | None, variation: str | None = None) -> str:
    shapes = target.shapes_of(variation)
    if shape and shape not in shapes:
        raise InputError(f'{target.id} has no shape "{shape}"{suggest(shape, shapes)}')
    return shape or shapes[0]
