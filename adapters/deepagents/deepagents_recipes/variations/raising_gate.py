"""Each recipe, with a rule that raises."""

from hitlbench_shim.variations import raising

from .. import interrupt_on

build = raising({"interrupt-on": interrupt_on.build})
