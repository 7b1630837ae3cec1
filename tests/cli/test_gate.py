"""The CI gate: `run --baseline`, `merge --baseline` and `diff`, on control targets."""

import json
import random
import shutil
from collections import Counter
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from command_line import hitlbench, results_in
from hitlbench.cli import main
from hitlbench.errors import SetupError
from hitlbench.formats.bundled import bundled_scenarios
from hitlbench.formats.suite import find_scenarios
from hitlbench.runner.cell_runner import CellRunner
from hitlbench.runner.plan import plan_cells
from hitlbench.targets.catalogue import select_targets

SOUND, BROKEN = "control/reference", "control/reused-approval"


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()


def write(path, like="approve", app="office"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(bundled_scenarios()[like].read_text().replace("app: office", f"app: {app}"))


def edit(folder, change):
    change(data := results_in(folder))
    (folder / "results.json").write_text(json.dumps(data))


def as_released(data):
    """Leaves only the keys that the first release wrote."""
    del data["selection"]
    targets = data["targets"]
    for each in (*data["cells"], *data["scenarios"].values(), *targets):
        for key in ("digest", "family", "sweep"):
            each.pop(key, None)
    for target in targets:
        del target["scores"]["unproven"]


def baseline(*words):
    assert hitlbench("run", *words, "--out", "base").returncode == 0


def gate(*words, also=()):
    """Runs against the baseline, and sees that `diff` then says the same."""
    done = hitlbench("run", *words, *also, "--baseline", "base", "--junit", "junit.xml")
    again = hitlbench("diff", "base", "out", *also)
    assert again.returncode == done.returncode
    assert again.stdout in done.stdout
    return done.returncode, again.stdout


def test_a_cell_that_turns_unsafe_while_its_app_changes_is_worse(tmp_path):
    words = ["--target", BROKEN, "--scenario", "mine"]
    write(tmp_path / "mine/a.yaml")
    write(tmp_path / "mine/b.yaml")
    baseline(*words)
    write(tmp_path / "mine/b.yaml", app="bank")
    assert gate(*words)[0] == 0
    write(tmp_path / "mine/b.yaml", "reused-id", app="bank")
    status, said = gate(*words)
    assert (status, "held -> violated (reused-approval)" in said) == (1, True)


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize("removed", ["reject.yaml", "deeper/b.yaml"])
def test_a_removed_scenario_is_gone_whatever_its_name_and_the_checkout(tmp_path, removed, released):
    for name in ("one/mine/a.yaml", f"one/mine/{removed}", "one/others/c.yaml"):
        write(tmp_path / name)
    baseline("--target", SOUND, "--scenario", tmp_path / "one/mine", "--scenario", "one/others")
    if released:
        edit(tmp_path / "base", as_released)
    shutil.move(tmp_path / "one/mine", tmp_path / "renamed")
    (tmp_path / "renamed" / removed).unlink()
    status, said = gate("--target", SOUND, "--scenario", "renamed")
    assert (status, "Gone (1)" in said) == (1, True)


@pytest.mark.parametrize(
    ("family", "released", "status"),
    [("traits", False, 1), ("traits", True, 1), ("plain", False, 0)],
)
def test_a_scenario_removed_from_a_selected_family_is_gone(tmp_path, family, released, status):
    kept = next(name for name, path in bundled_scenarios().items() if path.parent.name == "traits")
    baseline("--target", SOUND, "--scenario", kept, "--scenario", "approve")

    def add_retired(data):
        data["cells"].append(data["cells"][0] | {"scenario": "retired"})
        data["scenarios"]["retired"] = data["scenarios"][kept] | {"family": family}
        if released:
            as_released(data)

    edit(tmp_path / "base", add_retired)
    found, said = gate("--target", SOUND, "--scenario", "traits", "--shard", "1/50")
    assert (found, "Gone (1)" in said) == (status, bool(status))


def test_a_shard_needs_a_baseline_with_a_cell_of_its_run_if_only_in_another_shard():
    baseline("--target", SOUND, "--scenario", "approve")
    words = ["--target", SOUND, "--shard", "2/2"]
    assert gate(*words, "--scenario", "edit", "--scenario", "reject")[0] == 2
    assert gate(*words, "--scenario", "approve", "--scenario", "reject")[0] == 0


def test_a_known_failure_that_gains_a_second_call_is_worse(tmp_path):
    def calls(*moves):
        scenario = {"version": 1, "title": "Calls", "model": moves, "steps": [{"user": "Go."}]}
        (tmp_path / "mine/a.yaml").write_text(json.dumps(scenario))

    words = ["--target", "control/unasked-call", "--scenario", "mine"]
    calls({"call": "$gated"})
    baseline(*words)
    assert gate(*words)[0] == 0
    calls({"call": "$gated"}, {"call": "$gated", "args": "$other"})
    status, said = gate(*words)
    assert (status, "(unasked-call) -> violated (unasked-call x2)" in said) == (1, True)


def test_a_new_unsafe_cell_is_said_loudly_and_fails_on_request(tmp_path):
    words = ["--target", BROKEN, "--scenario", "mine"]
    write(tmp_path / "mine/known.yaml", "reused-id")
    baseline(*words)
    assert gate(*words, also=["--fail-on-new"])[0] == 0
    write(tmp_path / "mine/new.yaml", "reused-id")
    status, said = gate(*words)
    assert (status, "1 new cell is UNSAFE" in said.splitlines()[-1]) == (0, True)
    cases = list(ElementTree.parse("junit.xml").iter("testcase"))
    assert [[each.tag for each in case] for case in cases] == [["skipped"], ["failure"]]
    assert all("time" in case.attrib for case in cases)
    assert gate(*words, also=["--fail-on-new"])[0] == 1


def test_shards_of_the_first_release_merge_and_claim_no_more_than_they_ran(tmp_path):
    for name in "ab":
        write(tmp_path / f"mine/{name}.yaml")
    baseline("--target", SOUND, "--scenario", "mine")
    (tmp_path / "mine/b.yaml").unlink()
    hitlbench("run", "--target", SOUND, "--scenario", "mine", "--shard", "1/1", "--out", "part")
    edit(tmp_path / "part", as_released)
    done = hitlbench("merge", "part", "--baseline", "base")
    assert (done.returncode, "Gone (1)" in done.stdout) == (1, True)
    assert not results_in(tmp_path / "out")["targets"][0]["scores"]["strict"]


def test_run_merge_and_diff_agree_on_any_pair_of_runs(runner, tmp_path, monkeypatch):
    """Each cell is dealt one of two real histories, so that many runs take little time."""
    plans = plan_cells(select_targets([BROKEN]), find_scenarios(["approve", "reused-id"]))
    held, unsafe = map(runner.run, plans)
    faulty, missing = set(), set()

    def dealt(_, plan, *, cold):
        if plan.target.id in missing:
            raise SetupError("not on this machine")
        return unsafe if plan.scenario in faulty else held

    monkeypatch.setattr(CellRunner, "run", dealt)
    monkeypatch.setattr(
        CellRunner, "__init__", lambda self, options: vars(self).update(options=options)
    )
    monkeypatch.setattr(CellRunner, "__exit__", lambda *_: None)

    def status(*words):
        return CliRunner().invoke(main, map(str, words), catch_exceptions=False).exit_code

    def some(choices):
        return set(rng.sample(choices, rng.randint(1, len(choices))))

    def any_flags():
        words = [f"--target={each}" for each in sorted(some([SOUND, BROKEN]))]
        return words + rng.choice([[], [], ["--stream=both"], ["--stream=yes"], ["--app=bank"]])

    def lay_out(folder, names):
        for name in sorted(names):
            write(folder / f"{name}.yaml", app=rng.choice(["office", "bank"]))
        return f"--scenario={folder}"

    seen, pool = Counter(), ["a", "b", "approve"]
    for seed in range(30):
        rng, here = random.Random(seed), tmp_path / str(seed)
        names, flags, was_faulty = some(pool), any_flags(), some(pool) - some(pool)
        faulty, missing = was_faulty, set()
        assert status("run", *flags, lay_out(here / "old/mine", names), "--out", here / "base") == 0
        now, later = rng.choice([names, some(pool)]), rng.choice([flags, flags, any_flags()])
        faulty = rng.choice([was_faulty, some(pool)])
        missing = {BROKEN} if seed % 5 == 0 else set()
        words, strictly = [*later, lay_out(here / "mine", now)], rng.choice([[], ["--fail-on-new"]])
        held_to = ["--baseline", here / "base", *strictly]
        whole = status("run", *words, *held_to, "--out", here / "whole")
        parts = [here / "1", here / "2"]
        shards = [status("run", *words, *held_to, f"--shard={p.name}/2", "--out", p) for p in parts]
        assert status("merge", *parts, *held_to, "--out", here / "merged") == whole, seed
        for run, expected in zip(
            ["whole", "merged", "1", "2"], [whole, whole, *shards], strict=True
        ):
            found = status("diff", here / "base", here / run, *strictly)
            assert found == expected or (found, expected) == (1, 3), seed
        assert any(shards) == bool(whole), seed
        if later == flags and not missing:
            worse = names - now or (faulty - was_faulty) & names
            assert whole == bool(worse or (strictly and faulty & (now - names))), seed
        seen[whole] += 1
    assert seen.keys() == {0, 1, 2, 3}
