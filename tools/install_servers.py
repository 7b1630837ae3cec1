"""Installs PostgreSQL and Redis from conda-forge, where `--store` finds them. Needs no root."""

import argparse
import asyncio
import fcntl
import os
import shutil
import sys
from pathlib import Path

import rattler
from rattler.exceptions import InstallerError

from hitlbench.paths import servers_folder

REQUIREMENTS = Path(__file__).resolve().parents[1] / "requirements"
CHANNEL = rattler.Channel("conda-forge")
PACKAGES = ("postgresql", "redis-server")
OLDEST_GLIBC = "2.28"


def pin(path: Path) -> None:
    """Writes the newest releases for this machine's platform, in the format of `sha256sum`."""
    glibc = rattler.GenericVirtualPackage(
        rattler.PackageName("__glibc"), rattler.Version(OLDEST_GLIBC), rattler.BuildString("0")
    )
    others = [each.into_generic() for each in rattler.VirtualPackage.detect()]
    system = [glibc, *(each for each in others if each.name != glibc.name)]
    records = asyncio.run(rattler.solve([CHANNEL], PACKAGES, virtual_packages=system))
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


def install(pins: str, folder: Path) -> None:
    # Under root PostgreSQL runs as "nobody", who must be able to read all this.
    os.umask(0o022)
    folder.parent.mkdir(parents=True, exist_ok=True)
    stamp = folder / "pins.txt"
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if stamp.exists() and stamp.read_text(encoding="utf-8") == pins:
            return
        print(f"installing PostgreSQL and Redis in {folder}", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        records = [record(line) for line in pins.splitlines()]
        asyncio.run(
            rattler.install(records, folder, execute_link_scripts=False, show_progress=False)
        )
        stamp.write_text(pins, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pin", action="store_true", help="renew the pins, and install nothing")
    pins = REQUIREMENTS / f"servers-{rattler.Subdir.current()}.txt"
    if parser.parse_args().pin:
        pin(pins)
    elif not pins.exists():
        print(f"There is no {pins.name}: `make pins` writes it. Servers on PATH are used as well.")
    else:
        try:
            install(pins.read_text(encoding="utf-8"), servers_folder())
        except (InstallerError, OSError) as error:
            sys.exit(f"error: {servers_folder()}: the servers cannot be installed: {error}")


if __name__ == "__main__":
    main()
