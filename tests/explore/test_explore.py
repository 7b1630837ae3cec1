from itertools import islice
from typing import get_args

import pytest

from command_line import hitlbench, verdicts_in
from hitlbench.explore import explore
from hitlbench.explore.composing import compose
from hitlbench.explore.moves import alphabet, contains, sequences
from hitlbench.formats.binding import bind
from hitlbench.formats.events import Fault
from hitlbench.formats.results import AnomalyName
from hitlbench.formats.scenario import Scenario
from hitlbench.formats.suite import find_app
from hitlbench.runner.plan import CellPlan
from hitlbench.targets.catalogue import select_targets
from story import Story

OFFICE = find_app("office").app

# Leaving these out brings the longer sequences sooner; every control's fault shows without them.
RARE = ("always", "cancel", "pending", "timeout", "parallel-delegation")


def search(runner, control, **options):
    (target,) = select_targets([f"control/{control}"])

    def run(scenario):
        return runner.run(CellPlan(target, "generated", bind(scenario, OFFICE), "tool"))

    return explore(OFFICE, run, **options)


@pytest.mark.parametrize("anomaly", get_args(AnomalyName))
def test_it_finds_and_reduces_the_fault_of_every_broken_control(runner, anomaly):
    def smallest(found):
        return [failure.moves for failure in found.failures if failure.anomaly == anomaly]

    found = search(runner, anomaly, count=2000, lacks=RARE, until=smallest)
    assert 1 <= min(map(len, smallest(found))) <= 3


def test_it_finds_nothing_in_the_reference(runner):
    found = search(runner, "reference", count=500)
    assert (found.tried, found.failures) == (500, [])
    assert found.got_through > 250


def test_a_saved_failure_is_an_ordinary_scenario(tmp_path):
    done = hitlbench(
        "explore", "--target", "control/reused-approval", "--sequences", 24, "--out", tmp_path
    )
    assert done.returncode == 0
    saved = next(tmp_path.rglob("reused-approval--*.yaml"))
    targets = ["--target", "control/reference", "--target", "control/reused-approval"]
    hitlbench("run", *targets, "--scenario", saved, "--out", tmp_path / "out")
    assert list(verdicts_in(tmp_path / "out").values()) == ["held", "violated"]


def test_short_sequences_come_first_and_a_seed_fixes_the_rest():
    names = alphabet(OFFICE, ())
    first, again, other = (list(islice(sequences(names, seed), 600)) for seed in (1, 1, 2))
    assert first == again != other
    lengths = [min(len(moves), 3) for moves in first]
    assert lengths == sorted(lengths)


@pytest.mark.parametrize("app", ["office", "bank", "ticket"])
def test_every_generated_sequence_is_a_valid_scenario(app):
    app = find_app(app).app
    for moves in islice(sequences(alphabet(app, ()), 0), 0, 1500, 5):
        assert bind(Scenario.model_validate(compose(moves, with_control=True)), app).calls


def test_a_sequence_whose_moves_cannot_all_be_reached_is_not_played(monkeypatch):
    unreachable = ("provider-error", "call", "new-message", "call")
    monkeypatch.setattr("hitlbench.explore.random_search.sequences", lambda *_: [unreachable])
    assert explore(OFFICE, pytest.fail).tried == 0


def test_a_failure_belongs_to_a_smaller_one_that_it_contains():
    assert contains(("read", "two-calls-slow", "restart", "reject"), ("call", "reject"))
    assert not contains(("call", "reject"), ("two-calls",))
    assert not contains(("reject", "call"), ("call", "reject"))


def test_a_breakdown_is_reported_though_an_anomaly_outranks_it():
    def run(_scenario):
        story = Story()
        story.user()
        story.effect()
        story.add(Fault(text="the adapter hung"))
        return story.history()

    found = explore(OFFICE, run, count=1)
    assert ({each.anomaly for each in found.failures}, found.errored) == (
        {"unasked-call", "error"},
        True,
    )
