"""Each recipe, with a rule that raises."""

from hitlbench_shim.variations import raising

from .. import hardened, interrupt, middleware, tool_node

build = raising(
    {
        "interrupt": interrupt.build,
        "tool-node": tool_node.build,
        "middleware": middleware.build,
        "hardened": hardened.build,
    }
)
