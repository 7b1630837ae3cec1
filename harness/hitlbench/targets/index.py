"""Asks about releases through each language's own tool, so that its configuration applies."""

import json
import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from pathlib import Path

from packaging.version import Version
from uv import find_uv_bin

from hitlbench.errors import SetupError
from hitlbench.targets.cache import run_step
from hitlbench.targets.catalogue import Adapter
from hitlbench.targets.requirements import Pin

# uv says "No solution found" of an index that it could not read too, and tells why in a hint.
_UNREAD = re.compile(r"hint: (.*(?:401 Unauthorized|403 Forbidden|network was disabled).*)")


class Unsatisfiable(SetupError):
    """The package index has no release that meets the requirements."""


@dataclass(frozen=True)
class Release:
    version: str
    published: datetime | None
    """Some indexes do not say."""


def compile_requirements(
    lines: Sequence[str], before: datetime | None = None, flags: Sequence[str] = ()
) -> str:
    command = [find_uv_bin(), "pip", "compile", "-", "--python", sys.executable, *flags]
    command += ["--no-header", "--no-annotate", "--no-sources"]
    command += ["--exclude-newer", before.isoformat()] if before else []
    try:
        return run_step(command, feed="\n".join(lines))
    except SetupError as error:
        if unread := _UNREAD.search(re.sub(r"\n +", " ", str(error))):
            raise SetupError(f"the package index could not be read: {unread[1]}") from None
        if "No solution found" in str(error):
            raise Unsatisfiable(str(error).partition("\n")[2].removeprefix("error: ")) from None
        raise


def find_release(
    requirement: str, before: datetime | None = None, flags: Sequence[str] = ()
) -> Release | None:
    """The newest release of a Python package that meets the requirement."""
    try:
        lock = compile_requirements(
            [requirement], before, ["--no-deps", "--format", "pylock.toml", *flags]
        )
    except Unsatisfiable:
        return None
    # Python 3.10 has no TOML reader, and these two fields are all that is wanted.
    if not (version := re.search(r'^version = "(.+)"', lock, re.MULTILINE)):
        return None
    times = re.findall(r"upload-time = (\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)", lock)
    return Release(version[1], datetime.fromisoformat(f"{min(times)}+00:00") if times else None)


def newest(adapter: Adapter, package: str) -> str:
    if adapter.manifest.program:
        found = next((v for v in _program_releases(adapter, package) if "-" not in v), None)
    else:
        release = find_release(package)
        found = release.version if release else None
    if not found:
        raise SetupError(f"the index has no release of {package}")
    return found


def releases_before(
    adapter: Adapter, package: str, version: str, *, previews: bool = False
) -> Iterator[str]:
    """Lists earlier releases. Newest first. uv cannot list releases, so each Python one costs a
    query."""
    if adapter.manifest.program:
        known = _program_releases(adapter, package)
        if version not in known:
            raise SetupError(f"the index has no release {version} of {package}")
        yield from (v for v in known[known.index(version) + 1 :] if previews or "-" not in v)
        return
    flags = ["--only-binary", ":all:", "--prerelease", "allow" if previews else "disallow"]
    # `<V` would pass over the previews of V itself.
    while release := find_release(f"{package}<={version},!={version}", flags=flags):
        version = release.version
        yield version


def is_numbered(version: str) -> bool:
    """Whether it is a plain release, and no preview, tag or commit."""
    return re.fullmatch(r"v?\d+(\.\d+)+", version) is not None


def dated_releases(adapter: Adapter, package: str) -> list[Release]:
    """The releases of an npm package or a Go module, without previews. The lowest comes first."""
    with tempfile.TemporaryDirectory() as folder:
        if (adapter.directory / "go.mod").exists():
            named = [f"{package}@{each}" for each in _program_releases(adapter, package)]
            form = "{{.Version}} {{.Time.Unix}}"
            lines = run_step(["go", "list", "-m", "-f", form, *named], Path(folder)).splitlines()
            times = {
                version: datetime.fromtimestamp(int(seconds), timezone.utc)
                for version, seconds in map(str.split, lines)
            }
        else:
            answer = run_step(["npm", "view", package, "time", "--json"], Path(folder))
            times = {
                version: datetime.fromisoformat(f"{time[:19]}+00:00")
                for version, time in json.loads(answer or "{}").items()
                if isinstance(time, str)
            }
    numbered = filter(is_numbered, times)
    return [Release(version, times[version]) for version in sorted(numbered, key=Version)]


def highest_by(releases: Sequence[Release], date: datetime) -> Release | None:
    """Of `dated_releases`. A later patch to an older line does not count as the newest."""
    return next((r for r in reversed(releases) if r.published and r.published <= date), None)


def companions(adapter: Adapter, pins: Sequence[Pin]) -> list[Pin]:
    """An npm framework's other packages, as of one day after the newest of these releases."""
    own = [pin for pin in pins if pin.package in adapter.manifest.packages]
    others = [name for name in adapter.manifest.packages if all(p.package != name for p in pins)]
    if not (own and others and (adapter.directory / "package.json").exists()):
        return []
    dates = [
        release.published
        for pin in own
        for release in dated_releases(adapter, pin.package)
        if release.version == pin.version and release.published
    ]
    if not dates:  # A tag, a preview, or an index that gives no dates.
        return []
    day_after = max(dates) + timedelta(days=1)
    found = {name: highest_by(dated_releases(adapter, name), day_after) for name in others}
    return [Pin(name, release.version) for name, release in found.items() if release]


def _program_releases(adapter: Adapter, package: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        if (adapter.directory / "go.mod").exists():
            listed = run_step(["go", "list", "-m", "-versions", package], Path(folder)).split()[1:]
        elif (adapter.directory / "package.json").exists():
            answer = run_step(["npm", "view", package, "versions", "--json"], Path(folder))
            listed = json.loads(answer or "[]")
        else:
            raise SetupError(f"{adapter.name}: releases can be listed for Python, npm and Go only")
    return [listed] if isinstance(listed, str) else listed[::-1]
