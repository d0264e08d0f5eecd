"""Cut a Python file down to the statements on which some of its names depend."""

import ast

from lessonkit.course.names import defined, imports, needed


def without_exercises(tree: ast.Module, unused: set[str]) -> ast.Module:
    """The file with None in place of `Exercise(name, …)`, for each of these names."""

    class Blanker(ast.NodeTransformer):
        def visit_Call(self, call: ast.Call) -> ast.AST:
            named = [keyword.value for keyword in call.keywords if keyword.arg == "function"]
            solution = [_last_name(argument) for argument in [*call.args[:1], *named]]
            if _last_name(call.func) == "Exercise" and unused.intersection(solution):
                return ast.Constant(None)
            return self.generic_visit(call)

    return Blanker().visit(tree)


def _last_name(expression: ast.expr) -> str:
    return ast.unparse(expression).rpartition(".")[2]


def needed_for(names: set[str], tree: ast.Module) -> ast.Module:
    """The file with only the statements that these names depend on."""
    # A function looks its names up when it is called, so it may need a statement from below it.
    # Keeping that statement may bring in another function, and so we repeat until nothing is new.
    wanted_anywhere: set[str] = set()
    while True:
        module = _working_backwards(tree, names, wanted_anywhere)
        functions = [n for n in ast.walk(module) if isinstance(n, ast.FunctionDef | ast.Lambda)]
        looked_up = {name for function in functions for name in needed(function)}
        if looked_up <= wanted_anywhere:
            return module
        wanted_anywhere |= looked_up


def _working_backwards(tree: ast.Module, names: set[str], wanted_anywhere: set[str]) -> ast.Module:
    """Read the file from its end, and keep each statement that bears on a name still wanted."""
    statements = [part for statement in tree.body for part in _taken_apart(statement)]
    wanted = set(names)
    kept: list[ast.stmt] = []
    for statement in reversed(statements):
        bears_on_it = _affected(statement) & (wanted | wanted_anywhere)
        if bears_on_it or _has_global_effect(statement, tree):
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


def _affected(statement: ast.stmt) -> set[str]:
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
