"""What the site says, and how `hitlbench report` treats its folder."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from hitlbench.cli import main
from hitlbench.formats.causes import Cause
from hitlbench.formats.manifest import Claim
from hitlbench.formats.results import Anomaly, Charge, NotRun, ScenarioInfo, load_results
from hitlbench.formats.suite import find_scenarios
from hitlbench.reports.features import FEATURE_TESTS, feature_rows
from hitlbench.reports.profile import profiles
from hitlbench.reports.rerun import placeholder_note, rerun_command
from hitlbench.reports.site.commands import commands
from hitlbench.reports.site.finding_index import FindingIndex
from hitlbench.reports.site.looks import look
from hitlbench.reports.site.pages import site_files
from hitlbench.reports.site.prose import diff_lines, spans
from hitlbench.results.folder import history_of
from hitlbench.results.scoring import scored
from made_cells import cell, results

TESTS = Path(__file__).parents[1]


def index(run):
    return dict(site_files(run, lambda _: None))["index.html"]


def view(run, name):
    """The text of one of the dialog's templates."""
    markup = index(run).partition(f'<template data-name="{name}">')[2].partition("</template>")[0]
    return " ".join(re.sub(r"<[^>]*>", "", markup).split())


def with_threats(run, **threats):
    infos = {k: ScenarioInfo(title=k, group="compliance", threats=v) for k, v in threats.items()}
    return scored(run.model_copy(update={"scenarios": infos}))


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


def test_among_unsafe_findings_the_gravest_anomaly_is_the_worst():
    twice = [cell(name, "violated", "double-effect") for name in "bc"]
    run = results(cell("a", "violated", "overruled-rejection"), *twice)
    assert profiles(run)[0].worst.startswith("A tool ran after a rejection")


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


def test_a_status_lists_its_own_findings_and_then_those_of_ordinary_use():
    run = results(
        cell("a", "violated", "lost-approval"),
        cell("b", "violated", "lost-approval", "lost-request"),
        cell("c", "violated", "double-effect"),
    )
    run = with_threats(run, a=("ordinary",), b=("race",), c=("crash",))
    behind = FindingIndex(run).behind(run.targets[0], "race")
    assert [row.problems[0].anomalies for row in behind] == [["lost-request"], ["lost-approval"]]


def test_every_published_fault_has_a_finding_behind_it_or_comes_from_a_sweep():
    run = load_results(TESTS.parent / "reports")
    found = FindingIndex(run)
    for target in run.targets:
        for threat, guarantee in target.guarantees.items():
            rows = found.behind(target, threat)
            charges = [
                *found.only_swept(target, threat),
                *(c for r in rows for c in r.under(threat)),
            ]
            assert {each.anomaly for each in charges} == set(guarantee.anomalies), (
                target.id,
                threat,
            )


def test_a_status_that_only_a_sweep_supports_says_so():
    run = changed(results(cell()), 0, swept=(Charge(anomaly="fail-open", threats=("race",)),))
    said = view(with_threats(run, a=("race",)), "status x/y race")
    assert "(fail-open), under race. No written scenario shows this." in said


def test_an_untested_status_says_why_and_a_threat_never_played_gets_no_column():
    run = with_threats(results(cell(), cell("b", "unsupported")), a=("ordinary",), b=("race",))
    assert "the recipe can express only 0 of its 1 scenarios" in view(run, "status x/y race")
    page = index(run)
    assert re.findall(r'<th scope="col" class="threat">([\w-]+)', page) == ["ordinary", "race"]
    assert "<b>altering-client</b>" in page.partition('id="unplayed"')[2].partition("</p>")[0]


@pytest.mark.parametrize(
    ("verdict", "excused", "shown"),
    [("held", "double-effect", "twice"), ("unsupported", "lost-request", "lost")],
)
def test_what_a_verdict_excuses_is_not_marked_as_sound(verdict, excused, shown):
    assert look(cell("a", verdict, tolerated=(Anomaly(name=excused),))) == shown


def test_a_trait_that_only_a_server_can_show_is_not_left_blank():
    run = results(cell(), cell(store="postgres", traits={"dropped-connection": "carries on"}))
    assert ">carries on</a>" in index(run).partition('id="traits"')[2].partition("</table>")[0]


def test_released_results_get_their_scores_and_worst_findings_in_place_of_threats(tmp_path):
    folder = shutil.copytree(TESTS / "released" / "v0.1" / "results", tmp_path / "run")
    assert report(folder).exit_code == 0
    top = (folder / "site" / "index.html").read_text().partition("</table>")[0]
    assert "These results record no threats" in top
    assert "#target=raw/approval&amp;finding=" in top
    assert 'class="threat"' not in top


def test_released_results_still_say_that_a_killed_call_runs_twice():
    traits = {"killed-before-effect": "runs once", "killed-after-effect": "runs twice"}
    assert ">at least once</a>" in index(results(cell(traits=traits))).partition("</table>")[0]


def test_only_code_spans_and_web_links_are_markdown():
    text = "`<b>` [`a`](https://example.com/a) <http://example.com> [b](javascript:x) **c**"
    assert [span for span in spans(text) if span.text.strip()] == [
        ("code", "<b>", ""),
        ("link", "a", "https://example.com/a"),
        ("link", "http://example.com", "http://example.com"),
        ("text", " [b](javascript:x) **c**", ""),
    ]


def test_a_diff_names_its_files_in_words():
    diff = "--- /dev/null\n+++ r.py\n@@ -0 +1 @@\n+a\n"
    diff += "--- g.py\n+++ h.py\n@@ -1 +1 @@\n-b\n@@ -5 @@\n c\n"
    assert list(diff_lines(diff)) == [
        ("file", "A new file, r.py"),
        ("added", "+a"),
        ("file", "The change to g.py"),
        ("removed", "-b"),
        ("gap", "⋯"),
        ("kept", " c"),
    ]


def test_a_checkout_whose_path_was_not_published_gets_a_placeholder_and_a_note():
    run = changed(results(cell()), 0, overrides=("agent", "/src/core", "latest"))
    assert rerun_command(run, cell()).endswith(
        "--with PATH_TO/agent --with /src/core --with latest"
    )
    assert placeholder_note(run.targets[0]) == (
        "This target ran on a checkout of X (x 1.0). Build your own, and replace `PATH_TO` with "
        "its folder that holds agent."
    )
    assert "replace PATH_TO" in view(run, "placeholder x/y")


def test_a_script_is_offered_only_for_a_violated_cell_of_a_python_target(stored_run):
    run = load_results(stored_run)
    held, violated = (next(c for c in run.cells if c.verdict == v) for v in ("held", "violated"))

    def offered(one, source):
        target = changed(run, 0, {"source": source}).targets[0]
        return "repro" in commands(run, target, one, history_of(stored_run, one), "out")

    assert offered(violated, "gate.py")
    assert not offered(violated, "gate.go")
    assert not offered(held, "gate.py")


def test_every_download_is_in_the_site_and_every_export_is_offered():
    files = dict(site_files(results(cell()), lambda _: None))
    offered = set(re.findall(r'href="([^"]+)" download', files["index.html"]))
    assert offered == {name for name in files if name.startswith("exports/")}
    assert {"exports/guarantees.svg", "exports/findings.tex"} <= offered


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


def test_a_loss_to_a_declared_gap_names_the_gap():
    run = load_results(TESTS.parent / "reports/results.json")
    run = run.model_copy(update={"targets": [t for t in run.targets if t.id == "adk/hardened"]})
    run = run.model_copy(update={"cells": [c for c in run.cells if c.target == "adk/hardened"]})
    assert "declares in agent-tool.</b> AgentTool runs its agent in a session" in index(run)
