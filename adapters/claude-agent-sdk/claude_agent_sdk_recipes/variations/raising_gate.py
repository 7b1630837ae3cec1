"""Each recipe, with a rule that raises."""

from hitlbench_shim.variations import raising

from .. import can_use_tool, defer

build = raising({"can-use-tool": can_use_tool.build, "defer": defer.build})
