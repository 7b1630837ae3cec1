"""The folder that holds a run. No run destroys another."""

import hashlib
import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from hitlbench.errors import InputError
from hitlbench.files import lock_folder, write_whole
from hitlbench.formats.document import read_text
from hitlbench.formats.history import History, parse_history
from hitlbench.formats.results import RESULTS_NAME, Cell, CellId, Results
from hitlbench.results.archive import read_archive, write_archive
from hitlbench.results.journal import journal_path

REPORT_NAME = "report.md"
EARLIER = "earlier"
_OF_A_RUN = (RESULTS_NAME, REPORT_NAME, "histories", "site", "exports")


@contextmanager
def claim(folder: Path) -> Iterator[Path | None]:
    """Make the folder ours for one run. Yields where the run that it held was moved, if any."""
    with lock_folder(folder, "--out"):
        yield _set_aside(folder)


def _set_aside(folder: Path) -> Path | None:
    was_run = (folder / RESULTS_NAME).exists() or journal_path(folder).exists()
    names = [name for name in (_OF_A_RUN if was_run else _OF_A_RUN[:3]) if (folder / name).exists()]
    if not names:
        return None
    aside = next(p for n in count(1) if not (p := folder / EARLIER / str(n)).exists())
    aside.mkdir(parents=True)
    for name in names:
        (folder / name).rename(aside / name)
    return aside


def history_path(cell: CellId) -> str:
    name = re.sub(r"[^\w.-]", "_", cell.scenario)[:120]
    if name != cell.scenario:
        name += "-" + hashlib.sha256(os.fsencode(cell.scenario)).hexdigest()[:8]
    return f"histories/{cell.target}/{cell.setting}/{name}.jsonl"


def write_results(folder: Path, results: Results) -> None:
    """Writes the results file. One cell to a line, so that two runs can be compared with any diff
    tool."""
    data = results.model_dump()
    cells = ",\n".join(f"    {json.dumps(cell)}" for cell in data.pop("cells"))
    head = json.dumps(data, indent=2).removesuffix("\n}")
    write_whole(folder / RESULTS_NAME, f'{head},\n  "cells": [\n{cells}\n  ]\n}}\n')
    journal_path(folder).unlink(missing_ok=True)


def history_of(folder: Path, cell: Cell) -> History:
    return parse_history(*history_text(folder, cell))


def history_text(folder: Path, cell: Cell) -> tuple[str, str]:
    """A cell's history as it is stored, in a plain file or an archive, and where that is."""
    file, member = _stored_at(folder, cell)
    if member is None:
        return read_text(file), str(file)
    if (text := read_archive(file).get(member)) is None:
        raise InputError(f"{file}: the history {member} is not in this archive")
    return text, f"{file}:{member}"


def has_history(folder: Path, cell: Cell) -> bool:
    file, member = _stored_at(folder, cell)
    return member in read_archive(file) if member else os.path.exists(file)


def archive_histories(folder: Path, target: str, texts: Mapping[str, str]) -> None:
    """Store one target's histories, given by each cell's `history`, as its archive."""
    members = {_member(target, history): text for history, text in texts.items()}
    write_archive(archive_path(folder, target), members)


def archive_path(folder: Path, target: str) -> Path:
    return folder / "histories" / f"{target}.tar.xz"


def _member(target: str, history: str) -> str:
    """A history's name in its archive. Named so that unpacking an archive where it lies gives the
    plain files."""
    return history.removeprefix(f"histories/{target.partition('/')[0]}/")


def _stored_at(folder: Path, cell: Cell) -> tuple[Path, str | None]:
    """The file that holds a history and, if that is an archive, the history's name in it."""
    plain, archive = folder / cell.history, archive_path(folder, cell.target)
    archived = not os.path.exists(plain) and os.path.exists(archive)
    file = archive if archived else plain
    if folder.resolve() not in file.resolve().parents:
        raise InputError(
            f'{folder / RESULTS_NAME}: the history "{cell.history}" is outside its folder'
        )
    return file, _member(cell.target, cell.history) if archived else None
