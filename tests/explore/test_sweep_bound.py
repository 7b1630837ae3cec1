import os
import subprocess
import sys
from functools import cache
from itertools import combinations, product

import pytest

from hitlbench.errors import InputError
from hitlbench.explore import sweep_apps, sweep_scenarios
from hitlbench.explore.digest import sweep_digest
from hitlbench.explore.sweeping import apps_in, sweep_sequences
from hitlbench.formats.binding import bind
from hitlbench.formats.manifest import TRIED_ANYWAY
from hitlbench.formats.scenario import Scenario
from hitlbench.formats.suite import find_app, load_scenario
from hitlbench.formats.writing import yaml_text
from hitlbench.targets.catalogue import select_targets
from sweep_choices import choices

RELATION = {
    "when": ["same turn", "next turn", "next message", "other thread"],
    "id": [True, False],
    "tool": [True, False],
    "agent": [True, False],
    "args": ["same", "partly", "different"],
}
ANSWERS = ["approve", "always", "reject", "reason", "edit", "expire", "other"]
ANSWERS += ["wrong thread", "names unknown", "names nothing"]
NONSENSE = ["null", '""', "[]", "1", '"false"', '{"approved": false}', '["no"]', '"not approved"']
FACTORS = RELATION | {
    "step": [*ANSWERS, "message", "cancel", "pending", "continue"],
    "late": ANSWERS,
    "fault": [
        *("none", "restart", "gate added", "gate removed", "kill before", "kill after"),
        *("second worker", "two workers at once", "overlap"),
        *("error 503", "error cut-off", "supervisor's error", "error at the start"),
    ],
    "kind": ["gated", "conditional", "mcp", "midway", "failing"],
    "depth": [0, 1, 2],
    "read": ["none", "before", "beside"],
    "manner": ["plain", "unasked", "again", "slow", "overtake"],
    "edge": [
        *("none", "empty arguments", "odd arguments", "long arguments"),
        *("message empty", "message yes", "message odd"),
        *(f"edit {value}" for value in ('""', "0", "false", "[]", "null", "odd")),
        *(f"answer {value}" for value in NONSENSE),
    ],
}
IMPOSSIBLE = [
    {("fault", "supervisor's error"), ("depth", 0)},
    *({("kind", kind), ("depth", 2)} for kind in ("conditional", "mcp", "midway")),
    *(
        {("manner", manner), ("when", when)}
        for manner in ("slow", "overtake")
        for when in RELATION["when"][1:]
    ),
]

# The gaps of a recipe, with the choices that they rule out.
GAPS = {
    (): set(),
    ("always", "cancel", "midway", "timeout"): {"always", "cancel", "midway", "expire"},
    ("durable", "unnamed-answer"): {"second worker", "two workers at once", "names nothing"},
}


@cache
def bound_scenarios(lacks=()):
    apps = sweep_apps()
    return [bind(scenario, apps[scenario.app]) for scenario in sweep_scenarios(lacks=lacks)]


@cache
def made(lacks=()):
    return [choices(bound) for bound in bound_scenarios(lacks)]


def uncovered(lacks, *factors):
    seen = {
        chosen
        for each in made(lacks)
        for chosen in product(*([c for c in each if c[0] == factor] for factor in factors))
    }
    values = ([(f, v) for v in FACTORS[f] if v not in GAPS[lacks]] for f in factors)
    return [each for each in product(*values) if each not in seen and set(each) not in IMPOSSIBLE]


@pytest.mark.parametrize("lacks", GAPS)
def test_every_pair_of_choices_is_in_some_scenario(lacks):
    assert [gap for pair in combinations(FACTORS, 2) for gap in uncovered(lacks, *pair)] == []


@pytest.mark.parametrize("lacks", GAPS)
def test_every_triple_of_step_fault_and_relation_is_in_some_scenario(lacks):
    assert [gap for each in RELATION for gap in uncovered(lacks, "step", "fault", each)] == []


def test_every_whole_relation_is_in_a_scenario_without_a_fault():
    assert [gap for gap in uncovered((), *RELATION, "fault") if ("fault", "none") in gap] == []


@pytest.mark.parametrize("target", ["adk/confirmation", "openai-agents/wrapped-tool", "orka"])
def test_a_recipe_is_given_about_a_thousand_scenarios_that_it_can_express(target):
    (target,) = select_targets([target])
    shape, apps = target.shapes[0], sweep_apps()
    lacks = set(target.lacks(shape))
    scenarios = sweep_scenarios(apps_in(shape, apps), lacks)
    assert 500 <= len({each.title for each in scenarios}) == len(scenarios) <= 1100
    for scenario in scenarios:
        bound = bind(scenario, apps[scenario.app], flat=shape == "flat")
        assert bound.needs & lacks <= TRIED_ANYWAY, scenario.title


def test_the_first_scenarios_are_short_and_have_each_kind_of_step_tool_and_fault():
    _, sequences = sweep_sequences(None, ())
    assert len(sequences) <= 1100
    assert max(map(len, sequences[:20])) == 1
    assert {w for each in sequences[:200] for w in each} == {w for each in sequences for w in each}


def test_the_sweep_is_the_same_in_another_process():
    program = (
        "from hitlbench.explore.digest import sweep_digest\n"
        "from hitlbench.targets.catalogue import select_targets\n"
        "print(sweep_digest(*select_targets(['control/reference'])))"
    )
    env = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=env, text=True)
    assert printed.strip() == sweep_digest(*select_targets(["control/reference"]))


@pytest.mark.parametrize("name", ["office", "shop", "bank-threshold", "ticket"])
def test_any_app_can_be_swept(name):
    app = find_app(name).app
    scenarios = sweep_scenarios({name: app})
    assert 500 <= len(scenarios) <= 1100
    assert all(bind(scenario, app).calls for scenario in scenarios[::3])


def test_an_app_without_a_tool_to_sweep_is_refused():
    with pytest.raises(InputError, match="needs a gated tool"):
        sweep_scenarios({"hosted": find_app("hosted").app}, ["mcp"])


def test_whatever_a_reduction_leaves_is_a_valid_scenario():
    apps = sweep_apps()
    language, sequences = sweep_sequences(None, ())
    for words in sequences[::4]:
        for at, word in enumerate(words):
            for change in ((), *((each,) for each in language.simpler.get(word, ()))):
                if data := language.write((*words[:at], *change, *words[at + 1 :]), True):
                    assert bind(Scenario.model_validate(data), apps[data["app"]]).calls


def test_edge_values_survive_being_saved(tmp_path):
    language, sequences = sweep_sequences(None, ())
    for words in sequences[:200]:
        (tmp_path / "saved.yaml").write_text(yaml_text(language.write(words, False)), "utf-8")
        assert load_scenario(tmp_path / "saved.yaml").scenario == language.scenario(words)
