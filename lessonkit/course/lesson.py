"""What a lesson contains, found in this one place from its cells' syntax trees. No code is run."""

import ast
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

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
_PASTED_PICTURE = re.compile(r"\(attachment:([^()\n]+)\)")
_FENCED_CODE = re.compile(r"^ *(```|~~~).*?^ *\1", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(
    r"^ {0,3}(?P<hashes>#{1,6})[ \t]+(?P<after_hashes>.+?)(?:[ \t]+#+)?[ \t\r]*$"
    r"|^(?P<underlined>\S.*?)\r?\n=+[ \t\r]*$"
    r"|<h(?P<level>[1-6])\b[^>]*>(?P<in_tag>[\s\S]+?)</h(?P=level)>",
    re.MULTILINE,
)
_LICENCE = re.compile(
    r"^\W*(copyright\W*(\(c\)|\d{4})|licen[sc]e\W*(:|$)|spdx)|©|licen[sc]ed under|\bcc[ -](by|0)\b"
    r"|\b(mit|bsd|apache|gpl|commons)\b.*\blicen[sc]e|all rights reserved",
    re.IGNORECASE,
)
_DRAWING_CALL = re.compile(
    r"(plt|pyplot|sns|seaborn)\.(?!rc|style|set|close|get)\w+"
    r"|.+\.(plot|scatter|hist|bar|barh|imshow|contourf?|boxplot)(\.\w+)?"
    r"|(.+\.)?(Math|Latex|Image|SVG)"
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
    """The notebook's first heading that is not a licence line, or else the name of its file."""
    return _title_and_rest(load(path))[0] or path.stem


def opening_question(notebook: Notebook) -> str:
    """The Markdown of a question in bold straight under the title, or "" if there is none."""
    match = re.match(r"\s+\*\*(.+?)\*\*", _title_and_rest(notebook)[1])
    return match[1] if match else ""


def _title_and_rest(notebook: Notebook) -> tuple[str, str]:
    """The title, and what follows it in its cell. Of one cell's headings, the largest counts."""
    for cell in notebook["cells"]:
        text = _FENCED_CODE.sub("", source(cell)) if cell["cell_type"] == "markdown" else ""
        found = []
        for heading in _HEADING.finditer(text):
            in_tag = re.sub(r"<[^<>]*>", "", heading["in_tag"] or "")
            words = heading["after_hashes"] or heading["underlined"] or in_tag
            words = " ".join(re.sub(r"</?a\b[^<>]*>|\*\*|`", "", words).split())
            level = len(heading["hashes"] or "") or int(heading["level"] or 1)
            if words and not _LICENCE.search(words):
                found.append((level, heading.end(), words))
        if found:
            _, end, words = min(found)
            return words, text[end:]
    return "", ""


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


def draws(cell: Cell) -> bool:
    """Does this cell show a plot or a formula, to judge by its saved outputs or by its calls?"""
    kinds = [kind for output in cell.get("outputs", []) for kind in output.get("data", {})]
    if any(kind.startswith("image/") or kind == "text/latex" for kind in kinds):
        return True
    statements = [each for each in syntax_tree(cell).body if not isinstance(each, ast.FunctionDef)]
    calls = [call for statement in statements for call in _calls_in(statement)]
    return any(_DRAWING_CALL.fullmatch(ast.unparse(call.func)) for call in calls)


def imports(notebook: Notebook) -> list[ast.Import | ast.ImportFrom]:
    """A statement for each name that the notebook imports."""
    return [each for cell in notebook["cells"] for each in names.imports(syntax_tree(cell))]


def strings(notebook: Notebook) -> set[str]:
    """Every string that is written out in the notebook's code."""
    nodes = [node for cell in notebook["cells"] for node in ast.walk(syntax_tree(cell))]
    constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
    return {constant for constant in constants if isinstance(constant, str)}


def tasks_mentioned(cell: Cell) -> set[str]:
    """Every name that the cell gives to a function which looks a task up, such as `hint`."""
    functions = (*TASK_KINDS, "hint", "solution", "yours")
    calls = _calls_in(syntax_tree(cell))
    calls = [call for call in calls if _called(call, "exercises") in functions]
    constants = [
        node for call in calls for node in ast.walk(call) if isinstance(node, ast.Constant)
    ]
    return {constant.value for constant in constants if isinstance(constant.value, str)}


def calls(cell: Cell, function: str) -> bool:
    """Does the cell call this function of the course's `exercises`?"""
    return any(_called(call, "exercises") == function for call in _calls_in(syntax_tree(cell)))


def derivation(cell: Cell) -> tuple[str, str] | None:
    """The question and the answer, in Markdown, of a cell whose answer is folded in `<details>`.

    Any pasted picture is put into that Markdown, so that it can be typeset apart from its cell.
    """

    def with_content(address: re.Match[str]) -> str:
        for name, versions in cell.get("attachments", {}).items():
            if unquote(name) == unquote(address[1]):
                for kind, content in versions.items():
                    return f"(data:{kind};base64,{''.join(''.join(content).split())})"
        return address[0]

    match = _FOLDED_ANSWER.match(source(cell)) if cell["cell_type"] == "markdown" else None
    if not match:
        return None
    question, answer = (_PASTED_PICTURE.sub(with_content, text) for text in match.groups())
    return question, answer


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
    nodes = _calls_in(_parse(code))
    calls = []
    for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset)):
        kind = _called(node, "exercises")
        if kind in TASK_KINDS:
            calls.append(TaskCall(kind, _name_given_to(node), node))
    return calls


def _calls_in(tree: ast.AST) -> list[ast.Call]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call)]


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
