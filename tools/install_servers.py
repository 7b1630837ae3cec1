"""Installs PostgreSQL and Redis, or Node, from conda-forge into the cache. Needs no root."""

import argparse
import asyncio
import fcntl
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import rattler
from rattler.exceptions import InstallerError

from hitlbench.paths import servers_folder
from hitlbench.targets.node import NODE_NEEDED, node_folder

REQUIREMENTS = Path(__file__).resolve().parents[1] / "requirements"
CHANNEL = rattler.Channel("conda-forge")
PACKAGES = {"servers": ("postgresql", "redis-server"), "node": (f"nodejs {NODE_NEEDED}.*",)}
TITLES = {"servers": "PostgreSQL and Redis", "node": f"Node {NODE_NEEDED}"}
OLDEST_GLIBC = "2.28"


def pin(packages: Sequence[str], path: Path) -> None:
    """Writes the newest releases for this machine's platform, in the format of `sha256sum`."""
    glibc = rattler.GenericVirtualPackage(
        rattler.PackageName("__glibc"), rattler.Version(OLDEST_GLIBC), rattler.BuildString("0")
    )
    others = [each.into_generic() for each in rattler.VirtualPackage.detect()]
    system = [glibc, *(each for each in others if each.name != glibc.name)]
    records = asyncio.run(rattler.solve([CHANNEL], packages, virtual_packages=system))
    records.sort(key=lambda each: each.file_name)
    lines = [f"{(each.sha256 or b'').hex()}  {each.subdir}/{each.file_name}\n" for each in records]
    path.write_text("".join(lines), encoding="utf-8")


def record(line: str) -> rattler.RepoDataRecord:
    digest, path = line.split()
    subdir, file_name = path.split("/")
    name, version, build = file_name.removesuffix(".conda").removesuffix(".tar.bz2").rsplit("-", 2)
    package = rattler.PackageRecord(
        name, version, rattler.BuildString(build), 0, subdir, sha256=bytes.fromhex(digest)
    )
    return rattler.RepoDataRecord(package, file_name, f"{CHANNEL.base_url}{path}", CHANNEL.base_url)


def install(title: str, pins: str, folder: Path) -> None:
    # Under root PostgreSQL runs as "nobody", who must be able to read all this.
    os.umask(0o022)
    folder.parent.mkdir(parents=True, exist_ok=True)
    stamp = folder / "pins.txt"
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if stamp.exists() and stamp.read_text(encoding="utf-8") == pins:
            return
        print(f"installing {title} in {folder}", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        records = [record(line) for line in pins.splitlines()]
        asyncio.run(
            rattler.install(records, folder, execute_link_scripts=False, show_progress=False)
        )
        stamp.write_text(pins, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pin", action="store_true", help="renew the pins, and install nothing")
    parser.add_argument("what", nargs="?", choices=list(PACKAGES), default="servers")
    options = parser.parse_args()
    pins = REQUIREMENTS / f"{options.what}-{rattler.Subdir.current()}.txt"
    title = TITLES[options.what]
    folder = node_folder() if options.what == "node" else servers_folder()
    if options.pin:
        pin(PACKAGES[options.what], pins)
    elif not pins.exists():
        print(f"There is no {pins.name}: `make pins` writes it. Programs on PATH are used as well.")
    else:
        try:
            install(title, pins.read_text(encoding="utf-8"), folder)
        except (InstallerError, OSError) as error:
            sys.exit(f"error: {folder}: {title} cannot be installed: {error}")


if __name__ == "__main__":
    main()
