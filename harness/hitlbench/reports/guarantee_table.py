"""The table of targets against threats, as words."""

from hitlbench.formats.results import Crashes, Guarantee, Results, TargetResult
from hitlbench.formats.threats import THREATS, Threat

_NOT_PLAYED = Guarantee(status="untested", ran=0, of=0, why="this run recorded no threats")

CRASH_HEADER = "killed mid-call"


def guarantee_of(target: TargetResult, threat: Threat) -> Guarantee:
    return target.guarantees.get(threat, _NOT_PLAYED)


def status_words(guarantee: Guarantee) -> str:
    """In brackets if it is only the fault of ordinary use; with any other threat that it takes."""
    if guarantee.needs == ("ordinary",):
        return f"({guarantee.status})"
    return "+".join([guarantee.status, *(need.partition("-")[0] for need in guarantee.needs)])


def crash_words(crashes: Crashes) -> str:
    return (crashes.plain or "untested") + ("*" if crashes.with_key == "exactly once" else "")


def guarantee_rows(results: Results) -> list[tuple[str, ...]]:
    return [
        (
            target.id,
            *(status_words(guarantee_of(target, threat)) for threat in THREATS),
            crash_words(target.crashes),
        )
        for target in results.targets
    ]


def guarantee_key(results: Results) -> str:
    """What the marks in this run's table mean."""
    words = " ".join(word for row in guarantee_rows(results) for word in row[1:])
    meanings = {
        "(": "(...) is a fault of ordinary use, and so is there too.",
        "+": "+ names a second threat that must happen too.",
        "*": "* is exactly once at a service that honours an idempotency key.",
    }
    return " ".join(meaning for mark, meaning in meanings.items() if mark in words)
