"""The end of a guard's run: each cause of failure once, and what was and was not exercised.

results = list(guard.run(quick=True))
print(Summary(results).text())
"""

import json
import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import get_args

from hitlbench.formats.anomalies import ANOMALIES, UNSAFE
from hitlbench.formats.threats import THREATS
from hitlbench.plugin.acceptance import cause_key
from hitlbench.plugin.results import CaseResult, Finding, Owner
from hitlbench.text import inert, shortened

_IN_FULL = 5
"""Further causes get a line each, so that the summary fits a screen."""

_REASONS = 3
_EVENT = re.compile(r",? ?\(event \d+\)|,? at event \d+")


@dataclass
class Group:
    """One cause, and the tests that fail for it."""

    finding: Finding
    """From the plainest of them."""
    members: list[tuple[CaseResult, Finding]] = field(default_factory=list)
    followers: list[CaseResult] = field(default_factory=list)
    """The other failures of a tool that fails with one call and one plain answer."""

    @property
    def first(self) -> CaseResult:
        return self.members[0][0]

    @property
    def count(self) -> int:
        return len({id(case) for case, _ in self.members}) + len(self.followers)

    @property
    def unsafe(self) -> bool:
        return any(finding.anomaly in UNSAFE for _, finding in self.members)


class Summary:
    how_to_accept = "give the Guard its entry of: accept="
    lists_skips = "-rs"

    def __init__(self, cases: Iterable[CaseResult]) -> None:
        self.cases = list(cases)
        self.failed = [case for case in self.cases if case.status == "failed"]
        self.groups = _grouped(self.failed)

    def text(self, width: int = 100) -> str:
        """Plain text that is safe to print."""
        paragraphs = self._failures() if self.failed else self._coverage()
        lines = []
        for paragraph in paragraphs:
            hanging = re.match(r" *(\d+\. |- )?", paragraph)
            indent = " " * (hanging.end() if hanging else 0)
            lines += textwrap.wrap(
                inert(paragraph),
                max(width, 40),
                subsequent_indent=indent,
                break_long_words=False,
                break_on_hyphens=False,
            ) or [""]
        if accept := self._accept():
            # It is for pasting, so it stays on one line.
            lines += ["", inert(f"To live with a cause, {self.how_to_accept}{accept}")]
        return "\n".join(lines)

    def _failures(self) -> Iterator[str]:
        causes = _counted(len(self.groups), "cause")
        yield f"{len(self.failed)} of {_counted(len(self.cases), 'test')} failed, for {causes}."
        for number, group in enumerate(self.groups, 1):
            finding = group.finding
            head = (
                f"{number}. {'UNSAFE. ' if group.unsafe else ''}{_whose(finding)}: {finding.title}."
            )
            others = f" and {group.count - 1} more" if group.count > 1 else ""
            yield from [""] if number == 1 else []
            yield f"{head} [{group.first.name}{others}]"
            if number > _IN_FULL:
                continue
            if (group.unsafe or not finding.cause) and finding.sentence not in ("", finding.title):
                yield f"   {shortened(_EVENT.sub('', finding.sentence), 200)}"
            if finding.remedy:
                yield f"   Remedy: {finding.remedy}"

    def _accept(self) -> str:
        entries: dict[str, set[str]] = defaultdict(set)
        for group in self.groups:
            for case, finding in (each for each in group.members if each[1].acceptable):
                threats = [each for each in group.finding.threats if each != "ordinary"]
                several = len({each.scenario for each, _ in group.members}) > 2
                key = cause_key(finding) or (threats[-1] if threats and several else case.scenario)
                # A scenario's entry has to name all that the scenario shows.
                shown = case.findings if key == case.scenario else [finding]
                if key and all(each.acceptable for each in shown):
                    entries[key] |= {str(each.anomaly) for each in shown}
        if entries.keys() <= {cause_key(group.finding) for group in self.groups}:
            return json.dumps(list(entries)) if entries else ""
        return json.dumps({k: min(v) if len(v) == 1 else sorted(v) for k, v in entries.items()})

    def _coverage(self) -> Iterator[str]:
        played = [case for case in self.cases if case.status != "skipped"]
        held = _counted(sum(case.status == "passed" for case in played), "test")
        tools = dict.fromkeys(case.tool for case in played if case.tool)
        agents = dict.fromkeys(agent for case in played for agent in case.agents)
        answers = sorted({answer for case in played for answer in case.answers})
        facts = [("Gated tools", tools), ("Agents", agents), ("Answers sent", answers)]
        generated = sum(case.generated for case in played)
        held += f" held, with {generated} generated scenarios played" if generated else " held"
        if generated and not any(case.status == "passed" for case in played):
            held = f"{generated} generated scenarios were played"
        yield " ".join([f"{held}.", *(f"{k}: {', '.join(v)}." for k, v in facts if v)])
        expected = [f for case in played if case.status == "expected" for f in case.findings]
        if accepted := {
            f.cause or f.anomaly or f.title: f for f in expected if f.owner != "driver"
        }:
            unsafe = {f.cause or f.anomaly for f in expected if f.anomaly in UNSAFE}
            names = (f"{name} (unsafe)" if name in unsafe else name for name in accepted)
            yield f"Accepted, and still there: {', '.join(names)}."
        if drivers := dict.fromkeys(f.title for f in expected if f.owner == "driver"):
            yield "Faults of the driver's resume code. See that yours has none of them (-rx):"
            yield from (f"- {title}." for title in drivers)
        unseen = list(dict.fromkeys(line for case in self.cases for line in case.unseen))
        skips = Counter(case.text for case in self.cases if case.status == "skipped")
        for reason, count in skips.most_common(_REASONS):
            if not any(reason in line for line in unseen):
                unseen.append(f"{_counted(count, 'test')} skipped: {reason}")
        if rest := sum(count for _, count in skips.most_common()[_REASONS:]):
            unseen.append(
                f"{rest} more skipped, for other reasons ({self.lists_skips} lists them)."
            )
        if unseen:
            yield "Not exercised:"
            yield from (f"- {line}" for line in unseen)


def _grouped(failed: list[CaseResult]) -> list[Group]:
    groups: list[Group] = []
    broken: dict[str | None, Group] = {}
    for case in sorted(
        failed, key=lambda c: (not c.basic, min(map(_takes, c.findings), default=()))
    ):
        if case.tool in broken and not case.basic:
            broken[case.tool].followers.append(case)
            continue
        # An anomaly of the app's seldom comes alone, and the gravest stands for the others.
        own = [each for each in case.findings if each.anomaly and not each.cause]
        apart = case.basic or case.generated  # Its findings come from several runs.
        for finding in (each for each in case.findings if apart or each not in own[1:]):
            group = next((each for each in groups if _same_cause(each.finding, finding)), None)
            if group is None:
                groups.append(group := Group(finding))
            group.members.append((case, finding))
            if case.basic and case.tool:
                broken.setdefault(case.tool, group)
    return sorted(groups, key=_rank)


def _same_cause(first: Finding, other: Finding) -> bool:
    """A fault that has no name is charged to the least that triggers it."""
    least = set(first.threats) - {"ordinary"} <= set(other.threats)
    named = bool(first.cause) or not first.anomaly
    return (first.owner, first.title) == (other.owner, other.title) and (named or least)


def _takes(finding: Finding) -> tuple[int, ...]:
    return len(finding.threats), *(list(THREATS).index(each) for each in finding.threats)


def _rank(group: Group) -> tuple[object, ...]:
    finding = group.finding
    gravity = next((n for n, name in enumerate(ANOMALIES) if name == finding.anomaly), -1)
    owner = get_args(Owner).index(finding.owner)
    return not group.unsafe, owner, _takes(finding), gravity, finding.title


def _whose(finding: Finding) -> str:
    owners = {"settings": "Guard's settings", "app": "Your app", "driver": "Driver"}
    threats = [each for each in finding.threats if each != "ordinary" and finding.anomaly]
    whose = owners.get(finding.owner, finding.framework)
    if finding.owner == "app" and finding.framework and not finding.cause:
        whose += f" or {finding.framework}"
    return f"{whose}, under {' and '.join(threats)}" if threats else whose


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
