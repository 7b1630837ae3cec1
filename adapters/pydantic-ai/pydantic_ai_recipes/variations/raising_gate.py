"""Each recipe, with a rule that raises."""

from hitlbench_shim.variations import raising

from .. import requires_approval

build = raising({"requires-approval": requires_approval.build})
