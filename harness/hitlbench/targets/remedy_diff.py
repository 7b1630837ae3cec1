"""Shows a remedy as a diff against the documented gate, worked out from the hardened one."""

import ast
import difflib
import re
from collections.abc import Iterator
from pathlib import Path

from hitlbench.formats.document import read_text
from hitlbench.formats.results import Remedy
from hitlbench.targets.catalogue import Target


def remedy_of(hardened: Target, file: str) -> Remedy:
    """The remedy's file, and the change to the documented gate that wires in this remedy alone."""
    code = read_text(hardened.adapter.directory / file)
    gate, before, after = _gates(hardened)
    if gate.endswith(".py"):
        wiring = _hunks(before, _wired_into(before, gate_with_only(hardened, file), file))
    else:
        # Each line that wires in a remedy is one of its own, and has the name of its file.
        others = set(re.findall(r"remedies/(\w+)", after)) - {Path(file).stem}
        alone = "".join(line for line in after.splitlines(True) if not others & _words(line))
        wiring = [hunk for hunk in _hunks(before, alone) if Path(file).stem in hunk]
    parts = [f"--- /dev/null\n+++ {file}\n", *_hunks("", code)]
    if wiring:
        parts += [f"--- {gate}\n+++ {gate}\n", *wiring]
    return Remedy(code=code, diff="".join(parts), ran_in=hardened.id)


def gate_with_only(hardened: Target, file: str) -> str:
    """The hardened gate without the lines that use another remedy than `file`.

    So a gate wires in each remedy on lines of its own, each a whole statement or a `with`.
    """
    _, before, after = _gates(hardened)
    documented = _definitions(before)
    others = {name for name, module in _remedy_names(after).items() if module != Path(file).stem}
    for name, source in _definitions(after).items():
        old, new = documented.get(name, "").splitlines(True), source.splitlines(True)
        lines: list[str] = []
        for tag, a, b, c, d in difflib.SequenceMatcher(None, old, new).get_opcodes():
            kept = list(_without(others, new[c:d]))
            lines += old[a:b] if tag == "replace" and not kept else kept
        after = after.replace(source, "".join(lines))
    return after


def _gates(hardened: Target) -> tuple[str, str, str]:
    """The documented gate's path and text, and the hardened gate's text."""
    folder, targets = hardened.adapter.directory, hardened.adapter.targets
    gate = next((t for t in targets if t.name == hardened.recipe.hardens), hardened).gate
    return gate, read_text(folder / gate), read_text(folder / hardened.gate)


def _without(names: set[str], lines: list[str]) -> Iterator[str]:
    """Drops the lines that use these names. The block that such a line opens moves out a level."""
    dropped: list[int] = []
    for line in lines:
        depth = len(line) - len(line.lstrip(" "))
        if line.strip():
            dropped = [each for each in dropped if each < depth]
        if names & _words(line):
            dropped.append(depth)
        else:
            yield line.removeprefix("    " * len(dropped))


def _wired_into(documented: str, hardened: str, file: str) -> str:
    """The documented gate with the definitions that use the remedy, and the imports they need."""
    own = {name for name, module in _remedy_names(hardened).items() if module == Path(file).stem}
    old, text, used = _definitions(documented), documented, set()
    for name, source in _definitions(hardened).items():
        if own & _words(source):
            text = text.replace(old[name], source) if name in old else f"{text}\n\n{source}"
            used |= {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    known = {node.id for node in ast.walk(ast.parse(documented)) if isinstance(node, ast.Name)}
    missing, added = used - known - old.keys(), []
    for node in _imports(hardened):
        node.names = [each for each in node.names if (each.asname or each.name) in missing]
        added += [f"{ast.unparse(node)}\n"] if node.names else []
    lines = text.splitlines(True)
    end = max((node.end_lineno or 0 for node in _imports(documented)), default=0)
    return "".join([*lines[:end], *added, *lines[end:]])


def _remedy_names(gate: str) -> dict[str, str]:
    """Each name that a gate imports from a remedy, with the name of the remedy's module."""
    return {
        each.asname or each.name: path[-1]
        for node in _imports(gate)
        if isinstance(node, ast.ImportFrom) and "remedies" in (path := str(node.module).split("."))
        for each in node.names
    }


def _imports(code: str) -> list[ast.Import | ast.ImportFrom]:
    return [node for node in ast.parse(code).body if isinstance(node, ast.Import | ast.ImportFrom)]


def _definitions(code: str) -> dict[str, str]:
    """The source of each top-level function and class."""
    lines, found = code.splitlines(True), {}
    for node in ast.parse(code).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            start = min(each.lineno for each in (node, *node.decorator_list))
            found[node.name] = "".join(lines[start - 1 : node.end_lineno])
    return found


def _words(code: str) -> set[str]:
    return set(re.findall(r"\w+", code))


def _hunks(before: str, after: str) -> list[str]:
    lines = difflib.unified_diff(before.splitlines(True), after.splitlines(True), n=1)
    return re.split(r"^(?=@@ )", "".join(lines), flags=re.MULTILINE)[1:]
