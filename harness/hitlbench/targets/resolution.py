"""Chooses a Python adapter's other dependencies to fit the date of the release under test."""

import tempfile
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path

from packaging.requirements import Requirement

from hitlbench.errors import SetupError
from hitlbench.targets.cache import Say
from hitlbench.targets.checkouts import Wheel, committed
from hitlbench.targets.index import Unsatisfiable, compile_requirements, find_release
from hitlbench.targets.requirements import Pin, same_package, unpinned

# The packages of one release train appear over some hours, and now and then over days.
_GRACE = (timedelta(days=1), timedelta(days=7), timedelta(days=30))


def cutoffs(pins: Sequence[Pin], wheels: dict[Path, Wheel]) -> list[datetime | None]:
    """The dates to try, in order. None is today."""
    dates = []
    for pin in pins:
        if not (release := find_release(str(pin))):
            raise SetupError(f"the index has no release {pin} that this Python can install")
        dates.append(release.published)
    for path, wheel in wheels.items():
        if path.is_dir():
            dates.append(committed(path))
        else:
            release = find_release(f"{wheel.package}=={wheel.version}")
            dates.append(release.published if release else None)
    known = [date for date in dates if date]
    if not known or (pins and not all(dates[: len(pins)])):
        return [None]
    # Work in progress may need what came out after its last commit.
    return [*(max(known) + grace for grace in _GRACE), *([None] if wheels else [])]


def resolve(
    wanted: Sequence[Requirement],
    pins: Sequence[Pin],
    wheels: Sequence[Wheel],
    dates: Sequence[datetime | None],
    essential: Sequence[str],
    say: Say,
) -> str:
    """Complete pinned requirements. A package that is not `essential` may be left out."""
    given = [pin.package for pin in pins] + [wheel.package for wheel in wheels]
    wanted = [unpinned(each) if _among(each, given) else each for each in wanted]
    local = [_local(wheel, wanted) for wheel in wheels]
    fixed = [*map(str, pins), *local]
    with tempfile.NamedTemporaryFile("w", suffix=".txt") as overrides:
        # A local build is wanted whatever its version, also where a sibling caps that.
        overrides.write("\n".join(local))
        overrides.flush()
        flags = ["--overrides", Path(overrides.name).as_uri()] if local else []
        failures = []
        for date in dates:
            try:
                return compile_requirements([*map(str, wanted), *fixed], date, flags)
            except Unsatisfiable as error:
                failures.append(error)
            fitted = {each: each if _among(each, given) else _as_of(each, date) for each in wanted}
            absent = [each for each, then in fitted.items() if then is None]
            if list(fitted.values()) == wanted or any(_among(e, essential) for e in absent):
                continue
            try:
                kept = [str(each) for each in fitted.values() if each]
                lock = compile_requirements([*kept, *fixed], date, flags)
            except Unsatisfiable as error:
                failures[-1] = error
                continue
            for each in absent:
                say(f"leaving out {each.name}, which had no release by {date:%Y-%m-%d}")
            return lock
    raise failures[0]


def _among(requirement: Requirement, packages: Sequence[str]) -> bool:
    return any(same_package(requirement.name, package) for package in packages)


def _local(wheel: Wheel, wanted: Sequence[Requirement]) -> str:
    extras = {extra for each in wanted if _among(each, [wheel.package]) for extra in each.extras}
    return f"{wheel.package}[{','.join(sorted(extras))}] @ {wheel.file.as_uri()}"


def _as_of(requirement: Requirement, date: datetime | None) -> Requirement | None:
    """The requirement as it could be met on that date: as it is, without bounds, or not at all."""
    if date is None or requirement.url or find_release(str(requirement), date):
        return requirement
    bare = unpinned(requirement)
    return bare if requirement.specifier and find_release(str(bare), date) else None
