"""Each recipe, with a rule that raises."""

from hitlbench_shim.variations import raising

from .. import hardened, needs_approval, wrapped_tool

build = raising(
    {
        "wrapped-tool": wrapped_tool.build,
        "needs-approval": needs_approval.build,
        "hardened": hardened.build,
    }
)
