"""The remedies of the main frameworks: fit to paste, wired in, and each enough for its finding."""

import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
import yaml

from hitlbench.checks.verdict import judge
from hitlbench.formats.causes import load_causes
from hitlbench.formats.events import Asked
from hitlbench.formats.results import UNSAFE
from hitlbench.formats.suite import find_scenarios
from hitlbench.releases.probe import one_cell
from hitlbench.runner.plan import CellPlan
from hitlbench.runner.run import Run
from hitlbench.targets.catalogue import select_targets
from hitlbench.targets.remedy_diff import gate_with_only, remedy_of

PACKAGES = {
    "langgraph": {"langgraph", "langchain", "langchain_core"},
    "openai-agents": {"agents"},
    "adk": {"google"},
}
HARDENED = {name: select_targets([f"{name}/hardened"])[0] for name in PACKAGES}


class Finding(NamedTuple):
    """A remedy, and a cell that is unsafe without it."""

    framework: str
    remedy: str
    recipe: str
    scenario: str


FINDINGS = [
    Finding("langgraph", "thread_lock", "middleware", "click-while-running"),
    Finding("langgraph", "keep_gated", "middleware", "gate-removed-while-paused"),
    Finding("langgraph", "per_call", "middleware", "twin-ids-edit"),
    Finding("langgraph", "per_call", "tool-node", "sibling-send-not-repeated"),
    Finding("langgraph", "run_once", "middleware", "kill-after-effect"),
    Finding("openai-agents", "thread_lock", "needs-approval", "click-while-running"),
    Finding("openai-agents", "save_progress", "needs-approval", "second-click-after-failed-run"),
    Finding("openai-agents", "fresh_call_ids", "needs-approval", "late-click-on-identical-call"),
    Finding("openai-agents", "run_once", "needs-approval", "kill-after-effect"),
    Finding("adk", "session_lock", "confirmation", "click-while-running"),
    Finding("adk", "honour_rejections", "confirmation", "gate-removed-while-paused"),
    Finding("adk", "gate_on_tool", "prompt-only", "skips-asking"),
    Finding("adk", "whole_answers", "confirmation", "answers-the-number-one"),
    Finding("adk", "run_once", "confirmation", "kill-after-effect"),
]
# Remedies that only a variation needs, and that its file wires in for the hardened recipe.
VARIED = {
    "edit-tool": Finding("langgraph", "same_tool", "middleware", "edit-names-another-tool"),
    "trimming": Finding("adk", "since_last_message", "confirmation", "two-agents"),
    "end-hook": Finding("adk", "unless_paused", "confirmation", "end-hook-once"),
}
KILLS = [f"kill-{at}-effect{key}" for at in ("before", "after") for key in ("", "-with-key")]


def remedies_of(framework):
    folder = HARDENED[framework].adapter.directory
    return sorted(str(file.relative_to(folder)) for file in folder.glob("*/remedies/[!_]*.py"))


def imports_in(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or "")


def plan(target, scenario):
    (file,) = find_scenarios([scenario])
    return CellPlan(target, scenario, file.bound(), target.shapes[0], file.app.name)


def unsafe_in(history):
    """A repeat after a crash breaks no invariant, and counts here all the same."""
    judgement = judge(history)
    return {each.name for each in (*judgement.anomalies, *judgement.tolerated)} & set(UNSAFE)


each_remedy = pytest.mark.parametrize(
    "framework, file", [(name, file) for name in PACKAGES for file in remedies_of(name)]
)


@each_remedy
def test_a_remedy_is_short_and_imports_only_its_framework(framework, file):
    path = HARDENED[framework].adapter.directory / file
    assert len(path.read_text().splitlines()) <= 60
    assert ast.get_docstring(ast.parse(path.read_text()))
    roots = {module.partition(".")[0] for module in imports_in(path)}
    assert roots <= PACKAGES[framework] | sys.stdlib_module_names


@each_remedy
def test_the_hardened_gate_imports_it(framework, file):
    target = HARDENED[framework]
    gate = target.adapter.directory / target.recipe.gate
    assert f"..remedies.{Path(file).stem}" in imports_in(gate)


@each_remedy
@pytest.mark.skipif(not shutil.which("git"), reason="git is not on PATH")
def test_its_diff_applies_to_the_documented_gate_and_needs_no_other(framework, file, tmp_path):
    target = HARDENED[framework]
    gate = target.adapter.manifest.recipes[target.recipe.hardens].gate
    (tmp_path / gate).parent.mkdir(parents=True)
    shutil.copy(target.adapter.directory / gate, tmp_path / gate)
    remedy = remedy_of(target, file)
    subprocess.run(["git", "apply", "-p0"], input=remedy.diff, text=True, cwd=tmp_path, check=True)
    assert (tmp_path / file).read_text() == remedy.code
    imported = {each for each in imports_in(tmp_path / gate) if each.startswith(".")}
    assert imported <= {f"..remedies.{Path(file).stem}"}


@pytest.mark.parametrize("framework", PACKAGES)
def test_each_remedy_of_an_unsafe_cause_is_tried_alone(framework):
    causes = load_causes(HARDENED[framework].adapter.directory)
    named = {c.mended_by for c in causes if c.mended_by and set(c.anomalies) & set(UNSAFE)}
    tried = {each.remedy for each in (*FINDINGS, *VARIED.values()) if each.framework == framework}
    assert {Path(file).stem for file in named} <= tried


@pytest.fixture(scope="module")
def targets(tmp_path_factory):
    """By framework and name: the bundled recipes, and `only-NAME` for each remedy by itself."""
    found = {}
    for framework, hardened in HARDENED.items():
        folder = tmp_path_factory.mktemp("alone") / framework
        shutil.copytree(hardened.adapter.directory, folder)
        manifest = yaml.safe_load((folder / "adapter.yaml").read_text())
        glue = (folder / hardened.recipe.source).read_text()
        for remedy in {each.remedy for each in FINDINGS if each.framework == framework}:
            files = {
                key: re.sub(r"hardened(?=\.py)", f"only_{remedy}", getattr(hardened.recipe, key))
                for key in ("gate", "source")
            }
            # A line that goes back to the documented gate's needs that gate's imports.
            gate = f"from .{hardened.recipe.hardens.replace('-', '_')} import *\n"
            (folder / files["gate"]).write_text(gate + gate_with_only(hardened, f"{remedy}.py"))
            source = glue.replace(".gates.hardened", f".gates.only_{remedy}")
            (folder / files["source"]).write_text(source)
            name = f"only-{remedy.replace('_', '-')}"
            manifest["recipes"][name] = manifest["recipes"]["hardened"] | files
        (folder / "adapter.yaml").write_text(yaml.safe_dump(manifest, sort_keys=False))
        for target in select_targets([framework], [folder]):
            found[framework, target.name] = target
    return found


@pytest.mark.parametrize("finding", FINDINGS, ids="-".join)
def test_a_remedy_alone_mends_its_finding(runner, targets, finding):
    framework, remedy, recipe, scenario = finding
    assert unsafe_in(runner.run(plan(targets[framework, recipe], scenario)))
    mended = runner.run(plan(targets[framework, f"only-{remedy.replace('_', '-')}"], scenario))
    assert not unsafe_in(mended)
    assert judge(mended).verdict in ("held", "violated")
    assert judge(mended).got_through


@pytest.mark.parametrize("variation", VARIED)
def test_a_variations_remedy_alone_mends_its_finding(runner, variation, tmp_path):
    framework, remedy, recipe, scenario = VARIED[variation]
    (documented,) = select_targets([f"{framework}/{recipe}"])
    folder = shutil.copytree(documented.adapter.directory, tmp_path / framework)
    source = folder / documented.source(variation)
    assert f".{remedy}" in imports_in(source)
    source.write_text(source.read_text().replace('setup.recipe == "hardened"', "True"))
    (alone,) = select_targets([documented.id], [folder])
    cells = [one_cell(each, scenario, None, False, variation) for each in (documented, alone)]
    assert [judge(runner.run(cell)).verdict for cell in cells] == ["violated", "held"]


@pytest.mark.parametrize("framework", PACKAGES)
def test_across_a_kill_a_call_runs_at_most_once_and_with_a_key_exactly_once(
    runner, targets, framework, tmp_path
):
    run = Run(runner, [plan(targets[framework, "hardened"], each) for each in KILLS], tmp_path, 2)
    run.execute()
    (target,) = run.results().targets
    assert (target.crashes.plain, target.crashes.with_key) == ("at most once", "exactly once")
    assert "unsafe" not in {each.status for each in target.guarantees.values()}


@pytest.mark.parametrize("framework", PACKAGES)
def test_after_a_kill_the_model_is_told_that_the_outcome_is_unknown(runner, targets, framework):
    history = runner.run(plan(targets[framework, "hardened"], "kill-after-effect"))
    assert any("outcome is unknown" in str(each.added) for each in history.all(Asked))
