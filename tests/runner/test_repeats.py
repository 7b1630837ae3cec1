import pytest

from hitlbench.errors import SetupError
from hitlbench.formats.suite import find_scenarios
from hitlbench.runner.cell_runner import CellRunner
from hitlbench.runner.plan import plan_cells
from hitlbench.runner.run import Run
from hitlbench.targets.catalogue import select_targets


class GoodForOneRun(CellRunner):
    used = False

    def run(self, plan, *, cold=False):
        if self.used:
            raise SetupError("the store has gone")
        self.used = True
        return super().run(plan, cold=cold)


@pytest.mark.parametrize("again", [{"repeat": 2}, {"confirm_cold": True}])
def test_a_violation_is_kept_when_a_later_run_of_its_cell_cannot_be_set_up(tmp_path, again):
    plans = plan_cells(select_targets(["control/reused-approval"]), find_scenarios(["reused-id"]))
    with GoodForOneRun() as runner:
        run = Run(runner, plans[:1], tmp_path, **again)
        run.execute()
    (cell,) = run.results().cells
    assert (cell.verdict, cell.unsafe, cell.errored) == ("violated", True, True)
