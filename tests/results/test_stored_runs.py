import json

import pytest
from pydantic import ValidationError

from hitlbench.errors import InputError
from hitlbench.formats.results import Results, load_results
from hitlbench.results.folder import claim, write_results
from hitlbench.results.journal import Entry, journal_path, load_run, note
from made_cells import cell, results


@pytest.fixture
def killed(tmp_path):
    whole = results(cell("a"), cell("b", "violated", "fail-open"))
    note(tmp_path, Entry(run=results(complete=False)))
    note(tmp_path, Entry(cell=whole.cells[0], target=whole.targets[0]))
    note(tmp_path, Entry(cell=whole.cells[1]))
    return tmp_path


def test_a_journal_that_breaks_off_in_a_line_keeps_the_cells_before_it(killed):
    assert [each.unsafe for each in load_run(killed).cells] == [False, True]
    journal_path(killed).write_bytes(journal_path(killed).read_bytes()[:-5])
    run = load_run(killed / "results.json")
    assert [each.scenario for each in run.cells] == ["a"]
    assert run.targets[0].scores.unproven == "the run was interrupted"


def test_a_damaged_journal_is_named(killed):
    journal_path(killed).write_text(journal_path(killed).read_text().replace('"held"', "1"))
    with pytest.raises(InputError, match="journal:2: this line"):
        load_run(killed)


def test_the_next_run_sets_a_killed_one_aside_and_results_replace_a_journal(killed):
    with claim(killed) as aside:
        write_results(aside, run := load_run(aside))
    assert (load_results(aside), journal_path(aside).exists()) == (run, False)


def test_reading_results_stops_at_the_first_bad_cell(tmp_path):
    data = results(cell()).model_dump() | {"cells": [{}] * 1000}
    with pytest.raises(ValidationError) as raised:
        Results.model_validate(data)
    assert {error["loc"][1] for error in raised.value.errors()} == {0}
    (tmp_path / "results.json").write_text(json.dumps(data))
    with pytest.raises(InputError, match='missing key "target"'):
        load_results(tmp_path)
