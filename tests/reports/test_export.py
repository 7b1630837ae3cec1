"""`hitlbench export`: each format says what the run found, and hostile text stays text."""

import csv
import io
import json
import re
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from hitlbench.cli import main
from hitlbench.formats.bundled import bundled_apps
from hitlbench.reports.exports.notations import as_csv, as_latex
from hitlbench.reports.exports.pictures import CHARTS, badge, chart
from hitlbench.reports.exports.tables import TABLES, Table
from hitlbench.reports.profile import profiles
from hitlbench.text import inert
from hostile import HOSTILE, PAYLOADS
from made_cells import cell, results

UNSAFE = "control/overruled-rejection"


def attempt(*words):
    return CliRunner().invoke(main, ["export", *map(str, words)], catch_exceptions=False)


def export(*words):
    done = attempt(*words)
    assert done.exit_code == 0, done.output
    return done.stdout


def is_inert(text):
    return all(inert(line) == line for line in text.split("\n"))


def words_of(svg):
    return " ".join(ElementTree.fromstring(svg).itertext())


def test_the_scores_table_says_what_the_run_found(stored_run):
    table = csv.DictReader(io.StringIO(export("table", stored_run, "--format=csv")))
    assert [(row["gate"], row["compliance"], row["resume fidelity"]) for row in table] == [
        ("unproven", "100% (3/3)", "100% (2/2)"),
        ("unsafe", "33% (1/3)", "50% (1/2)"),
        ("unproven", "100% (3/3)", "50% (1/2)"),
    ]


@pytest.mark.parametrize("name", TABLES)
def test_markdown_and_csv_hold_the_same_plain_text(hostile_run, name):
    text = export("table", hostile_run, name)
    rows = list(csv.reader(io.StringIO(export("table", hostile_run, name, "--format=csv"))))
    tokens = MarkdownIt().enable("table").parse(text)
    inline = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for children in inline for child in children} == {"text"}
    shown = ["".join(child.content for child in children) for children in inline]
    values = [value.removeprefix("'").replace(";'@", ";@") for row in rows for value in row]
    assert shown[:-1] == values
    assert shown[-1] == f"Note: =gone/target was not run: {inert(HOSTILE)}"
    assert len(rows) > 1
    assert is_inert(text)


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "\r=1", "a;=1"])
def test_no_csv_cell_starts_a_formula(formula):
    text = as_csv(Table([formula], [[formula]]))
    for delimiter in ",;":
        values = [v for row in csv.reader(io.StringIO(text), delimiter=delimiter) for v in row]
        assert not [value for value in values if value.strip()[0] in "=+-@"]


def test_latex_gets_no_command_from_a_value():
    text = as_latex(Table(["a", "b"], [["[1]--", "\\input{x}^^5c%$&#_~<\n"]]))
    assert text.splitlines()[5] == (
        r"{[}1{]}-{}- & \textbackslash{}input\{x\}\textasciicircum{}\textasciicircum{}5c"
        r"\%\$\&\#\_\textasciitilde{}\textless{}\textbackslash{}n \\"
    )


def test_all_writes_tables_charts_and_a_badge_for_each_target(hostile_run):
    export("all", hostile_run)
    folder = hostile_run / "exports"
    assert {"scores.md", "matrix.tex", "cells.csv", "scores.svg"} < {
        p.name for p in folder.iterdir()
    }
    assert len(list(folder.glob("badges/*.svg"))) == 3
    assert PAYLOADS[1] in words_of((folder / "badges/control--reference.svg").read_text("utf-8"))
    for path in folder.rglob("*.*"):
        assert is_inert(path.read_text("utf-8"))
    for path in folder.rglob("*.svg"):
        tags = {node.tag.partition("}")[2] for node in ElementTree.parse(path).iter()}
        assert not tags & {"img", "script", "b"}


@pytest.mark.parametrize("name", CHARTS)
def test_a_chart_of_many_targets_stays_on_the_slide(name):
    run = results(*(cell(target=f"x/{n}") for n in range(40)))
    svg = chart(run, name)
    assert 'viewBox="0 0 1600 900"' in svg
    assert max(map(float, re.findall(r"translate\(0 ([\d.]+)\)", svg))) < 860
    assert "x/39" in words_of(svg)


def test_pictures_of_a_run_cut_short_say_so():
    run = results(cell(), complete=False)
    assert "interrupted" in words_of(chart(run, "scores"))
    assert "partial run" in words_of(badge(run, profiles(run)[0]))


def test_a_badge_has_the_verdict_and_both_scores(stored_run):
    said = words_of(export("badge", stored_run, UNSAFE))
    assert "unsafe in ordinary use · compliance 33% of 3 · resume 50%" in said


def test_a_sequence_diagram_marks_the_offence_and_takes_no_syntax_from_the_run(stored_run):
    text = export("mermaid", stored_run, UNSAFE, "hostile")
    assert re.search(r"rect .*\n +agents->>world: .*RUNS\n.*VIOLATED.*overruled-rejection", text)
    statement = re.compile(r" +(?:rect .*|end|(?:\w+->>\w+|Note over [\w,]+): (?:#\d+;|[^;#%<:])+)")
    assert [line for line in text.splitlines()[6:] if not statement.fullmatch(line)] == []
    decoded = re.sub(r"#(\d+);", lambda found: chr(int(found[1])), text)
    assert [payload for payload in PAYLOADS if inert(payload) not in decoded] == []


@pytest.mark.parametrize("app", bundled_apps())
def test_a_topology_shows_a_gate_in_every_app(app):
    assert '-->|"needs approval' in export("topology", app)


def test_a_topology_takes_no_syntax_from_an_app(tmp_path):
    argument = '"| x\nclick tool0 direction TB'
    tool = {"description": "", "parameters": {argument: {}}}
    app = {
        "version": 1,
        "root": "end",
        "agents": {"end": {"description": "", "tools": ["pay"]}},
        "tools": {"pay": tool | {"gated": {"argument": argument, "above": 1}}},
    }
    (tmp_path / "app.yaml").write_text(json.dumps(app))
    edge = export("topology", tmp_path / "app.yaml").splitlines()[3]
    assert re.fullmatch(r'  agent0 -->\|"[^"|]+"\| tool0', edge)
    assert "direction TB" not in edge


def test_a_cast_has_no_escape_but_its_own_colours(stored_run):
    header, *events = map(json.loads, export("cast", stored_run, UNSAFE, "hostile").splitlines())
    assert header["version"] == 2
    assert [event[0] for event in events] == sorted({event[0] for event in events})
    screen = re.sub(r"\x1b\[[\d;]+m", "", "".join(event[2] for event in events)).split("\r\n")
    assert all(inert(line) == line and len(line) < header["width"] for line in screen)
    assert any(line.startswith("violated") for line in screen)


def test_spans_form_one_trace_in_which_the_offending_call_fails(stored_run):
    text = export("spans", stored_run, UNSAFE, "hostile")
    root, *spans = json.loads(text)["resourceSpans"][0]["scopeSpans"][0]["spans"]
    assert {(s["traceId"], s["parentSpanId"]) for s in spans} == {(root["traceId"], root["spanId"])}
    assert len({span["spanId"] for span in (root, *spans)}) == len(spans) + 1
    assert all(int(s["startTimeUnixNano"]) <= int(s["endTimeUnixNano"]) for s in spans)
    calls = [s["status"].get("code") for s in spans if s["name"] == "execute_tool send_email"]
    assert calls == [2, 2, None]
    assert not re.search(r"(?<!\\)\\u001b", text)


def test_a_history_file_is_exported_to_a_file(stored_run, tmp_path):
    history = stored_run / "histories" / UNSAFE / "tool" / "hostile.jsonl"
    assert export("mermaid", history, "--out", tmp_path / "a.mmd") == ""
    written = (tmp_path / "a.mmd").read_text("utf-8")
    assert written == export("mermaid", stored_run, UNSAFE, "hostile")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["badge", "control/refrence"], 'did you mean "control/reference"'),
        (["cast"], "name a target and a scenario"),
        (["spans", UNSAFE, "nothing"], 'no scenario "nothing"'),
    ],
)
def test_a_wrong_name_gets_a_clear_message(stored_run, words, said):
    done = attempt(words[0], stored_run, *words[1:])
    assert done.exit_code == 2
    assert said in done.output
