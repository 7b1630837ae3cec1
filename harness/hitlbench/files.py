"""Writing safely: a file appears whole or not at all, and a folder has one writer."""

import errno
import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hitlbench.errors import InputError, SetupError


def write_whole(path: Path, text: str | bytes) -> None:
    """Follows a link, and writes through to a pipe or the like, which renaming would destroy."""
    content = text.encode(errors="backslashreplace") if isinstance(text, str) else text
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)
            return
        file = Path(os.path.realpath(path))
        if file.is_symlink():
            raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))
        file.parent.mkdir(parents=True, exist_ok=True)
        partial = file.with_name(f".{file.name}.{os.getpid()}.partial")
        try:
            partial.write_bytes(content)
            partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise SetupError(f"{path}: cannot be written: {error.strerror}") from None


@contextmanager
def lock_folder(folder: Path, flag: str, *, wait: bool = False) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        handle = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise InputError(f"{folder}: cannot be the folder for {flag}: {error.strerror}") from None
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            raise InputError(
                f"{folder}: another run is writing here; choose another {flag}"
            ) from None
        yield
    finally:
        os.close(handle)
