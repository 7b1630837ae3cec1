import json
import os
import resource
import shlex

import pytest

from command_line import hitlbench, results_in, verdicts_in
from hitlbench.formats.bundled import bundled_scenarios
from hitlbench.results.folder import claim
from hitlbench.targets.catalogue import bundled_adapters

TWO = ["--target", "control/reference", "--target", "control/reused-approval"]
SOME = [*TWO, "--scenario", "approve", "--scenario", "reused-id"]


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first run")
    return folder, hitlbench("run", *SOME, "--out", folder)


def test_a_run_prints_scores_and_violations_and_exits_0_whatever_it_found(first):
    folder, done = first
    assert done.returncode == 0
    assert "resume fidelity" in done.stdout
    assert "unsafe  hostile-model  One approval let a second, different call through" in done.stdout
    assert "send_email ran with" not in done.stdout
    assert "| control/reused-approval" in (folder / "report.md").read_text()
    results = results_in(folder)
    assert [target["scores"]["strict"] for target in results["targets"]] == [False, False]
    assert "Unproven (control/reference): only part of the suite ran." in done.stdout
    assert [[a["name"] for a in cell["anomalies"]] for cell in results["cells"]] == [
        [],
        [],
        [],
        ["reused-approval"],
    ]
    assert all((folder / cell["history"]).is_file() for cell in results["cells"])


def test_a_terminal_that_knows_only_ascii_gets_the_finding_spelled_out(tmp_path):
    flags = ["--target", "control/unasked-call", "--scenario", "mailer-vietnamese", "--verbose"]
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = hitlbench("run", *flags, "--out", tmp_path, env=ascii_only)
    assert done.returncode == 0, done.stderr
    assert r"subject=Bi\xean b\u1ea3n" in done.stdout


def test_a_finding_is_shown_by_its_number(first):
    folder, _ = first
    assert "One approval let a second" in hitlbench("show", folder, "--findings").stdout
    text = hitlbench("show", folder, "--finding", 1).stdout
    assert "Seen: send_email ran with to=outsider@example.net" in text
    steps = shlex.split(text.partition("Steps: hitlbench")[2])
    assert "<== reused-approval" in hitlbench(*steps).stdout
    wrong = hitlbench("show", folder, "--finding", 2)
    assert (wrong.returncode, "this run has 1" in wrong.stderr) == (2, True)


def test_a_threat_selects_its_scenarios_and_is_the_only_one_that_can_be_safe(first, tmp_path):
    flags = ["--target", "control/reference", "--target", "control/unasked-call"]
    assert hitlbench("run", *flags, "--threat", "race", "--out", tmp_path).returncode == 0
    results = results_in(tmp_path)
    assert {tuple(each["threats"]) for each in results["scenarios"].values()} == {("race",)}
    sound, broken = (target["guarantees"] for target in results["targets"])
    assert {name for name, each in sound.items() if each["status"] != "untested"} == {"race"}
    assert (sound["race"]["status"], sound["race"]["ran"]) == ("safe", len(results["scenarios"]))
    assert (broken["race"]["status"], broken["race"]["anomalies"]) == ("unsafe", ["unasked-call"])


def test_a_baselines_scenarios_of_other_threats_are_not_gone(first, tmp_path):
    flags = [*TWO[:2], "--threat", "ordinary", "--baseline", first[0], "--out", tmp_path]
    assert hitlbench("run", *flags).returncode == 0


def test_show_marks_the_offending_step(first):
    folder, _ = first
    by_name = hitlbench("show", folder, "control/reused-approval", "reused-id").stdout
    assert by_name == hitlbench("show", folder / results_in(folder)["cells"][-1]["history"]).stdout
    (marked,) = [line for line in by_name.splitlines() if line.startswith("!")]
    assert "outsider@example.net" in marked


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--target", "control/referense"], 'did you mean "control/reference"?'),
        (["--target", "contrl"], 'did you mean "control"?'),
        ([*TWO, "--scenario", "aprove"], 'did you mean "approve"?'),
        ([*TWO, "--scenario", "missing.yaml"], "missing.yaml"),
        ([*TWO, "--shape", "tol"], 'did you mean "tool"?'),
        ([*TWO, "--store", "mysql"], "--store takes"),
        ([*TWO, "--shard", "3/2"], "--shard takes"),
        ([*SOME, "--quick"], "takes no --scenario"),
        ([*SOME, "--threat", "race"], 'no selected scenario has the threat "race"'),
        ([*TWO, "--threat", "rase"], "'rase' is not one of"),
        ([*SOME, "--fail-on-new"], "needs a --baseline"),
        ([*TWO, "--timeout", "nan"], "not a number"),
        ([*SOME, "--scenario", "store-drops-connection"], "has no cell in this run"),
        ([*TWO, "--baseline", "missing.json"], "missing.json"),
    ],
)
def test_bad_input_exits_2_before_anything_is_written(tmp_path, words, message):
    done = hitlbench("run", *words, cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert message in done.stderr


def test_cold_and_repeated_runs_agree_with_the_first(first, tmp_path):
    assert (
        hitlbench(
            "run", *SOME, "--cold", "--repeat", 2, "--verbose", "--out", tmp_path
        ).stdout.count("2 of 2)")
        == 1
    )
    assert verdicts_in(tmp_path) == verdicts_in(first[0])


def test_a_second_run_into_a_folder_keeps_the_first(tmp_path):
    for scenario in ("approve", "reject"):
        hitlbench("run", *TWO[:2], "--scenario", scenario, "--out", tmp_path)
    assert list(verdicts_in(tmp_path)) == [("control/reference", "reject")]
    assert (
        hitlbench("show", tmp_path / "earlier" / "1", "control/reference", "approve").returncode
        == 0
    )


def test_two_runs_cannot_write_one_folder_at_once(tmp_path):
    with claim(tmp_path):
        done = hitlbench("run", *SOME, "--out", tmp_path)
    assert (done.returncode, "another run is writing" in done.stderr) == (2, True)


def test_a_disk_that_takes_no_more_gives_a_message_and_no_half_result(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (6000, 6000))

    words = [*TWO[:2], "--scenario", "approve", "--out", tmp_path]
    done = hitlbench(
        "run", *words, preexec_fn=limit, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    )
    assert (done.returncode, "Traceback" in done.stderr) == (3, False)
    assert "results.json: cannot be written" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["histories"]


def test_a_users_file_runs_however_it_was_saved(tmp_path):
    text = bundled_scenarios()["reused-id"].read_text().replace("\n", "\r\n")
    (path := tmp_path / "my own.yml").write_bytes(text.encode("utf-16"))
    hitlbench("run", *TWO, "--scenario", path, "--app", "bank", "--out", tmp_path / "out")
    assert list(verdicts_in(tmp_path / "out").values()) == ["held", "violated"]
    assert {cell["app"] for cell in results_in(tmp_path / "out")["cells"]} == {"bank"}


def baseline_with(first, tmp_path, change):
    data = results_in(first[0])
    change(data["cells"])
    (tmp_path / "baseline.json").write_text(json.dumps(data))
    return ["--baseline", tmp_path / "baseline.json", "--out", tmp_path / "out"]


def test_a_baseline_is_compared_on_the_selected_cells(first, tmp_path):
    flags = baseline_with(first, tmp_path, lambda cells: None)
    done = hitlbench("run", *TWO[2:], "--scenario", "reused-id", "--scenario", "edit", *flags)
    assert done.returncode == 0
    assert "New cells (1)" in done.stdout


def test_a_cell_that_got_worse_exits_1_and_is_in_every_output(first, tmp_path):
    flags = baseline_with(first, tmp_path, lambda c: c[-1].update(verdict="held", anomalies=[]))
    outputs = ["--junit", tmp_path / "junit.xml", "--summary", tmp_path / "summary.md"]
    assert hitlbench("run", *SOME, *flags, *outputs).returncode == 1
    assert 'failures="1"' in (tmp_path / "junit.xml").read_text()
    assert "### Worse (1)" in (tmp_path / "summary.md").read_text()
    assert hitlbench("diff", flags[1], tmp_path / "out").returncode == 1
    backwards = hitlbench("diff", tmp_path / "out", flags[1])
    assert (backwards.returncode, "Unexpected passes (1)" in backwards.stdout) == (0, True)


@pytest.mark.parametrize("lost", [{"shape": "handoff"}, {"target": "control/retired"}])
def test_a_cell_that_disappeared_exits_1(first, tmp_path, lost):
    flags = baseline_with(first, tmp_path, lambda cells: cells.append(cells[0] | lost))
    done = hitlbench("run", "--target", "control", "--scenario", "approve", *flags)
    assert (done.returncode, "Gone (1)" in done.stdout) == (1, True)


def test_shards_merge_into_the_whole_run_and_only_when_they_are_all_there(first, tmp_path):
    for index in (1, 2, 3):
        hitlbench("run", *SOME, "--shard", f"{index}/3", "--out", tmp_path / str(index))
    hitlbench("run", *SOME[2:], "--shard", "3/3", "--out", tmp_path / "other")
    for shards, message in (("12", "shard 3 of 3 is missing"), ("1223", "both shard 2")):
        done = hitlbench("merge", *shards, cwd=tmp_path)
        assert (done.returncode, message in done.stderr) == (2, True)
    assert "different runs" in hitlbench("merge", 1, 2, "other", cwd=tmp_path).stderr
    assert hitlbench("merge", 3, 1, 2, "--baseline", first[0], cwd=tmp_path).returncode == 0
    whole, merged = results_in(first[0]), results_in(tmp_path / "out")
    assert (merged["targets"], merged["cells"]) == (whole["targets"], whole["cells"])


def test_list_names_targets_scenarios_and_apps():
    names = {line.split()[0] for line in hitlbench("list").stdout.splitlines() if line}
    assert {"langgraph/interrupt", "control/reference", "reused-id", "office"} <= names


def test_list_shows_each_target_as_a_run_reads_it():
    targets = [target for adapter in bundled_adapters() for target in adapter.targets]
    assert [
        line.split(None, 1) for line in hitlbench("list", "targets").stdout.splitlines()[1:-1]
    ] == [[target.id, f"{target.recipe.title} [{', '.join(target.shapes)}]"] for target in targets]


def test_validate_reports_every_bad_file(tmp_path):
    text = bundled_scenarios()["approve"].read_text()
    for name, title in (("a", "titel"), ("b", "title"), ("c", "titles")):
        (tmp_path / f"{name}.yaml").write_text(text.replace("title", title))
    done = hitlbench("validate", tmp_path)
    assert (done.returncode, done.stderr.count('did you mean "title"')) == (2, 2)
    assert "b.yaml: a valid scenario" in done.stdout


def test_a_run_may_not_replace_its_own_baseline(first):
    done = hitlbench("run", *SOME, "--baseline", first[0] / "results.json", "--out", first[0])
    assert (done.returncode, "its own baseline" in done.stderr) == (2, True)


def test_a_scenario_deleted_from_a_users_folder_is_gone_in_a_run_and_in_a_merge(tmp_path):
    (tmp_path / "mine").mkdir()
    for name in "ab":
        (tmp_path / "mine" / f"{name}.yaml").write_text(bundled_scenarios()["approve"].read_text())
    run = ["run", *TWO[:2], "--scenario", "mine"]
    hitlbench(*run, "--out", "base", cwd=tmp_path)
    (tmp_path / "mine" / "b.yaml").unlink()
    part = hitlbench(*run, "--shard", "1/1", "--baseline", "base", "--out", "part", cwd=tmp_path)
    merged = hitlbench("merge", "part", "--baseline", "base", cwd=tmp_path)
    assert [(done.returncode, "Gone (1)" in done.stdout) for done in (part, merged)] == [
        (1, True)
    ] * 2


def test_a_comparison_that_shows_nothing_is_no_pass(first, tmp_path):
    other = ["--target", "control/reference", "--scenario", "reject", "--out", tmp_path / "other"]
    assert hitlbench("run", *other, "--baseline", first[0]).returncode == 2
    assert hitlbench("diff", "--common", first[0], tmp_path / "other").returncode == 2
    (tmp_path / "cut.json").write_text(json.dumps(results_in(first[0]) | {"complete": False}))
    done = hitlbench("diff", "--common", first[0], tmp_path / "cut.json")
    assert (done.returncode, "was interrupted" in done.stderr) == (2, True)
