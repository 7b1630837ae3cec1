"""The hardened LangGraph gate on threads that the plain middleware paused, and on hand-offs."""

import shutil

import pytest
import yaml

from command_line import hitlbench, results_in
from hitlbench.targets.catalogue import bundled_adapters

DEPLOY = """
from . import hardened, middleware


def build(setup):
    started_before = setup.store.directory / "started"
    recipe = hardened if started_before.exists() else middleware
    started_before.touch()
    return recipe.build(setup)
"""


def played(out, *words):
    done = hitlbench("run", "--out", out, "--jobs", 1, *words)
    assert (out / "results.json").exists(), done.stderr
    return results_in(out)["cells"]


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    """Cells that start on `middleware` and restart on `hardened`, by variation and scenario."""
    (bundled,) = bundled_adapters(["langgraph"])
    folder = shutil.copytree(bundled.directory, tmp_path_factory.mktemp("deploy") / "langgraph")
    (folder / "langgraph_recipes" / "deploy.py").write_text(DEPLOY)
    manifest = yaml.safe_load((folder / "adapter.yaml").read_text())
    recipe = manifest["recipes"]["middleware"] | {"source": "langgraph_recipes/deploy.py"}
    (folder / "adapter.yaml").write_text(yaml.safe_dump(manifest | {"recipes": {"deploy": recipe}}))
    cells = played(
        folder.parent / "out",
        *("--adapter", folder, "--shape", "tool", "--variation", "none", "--variation", "per-call"),
        *("--scenario", "kill-then-approve", "--scenario", "gate-removed-while-paused"),
    )
    return {(cell.get("variation"), cell["scenario"]): cell for cell in cells}


@pytest.mark.parametrize("scenario", ["kill-then-approve", "gate-removed-while-paused"])
def test_a_call_that_was_paused_before_the_deploy_takes_its_answer(deployed, scenario):
    assert deployed["per-call", scenario]["verdict"] == "held"


@pytest.mark.parametrize("scenario", ["kill-then-approve", "gate-removed-while-paused"])
def test_a_batch_that_was_paused_before_the_deploy_is_asked_again_call_by_call(deployed, scenario):
    cell = deployed[None, scenario]
    assert [each["name"] for each in cell["anomalies"]] == ["repeated-request"]
    assert not cell.get("note")


def test_the_model_is_told_what_ran_before_a_new_message(tmp_path):
    cells = played(
        tmp_path,
        *("--target", "langgraph/hardened", "--shape", "all"),
        *("--scenario", "message-between-two-answers"),
    )
    assert {cell["shape"]: cell["verdict"] for cell in cells} == {"tool": "held", "handoff": "held"}
    for shape in ("tool", "handoff"):
        folder = tmp_path / "histories" / "langgraph" / "hardened" / shape
        assert "send_email returned" in (folder / "message-between-two-answers.jsonl").read_text()
