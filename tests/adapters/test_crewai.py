"""How the CrewAI adapter tells a crew that waits from one that works."""

import subprocess

import pytest

from hitlbench.targets.catalogue import find_adapter
from hitlbench.targets.environments import build_environment
from hitlbench.targets.processes import adapter_variables

LOOK_WHILE_A_LOOP_IS_MADE = """
import asyncio, selectors, sys
from crewai_recipes.threads import _waits

seen = []

def look(frame, event, arg):
    if event == "call" and frame.f_globals is vars(selectors) and not seen:
        seen.append(_waits(frame))

sys.setprofile(look)
asyncio.new_event_loop().close()
print(seen)
"""


@pytest.mark.further
def test_a_thread_that_is_making_its_event_loop_is_at_work(tmp_path):
    adapter = find_adapter("crewai")
    done = subprocess.run(
        [build_environment(adapter).python, "-B", "-c", LOOK_WHILE_A_LOOP_IS_MADE],
        cwd=adapter.directory,
        env=adapter_variables(adapter, tmp_path),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.stdout.split() == ["[False]"], done.stderr
