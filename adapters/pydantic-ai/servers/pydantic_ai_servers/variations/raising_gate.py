"""The recipe, with a rule that raises."""

from hitlbench_shim.variations import raising

from .. import ag_ui

build = raising({"ag-ui": ag_ui.build})
