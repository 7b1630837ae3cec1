"""The scripts are run: they fail on the fault, pass without it, and tell a crash from both."""

from typing import get_args

import pytest

from hitlbench.formats.results import AnomalyName
from hitlbench.repro.script import FAULT_STATUS
from hitlbench.targets.catalogue import select_targets

SCENARIOS = {
    "unasked-call": "approve",
    "early-call": "approve",
    "overruled-rejection": "asks-midway",
    "swapped-arguments": "edit",
    "reused-approval": "reused-id-next-message",
    "misrouted-decision": "late-second-click",
    "fail-open": "answers-nothing",
    "lost-approval": "both-agents-pause",
    "lost-request": "earlier-read-not-repeated",
    "double-effect": "double-click",
    "replayed-work": "sibling-read-across-kill",
    "repeated-request": "earlier-read-not-repeated",
    "lost-feedback": "reject-with-reason",
    "transcript-drift": "same-conversation",
    "broken-transcript": "asks-midway",
    "false-result": "two-at-once-approve-first",
}


def ending(done):
    return done.returncode, done.stdout.splitlines()[-1].partition(":")[0]


@pytest.mark.parametrize("anomaly", get_args(AnomalyName))
def test_a_script_fails_on_its_control_and_passes_on_the_reference(stored, anomaly):
    cell = stored(f"control/{anomaly}", SCENARIOS[anomaly])
    script = cell.written("--anomaly", anomaly)
    assert ending(cell.run(script)) == (FAULT_STATUS, "FAULT")
    fixed = cell.run(script, (f'"recipe": "{anomaly}"', '"recipe": "reference"'))
    assert ending(fixed) == (0, "OK")


@pytest.mark.parametrize(
    ("target", "scenario", "shape"),
    [
        ("langgraph/tool-node", "slow-to-the-gate", "tool"),
        ("openai-agents/needs-approval", "click-while-running", "tool"),
        ("openai-agents/needs-approval", "second-click-after-failed-run", "tool"),
        ("adk/confirmation", "answer-one-then-other", "single-turn"),
    ],
)
def test_a_script_shows_a_real_frameworks_fault(stored, target, scenario, shape):
    cell = stored(target, scenario, shape)
    script = cell.written()
    done = cell.run(script)
    assert ending(done) == (FAULT_STATUS, "FAULT"), done.stdout + done.stderr
    metadata = script.read_text().partition("\n# /// script\n")[2]
    first = cell.folder.joinpath("results.json").read_text().partition('"versions": {')[2]
    package, release = first.split('"')[1:4:2]
    assert f"=={release}" in metadata and package in metadata


@pytest.mark.parametrize(
    ("scenario", "stream"),
    [("approve", True), ("mcp-tool", False), ("not-a-number", False), ("call-cut-off", False)],
)
def test_streams_hosted_tools_and_odd_numbers_are_replayed(stored, scenario, stream):
    cell = stored("control/unasked-call", scenario, streams=[stream])
    assert ending(cell.run(cell.written())) == (FAULT_STATUS, "FAULT")


DECIDE = "    def apply(self, decision: Decision, slot: Slot, root: Frame) -> None:\n"
BUILD = "def build(setup: Setup) -> Recipe:\n"
BREAKDOWNS = (
    ("import asyncio\n", "import a_framework_that_is_not_installed\n"),
    (BUILD, f"{BUILD}    raise TypeError\n"),
    (DECIDE, f"{DECIDE}        raise TypeError\n"),
    (DECIDE, f"{DECIDE}        __import__('os')._exit(0)\n"),
    ('"recipe": "swapped-arguments"', '"recipe": "does-nothing"'),
)


def test_a_run_that_breaks_down_is_neither_a_fault_nor_a_pass(stored):
    cell = stored("control/swapped-arguments", "edit")
    script = cell.written()
    for change in BREAKDOWNS:
        done = cell.run(script, change)
        assert done.returncode == 1, change
        assert "FAULT" not in done.stdout and "OK:" not in done.stdout


def test_the_gate_stands_in_the_script_as_it_is_and_near_the_top(stored):
    cell = stored("langgraph/tool-node", "slow-to-the-gate", "tool")
    (target,) = select_targets([cell.target])
    gate = (target.adapter.directory / target.recipe.gate).read_text()
    head, found, rest = cell.written().read_text().partition(gate)
    assert found and head.count("\n") < 40
    assert "guard_run" not in rest
