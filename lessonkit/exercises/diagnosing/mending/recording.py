"""Keep the value of each expression and each line of a function, as it runs."""

import ast
import copy
from dataclasses import dataclass, field
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

from lessonkit.exercises.judging.attempt import Numbers, as_numbers

NOTE = "_note"  # the name by which recorded code calls `Recording.note`
WHOLE_LINE = ""

_WORTH_NOTING = (
    ast.Name
    | ast.Attribute
    | ast.Subscript
    | ast.BinOp
    | ast.UnaryOp
    | ast.Compare
    | ast.Call
    | ast.List
    | ast.ListComp
)


class Spot(NamedTuple):
    """An expression on a line of a `Source`'s text. WHOLE_LINE is what the line sets or returns."""

    line: int
    code: str


@dataclass
class Noted:
    """The values that one spot had. In a loop, there are many."""

    first: Any
    last: Any
    times: int = 1

    @property
    def numbers(self) -> Numbers:
        """The first value as an array of floats, or None if it is not made of numbers."""
        if isinstance(self.first, np.ndarray | np.generic | int | float | list | tuple):
            return as_numbers(self.first)
        return None


@dataclass
class Recording:
    """One call of a function. Its `values` are in the order in which they were first worked out."""

    values: dict[Spot, Noted] = field(default_factory=dict)
    error: BaseException | None = None

    def note(self, line: int, code: str, value: Any) -> Any:
        """Keep a copy of the value, since a later line may change it, and hand the value back."""
        kept = copy.copy(value) if isinstance(value, np.ndarray | list) else value
        noted = self.values.setdefault(Spot(line, code), Noted(kept, kept, times=0))
        noted.last = kept
        noted.times += 1
        return value

    def numbers_at(self, spot: Spot) -> Numbers:
        """The spot's first value, or None if it was never reached or is not made of numbers."""
        return self.values[spot].numbers if spot in self.values else None


def with_notes(text: str) -> CodeType:
    """Compile a function's text so that it passes each value to NOTE. Lines keep their numbers."""
    tree = _AddNotes(text).visit(ast.parse(text))
    return compile(ast.fix_missing_locations(tree), "<string>", "exec")


class _AddNotes(ast.NodeTransformer):
    def __init__(self, text: str) -> None:
        self._lines = [line.encode() for line in text.split("\n")]  # a node's columns count bytes

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.JoinedStr | ast.pattern):  # these can't hold just any expression
            return node
        changed = _what_it_changes(node)
        self.generic_visit(node)
        if isinstance(node, ast.Return) and node.value:
            node.value = _noting(node.value, WHOLE_LINE, node)
        elif isinstance(node, ast.stmt) and changed:
            return [node, ast.copy_location(ast.Expr(_noting(changed, WHOLE_LINE, node)), node)]
        elif isinstance(node, _WORTH_NOTING) and _is_read(node):
            code = self._lines[node.lineno - 1][node.col_offset : node.end_col_offset]
            return _noting(node, code.decode(errors="replace"), node)
        return node


def _is_read(node: ast.expr) -> bool:
    return isinstance(getattr(node, "ctx", ast.Load()), ast.Load)


def _noting(value: ast.expr, code: str, place: ast.expr | ast.stmt) -> ast.expr:
    arguments = [ast.Constant(place.lineno), ast.Constant(code), value]
    return ast.copy_location(ast.Call(ast.Name(NOTE, ast.Load()), arguments, []), place)


def _what_it_changes(node: ast.AST) -> ast.expr | None:
    """An expression for the variable that a statement sets or adds to, if there is one."""
    match node:
        case ast.Assign([target, *_]) | ast.AugAssign(target):
            return _variable_in(target)
        case ast.Expr(ast.Call(ast.Attribute(ast.Name() as owner, "append" | "extend"))):
            return _variable_in(owner)
    return None


def _variable_in(target: ast.expr) -> ast.expr | None:
    match target:
        case ast.Name(name):
            return ast.Name(name, ast.Load())
        case ast.Subscript(array):
            return _variable_in(array)
        case ast.Tuple(targets):
            variables = [variable for variable in map(_variable_in, targets) if variable]
            return ast.Tuple(variables, ast.Load())
    return None
