"""Read a function's source, and tidy it so that it is easy to edit."""

import ast
import inspect
import textwrap
from dataclasses import dataclass
from types import ModuleType
from typing import NamedTuple

from lessonkit.exercises.authoring.exercise import Exercise, Function

STEPS_IN_EDITS = "_steps"  # the name of the list of an exercise's steps


class TypedLine(NamedTuple):
    """A line as the student typed it, and its number in their cell."""

    number: int
    text: str


class Part(NamedTuple):
    """Code for a quantity on the way to the right answer, and its name if it has one."""

    code: str
    name: str = ""


@dataclass(frozen=True)
class Source:
    """A function as `ast.unparse` writes it: a statement to a line, and regular spacing.

    It has no comments, docstrings or annotations, since no slip is to be found in those.
    """

    name: str
    text: str
    origins: dict[int, TypedLine]  # for each line of the text that starts a statement
    spellings: dict[str, str]  # how each expression of the text was typed, if on one line

    def as_typed(self, line: int) -> TypedLine:
        """Where the statement at this line of the tidied text came from."""
        return self.origins[max(start for start in self.origins if start <= line)]


def source_of(function: Function) -> Source | None:
    """The function's tidied source, or None if it has none that can be edited."""
    try:
        lines, first_number = inspect.getsourcelines(function)
        typed_text = textwrap.dedent("".join(lines))
        definition = ast.parse(typed_text).body[0]
    except (OSError, TypeError, SyntaxError):  # there is no source, or it is a lambda's
        return None
    if not isinstance(definition, ast.FunctionDef) or definition.name != function.__name__:
        return None
    _remove_docstrings_and_annotations(definition)
    if not definition.body:
        return None

    try:
        text = ast.unparse(definition)
    except ValueError:  # it has a number with too many digits to be written out
        return None
    origins = {}
    spellings: dict[str, str] = {}
    # The two trees have the same form, and differ only in their line numbers.
    for tidied, typed in zip(ast.walk(ast.parse(text).body[0]), ast.walk(definition)):
        if isinstance(tidied, ast.stmt) and isinstance(typed, ast.stmt):
            index = typed.lineno - 1
            origins[tidied.lineno] = TypedLine(first_number + index, lines[index].strip())
        elif isinstance(typed, ast.expr) and typed.lineno == typed.end_lineno:
            spelling = ast.get_source_segment(typed_text, typed) or ""
            spellings.setdefault(ast.get_source_segment(text, tidied) or "", spelling)
    return Source(definition.name, text, origins, spellings)


def parts_of(exercise: Exercise) -> list[Part]:
    """The exercise's steps, and then the expressions inside its solution, to try in an answer."""
    arguments = ", ".join(exercise.arguments)
    parts = [
        Part(f"{STEPS_IN_EDITS}[{number}]({arguments})", name)
        for number, name in enumerate(exercise.steps)
    ]
    # A step may rightly be added or subtracted, but its name is true only of one sign.
    parts += [Part(f"-{part.code}") for part in parts]
    source = source_of(exercise.function)
    if source is None:
        return parts
    nodes = list(ast.walk(ast.parse(source.text)))
    modules = modules_of(exercise.function)
    for node in nodes:
        if isinstance(node, ast.Name) and node.id in modules:
            node.id = name_in_edits(node.id)
    returned = [node.value for node in nodes if isinstance(node, ast.Return)]
    kinds = ast.BinOp | ast.Call | ast.Subscript | ast.Compare
    inner = [node for node in nodes if isinstance(node, kinds) and node not in returned]
    return parts + [Part(code) for code in dict.fromkeys(map(ast.unparse, inner))]


def modules_of(function: Function) -> dict[str, ModuleType]:
    """The modules that the function's file has imported, by name."""
    variables = getattr(function, "__globals__", {})
    return {name: value for name, value in variables.items() if isinstance(value, ModuleType)}


def name_in_edits(module_name: str) -> str:
    """What an edit calls a module. The student may not have imported it, or may use its name."""
    return f"_{module_name}"


def _remove_docstrings_and_annotations(definition: ast.FunctionDef) -> None:
    for node in ast.walk(definition):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
            # A function inside the definition can't be left with no body.
            if ast.get_docstring(node) and (node is definition or len(node.body) > 1):
                node.body = node.body[1:]
        elif isinstance(node, ast.arg):
            node.annotation = None
