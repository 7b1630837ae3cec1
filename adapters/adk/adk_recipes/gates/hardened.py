"""`require_confirmation` with every remedy wired in.

Make each gated tool with `gate_on_tool`, and the runner with `build_runner`.
"""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from google.adk.runners import Runner

from ..remedies.answer_each_branch import answer_each_branch
from ..remedies.fresh_call_ids import FreshCallIds
from ..remedies.gate_on_tool import gate_on_tool
from ..remedies.honour_rejections import HonourRejections
from ..remedies.read_to_the_end import read_to_the_end
from ..remedies.rerun_on_resume import rerun_on_resume
from ..remedies.run_once import RunOnce
from ..remedies.session_lock import lock_sessions
from ..remedies.single_turn_returns import single_turn_returns
from ..remedies.whole_answers import take_whole_answers

__all__ = ["build_runner", "gate_on_tool"]


def build_runner(folder: Path, idempotent: Collection[str] = (), **options: Any) -> Runner:
    """Use it in place of `Runner(**options)`."""
    runner = Runner(**options)
    rerun_on_resume(runner.agent)
    single_turn_returns(runner.agent)
    runner.plugin_manager.register_plugin(FreshCallIds())
    runner.plugin_manager.register_plugin(HonourRejections())
    runner.plugin_manager.register_plugin(RunOnce(folder, idempotent))
    read_to_the_end(runner)
    answer_each_branch(runner)
    take_whole_answers(runner)
    lock_sessions(runner, folder)
    take_whole_answers(runner)  # Ahead of any lock too, so that a second click need not wait.
    return runner
