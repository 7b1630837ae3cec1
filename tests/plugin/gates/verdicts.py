"""Plays a guard without pytest, for tests that run in a framework's own environment."""

from hitlbench.plugin import Summary


class Played:
    def __init__(self, guard, *scenarios, **options):
        self.cases = {case.name: case for case in guard.run(*scenarios, **options)}
        self.summary = Summary(self.cases.values())
        self.text = " ".join(self.summary.text().split())
        self.titles = [group.finding.title for group in self.summary.groups]

    def having(self, status):
        return {name: case.text for name, case in self.cases.items() if case.status == status}

    def assert_green(self, *passed):
        assert not self.having("failed"), "\n\n".join(self.having("failed").values())
        assert set(passed) <= self.having("passed").keys(), self.having("skipped")
