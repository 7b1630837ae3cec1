"""Many histories as one `.tar.xz`. They repeat each other, so they are compressed together."""

import io
import lzma
import tarfile
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from hitlbench.errors import InputError
from hitlbench.files import write_whole

MAX_UNPACKED_BYTES = 256 * 2**20


def write_archive(path: Path, texts: Mapping[str, str]) -> None:
    """Writes texts as one archive. The same texts give the same bytes: no time, owner or order of
    writing is stored."""
    with suppress(InputError):
        if read_archive(path) == texts:  # Packing is slow, and another xz may pack otherwise.
            return
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.PAX_FORMAT) as tar:
        # One scenario's histories are most alike, and compress best side by side.
        for name in sorted(texts, key=lambda name: name.split("/")[::-1]):
            content, member = texts[name].encode(), tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    write_whole(path, lzma.compress(packed.getvalue()))


def read_archive(path: Path) -> Mapping[str, str]:
    """Each file's text by its name. Nothing is unpacked to disk."""
    try:
        status = path.stat()
        return _unpacked(path, (status.st_ino, status.st_mtime_ns, status.st_size))
    except OSError as error:
        raise InputError(f"{path}: cannot read the file: {error.strerror}") from None
    except (lzma.LZMAError, tarfile.TarError, EOFError, UnicodeDecodeError) as error:
        raise InputError(
            f"{path}: this archive of histories is damaged ({error}); restore it from a copy"
        ) from None


# The site reads one scenario of every target at a time, so every target's archive stays open.
@lru_cache(maxsize=64)
def _unpacked(path: Path, _revision: object) -> dict[str, str]:
    with lzma.open(path) as file:
        packed = file.read(MAX_UNPACKED_BYTES + 1)
    with tarfile.open(fileobj=io.BytesIO(packed), mode="r:") as tar:
        if len(packed) > MAX_UNPACKED_BYTES or sum(m.size for m in tar) > MAX_UNPACKED_BYTES:
            raise InputError(f"{path}: it unpacks to more than {MAX_UNPACKED_BYTES >> 20} MiB")
        files = ((member.name, tar.extractfile(member)) for member in tar if member.isfile())
        return {name: file.read().decode() for name, file in files if file}
