"""What the site says, and how `hitlbench report` treats its folder."""

import json
import shlex
import shutil

import pytest
from click.testing import CliRunner

from hitlbench.cli import main
from hitlbench.formats.causes import Cause
from hitlbench.formats.manifest import Claim
from hitlbench.formats.results import NotRun
from hitlbench.formats.suite import find_scenarios
from hitlbench.reports.features import FEATURE_TESTS, feature_rows
from hitlbench.reports.profile import profiles
from hitlbench.reports.rerun import rerun_command
from hitlbench.reports.site.ergonomics import hardenings
from hitlbench.reports.site.pages import site_files
from made_cells import cell, results


def index(run):
    return dict(site_files(run, lambda _: None))["index.html"]


def changed(run, position, recipe=None, **facts):
    targets = list(run.targets)
    facts["recipe"] = targets[position].recipe.model_copy(update=recipe)
    targets[position] = targets[position].model_copy(update=facts)
    return run.model_copy(update={"targets": tuple(targets)})


def report(folder):
    return CliRunner().invoke(main, ["report", str(folder)])


@pytest.fixture
def folder(stored_run, tmp_path):
    return shutil.copytree(stored_run, tmp_path / "run", ignore=shutil.ignore_patterns("site"))


@pytest.mark.parametrize(
    ("second", "strictness", "bar"),
    [
        (cell("b", "unsupported"), "strict", [("held", 1), ("unsupported", 1)]),
        (cell("b", "violated", "lost-approval"), "strict", [("held", 2)]),
        (cell("b", "violated", "fail-open"), "unsafe", [("held", 1), ("unsafe", 1)]),
        (cell("b", "error"), "unproven", [("held", 1), ("inconclusive", 1)]),
    ],
)
def test_unsafe_cannot_and_unproven_are_told_apart(second, strictness, bar):
    (profile,) = profiles(results(cell(), second))
    assert (profile.strictness, profile.compliance_bar) == (strictness, bar)


def test_the_worst_finding_is_an_unsafe_one_even_outside_the_headline_shape():
    run = results(
        cell("a", "violated", "lost-approval"), cell("b", "violated", "double-effect", stream=True)
    )
    assert profiles(run)[0].worst == "One approved call ran twice (in tool+stream)."


def test_among_unsafe_findings_the_one_that_most_scenarios_show_is_the_worst():
    twice = [cell(name, "violated", "double-effect") for name in "bc"]
    run = results(cell("a", "violated", "overruled-rejection"), *twice)
    assert profiles(run)[0].worst == "One approved call ran twice."


def test_a_traced_cause_words_the_worst_finding():
    cause = Cause(
        **dict.fromkeys(("title", "happens", "source", "promised", "remedy"), "No means yes."),
        whose="framework",
        documented=False,
        recipes=("y",),
        scenarios=("a",),
        anomalies=("fail-open",),
    )
    run = changed(results(cell("a", "violated", "fail-open")), 0, causes=(cause,))
    assert profiles(run)[0].worst == "No means yes."


def test_a_run_cut_short_and_a_target_not_run_are_on_the_first_screen():
    run = results(cell(), complete=False, not_run=(NotRun(target="go/gate", why="no go"),))
    top = index(run).partition("<table")[0]
    assert "was interrupted" in top
    assert "go/gate was not run: no go" in top


def test_a_run_without_cells_still_has_a_page():
    assert "This run has no results." in index(results(complete=False))


@pytest.mark.parametrize("feature", FEATURE_TESTS)
def test_the_scenario_that_measures_a_feature_needs_it(feature):
    (file,) = find_scenarios([FEATURE_TESTS[feature].scenario])
    assert feature in file.bound().needs


def test_a_promise_is_shown_beside_the_measure_and_never_in_its_place():
    claims = {"edit": Claim(says="Edits work."), "cancel": Claim(says="Cancelling works.")}
    run = changed(results(cell("edit", "violated", "swapped-arguments")), 0, {"claims": claims})
    rows = {title: measure for title, (measure,) in feature_rows(profiles(run))}
    edit = rows["Edit the arguments"]
    assert (edit.word, edit.claim, rows["Cancel"].word) == ("unsafe", claims["edit"], "not run")


@pytest.mark.parametrize(
    ("code", "added", "removed"), [("a\nb\nlock\nc\nD\n", 2, 1), ("import y\n\nlock\n", 2, 0)]
)
def test_a_hardened_recipe_shows_its_cost_and_what_it_cures(code, added, removed):
    run = results(cell("a", "violated", "double-effect"), cell("a", target="x/safe"))
    run = changed(changed(run, 0, code="a\nb\nc\nd\n"), 1, {"hardens": "y"}, code=code)
    cost = hardenings(profiles(run))["x/safe"]
    assert (cost.count("added"), cost.count("removed"), cost.cured) == (added, removed, ["a"])
    assert '<span class="added">lock</span>' in index(run)


def test_the_rerun_command_has_every_setting_and_quotes_it():
    odd = cell("a; rm $HOME", stream=True, store="redis", variation="v")
    run = changed(results(odd), 0, overrides=("x==2",), flags=("--adapter", "my gate"))
    assert shlex.split(rerun_command(run, odd))[2:] == [
        *("--target", "x/y", "--scenario", "a; rm $HOME", "--shape", "tool", "--stream"),
        *("--store", "redis", "--variation", "v", "--adapter", "my gate", "--with", "x==2"),
    ]


@pytest.mark.parametrize(
    ("text", "said"), [('{"version": 1, ', "results.json"), ('{"version": 99}', "upgrade")]
)
def test_damaged_or_newer_results_get_a_clear_message(tmp_path, text, said):
    (tmp_path / "results.json").write_text(text)
    done = report(tmp_path)
    assert done.exit_code == 2
    assert said in done.output
    assert not (tmp_path / "site").exists()


def test_a_damaged_history_is_named_and_nothing_is_written(folder):
    history = next(folder.glob("histories/*/*/*/hostile.jsonl"))
    history.write_text("{")
    done = report(folder)
    assert done.exit_code == 2
    assert f"{history}:1" in done.output
    assert not (folder / "site").exists()


def test_a_missing_history_costs_only_its_replay(folder):
    next(folder.glob("histories/*/*/*/hostile.jsonl")).unlink()
    done = report(folder)
    assert done.exit_code == 0
    assert "1 of 9 cells have no replay" in done.output


def test_a_new_site_drops_stale_data_and_keeps_other_files(folder):
    report(folder)
    (folder / "site" / "CNAME").write_text("example.com")
    stored = json.loads((folder / "results.json").read_text())
    (folder / "results.json").write_text(json.dumps(stored | {"cells": stored["cells"][:1]}))
    assert report(folder).exit_code == 0
    assert [path.name for path in folder.glob("site/data/scenario-*")] == ["scenario-0.js"]
    assert (folder / "site" / "CNAME").exists()
