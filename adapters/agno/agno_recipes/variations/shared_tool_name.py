"""Each recipe, with tools that share a name."""

from hitlbench_shim.variations import sharing_names

from .. import confirmation

build = sharing_names({"confirmation": confirmation.build})
