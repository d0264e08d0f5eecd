"""Hints, one at a time, and solutions."""

import ast
import inspect
import textwrap
from collections import Counter

from lessonkit.course.given import is_withheld
from lessonkit.exercises.authoring.exercise import Exercise
from lessonkit.notebook import outputs


class _ShownText(str, outputs.ShownAtOnce):
    pass


class Hints:
    """Remembers how many hints the student has asked for on each exercise."""

    def __init__(self) -> None:
        self._asked: Counter[str] = Counter()

    def show_next(self, exercise: Exercise) -> str:
        solution = f'`solution("{exercise.name}")`'
        count = len(exercise.hints)
        if count == 0:
            only = "" if is_withheld(exercise.name) else f", only {solution}"
            return _show(f"This exercise has no hints{only}.")
        last_resort = "ask your lecturer" if is_withheld(exercise.name) else f"run {solution}"
        number = self._asked[exercise.name] % count + 1
        self._asked[exercise.name] += 1
        what_next = (
            "Run this again for the next."
            if number < count
            else f"That was the last hint. If you are still stuck, {last_resort}."
        )
        return _show(f"**Hint {number} of {count}.** {exercise.hints[number - 1]}\n\n{what_next}")


def show_solution(exercise: Exercise) -> str:
    if is_withheld(exercise.name):
        hint = f'`hint("{exercise.name}")`'
        return _show(f"Your lecturer has not released this solution yet. Try {hint}.")
    code = solution_code(exercise)
    return _show(code, markdown=f"```python\n{code}\n```")


def solution_code(exercise: Exercise) -> str:
    """The solution's source, with its comments, under a `def` line that has no annotations."""
    source = textwrap.dedent(inspect.getsource(exercise.function))
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef)
    for node in ast.walk(definition.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    heading = f"def {definition.name}({ast.unparse(definition.args)}):"

    lines = source.splitlines()
    first_statement = definition.body[0]
    if lines[first_statement.lineno - 1][: first_statement.col_offset].strip():  # all on one line
        return f"{heading}\n    {lines[first_statement.lineno - 1][first_statement.col_offset :]}"
    body_start = first_statement.lineno - 1
    while lines[body_start - 1].lstrip().startswith("#"):  # comments above the first statement
        body_start -= 1
    return "\n".join([heading, *lines[body_start:]])


def _show(text: str, markdown: str | None = None) -> str:
    output = outputs.Output({"text/plain": text, "text/markdown": markdown or text}, {})
    outputs.show(output)
    shown = _ShownText(text)
    shown.was_shown_as(output)
    return shown
