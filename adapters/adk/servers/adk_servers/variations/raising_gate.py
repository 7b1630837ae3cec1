"""The recipe, with a rule that raises."""

from hitlbench_shim.variations import raising

from .. import api_server

build = raising({"api-server": api_server.build})
