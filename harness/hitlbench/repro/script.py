"""Puts a script together: the steps, the check and the gate, and then all that they stand on."""

import re
from dataclasses import dataclass
from pathlib import Path

from hitlbench.repro import recording
from hitlbench.repro.checks import Check, check_for
from hitlbench.repro.pins import metadata_for
from hitlbench.repro.sources import adapter_files, module_name, shim_files
from hitlbench.repro.spelling import WIDTH, Calls, Code, assignment, comment, literal
from hitlbench.repro.steps import Steps, steps_for
from hitlbench.repro.stored_cell import StoredCell

FAULT_STATUS = 10

_HEAD = f'''\
#!/usr/bin/env python3
"""Shows a fault in an approval gate. `uv run` this file, or use any Python with the framework.

Read `steps`, `fault` and the gate below, and stop at "The rest". It needs no API key and uses only
loopback. The pinned releases are at the end.
Exit status: {FAULT_STATUS} the fault shows; 0 it does not; anything else, the run broke down.
"""
'''


@dataclass(frozen=True)
class Script:
    text: str
    check: Check
    steps: Steps


def script_for(stored: StoredCell) -> Script:
    plan, calls = stored.plan, Calls(stored.history)
    check = check_for(stored, calls)
    steps = steps_for(stored, calls, check.until)
    cell = {
        "module": module_name(plan.target.source(plan.variation)),
        "recipe": plan.target.name,
        "shape": plan.shape,
        "stream": plan.streamed,
        "variation": plan.variation,
        "store": {"kind": plan.store},
        "env": plan.target.adapter.manifest.env,
        "files": Code("FILES"),
        "replies": recording.replies(stored, calls, steps.events),
        "results": recording.results(stored, calls, steps.events),
        "races": recording.races(stored, calls, steps.events),
        "app": recording.app(stored, steps.events),
    }
    files = adapter_files(plan.target, plan.variation)
    files |= shim_files("".join(files.values()))
    gate, *glue = (f"FILES[{literal(name)}] = {_verbatim(text)}" for name, text in files.items())
    about = (
        f"{stored.target.framework}: {stored.target.recipe.title}.",
        stored.history.began.title,
    )
    constants = {"SENTENCE": check.sentence, **calls.named}
    parts = [
        "\n".join([_HEAD, *map(comment, about), *(assignment(*c) for c in constants.items())]),
        "\n    ".join(["def steps(run):", *steps.lines]),
        "\n    ".join(["def fault(run):", *check.lines]),
        f"{_banner('The gate')}\nFILES = {{}}\n{gate}",
        f"{_banner('The rest: the recorded replies, the glue that builds the agents, a stub')}\n"
        "# A reply is an agent, the [hb:N] marks that it was sent, and its text and calls by id.\n"
        + assignment("CELL", cell),
        *glue,
        Path(__file__).with_name("stub.py").read_text("utf-8").strip(),
        'if __name__ == "__main__":\n    sys.exit(main(CELL, steps, fault, SENTENCE))',
        metadata_for(stored),
    ]
    return Script("\n\n\n".join(parts) + "\n", check, steps)


def _banner(title: str) -> str:
    return f"# == {title} ".ljust(WIDTH, "=")


def _verbatim(text: str) -> str:
    """A file as it stands, unless it could end its string or pass for the script's metadata."""
    plain = text.replace("\n", "").isprintable() and not re.search("(?m)'''|^# ///", text)
    return f"r'''\n{text.rstrip()}\n'''" if plain else repr(f"\n{text}")
