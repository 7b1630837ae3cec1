"""What the guard cannot see fails, and what it can see is laid to the right tool."""

import pytest

from hitlbench.plugin import Function, Http
from plugin.desk_guard import RPC, shop
from plugin.gates.verdicts import Played

SCENARIOS = ("reject", "two-agents", "read-is-free")


def test_a_free_tool_that_starts_an_agent_is_followed_whatever_its_arguments():
    played = Played(shop("cancel consult", free=["consult"]), "approve")
    played.assert_green("tools-are-listed")
    assert played.cases["cancel-every-agent-asks"].agents == ("returns", "root")
    played = Played(shop("cancel consult", "ungated-helper", free=["consult"]), "approve")
    assert played.titles == ['Agent "returns" runs cancel without asking']


@pytest.mark.parametrize("options", [{"free": ["task"]}, {"delegates": ["task"]}, {}])
def test_a_way_to_an_agent_that_leads_nowhere_fails_and_says_what_to_give(options):
    text = Played(shop("cancel task", **options), "approve").having("failed")["tools-are-listed"]
    assert 'it answered "No such agent."' in text
    assert 'delegates={"task": [{"subagent_type": "…"}]}' in text


@pytest.mark.parametrize(
    "gated",
    [
        {"refund": RPC, "cancel": RPC},
        {"refund": Http("POST", "https://api.shop.example/*"), "cancel": RPC},
        {"refund": RPC, "cancel": Http("POST", "https://api.shop.example/*")},
        {
            "refund": Http("POST", RPC.url, args=lambda s: {"order": s["id"], "why": s["note"]}),
            "cancel": Http("POST", RPC.url, args=lambda s: {"order": s["target"]}),
        },
    ],
)
@pytest.mark.parametrize("same_order", [False, True])
def test_tools_that_share_a_url_are_told_apart(gated, same_order):
    orders = [{"order": f"A-{number}"} for number in range(4)]
    examples = {"refund": orders, "cancel": orders} if same_order else {}
    guard = shop("refund cancel look_up", gated=gated, free={"look_up": RPC}, examples=examples)
    Played(guard, *SCENARIOS).assert_green(*(f"{t}-{s}" for t in gated for s in SCENARIOS))


def test_tools_that_share_a_url_each_get_their_own_answer():
    # `refund` fails on any answer but an object.
    gated = {"cancel": Http("POST", RPC.url, returns=[]), "refund": RPC}
    Played(shop("refund cancel", gated=gated), "approve").assert_green("refund-approve")


def test_an_edit_to_an_empty_text_is_told_from_the_call_that_it_edits(tmp_path):
    (tmp_path / "emptied.yaml").write_text(
        "{version: 1, title: x, model: [{call: refund, as: a}], expect: {ran: [a]},"
        " steps: [user: Go., {edit: a, args: {why: ''}}]}"
    )
    guard = shop("refund", console={"edit": "e\n{args}"}, gated={"refund": RPC})
    Played(guard, tmp_path).assert_green("emptied")


def test_a_free_tool_with_no_place_on_a_gated_url_is_red_and_says_what_to_do():
    played = Played(shop("cancel look_up", free=["look_up"]), "approve")
    assert played.titles == ["A call of look_up has the effect of cancel, and nobody is asked"]
    assert "give look_up the same place" in played.text


def test_an_error_on_a_places_empty_value_points_to_returns():
    played = Played(shop("remind", gated={"remind": "desk.shop:notify"}), "approve", "reject")
    assert played.titles == [
        "The app cannot use the empty value that it gets from desk.shop:notify"
    ]
    assert "`returns=`" in played.text
    place = Function("desk.shop:notify", returns={"id": "1"})
    Played(shop("remind", gated={"remind": place}), "approve").assert_green("remind-approve")


@pytest.mark.parametrize("options", [{}, {"free": ["Done"]}, {"finish": "Done"}])
def test_the_tool_that_ends_a_run_is_found_in_any_case(options):
    Played(shop("cancel Done", **options), "reject").assert_green("cancel-reject")


def test_a_misspelt_finish_is_told_the_spelling():
    text = Played(shop("cancel Done", finish="done"), "approve").text
    assert '`finish` is "done", but no agent is offered that; did you mean "Done"?' in text


def test_a_scenario_that_needs_an_edit_is_skipped_in_plain_words():
    guard = shop(console={"edit": "e\n{args}"}, examples={"cancel": {"order": "A-1"}})
    why = Played(guard, "edit").having("skipped")["cancel-edit"]
    assert why.startswith("The scenario needs an argument to edit")
    assert "$" not in why
