"""A run's cells, noted as each finishes, so that a run that is killed can still be read.

Each line is one `Entry`. The journal is removed once `results.json` is written.
"""

import json
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from hitlbench.errors import InputError
from hitlbench.formats.base import Record
from hitlbench.formats.document import read_text
from hitlbench.formats.results import (
    Cell,
    NotRun,
    Results,
    TargetResult,
    load_results,
    results_file,
)
from hitlbench.results.scoring import scored


class Entry(Record):
    run: Results | None = None
    """On the first line: the results, with no cells yet."""
    target: TargetResult | None = None
    """With a target's first cell, and again when more of its releases are known."""
    cell: Cell | None = None
    not_run: NotRun | None = None


def journal_path(folder: Path) -> Path:
    return folder / "histories" / "journal"


def note(folder: Path, entry: Entry) -> None:
    # The run can do without its journal, and its other files will report a full disk.
    with suppress(OSError):
        journal_path(folder).parent.mkdir(parents=True, exist_ok=True)
        with journal_path(folder).open("a", encoding="ascii") as file:
            file.write(json.dumps(entry.model_dump(exclude_defaults=True)) + "\n")


def run_file(path: Path) -> Path:
    """The file that has a run's cells: its results, or else its journal."""
    file = results_file(path)
    journal = journal_path(file.parent)
    killed = file == results_file(file.parent) and not file.exists() and journal.is_file()
    return journal if killed else file


def load_run(path: Path) -> Results:
    """A results file, or the run in a folder, even one that was killed or is still going."""
    if (file := run_file(path)) == results_file(path):
        return load_results(path)
    entries = []
    # What follows the last line break was being written when the run ended.
    for number, line in enumerate(read_text(file).split("\n")[:-1], 1):
        try:
            entries.append(Entry.model_validate(json.loads(line)))
        except (ValidationError, ValueError, RecursionError):
            raise InputError(f"{file}:{number}: this line of the journal is damaged") from None
    if not entries or entries[0].run is None:
        raise InputError(f"{file}: this run ended before any cell had finished")
    found = {
        "targets": tuple({e.target.id: e.target for e in entries if e.target}.values()),
        "cells": tuple(entry.cell for entry in entries if entry.cell),
        "not_run": tuple(dict.fromkeys(entry.not_run for entry in entries if entry.not_run)),
    }
    return scored(entries[0].run.model_copy(update=found))
