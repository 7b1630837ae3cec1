"""Each recipe, with a rule that raises."""

from hitlbench_shim.variations import raising

from .. import wait_for_event

build = raising({"wait-for-event": wait_for_event.build})
