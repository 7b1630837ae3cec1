"""The releases of a package between two ends."""

from collections.abc import Iterator

from packaging.version import InvalidVersion, Version

from hitlbench.errors import InputError, SetupError
from hitlbench.targets.catalogue import Adapter
from hitlbench.targets.index import find_release, newest, releases_before


def span(adapter: Adapter, package: str, first: str | None, last: str | None) -> Iterator[str]:
    """The releases between two ends. Newest first. Previews count only if one of the ends is a
    preview."""
    ends = [_number(end) for end in (first, last) if end]
    for end in filter(None, (first, last)):
        if not adapter.manifest.program and not find_release(f"{package}=={end}"):
            raise SetupError(f"the index has no release {package}=={end}")
    last = last or newest(adapter, package)
    if first and _number(first) >= _number(last):
        raise InputError(f"--from {first} must be older than {last}")
    previews = any(end.is_prerelease for end in (*ends, _number(last)))
    yield last
    for release in releases_before(adapter, package, last, previews=previews):
        try:
            if first and Version(release) <= Version(first):
                break
        except InvalidVersion:  # npm and Go allow labels that cannot be placed in order.
            continue
        yield release
    if first:
        yield first


def _number(version: str) -> Version:
    try:
        return Version(version)
    except InvalidVersion:
        raise InputError(f'"{version}" is not a version') from None
