"""The mutants: faults generated from the reference gate's syntax, and the listed patches."""

import ast
import copy
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import yaml

Line = tuple[str, int]
"""A file's name, and a line in it."""

SECOND_PROCESS: Line = ("", 0)
"""Counts as a line that a cell reaches when it starts the gate more than once."""


@dataclass(frozen=True)
class Mutant:
    name: str
    file: str
    source: str
    lines: frozenset[Line] = frozenset()
    """It acts as the correct gate unless one of these is reached. Empty if that is not known."""


def patched(package: Path, faults: Path) -> Iterator[Mutant]:
    for name, fault in yaml.safe_load(faults.read_text("utf-8")).items():
        file = fault.get("file", "gate.py")
        source = (package / file).read_text("utf-8")
        lines = frozenset(
            (file, number)
            for number, line in enumerate(source.splitlines(), 1)
            if any(text in line for text in fault.get("needs", ()))
        )
        for change in fault["patch"]:
            if (found := source.count(change["old"])) != 1:
                raise ValueError(f"{faults}: {name}: {file} has {change['old']!r} {found} times")
            source = source.replace(change["old"], change["new"])
        yield Mutant(name, file, source, lines)


def generated(file: str, source: str) -> Iterator[Mutant]:
    """A name is the function and the change. It has no line number, so edits elsewhere keep it."""
    tree = ast.parse(source)
    names: Counter[str] = Counter()
    sources = {ast.unparse(tree)}
    for function, statement, block in _statements(tree):
        for change in (*_in_statement(statement, block), *_in_expressions(statement)):
            if (mutated := _applied(tree, change)) in sources:
                continue
            sources.add(mutated)
            names[name := f"{function}: {change.says}"] += 1
            lines = frozenset((file, n) for n in _own_lines(change.shows_at or statement))
            yield Mutant(
                name + (f" ({names[name]})" if names[name] > 1 else ""), file, mutated, lines
            )
    yield from _widened_keys(file, tree)
    yield from _kept_in_memory(file, tree)


@dataclass(frozen=True)
class _Change:
    says: str
    replacements: dict[ast.AST, ast.AST | list[ast.stmt]]
    shows_at: ast.stmt | None = None
    """The statement without which it makes no difference, if that is not the changed one."""


def _statements(
    node: ast.AST, function: str = ""
) -> Iterator[tuple[str, ast.stmt, list[ast.stmt]]]:
    """Each statement inside a function, with the function's name and the block that holds it."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef):
            # A constructor that lacks a part only crashes.
            if child.name != "__init__":
                yield from _statements(child, child.name)
            continue
        if function and isinstance(child, ast.stmt):
            blocks = (value for _, value in ast.iter_fields(node) if isinstance(value, list))
            yield function, child, next(block for block in blocks if child in block)
        yield from _statements(child, function)


def _in_statement(node: ast.stmt, block: list[ast.stmt]) -> Iterator[_Change]:
    if _has_effect(node) or isinstance(node, ast.Raise | ast.Continue | ast.Break):
        yield _Change(f"drop {_quoted(node)}", {node: ast.Pass()})
    following = dict(pairwise(block)).get(node)
    if following and _order_matters(node, following):
        says = f"swap {_quoted(node)} and {_quoted(following)}"
        yield _Change(says, {node: following, following: node})
    match node:
        case ast.With() | ast.AsyncWith() if not node.items[0].optional_vars:
            yield _Change(f"drop with {_quoted(node.items[0])}", {node: node.body})
        case ast.Try():
            for handler in node.handlers:
                says = f"drop except {_quoted(handler.type or handler)}"
                yield _Change(says, {handler.body[0]: ast.Raise()}, handler.body[0])
        case ast.For():
            first = _expression(f"list({ast.unparse(node.iter)})[:1]")
            yield _Change(f"only the first of {_quoted(node.iter)}", {node.iter: first})
        case ast.If():
            yield _Change(f"always {_quoted(node.test)}", {node.test: ast.Constant(True)})
            never = ast.Constant(False)
            yield _Change(f"never {_quoted(node.test)}", {node.test: never}, node.body[0])
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
            for target, value in zip(targets, values, strict=True):
                if isinstance(target, ast.Attribute):
                    yield _Change(f"leave {_quoted(target)} as it is", {value: target})
        case ast.Match():
            for case in node.cases:
                options = case.pattern.patterns if isinstance(case.pattern, ast.MatchOr) else []
                for option in options:
                    rest = ast.MatchOr([each for each in options if each is not option])
                    yield _Change(f"drop case {_quoted(option)}", {case.pattern: rest})


_ANY_KEY = ast.Constant("key")
_FLIPPED: dict[type[ast.cmpop], type[ast.cmpop]] = {
    ast.Eq: ast.NotEq,
    ast.In: ast.NotIn,
    ast.Is: ast.IsNot,
    ast.Lt: ast.LtE,
    ast.Gt: ast.GtE,
}
_FLIPPED |= {flipped: plain for plain, flipped in _FLIPPED.items()}


def _in_expressions(statement: ast.stmt) -> Iterator[_Change]:
    for node in _own_nodes(statement):
        match node:
            case ast.BoolOp(op=op, values=values):
                for value in values:
                    # A literal is a default that stands in for None, and no condition.
                    if not isinstance(value, ast.Constant | ast.Dict | ast.List | ast.Tuple):
                        rest = ast.BoolOp(op, [each for each in values if each is not value])
                        yield _Change(f"drop operand {_quoted(value)}", {node: rest})
            case ast.IfExp(test=test) | ast.comprehension(ifs=[test]):
                yield _Change(f"always {_quoted(test)}", {test: ast.Constant(True)})
                yield _Change(f"never {_quoted(test)}", {test: ast.Constant(False)})
            case ast.Compare(left=left, ops=[op], comparators=[right]):
                flipped = ast.Compare(left, [_FLIPPED[type(op)]()], [right])
                yield _Change(f"flip {_quoted(node)}", {node: flipped})
                members = right.elts if isinstance(right, ast.Tuple) else []
                for member in members:
                    fewer = ast.Tuple([each for each in members if each is not member])
                    yield _Change(f"drop {_quoted(member)} from {_quoted(node)}", {right: fewer})
                if isinstance(op, ast.Is | ast.IsNot):
                    truth = ast.UnaryOp(ast.Not(), left) if isinstance(op, ast.Is) else left
                    yield _Change(f"truthiness for {_quoted(node)}", {node: truth})
            case ast.Compare(left=left, ops=[low, high], comparators=[middle, right]):
                for half in (
                    ast.Compare(left, [low], [middle]),
                    ast.Compare(middle, [high], [right]),
                ):
                    yield _Change(f"only {_quoted(half)}", {node: half})
            case ast.Attribute(attr="hex", value=ast.Call()):
                yield _Change(f"one key for every {_quoted(node)}", {node: _ANY_KEY})


def _widened_keys(file: str, tree: ast.Module) -> Iterator[Mutant]:
    """Each table and each kind of file that is kept by thread in turn has one entry for all.

    Its readers and writers change together, or an entry would be written and never found.
    """
    keys: dict[str, list[ast.AST]] = defaultdict(list)
    for node in ast.walk(tree):
        match node:
            case (
                ast.Subscript(value=place, slice=ast.Name(id="thread") as key)
                | ast.Call(
                    func=ast.Attribute(value=place, attr="get" | "pop"),
                    args=[ast.Name(id="thread") as key, *_],
                )
                | ast.Compare(left=ast.Name(id="thread") as key, comparators=[place])
            ):
                keys[_quoted(place)].append(key)
            case ast.JoinedStr(values=[ast.FormattedValue(value=ast.Name(id="thread") as key), _]):
                keys[_quoted(node)].append(key)
    for shared, uses in keys.items():
        change = _Change(f"{file}: one {shared} for all threads", dict.fromkeys(uses, _ANY_KEY))
        yield Mutant(change.says, file, _applied(tree, change))


_IN_MEMORY = """
import os, types
_asdict, _json = asdict, json

def _stamped(pairs):
    return dict(pairs, _process=os.getpid()) if {{k for k, _ in pairs}} == {fields} else dict(pairs)

def _forgotten(data):
    if data.pop("_process", os.getpid()) != os.getpid():
        data[{name!r}] = {blank}
    return data

asdict = lambda value: _asdict(value, dict_factory=_stamped)
json = types.SimpleNamespace(**vars(_json))
json.loads = lambda text: _json.loads(text, object_hook=_forgotten)
"""


def _kept_in_memory(file: str, tree: ast.Module) -> Iterator[Mutant]:
    """Each stored field in turn is blank for any process but the one that wrote it."""
    for node in tree.body if "asdict(" in ast.unparse(tree) else ():
        if not isinstance(node, ast.ClassDef):
            continue
        fields = {ast.unparse(f.target): f for f in node.body if isinstance(f, ast.AnnAssign)}
        for name, field in fields.items():
            match field.value:
                case ast.Call(keywords=[factory]):
                    blank = f"{ast.unparse(factory.value)}()"
                case None:
                    blank = "''" if ast.unparse(field.annotation) == "str" else "None"
                case default:
                    blank = ast.unparse(default)
            added = _IN_MEMORY.format(fields=set(fields), name=name, blank=blank)
            says = f"{node.name}: keep `{name}` in memory only"
            yield Mutant(says, file, ast.unparse(tree) + added, frozenset([SECOND_PROCESS]))


def _has_effect(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(value=ast.Constant()):
            return False
        case ast.Assign(targets=targets):
            return any(isinstance(n, ast.Attribute) for each in targets for n in ast.walk(each))
    return isinstance(node, ast.Expr | ast.AugAssign | ast.Delete)


def _order_matters(first: ast.stmt, second: ast.stmt) -> bool:
    """Both have an effect, one is a call, and the second needs no name that the first binds."""
    names = [node for node in ast.walk(first) if isinstance(node, ast.Name)]
    bound = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    used = {node.id for node in ast.walk(second) if isinstance(node, ast.Name)}
    both = (first, second)
    calls = any(isinstance(each, ast.Expr) for each in both)
    return all(map(_has_effect, both)) and calls and not bound & used


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """What a statement is made of, apart from the statements inside it."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt):
            yield child
            yield from _own_nodes(child)


def _own_lines(statement: ast.stmt) -> set[int]:
    return {statement.lineno} | {n.lineno for n in _own_nodes(statement) if isinstance(n, ast.expr)}


def _applied(tree: ast.Module, change: _Change) -> str:
    """The source with the change. The tree is shared by all mutants, and stays as it is."""
    lines = [getattr(node, "lineno", 0) for node in change.replacements]

    class Replace(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
            if node in change.replacements:
                return change.replacements[node]
            if isinstance(node, ast.stmt) and not any(
                node.lineno <= line <= (node.end_lineno or line) for line in lines
            ):
                return node
            twin = copy.copy(node)
            for name, value in ast.iter_fields(twin):
                if isinstance(value, list):
                    setattr(twin, name, list(value))
            return self.generic_visit(twin)

    changed = Replace().visit(tree)
    assert isinstance(changed, ast.Module)
    return ast.unparse(changed)


def _expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def _quoted(node: ast.AST) -> str:
    text = ast.unparse(node).partition("\n")[0]
    return f"`{text if len(text) <= 48 else text[:47] + '…'}`"
