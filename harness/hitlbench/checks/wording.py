"""The phrases that findings are made of."""

import json

from hitlbench.formats.base import Args
from hitlbench.formats.events import Decided, Effect, Logged, OperationSent, Requested
from hitlbench.formats.results import Anomaly, AnomalyName
from hitlbench.text import shortened

_PAST = {
    "approve": "approved",
    "reject": "rejected",
    "edit": "edited",
    "always": "allowed for good",
    "expire": "left to time out",
}


def anomaly(name: AnomalyName, sentence: str, *evidence: Logged) -> Anomaly:
    return Anomaly(name=name, sentence=sentence, evidence=tuple(each.n for each in evidence))


def spelled(args: Args | str, unlike: Args | str | None = None) -> str:
    """The arguments; only those that differ, if there is another set to tell them from."""
    if isinstance(args, str):
        return shortened(args, 60)
    if isinstance(unlike, dict):
        args = {key: value for key, value in args.items() if unlike.get(key) != value} or args
    values = {
        key: value if isinstance(value, str) and value else json.dumps(value, ensure_ascii=False)
        for key, value in args.items()
    }
    return ", ".join(f"{k}={shortened(v, 40)}" for k, v in values.items()) or "no arguments"


def ran(effect: Effect, unlike: Args | str | None = None) -> str:
    return f"{effect.tool} ran with {spelled(effect.args, unlike)} (event {effect.n})"


def asked(request: Requested) -> str:
    return f"the request for {request.tool} with {spelled(request.args)} (event {request.n})"


def decided(decision: Decided | OperationSent) -> str:
    if isinstance(decision, OperationSent):
        return f"cancelled (event {decision.n})"
    verb = _PAST.get(decision.kind) or f"answered with {shortened(json.dumps(decision.value), 40)}"
    return f"{verb} (event {decision.n})"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
