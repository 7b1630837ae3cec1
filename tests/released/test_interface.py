"""Programs that were written against a release still find what they use."""

import json
from pathlib import Path

from hitlbench.formats.bundled import bundled_scenarios
from released.interface import commands, functions

STORED = Path(__file__).parent / "v0.1"
RELEASED = json.loads((STORED / "interface.json").read_text())


def still_callable(old, new):
    def by_position(parameters):
        return [each.rstrip("=") for each in parameters if each.startswith("positional")]

    def by_name(parameters):
        return {each.split()[1].rstrip("="): each for each in parameters}

    was, now = by_name(old), by_name(new)
    required = [name for name, each in now.items() if not (each[-1] == "=" or each[:3] == "var")]
    return (
        was.keys() <= now.keys()
        and by_position(new)[: len(by_position(old))] == by_position(old)
        and all(name in was and not was[name].endswith("=") for name in required)
    )


def still_accepted(old, new):
    return (
        new["takes"] in (old["takes"], -1)
        and new["repeats"] >= old["repeats"]
        and new["required"] <= old["required"]
        and (not new["choices"] or set() < set(old["choices"]) <= set(new["choices"]))
    )


def test_every_exported_name_takes_the_arguments_that_it_took():
    released, now = {k: v for k, v in RELEASED.items() if "." in k}, functions()
    assert released.keys() - now.keys() == set()
    assert {k: (v, now[k]) for k, v in released.items() if not still_callable(v, now[k])} == {}


def test_every_command_takes_the_flags_that_it_took():
    def flat(table):
        return {(c, flag): how for c in table if "." not in c for flag, how in table[c].items()}

    released, now = flat(RELEASED), flat(commands())
    assert released.keys() - now.keys() == set()
    assert [key for key, how in released.items() if not still_accepted(how, now[key])] == []
    assert [
        k for k, how in now.items() if how["required"] and k not in released and k[0] in RELEASED
    ] == []


def test_every_scenario_that_a_flag_or_a_guard_may_name_is_still_there():
    names = (STORED / "scenario-names.txt").read_text().split()
    assert set(names) - set(bundled_scenarios()) == set()


def test_a_break_is_told_from_an_addition():
    first, second = "positional_or_keyword a", "positional_or_keyword b="
    assert still_callable([first], [f"{first}=", second, "keyword_only c="])
    for broken in ([first], [second, first], [first, second[:-1]], [first, "keyword_only b="]):
        assert not still_callable([first, second], broken)
