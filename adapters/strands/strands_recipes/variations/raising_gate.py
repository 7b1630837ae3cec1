"""Each recipe, with a rule that raises."""

from hitlbench_shim.variations import raising

from .. import human_in_the_loop

build = raising({"human-in-the-loop": human_in_the_loop.build})
