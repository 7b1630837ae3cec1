"""Each recipe, with tools that share a name."""

from hitlbench_shim.variations import sharing_names

from .. import hardened, middleware

build = sharing_names({"middleware": middleware.build, "hardened": hardened.build})
