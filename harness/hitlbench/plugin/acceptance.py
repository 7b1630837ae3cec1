"""`accept`: the faults that a team has decided to live with."""

from collections.abc import Collection, Mapping
from typing import get_args

from hitlbench.errors import InputError, suggest
from hitlbench.formats.anomalies import ANOMALIES, UNSAFE, AnomalyName
from hitlbench.formats.threats import THREATS
from hitlbench.plugin.results import Finding

Accept = Mapping[str, str | Collection[str]] | Collection[str]

_THREATS = frozenset(THREATS) - {"ordinary"}
_LOSSES = frozenset(ANOMALIES) - frozenset(UNSAFE)


def cause_key(finding: Finding) -> str | None:
    """The name by which it is accepted. A fault that is not known goes by its anomaly, unless it
    is unsafe: that takes a scenario or a threat, so that the next such fault still shows."""
    return finding.cause or (finding.anomaly if finding.anomaly in _LOSSES else None)


class Acceptance:
    def __init__(self, given: Accept, causes: Collection[str]) -> None:
        """`causes` are the names of the known causes that the app may have."""
        if isinstance(given, str):
            raise InputError("`accept` takes a list or a mapping, not one string")
        self._wide = {*causes, *_THREATS, *_LOSSES}
        self._anomalies: dict[str, frozenset[str] | None] = dict.fromkeys(given)
        """By key. None stands for any."""
        if isinstance(given, Mapping):
            self._anomalies = {key: _anomalies(key, names) for key, names in given.items()}

    def check_keys(self, scenarios: Collection[str]) -> None:
        for key, anomalies in self._anomalies.items():
            if key in self._wide or (key in scenarios and anomalies is not None):
                continue
            if key == "ordinary":
                raise InputError('accept: "ordinary" is no mishap; accept a cause or a scenario')
            if key in scenarios:
                raise InputError(f'accept: a scenario needs its anomaly, as in {{"{key}": "…"}}')
            hint = suggest(key, [*self._wide, *(scenarios if anomalies else ())])
            raise InputError(
                f'accept: there is no scenario "{key}", nor such a cause or threat{hint}'
            )

    def of_scenario(self, *keys: str) -> frozenset[str]:
        """The very anomalies that are accepted under the first of these keys that is given."""
        return next(filter(None, map(self._anomalies.get, keys)), frozenset())

    def expects_failure(self, *keys: str) -> bool:
        """A key that also names a cause stands for that cause, which not every tool need have."""
        return bool(self.of_scenario(*(key for key in keys if key not in self._wide)))

    def covers(self, finding: Finding) -> bool:
        """Whether its cause is accepted, or a threat that it takes."""
        keys = self._anomalies.keys() & self._wide & {cause_key(finding), *finding.threats}
        return finding.acceptable and any(
            (named := self._anomalies[key]) is None or finding.anomaly in named for key in keys
        )


def _anomalies(key: str, names: str | Collection[str]) -> frozenset[str]:
    found, known = frozenset([names] if isinstance(names, str) else names), get_args(AnomalyName)
    for name in found - set(known):
        raise InputError(f'accept: "{key}": there is no anomaly "{name}"{suggest(name, known)}')
    return found
