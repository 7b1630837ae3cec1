"""A draft bug report to go with a script."""

import re
import shlex
from collections.abc import Iterator

from hitlbench.formats.anomalies import ANOMALIES
from hitlbench.formats.history import History
from hitlbench.reports.markdown import escaped, table
from hitlbench.reports.rerun import rerun_command
from hitlbench.reports.timeline import render_timeline
from hitlbench.repro.script import FAULT_STATUS, Script
from hitlbench.repro.stored_cell import StoredCell
from hitlbench.text import inert, inert_lines

_GRANTED = "A gated tool runs only after its approval, once, with the arguments that were approved."


def draft_report(stored: StoredCell, script: Script, script_name: str) -> str:
    return "\n\n".join(_sections(stored, script, script_name)) + "\n"


def _fenced(language: str, text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{inert_lines(text)}\n{fence}"


def _prose(markdown: str) -> str:
    """A cause's prose: its code spans are kept, and all else is text."""
    parts = re.split(r"(`[^`]+`)", " ".join(markdown.split()))
    text = "".join(inert(part) if n % 2 else escaped(part) for n, part in enumerate(parts))
    return re.sub(r"^(\d*)([#+=.)-])", r"\1\\\2", text)


def _sections(stored: StoredCell, script: Script, script_name: str) -> Iterator[str]:
    target, cell, anomaly = stored.target, stored.cell, stored.anomaly
    cause = target.cause_of(cell, anomaly.name)
    yield f"# {_prose(cause.title) if cause else escaped(script.check.sentence)}"
    cautions = ["A draft. Run the script, and search the tracker, before you file it."]
    if cause.whose == "recipe" if cause else target.recipe.guarantee == "application":
        cautions.append("The fault may lie in the application's code, and not in the framework.")
    if cause and cause.documented:
        cautions.append("The framework's documentation describes this behaviour.")
    yield f"> {' '.join(cautions)}"
    yield "## What happens"
    if cause:
        yield _prose(cause.happens)
    yield escaped(f"Recipe: {target.recipe.title}. Scenario: {stored.history.began.title}.")
    yield escaped(f"Observed: {anomaly.sentence}")
    yield _fenced("text", render_timeline(History(script.steps.events), [anomaly]))
    yield "## What should happen"
    described = ANOMALIES[anomaly.name]
    yield _GRANTED if described.unsafe else f"Not this: {described.meaning.lower()}."
    if cause:
        yield _prose(cause.promised)
    docs = (cause and cause.docs) or target.recipe.docs
    if docs and re.fullmatch(r"https://[\w./#%?=&:~+-]+", docs):
        yield f"Documentation: <{docs}>"
    yield "## How to reproduce it"
    url = [] if cell.store == "sqlite" else [f"URL_OF_AN_EMPTY_{cell.store.upper()}_DATABASE"]
    yield _fenced("sh", shlex.join(["uv", "run", script_name, *url]))
    yield (
        "The attached script needs no API key: a scripted model answers on loopback. "
        f"It exits with {FAULT_STATUS} while the fault shows, with 0 once it does not, "
        "and with any other status if the run breaks down. Its steps are:"
    )
    yield _fenced("python", "\n".join(script.steps.lines))
    if cause:
        yield from ("## Likely cause", _prose(cause.source), "## Remedy", _prose(cause.remedy))
    yield "## Versions"
    if target.versions:
        yield table(("package", "release"), target.versions.items())
    results = stored.results
    yield escaped(f"Found on {results.created} by hitlbench {results.hitlbench}, with:")
    yield _fenced("sh", inert(rerun_command(results, cell)))
