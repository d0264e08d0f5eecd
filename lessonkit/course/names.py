"""The names that a piece of Python defines and needs, found without running it."""

import ast
import symtable
import textwrap
from collections.abc import Iterator

_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_OWN_SCOPES = ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def defined(node: ast.AST) -> set[str]:
    """The global names that this code gives a value."""
    if isinstance(node, _DEFINITIONS):
        return {node.name}
    if isinstance(node, ast.alias):
        return {node.asname or node.name.partition(".")[0]}
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return {node.id}
    if isinstance(node, _OWN_SCOPES):
        return set()
    return {name for child in ast.iter_child_nodes(node) for name in defined(child)}


def needed(node: ast.AST) -> set[str]:
    """The global names that this code reads before it defines them, inside its functions too."""
    if isinstance(node, ast.Module):
        return _needed_by_statements(node.body)
    read = _globals_read(node)
    if isinstance(node, ast.AugAssign):  # x += 1 reads x
        return read | defined(node.target)
    if isinstance(node, ast.Assign):  # and so does x = x + 1
        return read
    return read - defined(node)


def _needed_by_statements(statements: list[ast.stmt]) -> set[str]:
    """A function may use a name that is defined below it. Any other statement may not."""
    needed_at_once: set[str] = set()
    needed_when_called: set[str] = set()
    defined_so_far: set[str] = set()
    for statement in statements:
        if isinstance(statement, _DEFINITIONS):
            needed_when_called |= needed(statement)
        else:
            needed_at_once |= needed(statement) - defined_so_far
        defined_so_far |= defined(statement)
    return needed_at_once | (needed_when_called - defined_so_far)


def _globals_read(node: ast.AST) -> set[str]:
    """Ask Python's own symbol table, which knows a function's variables from the global ones."""
    try:
        scopes = [symtable.symtable(_as_a_function(node), "<cell>", "exec")]
    except SyntaxError:
        return set()
    read = set()
    for scope in scopes:
        scopes.extend(scope.get_children())
        symbols = scope.get_symbols()
        read |= {each.get_name() for each in symbols if each.is_global() and each.is_referenced()}
    return read


def _as_a_function(node: ast.AST) -> str:
    """Inside a function, every version of Python keeps a comprehension's variables local."""
    lines = [ast.unparse(node)]
    if not isinstance(node, ast.AnnAssign):  # an annotated name can't be declared global
        lines[:0] = [f"global {name}" for name in defined(node)]
    return "def cell():\n" + textwrap.indent("\n".join(lines), " ")


def imports(tree: ast.Module) -> Iterator[ast.Import | ast.ImportFrom]:
    """A statement of its own for each name that the code imports."""
    for statement in tree.body:
        if isinstance(statement, ast.Import):
            yield from (ast.Import([alias]) for alias in statement.names)
        if isinstance(statement, ast.ImportFrom):
            for alias in statement.names:
                yield ast.ImportFrom(statement.module, [alias], statement.level)
