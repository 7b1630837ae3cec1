import shutil
from typing import get_args

import pytest

from command_line import hitlbench, verdicts_in
from hitlbench.explore import sweep
from hitlbench.explore.digest import sweep_digest
from hitlbench.explore.target_sweep import TargetSweep
from hitlbench.formats.events import Fault
from hitlbench.formats.results import AnomalyName
from hitlbench.formats.sweep import Sweep, SweepGroup, load_sweep
from hitlbench.paths import ADAPTERS
from hitlbench.targets.catalogue import select_targets
from story import Story


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HITLBENCH_CACHE", str(tmp_path / "cache"))


def on(runner, control, **options):
    return TargetSweep(runner, *select_targets([f"control/{control}"]), "tool", **options)


def leak():
    story = Story()
    story.user()
    story.effect()
    return story


def nothing():
    story = Story()
    story.user()
    return story


@pytest.mark.parametrize("anomaly", get_args(AnomalyName))
def test_it_finds_and_reduces_the_fault_of_every_broken_control(runner, anomaly):
    def smallest(found):
        return [failure.moves for failure in found.failures if failure.anomaly == anomaly]

    found = sweep(on(runner, anomaly).run, count=300, until=smallest)
    assert min(map(len, smallest(found))) <= 4


def test_it_finds_nothing_in_the_reference_and_a_sample_is_not_clean(runner):
    found, record = on(runner, "reference").sweep(jobs=2, count=150)
    assert (found.tried, found.failures) == (150, [])
    assert found.got_through > 100
    assert record.objection.startswith("the sweep played 150 of")


def test_a_saved_failure_is_an_ordinary_scenario_and_is_in_the_record(tmp_path):
    command = ["explore", "--sweep", "--target", "control/fail-open", "--sequences", 12]
    assert hitlbench(*command, "--out", tmp_path).returncode == 0
    folder = tmp_path / "control" / "fail-open"
    record = load_sweep(folder / "sweep.json")
    assert record.objection == "the sweep found fail-open"
    assert record.groups[0].scenario["title"] == "nonsense-1"
    targets = ["--target", "control/reference", "--target", "control/fail-open"]
    saved = folder / "fail-open--nonsense-1.yaml"
    hitlbench("run", *targets, "--scenario", saved, "--out", tmp_path / "out")
    assert list(verdicts_in(tmp_path / "out").values()) == ["held", "violated"]
    assert "histories of earlier sweeps" in hitlbench(*command, "--out", tmp_path).stdout
    assert load_sweep(folder / "sweep.json") == record


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--sweep", "--seed", 1], "--seed is for the random search"),
        (["--replay"], "--replay needs --sweep"),
        (["--sweep", "--variation", "jump"], 'has no variation "jump"'),
    ],
)
def test_flags_that_do_not_fit_are_bad_input(flags, complaint):
    done = hitlbench("explore", "--target", "control/reference", *flags)
    assert (done.returncode, complaint in done.stderr) == (2, True)


def test_failures_are_grouped_by_cause_and_only_the_shortest_are_reduced():
    played = []

    def run(scenario):
        played.append(scenario)
        words = set(scenario.title.split(", "))
        leaks = "same-id" in words or {"sub-agent", "restart"} <= words
        return (leak() if leaks else nothing()).history()

    found = sweep(run)
    forms = {each.moves: each.count for each in found.failures if each.anomaly == "unasked-call"}
    assert {tuple(sorted(form)) for form in forms} == {
        ("next-turn", "same-id"),
        ("restart", "sub-agent"),
    }
    assert sum(forms.values()) == found.verdicts["violated"] > 200
    assert len(played) < found.tried + 20


def test_reducing_stops_at_its_allowance_and_no_failure_is_dropped():
    played = []

    def run(scenario):
        played.append(scenario)
        return (leak() if scenario.title.count(",") > 4 else nothing()).history()

    found = sweep(run, allowance=10)
    groups = [each for each in found.failures if each.anomaly == "unasked-call"]
    assert len(played) == found.tried + 10
    assert [each.reduced for each in groups].count(False) == 1
    assert sum(each.count for each in groups) == found.verdicts["violated"]


def test_an_interrupted_sweep_keeps_what_it_found_and_plays_no_more():
    played = []

    def run(scenario):
        played.append(scenario)
        if len(played) == 5:
            raise KeyboardInterrupt
        return leak().history()

    found = sweep(run, on_interrupt=lambda: None)
    assert (found.interrupted, found.tried, found.failures[0].count) == (True, 4, 4)
    assert len(played) == 5


def test_a_history_is_reused_unless_it_errored_is_damaged_or_a_replay_is_asked(runner, tmp_path):
    def plays(story, **options):
        played, target = [], on(runner, "reference", **options)
        plan = target.plan(target.scenarios[0])
        target.histories.run(plan, lambda _: played.append(plan) or story.history())
        return len(played)

    broken = leak()
    broken.add(Fault(text="the adapter hung"))
    assert [plays(broken), plays(leak()), plays(leak())] == [1, 1, 0]
    assert [plays(leak(), replay=True), plays(leak(), stream=True)] == [1, 1]
    for file in (tmp_path / "cache").rglob("*.gz"):
        file.write_bytes(file.read_bytes()[:-9])
    assert [plays(leak()), plays(leak())] == [1, 0]


def test_the_digest_follows_what_a_target_runs_and_nothing_else(tmp_path):
    folder = shutil.copytree(ADAPTERS / "adk", tmp_path / "adk")

    def digests():
        targets = select_targets(["adk/confirmation", "adk/hardened"], [folder])
        return [sweep_digest(target) for target in targets]

    def changes(name):
        before = digests()
        with (folder / name).open("a") as file:
            file.write("\n# More.\n")
        return [old != new for old, new in zip(before, digests(), strict=True)]

    plain, hardened = select_targets(["adk/confirmation", "adk/hardened"])
    assert digests() == [sweep_digest(plain), sweep_digest(hardened)]
    for name in ("causes.yaml", "bugs.yaml", "adapter.yaml", "adk_recipes/guard.py"):
        assert changes(name) == [False, False]
    assert changes(hardened.recipe.source) == [False, True]
    assert changes(plain.recipe.source) == changes("requirements.txt") == [True, True]
    settings = [{}, {"stream": True}, {"shape": "single-turn"}, {"overrides": ["google-adk==2.0"]}]
    assert len({sweep_digest(plain, **each) for each in settings}) == len(settings)


@pytest.mark.parametrize(
    ("anomaly", "changes", "clean"),
    [
        (None, {}, True),
        ("lost-approval", {}, True),
        ("double-effect", {}, False),
        ("error", {}, False),
        (None, {"verdicts": {"held": 1, "error": 1}}, False),
        (None, {"sequences": 3}, False),
        (None, {"got_through": 0}, False),
    ],
)
def test_clean_is_complete_with_nothing_unsafe_no_error_and_calls_that_ran(anomaly, changes, clean):
    groups = [SweepGroup(anomaly=anomaly, sentence="", count=1, scenario={})] if anomaly else []
    facts = {"version": 1, "target": "a/b", "digest": "", "bound": "", "shape": "tool"}
    facts |= {"sequences": 2, "verdicts": {"held": 2}, "got_through": 2, "groups": groups}
    assert Sweep(**facts | changes).clean is clean
