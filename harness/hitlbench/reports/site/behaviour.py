"""What a target was seen to do, and what its settings mean, in plain words."""

from hitlbench.formats.results import Crashes, Delivery
from hitlbench.reports.profile import Profile
from hitlbench.results.guarantees import crashes

DELIVERIES: dict[Delivery, str] = {
    "exactly once": "the call is neither lost nor repeated",
    "at most once": "the call is never repeated, but may be lost",
    "at least once": "the call is never lost, but may run twice",
    "lost or repeated": "the call may be lost, and may run twice",
}

_STORES = {"postgres": "PostgreSQL", "redis": "Redis"}


def crashes_of(profile: Profile) -> Crashes:
    """Results without guarantees have only the traits that this is worked out from."""
    return profile.target.crashes if profile.target.guarantees else crashes(profile.cells)


def settings_of(profile: Profile) -> dict[str, str]:
    """What each of a target's settings means."""
    target, meanings = profile.target, {}
    for setting, cell in {cell.id.setting: cell for cell in profile.cells}.items():
        shape = target.shapes.get(cell.shape)
        variation = target.recipe.variations.get(cell.variation or "")
        wire = target.wires.get(cell.id.wire) if cell.id.wire else None
        parts = (
            shape.title if shape else cell.shape,
            cell.stream and "The model's replies are streamed",
            cell.store in _STORES and f"The paused run is kept in {_STORES[cell.store]}",
            variation.title if variation else cell.variation,
            wire and f"The model is reached through {wire.title}",
        )
        meanings[setting] = " ".join(f"{part.rstrip('.')}." for part in parts if part)
    return meanings
