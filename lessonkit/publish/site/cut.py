"""Cut a Python file down to the statements on which some of its names depend."""

import ast
import re
from importlib.util import decode_source
from pathlib import Path

from lessonkit.course.names import defined, imports, needed

_TASK_CLASSES = ("Exercise", "Problem", "Question", "Derivation")
_MAKES_A_GENERATOR = re.compile(r"\b(default_rng|RandomState|Random|Generator)\(")
_DRAWS_WITHOUT_A_GENERATOR = re.compile(r"\brandom\.(?!default_rng)[a-z]\w*\(")


def without_tasks(tree: ast.Module, unused: set[str]) -> ast.Module:
    """The file with None in place of `Exercise(name, …)` and its like, for each of these names."""

    class Blanker(ast.NodeTransformer):
        def visit_Call(self, call: ast.Call) -> ast.AST:
            named = [each.value for each in call.keywords if each.arg in ("function", "name")]
            given = [_last_name(argument).strip("'") for argument in [*call.args[:1], *named]]
            if _last_name(call.func) in _TASK_CLASSES and unused.intersection(given):
                return ast.Constant(None)
            return self.generic_visit(call)

    return Blanker().visit(tree)


def _last_name(expression: ast.expr) -> str:
    return ast.unparse(expression).rpartition(".")[2]


def needed_for(names: set[str], tree: ast.Module, same_draws: bool = False) -> ast.Module:
    """The file with only the statements that these names depend on.

    With `same_draws`, that includes any which drew from the same stream of random numbers.
    """
    # A function looks its names up when it is called, so it may need a statement from below it.
    # Keeping that statement may bring in another function, and so we repeat until nothing is new.
    wanted_anywhere: set[str] = set()
    while True:
        module = _working_backwards(tree, names, wanted_anywhere, same_draws)
        functions = [n for n in ast.walk(module) if isinstance(n, ast.FunctionDef | ast.Lambda)]
        looked_up = {name for function in functions for name in needed(function)}
        if looked_up <= wanted_anywhere:
            return module
        wanted_anywhere |= looked_up


def _working_backwards(
    tree: ast.Module, names: set[str], wanted_anywhere: set[str], same_draws: bool
) -> ast.Module:
    """Read the file from its end, and keep each statement that bears on a name still wanted."""
    statements = [part for statement in tree.body for part in _taken_apart(statement)]
    wanted = set(names)
    kept: list[ast.stmt] = []
    generators: set[str] = set()
    for statement in statements if same_draws else []:
        if _MAKES_A_GENERATOR.search(ast.unparse(statement)):
            generators |= defined(statement)
    for statement in reversed(statements):
        changed = affected(statement)
        if same_draws and not isinstance(statement, ast.FunctionDef):
            changed |= needed(statement) & generators
            if _DRAWS_WITHOUT_A_GENERATOR.search(ast.unparse(statement)):
                changed |= needed(statement) & {"np", "numpy", "random"}
        if changed & (wanted | wanted_anywhere) or _has_global_effect(statement, tree):
            kept.insert(0, statement)
            if isinstance(statement, ast.Assign):
                wanted -= defined(statement)  # an earlier value no longer matters
            wanted |= needed(statement)
    return ast.Module(kept, [])


def _taken_apart(statement: ast.stmt) -> list[ast.stmt]:
    """`import a, b` and `a, b = x, y` each become two, so that one can go without the other."""
    match statement:
        case ast.Import() | ast.ImportFrom():
            return list(imports(ast.Module([statement], [])))
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
            if not defined(statement) & needed(statement.value):
                parts = [ast.Assign([target], value) for target, value in zip(targets, values)]
                return [ast.copy_location(part, statement) for part in parts]
    return [statement]


def affected(statement: ast.stmt) -> set[str]:
    """The names that it defines, or changes in place as `cases.append(…)` and `x[0] = 1` do."""
    names = defined(statement)
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return names
    for node in ast.walk(statement):
        match node:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):
                names.add(name)
            case ast.Subscript(ast.Name(name), ctx=ast.Store()):
                names.add(name)
    return names


def _has_global_effect(statement: ast.stmt, tree: ast.Module) -> bool:
    """Does it bear on all the rest, as `np.random.seed(0)` and `from x import *` do?"""
    match statement:
        case ast.ImportFrom(module="__future__") | ast.ImportFrom(names=[ast.alias("*")]):
            return True
        case ast.Expr(ast.Call(ast.Attribute())):
            imported = set[str]().union(*map(defined, imports(tree)))
            return needed(statement) <= imported
    return False


def as_text(module: ast.Module, path: Path) -> str:
    """The source of what is left of the file at `path`.

    A function that we have not changed keeps its comments, since they explain a solution.
    """
    text = decode_source(path.read_bytes())
    originals = {ast.dump(statement): statement for statement in ast.parse(text).body}
    pieces = []
    for statement in module.body:
        is_plain_function = isinstance(statement, ast.FunctionDef) and not statement.decorator_list
        original = originals.get(ast.dump(statement)) if is_plain_function else None
        as_written = ast.get_source_segment(text, original) if original else None
        pieces.append(f"\n{as_written}\n" if as_written else ast.unparse(statement))
    return "\n".join(pieces)


def neighbours_used(module: ast.Module) -> dict[str, set[str]]:
    """For each file that the module imports from its own folder, the names that it may use."""
    nodes = list(ast.walk(module))
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    used: dict[str, set[str]] = {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.level == 1:
            for alias in node.names:
                if node.module is None:  # from . import helpers
                    called = alias.asname or alias.name
                    names = {each.attr for each in attributes if ast.unparse(each.value) == called}
                else:
                    names = needed(module) if alias.name == "*" else {alias.name}
                used.setdefault(node.module or alias.name, set()).update(names)
    return used
