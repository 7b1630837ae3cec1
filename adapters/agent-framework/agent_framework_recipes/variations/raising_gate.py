"""Each recipe, with a rule that raises."""

from hitlbench_shim.variations import raising

from .. import approval_mode

build = raising({"approval-mode": approval_mode.build})
