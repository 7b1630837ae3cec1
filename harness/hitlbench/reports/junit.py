"""A run as JUnit XML: a suite for each target, and a test for each cell."""

from collections import Counter
from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from hitlbench.formats.results import Cell, CellId, Results
from hitlbench.reports.changes import outcome
from hitlbench.results.comparison import Change, Comparison
from hitlbench.text import inert

_COUNTS = {"failure": "failures", "error": "errors", "skipped": "skipped"}


def render_junit(
    results: Results,
    comparison: Comparison | None = None,
    seconds: Mapping[CellId, float] | None = None,
) -> str:
    """Writes a run as JUnit XML. A violation fails, unless the baseline has it too: then it shows
    as skipped."""
    root = Element("testsuites", name="hitlbench")
    suites: dict[str, Element] = {}

    def case(target: str, name: str, kind: str | None, message: str) -> Element:
        if target not in suites:
            suites[target] = SubElement(root, "testsuite", name=inert(target))
        test = SubElement(suites[target], "testcase", classname=inert(target), name=inert(name))
        test.set("time", "0.000")  # Some readers refuse a case that has none.
        if kind:
            SubElement(test, kind, message=inert(message)).text = inert(message)
        return test

    changes = {change.id: change for change in comparison.changes} if comparison else {}
    for cell in results.cells:
        kind, message = _result(cell, changes.pop(cell.id, None), baseline=comparison is not None)
        test = case(cell.target, f"{cell.scenario}[{cell.id.setting}]", kind, message)
        if seconds and cell.id in seconds:
            test.set("time", f"{seconds[cell.id]:.3f}")
    for gone in changes:
        name = f"{gone.scenario}[{gone.setting}]"
        case(gone.target, name, "failure", "the baseline has this cell, and this run does not")
    for missing in results.not_run:
        kind = "error" if results.failed_to_start else "skipped"
        case(missing.target, "set-up", kind, missing.why)
    if not results.complete:
        case("hitlbench", "run", "error", "the run was interrupted")
    return counted(root)


def counted(root: Element) -> str:
    """The document's text, with the totals of each suite and of all."""
    for element in (*root, root):
        tally = Counter(each.tag for each in element.iter())
        element.set("tests", str(tally["testcase"]))
        element.set("time", f"{sum(float(t.attrib['time']) for t in element.iter('testcase')):.3f}")
        element.attrib |= {name: str(tally[tag]) for tag, name in _COUNTS.items()}
    indent(root)
    return tostring(root, encoding="unicode", xml_declaration=True) + "\n"


def _result(cell: Cell, change: Change | None, *, baseline: bool) -> tuple[str | None, str]:
    what = " ".join(f"{each.name}: {each.sentence}" for each in cell.anomalies) or cell.note
    if cell.errored:
        return "error", what
    if change and change.kind == "worse":
        return "failure", f"was {outcome(change.before)}, is {cell.verdict}: {what}"
    if cell.verdict == "held":
        return None, ""
    new = change is not None and change.before is None
    skipped = cell.verdict == "unsupported" or (baseline and not new)
    return "skipped" if skipped else "failure", f"{'new, and ' * new}{cell.verdict}: {what}"
