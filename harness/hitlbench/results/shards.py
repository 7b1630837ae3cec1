"""Splits a run between machines, and joins the parts."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from hitlbench.errors import InputError
from hitlbench.formats.results import CellId, Choice, Results, Shard, TargetResult
from hitlbench.results.scoring import scored

T = TypeVar("T")


def parse_shard(word: str, choice: Choice, identity: object) -> Shard:
    """Reads a value of `--shard`. `identity` is whatever, as JSON, must be the same on every
    machine."""
    index, _, count = word.partition("/")
    if not (index.isdecimal() and count.isdecimal() and 1 <= int(index) <= int(count)):
        raise InputError(f'--shard takes I/N with I from 1 to N, such as 2/4, not "{word}"')
    digest = hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()[:16]
    return Shard(index=int(index), count=int(count), plan=digest, choice=choice)


def share_of(shard: Shard, everything: Sequence[T]) -> list[T]:
    """One shard's cells. Dealt in turn, so that each shard has its part of every slow target."""
    return list(everything[shard.index - 1 :: shard.count])


def merge(parts: Sequence[tuple[Path, Results]]) -> Results:
    ordered = _checked(parts)
    lanes = [results.cells for results in ordered]
    cells = [lane[i] for i in range(max(map(len, lanes))) for lane in lanes if i < len(lane)]
    targets: dict[str, TargetResult] = {}
    for path, results in parts:
        for target in results.targets:
            first = targets.setdefault(target.id, target)
            shared = first.versions.keys() & target.versions.keys()
            if first.code != target.code or any(
                first.versions[p] != target.versions[p] for p in shared
            ):
                raise InputError(
                    f"{path}: {target.id} is another release or recipe than in the other shards"
                )
            targets[target.id] = first.model_copy(
                update={"versions": first.versions | target.versions}
            )
    selection = ordered[0].selection
    if selection:
        missed = [cell for each in ordered if each.selection for cell in each.selection.missed]
        selection = selection.model_copy(update={"missed": tuple(missed)})
    whole = {
        "shard": None,
        "selection": selection,
        "created": max(results.created for results in ordered),
        "targets": tuple(targets[name] for name in dict.fromkeys(c.target for c in cells)),
        "not_run": tuple(dict.fromkeys(each for r in ordered for each in r.not_run)),
        "scenarios": {name: info for r in ordered for name, info in r.scenarios.items()},
        "cells": tuple(cells),
    }
    return scored(ordered[0].model_copy(update=whole))


def _checked(parts: Sequence[tuple[Path, Results]]) -> list[Results]:
    by_index: dict[int, tuple[Path, Results]] = {}
    first_path, first = parts[0]
    for path, results in parts:
        shard = results.shard
        if shard is None or first.shard is None:
            raise InputError(f"{path}: this is no shard; make shards with `run --shard I/N`")
        if not results.complete:
            raise InputError(f"{path}: this shard was interrupted; run it again")
        ours = (shard.count, shard.plan, results.hitlbench)
        if ours != (first.shard.count, first.shard.plan, first.hitlbench):
            raise InputError(
                f"{path} and {first_path} are shards of different runs: the number of shards, "
                "the flags, the scenarios and the release of hitlbench must all be the same"
            )
        if shard.index in by_index:
            raise InputError(f"{path} and {by_index[shard.index][0]} are both shard {shard.index}")
        by_index[shard.index] = path, results
    assert first.shard
    if missing := [str(i) for i in range(1, first.shard.count + 1) if i not in by_index]:
        raise InputError(f"shard {', '.join(missing[:20])} of {first.shard.count} is missing")
    _check_apart(parts)
    return [by_index[index][1] for index in sorted(by_index)]


def _check_apart(parts: Sequence[tuple[Path, Results]]) -> None:
    owners: dict[CellId, Path] = {}
    for path, results in parts:
        for cell in results.cells:
            if cell.id in owners:
                raise InputError(f"{path} and {owners[cell.id]} both have the cell {cell.id}")
            owners[cell.id] = path
