"""An adapter can import the package of a bundled one."""

import json

import pytest

from command_line import hitlbench, results_in
from hitlbench.errors import InputError
from hitlbench.explore.digest import adapter_digest
from hitlbench.targets.catalogue import Adapter


def adapter(folder, *borrows):
    (folder / "gate.py").write_text("from control_gates.reference import build\n")
    recipe = {"title": "Lent", "source": "gate.py", "kind": "suspending", "guarantee": "framework"}
    manifest = {"version": 1, "name": "mine", "title": "Mine", "python": {"borrows": borrows}}
    manifest |= {"shapes": {"tool": {"title": "Tools"}}, "recipes": {"reference": recipe}}
    (folder / "adapter.yaml").write_text(json.dumps(manifest))
    return Adapter.at(folder)


def test_a_recipe_runs_on_what_it_borrows(tmp_path):
    adapter(tmp_path, "control")
    hitlbench("run", "--adapter", tmp_path, "--scenario", "approve", "--out", tmp_path / "out")
    assert [cell["verdict"] for cell in results_in(tmp_path / "out")["cells"]] == ["held"]


def test_a_sweeps_digest_covers_what_is_borrowed(tmp_path):
    names = ("control", "strands")
    assert len({adapter_digest(*adapter(tmp_path, name).targets) for name in names}) == 2


def test_an_unknown_lender_is_bad_input(tmp_path):
    with pytest.raises(InputError, match='no bundled adapter "langraph".*"langgraph"'):
        adapter(tmp_path, "langraph")


def test_a_servers_digest_covers_the_recipes_of_its_framework(tmp_path):
    adapter(tmp_path, "control")
    (tmp_path / "servers").mkdir()
    (served,) = adapter(tmp_path / "servers", "control").targets
    before = adapter_digest(served)
    (tmp_path / "gate.py").write_text("")
    assert adapter_digest(served) != before
