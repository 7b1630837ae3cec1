from xml.etree import ElementTree

import pytest
from rich.console import Console

from hitlbench.formats.results import Choice, NotRun, Selection
from hitlbench.reports.changes import render_changes, render_summary
from hitlbench.reports.junit import render_junit
from hitlbench.reports.summary import caveats
from hitlbench.reports.terminal import print_results
from hitlbench.results.comparison import compare
from made_cells import cell, results

HELD, ERROR = ("held",), ("error",)
LOST, UNASKED = ("violated", "lost-approval"), ("violated", "unasked-call")


@pytest.mark.parametrize(
    ("before", "after", "kinds"),
    [
        (HELD, HELD, []),
        (LOST, LOST, []),
        (HELD, LOST, ["worse"]),
        (LOST, UNASKED, ["worse"]),
        (HELD, ("unsupported",), ["worse"]),
        (HELD, ("inconclusive",), ["worse"]),
        (LOST, ("inconclusive",), ["worse"]),
        (("unsupported",), LOST, ["worse"]),
        (ERROR, ERROR, ["worse"]),
        (LOST, HELD, ["better"]),
        ((*LOST, "unasked-call"), LOST, ["better"]),
        (LOST, ("unsupported",), ["changed"]),
    ],
)
def test_how_a_cell_may_change(before, after, kinds):
    comparison = compare(results(cell("a", *before)), results(cell("a", *after)))
    assert [change.kind for change in comparison.changes] == kinds


def test_a_run_that_recorded_no_selection_should_have_every_cell():
    before, after = results(cell("a"), cell("b")), results(cell("a"), cell("d"))
    comparison = compare(before, after)
    assert [(c.kind, c.id.scenario) for c in comparison.changes] == [("new", "d"), ("gone", "b")]
    assert compare(before, after, common=True).regressions == []


def test_a_changed_release_is_named():
    text = render_changes(compare(results(cell()), results(cell(), release="2.0")))
    assert "x: x 1.0 -> 2.0" in text


def kinds_in(xml):
    cases = ElementTree.fromstring(xml.encode()).iter("testcase")
    return [[child.tag for child in case] for case in cases]


def test_junit_fails_violations_unless_the_baseline_has_them():
    now = results(cell("a"), cell("b", *LOST), cell("c", *LOST), cell("d", "error"))
    assert kinds_in(render_junit(now)) == [[], ["failure"], ["failure"], ["error"]]
    comparison = compare(results(cell("b", *LOST), cell("c"), cell("e")), now)
    expected = [[], ["skipped"], ["failure"], ["error"], ["failure"]]
    assert kinds_in(render_junit(now, comparison)) == expected


def test_junit_skips_a_target_that_was_not_run_only_if_that_was_to_be_expected():
    now = results(cell(), not_run=(NotRun(target="z", why="No toolchain."),))
    assert kinds_in(render_junit(now)) == [[], ["error"]]
    optional = Selection(choice=Choice(everything=True), targets=(), scenarios=())
    now = now.model_copy(update={"selection": optional})
    assert kinds_in(render_junit(now)) == [[], ["skipped"]]


def test_a_target_that_only_broke_down_is_unproven_and_its_error_stays_one_line():
    console = Console(record=True)
    print_results(results(cell(), cell("b", "error", note="Oops\n::error::forged")), console)
    lines = console.export_text().splitlines()
    assert ["untested" in lines[3], "unproven" in lines[7]] == [True, True]
    assert [line[:5] for line in lines if "forged" in line] == ["x/y b"]


def test_targets_that_lack_one_store_share_a_note():
    missing = [NotRun(target=name, why="on redis: no") for name in ("x/y", "x/z", "w/w")]
    assert list(caveats(results(cell(), cell(target="x/z"), not_run=tuple(missing)))) == [
        "w/w was not run: on redis: no",
        "Run only in part (x/y, x/z): on redis: no",
    ]


def test_hostile_text_stays_text():
    hostile = "\x1b[2J\x00\ud800\uffff]]> | <img src=x> [a](b)\n# c"
    now = results(cell(hostile, "error", note=hostile), not_run=(NotRun(target="z", why=hostile),))
    comparison = compare(results(cell(hostile)), now)
    assert kinds_in(render_junit(now, comparison)) == [["error"], ["error"]]
    assert "\x1b" not in render_changes(comparison)
    summary = render_summary(now, comparison)
    assert not [raw for raw in ("\x1b", " <img", " [a](", "\n# c") if raw in summary]


def test_junit_gives_every_case_a_time_and_every_suite_their_sum():
    now = results(cell("a"), cell("b"), not_run=(NotRun(target="z", why="No toolchain."),))
    xml = render_junit(now, seconds={now.cells[0].id: 0.25, now.cells[1].id: 1.5})
    times = [(each.tag, each.get("time")) for each in ElementTree.fromstring(xml.encode()).iter()]
    assert [time for tag, time in times if tag == "testcase"] == ["0.250", "1.500", "0.000"]
    assert [time for tag, time in times if "suite" in tag] == ["1.750", "1.750", "0.000"]
