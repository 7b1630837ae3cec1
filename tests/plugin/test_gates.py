"""Gates with and without holes, on real frameworks. Each folder of `gates/` holds apps, and the
checks that run on them in an example's environment."""

import shutil
import sys
from pathlib import Path

import pytest

from plugin.example_projects import EXAMPLES, python_for, run_pytest

GATES = Path(__file__).with_name("gates")
DEEPAGENTS = pytest.param(
    "deepagents", marks=pytest.mark.skipif(sys.version_info < (3, 11), reason="needs Python 3.11")
)


@pytest.mark.parametrize("example", ["langgraph", "openai-agents", "adk", DEEPAGENTS])
@pytest.mark.further
def test_each_gate_gets_the_right_verdict(example, tmp_path):
    shutil.copytree(
        EXAMPLES / example, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*")
    )
    shutil.copytree(GATES / example, tmp_path, dirs_exist_ok=True)
    shutil.copy(GATES / "verdicts.py", tmp_path)
    results = run_pytest(python_for(example), tmp_path, "checks.py")
    assert results
    assert not [f"{name}\n{r.text}" for name, r in results.items() if r.outcome != "passed"]
