"""Each recipe, with a rule that raises."""

from hitlbench_shim.variations import raising

from .. import callback, confirmation, hardened

build = raising(
    {"callback": callback.build, "confirmation": confirmation.build, "hardened": hardened.build}
)
