"""A guard's tests as JUnit XML, in the form that pytest gives them."""

from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from hitlbench.plugin.results import CaseResult
from hitlbench.reports.junit import counted
from hitlbench.text import inert

_KINDS = {"failed": "failure", "expected": "skipped", "skipped": "skipped"}


class Timed(NamedTuple):
    case: CaseResult
    seconds: float


def render_cases(name: str, cases: Sequence[Timed], *, complete: bool) -> str:
    root = Element("testsuites", name="hitlbench")
    suite = SubElement(root, "testsuite", name=inert(name))
    for case, seconds in cases:
        facts = {"classname": "approvals", "name": inert(case.name), "time": f"{seconds:.3f}"}
        test = SubElement(suite, "testcase", facts)
        if kind := _KINDS.get(case.status):
            SubElement(test, kind, message=case.text.partition("\n")[0]).text = case.text
    if not complete:
        test = SubElement(suite, "testcase", classname="hitlbench", name="run", time="0")
        SubElement(test, "error", message="the run was interrupted")
    return counted(root)
