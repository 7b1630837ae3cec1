"""Each recipe, with tools that share a name."""

from hitlbench_shim.variations import sharing_names

from .. import wait_for_event

build = sharing_names({"wait-for-event": wait_for_event.build})
