"""What a lesson contains, found in this one place from its cells' syntax trees. No code is run."""

import ast
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lessonkit.course import names
from lessonkit.course.notebook_file import Cell, Notebook, load, source

# The functions by which a lesson sets each kind of task.
TASK_KINDS = ("check", "predict", "practise", "ask", "derive", "revise", "mock_exam")

_DEMO_DECORATORS = ("demo", "picture")
_TIMING_MAGICS = re.compile(r"\A%%(time|timeit|capture)\b.*|^%time(it)? +", re.MULTILINE)
_FOLDED_ANSWER = re.compile(
    r"(?:#.*?\n)?(?P<question>.+?)<details>\s*<summary>.*?</summary>(?P<answer>.+)</details>",
    re.DOTALL,
)


class Task(NamedTuple):
    """Something for a student to do. `kind` is one of `TASK_KINDS`."""

    kind: str
    name: str


class TaskCall(NamedTuple):
    """A call that sets a task. `name` is None if the call is given an object and not a name."""

    kind: str
    name: str | None
    node: ast.Call


def title(path: Path) -> str:
    """The heading on the notebook's first line, or else the name of its file."""
    cells = load(path)["cells"]
    first_line = source(cells[0]).partition("\n")[0] if cells else ""
    return first_line.strip("# \r") if first_line.startswith("#") else path.stem


def opening_question(notebook: Notebook) -> str:
    """The Markdown of a question in bold straight under the title, or "" if there is none."""
    first_cell = source(notebook["cells"][0]) if notebook["cells"] else ""
    match = re.match(r"#.*\s+\*\*(.+?)\*\*", first_cell)
    return match[1] if match else ""


def syntax_tree(cell: Cell) -> ast.Module:
    """The cell's code. It is empty if the cell is not code, or if Python can't read it.

    The same tree is given to every caller, so it must not be changed.
    """
    return _parse(source(cell) if cell["cell_type"] == "code" else "")


def task_calls(cell: Cell) -> list[TaskCall]:
    """The calls that set tasks in a cell, in order."""
    return _task_calls(source(cell)) if cell["cell_type"] == "code" else []


def tasks(cell: Cell) -> list[Task]:
    """The tasks that a cell sets by name, even if a slip elsewhere in the cell stops it running."""
    calls = task_calls(cell)
    if cell["cell_type"] == "code" and not syntax_tree(cell).body:
        lines = source(cell).splitlines()
        calls = [call for line in lines for call in _task_calls(line.strip())]
    return [Task(call.kind, call.name) for call in calls if call.name]


def checked_functions(cell: Cell) -> set[str]:
    """The names of the functions that this cell both defines and hands to `check`."""
    calls = [call.node for call in task_calls(cell) if call.kind == "check"]
    given = [argument for call in calls for argument in _arguments(call)]
    checked = {argument.id for argument in given if isinstance(argument, ast.Name)}
    return checked & names.defined(syntax_tree(cell))


def split_off_checks(cell: Cell) -> tuple[str, str]:
    """The code of an exercise's cell without its lines that call `check`, and those lines."""
    cell = cell | {"source": source(cell).lstrip("\n")}  # as IPython would, in numbering its lines
    lines = source(cell).splitlines()
    checking: list[int] = []
    for call in task_calls(cell):
        if call.kind == "check" and call.node.col_offset == 0:
            checking += range(call.node.lineno - 1, call.node.end_lineno or 0)
    answer = [line for number, line in enumerate(lines) if number not in checking]
    return "\n".join(answer).strip(), "\n".join(lines[number] for number in checking)


def only_sets_tasks(cell: Cell) -> bool:
    """Does this cell only set tasks, and so have no code that a student need read?"""
    calls = [call.node for call in task_calls(cell)]
    statements = syntax_tree(cell).body
    return all(isinstance(each, ast.Expr) and each.value in calls for each in statements)


def has_demo(cell: Cell) -> bool:
    """Does this cell make a demo or a picture?"""
    functions = [each for each in syntax_tree(cell).body if isinstance(each, ast.FunctionDef)]
    decorators = [decorator for function in functions for decorator in function.decorator_list]
    return any(_called(decorator, "live") in _DEMO_DECORATORS for decorator in decorators)


def imports(notebook: Notebook) -> list[ast.Import | ast.ImportFrom]:
    """A statement for each name that the notebook imports."""
    return [each for cell in notebook["cells"] for each in names.imports(syntax_tree(cell))]


def strings(notebook: Notebook) -> set[str]:
    """Every string that is written out in the notebook's code."""
    nodes = [node for cell in notebook["cells"] for node in ast.walk(syntax_tree(cell))]
    constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
    return {constant for constant in constants if isinstance(constant, str)}


def derivation(cell: Cell) -> tuple[str, str] | None:
    """The question and the answer, in Markdown, of a cell whose answer is folded in `<details>`."""
    match = _FOLDED_ANSWER.match(source(cell)) if cell["cell_type"] == "markdown" else None
    return (match["question"], match["answer"]) if match else None


@lru_cache(maxsize=2048)
def _parse(code: str) -> ast.Module:
    try:
        return ast.parse(code)
    except (SyntaxError, ValueError):
        pass
    # It may use IPython's own syntax, such as %time, which IPython can translate.
    from IPython.core.inputtransformer2 import TransformerManager  # which is slow to import

    # A timing magic wraps ordinary Python. A comment in place of its line keeps the line numbers.
    untimed = _TIMING_MAGICS.sub(lambda magic: "#" if magic[0].startswith("%%") else "", code)
    try:
        return ast.parse(TransformerManager().transform_cell(untimed))
    except (SyntaxError, ValueError):
        return ast.Module([], [])


@lru_cache(maxsize=2048)
def _task_calls(code: str) -> list[TaskCall]:
    nodes = [node for node in ast.walk(_parse(code)) if isinstance(node, ast.Call)]
    calls = []
    for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset)):
        kind = _called(node, "exercises")
        if kind in TASK_KINDS:
            calls.append(TaskCall(kind, _name_given_to(node), node))
    return calls


def _called(node: ast.expr, module: str) -> str:
    """The `f` of a call `f(…)` or `module.f(…)`, and otherwise ""."""
    match node:
        case ast.Call(func=ast.Name(name)):
            return name
        case ast.Call(func=ast.Attribute(ast.Name(owner), name)) if owner == module:
            return name
    return ""


def _name_given_to(call: ast.Call) -> str | None:
    by_keyword = [keyword.value for keyword in call.keywords if keyword.arg == "name"]
    match call.args + by_keyword:
        case [ast.Constant(str(name)), *_]:
            return name
    return None


def _arguments(call: ast.Call) -> list[ast.expr]:
    return call.args + [keyword.value for keyword in call.keywords]
