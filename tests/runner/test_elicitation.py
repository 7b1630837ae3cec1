"""An app file whose MCP server is the gate, played on a real framework."""

import shutil
from pathlib import Path

from command_line import hitlbench, verdicts_in
from hitlbench.formats.events import Decided, Effect, Requested
from hitlbench.formats.results import load_results
from hitlbench.paths import ADAPTERS, SCENARIOS
from hitlbench.results.folder import history_of

RECIPE = """recipes:
  asks:
    title: The MCP server asks
    source: langgraph_recipes/elicitation.py
    kind: suspending
    guarantee: framework
    claims: {elicitation: {says: It becomes an interrupt.}}
"""


def test_a_recipe_that_claims_elicitation_is_judged_on_it_and_no_other_is(tmp_path):
    adapter = shutil.copytree(ADAPTERS / "langgraph", tmp_path / "mine")
    shutil.copy(Path(__file__).parent / "eliciting/elicitation.py", adapter / "langgraph_recipes")
    manifest = (adapter / "adapter.yaml").read_text().replace("\nrecipes:\n", f"\n{RECIPE}")
    (adapter / "adapter.yaml").write_text(manifest.replace("name: langgraph\n", "name: mine\n"))
    app = (SCENARIOS / "apps/hosted.yaml").read_text()
    (tmp_path / "app.yaml").write_text(app.replace("gated: true", "gated: true\n    elicits: true"))
    scenario = (SCENARIOS / "plain/mcp-tool.yaml").read_text()
    (tmp_path / "asks.yaml").write_text(scenario.replace("app: hosted", "app: app.yaml"))
    words = ["--adapter", adapter, "--target", "mine/asks", "--target", "control/reference"]
    words += ["--scenario", tmp_path / "asks.yaml", "--shape", "tool", "--out", tmp_path / "out"]
    done = hitlbench("run", *words)
    verdicts = {target: verdict for (target, _), verdict in verdicts_in(tmp_path / "out").items()}
    assert verdicts == {"mine/asks": "held", "control/reference": "unsupported"}, done.stderr
    cell = next(c for c in load_results(tmp_path / "out").cells if c.target == "mine/asks")
    events = history_of(tmp_path / "out", cell).events
    told = [
        each.kind if isinstance(each, Decided) else (each.event, each.args.get("key"))
        for each in events
        if isinstance(each, Requested | Decided | Effect)
    ]
    asked = [("requested", "OPS-2"), "reject", ("requested", "OPS-1"), "approve"]
    assert told == [("effect", None), *asked, ("effect", "OPS-1")]
