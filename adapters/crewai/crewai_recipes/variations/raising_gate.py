"""Each recipe, with a rule that raises."""

from hitlbench_shim.variations import raising

from .. import tool_hook

build = raising({"tool-hook": tool_hook.build})
