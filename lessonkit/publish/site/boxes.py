"""An exercise's *box* holds the student's part of its cell. The rest is the lesson's own code."""

import ast
import re
from dataclasses import dataclass
from typing import Any

from lessonkit.course import lesson, names
from lessonkit.publish.site.page import Page, is_shown, parts_in


@dataclass(frozen=True)
class Box:
    """`function` is what the cell calls the answer to the exercise `name`.

    `code` is this run of the cell's `lines`, counted from 0. They are none if the function is
    defined elsewhere. `checked_at` is the line that checks it.
    """

    name: str
    function: str
    code: str
    lines: range
    checked_at: int


def boxes_in(page: Page, cell_index: int) -> list[Box]:
    """A box for each exercise that this cell set when it was run."""
    cell = page.notebook.cells[cell_index]
    exercises = [part for part in parts_in(cell) if part["kind"] == "exercise"]
    calls = [call for call in lesson.task_calls(_trimmed(cell)) if call.kind == "check"]
    by_name = {call.name: call.node for call in calls}
    # A call that is given an object, or a variable, is known only by its place.
    in_order = [call.node for call in calls] if len(calls) == len(exercises) else []
    found = [
        in_order[index] if in_order else by_name.get(part["name"])
        for index, part in enumerate(exercises)
    ]
    functions = [_function_given(call, part["name"]) for call, part in zip(found, exercises)]
    return [
        _box(page, cell_index, part, call, function, others=set(functions) - {function})
        for part, call, function in zip(exercises, found, functions)
    ]


def source_without_boxes(page: Page, cell_index: int) -> str:
    """The code that the page shows of a cell: all but its boxes and the calls that set tasks."""
    cell = page.notebook.cells[cell_index]
    boxes = boxes_in(page, cell_index)
    if not boxes:
        return cell.source
    cell = _trimmed(cell)
    taken = {line for box in boxes for line in box.lines}
    for statement in lesson.syntax_tree(cell).body:
        if _sets_a_task(statement, cell):
            taken |= set(_lines_of(statement))
    kept = [line for number, line in enumerate(_lines(cell)) if number not in taken]
    return re.sub(r"\n{4,}", "\n\n\n", "\n".join(kept)).strip()


def lesson_before_each(page: Page) -> dict[str, dict[str, Any]]:
    """For each exercise, the steps of the lesson that come before it is checked.

    This is what in_browser.py calls its LESSON_FILE.
    """
    plans: dict[str, dict[str, Any]] = {}
    earlier_steps: list[dict[str, str]] = []
    for cell_index, cell in enumerate(page.notebook.cells):
        boxes = boxes_in(page, cell_index)
        earlier_steps += [_as_step(box) for box in boxes if not box.lines]
        cells_steps = _steps_in(cell, boxes)
        if is_shown(cell):
            for box in boxes:
                above_the_check = [step for line, step in cells_steps if line < box.checked_at]
                steps = earlier_steps + above_the_check
                other_steps = [step for step in steps if step.get("answer") != box.function]
                plans.setdefault(box.name, {"function": box.function, "steps": other_steps})
        earlier_steps += [step for _, step in cells_steps]
    return plans


def _steps_in(cell: Any, boxes: list[Box]) -> list[tuple[int, dict[str, str]]]:
    """Each box of the cell and each statement of the lesson's own, in order, with its line."""
    cell = _trimmed(cell)
    steps = [(box.lines.start, _as_step(box)) for box in boxes if box.lines]
    for statement in lesson.syntax_tree(cell).body:
        line = statement.lineno - 1
        is_in_a_box = any(line in box.lines for box in boxes)
        if not is_in_a_box and not _sets_a_task(statement, cell):
            steps.append((line, {"code": ast.unparse(statement)}))
    return sorted(steps, key=lambda line_and_step: line_and_step[0])


def _as_step(box: Box) -> dict[str, str]:
    """The code that a box starts with may have a magic in it, which is not Python."""
    tree = lesson.syntax_tree({"cell_type": "code", "source": box.code})
    return {"answer": box.function, "code": ast.unparse(tree)}


def _box(
    page: Page,
    cell_index: int,
    part: dict[str, Any],
    call: ast.Call | None,
    function: str,
    others: set[str],
) -> Box:
    cell = _trimmed(page.notebook.cells[cell_index])
    checked_at = call.lineno - 1 if call else len(_lines(cell))
    if lines := _students_lines(cell, function, others, before=checked_at):
        return Box(part["name"], function, _text(cell, lines), lines, checked_at)
    code = f"{part['solution'].splitlines()[0]}\n    return ...".replace(part["name"], function, 1)
    for earlier in map(_trimmed, page.notebook.cells[:cell_index]):
        if lines := _students_lines(earlier, function, others, before=len(_lines(earlier))):
            code = _text(earlier, lines)
    return Box(part["name"], function, code, range(0), checked_at)


def _function_given(call: ast.Call | None, exercise: str) -> str:
    """The name by which the call hands over the student's function, or else the exercise's."""
    by_keyword = [each.value for each in call.keywords if each.arg == "function"] if call else []
    match (call.args[1:] if call else []) + by_keyword:
        case [ast.Name(name)]:
            return name
    return exercise


def _students_lines(cell: Any, function: str, others: set[str], before: int) -> range:
    """The function's lines, from any comment or blank to fill in that stands directly above it."""
    statements = [each for each in lesson.syntax_tree(cell).body if each.lineno - 1 < before]
    places = [
        index
        for index, each in enumerate(statements)
        if isinstance(each, ast.FunctionDef | ast.Assign) and function in names.defined(each)
    ]
    if not places:
        return range(0)
    first = last = places[-1]
    while first and _has_a_blank(above := statements[first - 1]):
        if names.defined(above) & others or _sets_a_task(above, cell):
            break
        first -= 1
    start = _lines_of(statements[first]).start
    while start and _lines(cell)[start - 1].startswith("#"):
        start -= 1
    return range(start, _lines_of(statements[last]).stop)


def _has_a_blank(statement: ast.stmt) -> bool:
    return any(isinstance(node, ast.Constant) and node.value is ... for node in ast.walk(statement))


def _sets_a_task(statement: ast.stmt, cell: Any) -> bool:
    calls = [call.node for call in lesson.task_calls(cell)]
    return isinstance(statement, ast.Expr) and statement.value in calls


def _lines_of(statement: ast.stmt) -> range:
    first = min(each.lineno for each in [statement, *getattr(statement, "decorator_list", [])])
    return range(first - 1, statement.end_lineno or first)


def _trimmed(cell: Any) -> dict[str, Any]:
    """IPython drops a cell's leading blank lines before it numbers the rest."""
    return {"cell_type": cell.cell_type, "source": re.sub(r"\A\s*\n", "", cell.source)}


def _lines(cell: Any) -> list[str]:
    return cell["source"].split("\n")


def _text(cell: Any, lines: range) -> str:
    return "\n".join(_lines(cell)[lines.start : lines.stop])
