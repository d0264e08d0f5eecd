"""Find a slip in a student's own code, by finding a small edit that puts it right."""

import ast
import copy
import dis
import inspect
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from lecturelib import activations, features
from lessonkit.exercises.authoring.exercise import Exercise, Finding, Function
from lessonkit.exercises.diagnosing.edits import Edit, edits, grafts
from lessonkit.exercises.diagnosing.slips import SLIPS
from lessonkit.exercises.judging.attempt import Attempt, attempt, clock, matches, same

SECONDS = 0.8  # for the whole search
_PATIENCE = 0.02  # for one call of an edited function, which may well loop for ever
_TOOLS = {"_np": np, "_activations": activations, "_features": features}


def mend(
    exercise: Exercise, function: Function, tried: Attempt, right: list[Attempt], known: list[Any]
) -> Finding | None:
    """One edit, or else two, that give `right` on every case.

    The first case is the one `tried`, and `known` is what the listed mistakes make of it.
    """
    functions: list[Function] = [function, *helpers(function)]
    codes = list(filter(None, map(Code.of, functions)))
    if not codes or codes[0].name != function.__name__:
        return None
    search = Search(exercise, function, codes, [right[0], *_rotated(exercise), *right[1:]])
    untouched = search.run(codes[0], codes[0].source, right[0])
    if repr((untouched.numbers, untouched.error)) != repr((tried.numbers, tried.error)):
        return None  # the source is not what ran
    for code, found in search.mends(tried, known):
        said = [code.point_at(edit, named=code is not codes[0]) for edit in found]
        return found[0].kind, " ".join(["There are two mistakes."] * (len(found) - 1) + said)
    return None


def _rotated(exercise: Exercise) -> list[Attempt]:
    """More cases, with each array's first row put last, to catch an edit that is right by luck."""
    cases = [
        tuple(np.roll(part, -1, 0) if np.ndim(part) else part for part in case)
        for case in exercise.cases
    ]
    solved = [attempt(exercise, exercise.function, case) for case in cases]
    return [right for right in solved if right.numbers is not None and not right.undefined]


def helpers(function: Function) -> list[FunctionType]:
    """The notebook's other functions that this one calls by name."""
    if not isinstance(function, FunctionType):
        return []
    used = (function.__globals__.get(name) for name in _names(function.__code__))
    own = [each for each in used if getattr(each, "__globals__", None) is function.__globals__]
    return [each for each in own if isinstance(each, FunctionType) and each is not function]


def _names(code: CodeType) -> list[str]:
    """The names that it takes from the notebook."""
    own = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
    inner = [name for part in code.co_consts if inspect.iscode(part) for name in _names(part)]
    return list(dict.fromkeys(own + inner))


@dataclass
class Code:
    """A function's source, tidied for editing, and where each line of that came from."""

    name: str
    source: str
    origins: dict[int, tuple[int, str]]

    @classmethod
    def of(cls, function: Function) -> "Code | None":
        try:
            lines, first = inspect.getsourcelines(function)
            definition = ast.parse(textwrap.dedent("".join(lines))).body[0]
        except (OSError, TypeError, SyntaxError):  # there is no source, or it is a lambda's
            return None
        if not isinstance(definition, ast.FunctionDef) or definition.name != function.__name__:
            return None
        for node in ast.walk(definition):
            if isinstance(node, ast.FunctionDef):
                node.body, node.returns = node.body[bool(ast.get_docstring(node)) :], None
            elif isinstance(node, ast.arg):
                node.annotation = None
        if not definition.body:
            return None
        source = ast.unparse(definition)
        pairs = zip(ast.walk(ast.parse(source).body[0]), ast.walk(definition))
        origins = {
            new.lineno: (first + old.lineno - 1, lines[old.lineno - 1].strip())
            for new, old in pairs
            if isinstance(new, ast.stmt) and isinstance(old, ast.stmt)
        }
        return cls(definition.name, source, origins)

    def point_at(self, edit: Edit, named: bool) -> str:
        number, text = self.origins[max(k for k in self.origins if k <= edit.line)]
        where = f"your code for `{self.name}`" if named else "your code"
        words = SLIPS[edit.kind].format(f"`{edit.part}`" if edit.part else "this line")
        return f"Look at line {number} of {where}, `{text}`. {words[0].upper()}{words[1:]}"


class Search:
    def __init__(
        self, exercise: Exercise, function: Any, codes: list[Code], right: list[Attempt]
    ) -> None:
        self.exercise, self.codes, self.right = exercise, codes, right
        self.ordinary = len(right) - len(exercise.extremes)
        self.deadline = clock() + SECONDS
        self.parts = _parts(exercise.function)
        solutions = getattr(exercise.function, "__globals__", {})
        modules = {f"_{k}": v for k, v in solutions.items() if isinstance(v, ModuleType)}
        # An edit may write to anything that it can reach, so it gets copies of the notebook's data.
        self.names = modules | _TOOLS | function.__globals__
        self.names |= inspect.getclosurevars(function).nonlocals
        used = [name for each in [function, *helpers(function)] for name in _names(each.__code__)]
        for name in used:
            if isinstance(self.names.get(name), np.ndarray | list | dict):
                self.names[name] = copy.copy(self.names[name])

    def mends(self, tried: Attempt, known: list[Any]) -> Iterator[tuple[Code, list[Edit]]]:
        """The surest first: one edit, then a part of the solution put in, then two edits."""
        nearer, unsteady = [], []  # an unsteady edit is right but for the extreme cases
        for code in self.codes:
            for edit, result in self._tries(code, code.source):
                if (passed := self._passed(code, edit, result)) == len(self.right):
                    yield code, [edit]
                elif passed >= self.ordinary:
                    unsteady.append((code, edit))
                elif rank := _progress(tried, result, self.right[0].numbers, known):
                    nearer.append((rank, code, edit))
        for code in self.codes:
            for graft, result in self._tries(code, code.source, self.parts):
                if (passed := self._passed(code, graft, result)) == len(self.right):
                    within = [
                        e for _, e in unsteady if e.line == graft.line and e.part in graft.part
                    ]
                    yield code, within[:1] or [graft]
                elif passed >= self.ordinary:
                    unsteady.append((code, graft))
        yield from ((code, [edit]) for code, edit in unsteady)
        for _, code, first in sorted(nearer, key=lambda entry: entry[0]):
            for edit, result in self._tries(code, first.source):
                theirs = not edit.part or (edit.part in code.source and edit.part not in first.part)
                if theirs and self._passed(code, edit, result) >= self.ordinary:
                    yield code, [first, edit]

    def _tries(
        self, code: Code, source: str, parts: list[str] | None = None
    ) -> Iterator[tuple[Edit, Attempt]]:
        if clock() < self.deadline:
            for edit in edits(source) if parts is None else grafts(source, parts):
                if clock() < self.deadline:
                    yield edit, self.run(code, edit.source, self.right[0])

    def _passed(self, code: Code, edit: Edit, first: Attempt) -> int:
        """How many cases it passes before it fails one. Being right by way of a NaN is luck."""
        for count, right in enumerate(self.right):
            result = self.run(code, edit.source, right) if count else first
            if not matches(result, right) or (result.undefined and not count):
                return count
        return len(self.right)

    def run(self, code: Code, source: str, right: Attempt, patience: float = _PATIENCE) -> Attempt:
        """Try the student's function, with this source in place of `code`'s."""
        names = dict(self.names)
        try:
            with warnings.catch_warnings(action="ignore"):
                exec("\n".join(source if c is code else c.source for c in self.codes), names)
        except Exception as error:  # many an edit is not even Python
            return Attempt(right.case, error=error)
        return attempt(self.exercise, names[self.codes[0].name], right.case, patience)


def _progress(before: Attempt, after: Attempt, right: Any, known: list[Any]) -> int:
    """1 if it seems that an edit mended one of two slips, 2 if it may have, and 0 if not."""
    if after.numbers is None or same(after.numbers, before.numbers):
        return 0
    if any(same(after.numbers, value) for value in known):
        return 1
    ran_before = before.numbers is not None and before.numbers.shape == right.shape
    return 2 if after.numbers.shape == right.shape and not ran_before else 0


def _parts(solution: Function) -> list[str]:
    """The solution's small expressions, to try in place of the student's."""
    if not (code := Code.of(solution)):
        return []
    modules = [k for k, v in solution.__globals__.items() if isinstance(v, ModuleType)]
    tree = ast.parse(code.source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id in modules:
            node.id = f"_{node.id}"
    whole = [node.value for node in ast.walk(tree) if isinstance(node, ast.Return)]
    parts = ast.BinOp | ast.Call | ast.Subscript | ast.Compare
    return [ast.unparse(n) for n in ast.walk(tree) if isinstance(n, parts) and n not in whole]
