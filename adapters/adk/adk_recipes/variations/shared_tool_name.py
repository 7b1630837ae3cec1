"""Each recipe, with tools that share a name."""

from hitlbench_shim.variations import sharing_names

from .. import confirmation, hardened

build = sharing_names({"confirmation": confirmation.build, "hardened": hardened.build})
