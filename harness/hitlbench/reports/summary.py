"""The facts that every form of report leads with."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from hitlbench.formats.results import UNSAFE, Cell, Results, TargetResult

Strictness = Literal["strict", "unsafe", "unproven"]


def release(target: TargetResult) -> str:
    """The release of the framework. The framework's own package comes first in `versions`."""
    return next(iter(target.versions.values()), "")


def strictness(target: TargetResult, cells: Iterable[Cell]) -> Strictness:
    """The word for a target's strictness. A target that is not strict for want of evidence is not
    called unsafe."""
    if target.scores.strict:
        return "strict"
    return "unsafe" if any(c.target == target.id and c.unsafe for c in cells) else "unproven"


def was_swept(results: Results) -> bool:
    return any(target.sweep for target in results.targets)


def score_headers(results: Results) -> tuple[str, ...]:
    sweep = ("sweep",) if was_swept(results) else ()
    return ("target", "release", "shape", "strict", *sweep, "compliance", "ran", "resume fidelity")


def score_rows(results: Results) -> list[tuple[str, ...]]:
    words = {"strict": "yes", "unsafe": "no", "unproven": "unproven"}
    return [
        (
            target.id,
            release(target),
            target.scores.shape,
            words[strictness(target, results.cells)],
            *([target.sweep or ""] if was_swept(results) else []),
            str(target.scores.compliance),
            f"{target.scores.compliance.of} of {target.scores.suite}",
            str(target.scores.resume),
        )
        for target in results.targets
    ]


def unproven_notes(results: Results) -> list[str]:
    """Why targets are unproven. Those with the same reason share a sentence."""
    reasons: dict[str, list[str]] = {}
    for target in results.targets:
        if target.scores.unproven:
            reasons.setdefault(target.scores.unproven, []).append(target.id)
    return [f"Unproven ({', '.join(ids)}): {why}." for why, ids in reasons.items()]


@dataclass(frozen=True)
class ViolationGroup:
    """One anomaly in one scenario on one target, in however many settings."""

    target: str
    scenario: str
    anomaly: str
    sentence: str
    """With the event numbers of the first of the cells."""
    cells: tuple[Cell, ...]

    @property
    def where(self) -> str:
        return ", ".join(cell.id.setting + k_of_n(cell) for cell in self.cells)


def k_of_n(cell: Cell) -> str:
    runs = sum(cell.tally.values())
    return f" {cell.tally.get(cell.verdict, 0)} of {runs}" if runs > 1 else ""


def violations(cells: Iterable[Cell]) -> list[ViolationGroup]:
    """Lists the violations by target, with the gravest first."""
    sentences: dict[tuple[str, str, str], str] = {}
    groups: dict[tuple[str, str, str], list[Cell]] = {}
    targets: dict[str, int] = {}
    for cell in cells:
        targets.setdefault(cell.target, len(targets))
        for anomaly in cell.anomalies:
            key = (cell.target, cell.scenario, anomaly.name)
            sentences.setdefault(key, anomaly.sentence)
            if cell not in groups.setdefault(key, [])[-1:]:
                groups[key].append(cell)
    gravity = {str(name): rank for rank, name in enumerate(UNSAFE)}
    order = sorted(groups, key=lambda key: (targets[key[0]], gravity.get(key[2], len(UNSAFE))))
    return [ViolationGroup(*key, sentences[key], tuple(groups[key])) for key in order]


def partial_runs(results: Results) -> list[str]:
    """Targets that lack one store's cells. Those with the same reason share a sentence."""
    reasons: dict[str, list[str]] = {}
    for missing in results.not_run:
        if missing not in results.absent:
            reasons.setdefault(missing.why, []).append(missing.target)
    return [f"Run only in part ({', '.join(ids)}): {why}" for why, ids in reasons.items()]


def caveats(results: Results) -> Iterator[str]:
    """What a reader must know before trusting the scores."""
    if not results.complete:
        yield "This run was interrupted: it has only the cells that had finished."
    if results.shard:
        yield f"This is only shard {results.shard.index} of {results.shard.count}."
    for missing in results.absent:
        yield f"{missing.target} was not run: {missing.why}"
    yield from partial_runs(results)
    for cell in results.cells:
        if cell.verdict in ("error", "inconclusive"):
            yield f"{cell.id}: {cell.verdict}{k_of_n(cell)}: {cell.note}"
        elif cell.errored:
            yield f"{cell.id}: also in error: {cell.note or 'in another of its runs'}"
        if cell.cold not in (None, cell.verdict):
            yield f"{cell.id} was {cell.cold} in a new interpreter"
