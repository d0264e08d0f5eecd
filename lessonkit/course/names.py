"""The names that a piece of Python defines and needs, found without running it."""

import ast
import symtable
import textwrap
from collections.abc import Iterator

_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
# A name that is given a value inside one of these is local to it.
_OWN_SCOPES = ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def defined(node: ast.AST) -> set[str]:
    """The global names to which this code gives a value. `from m import *` defines "*"."""
    if isinstance(node, _DEFINITIONS):
        return {node.name}
    if isinstance(node, ast.alias):
        package = node.name.partition(".")[0]  # `import a.b` defines only `a`
        return {node.asname or package}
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
    if isinstance(node, ast.AugAssign):  # `x += 1` needs x
        return read | defined(node.target)
    if isinstance(node, ast.Assign):  # `x = x + 1` needs x, although it also defines it
        return read
    return read - defined(node)


def imports(tree: ast.Module) -> Iterator[ast.Import | ast.ImportFrom]:
    """The code's top-level imports, split so that each statement imports one name."""
    for statement in tree.body:
        if isinstance(statement, ast.Import):
            for alias in statement.names:
                yield ast.Import([alias])
        elif isinstance(statement, ast.ImportFrom):
            for alias in statement.names:
                yield ast.ImportFrom(statement.module, [alias], statement.level)


def _needed_by_statements(statements: list[ast.stmt]) -> set[str]:
    """The names that these statements need from elsewhere, when they are run in order.

    A function may use a name that is defined below it. Any other statement may not.
    """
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
    """The global names that this code reads anywhere.

    Python's own symbol table is asked, since it knows a function's variables from global ones.
    """
    try:
        outermost = symtable.symtable(_wrapped_in_a_function(node), "<cell>", "exec")
    except SyntaxError:  # some code, such as `import *`, is not allowed in a function
        return set()
    return {
        symbol.get_name()
        for symbol in _symbols_within(outermost)
        if symbol.is_global() and symbol.is_referenced()
    }


def _symbols_within(scope: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    """The symbols of this scope, and of every scope inside it."""
    yield from scope.get_symbols()
    for inner in scope.get_children():
        yield from _symbols_within(inner)


def _wrapped_in_a_function(node: ast.AST) -> str:
    """The source of a function that runs this code, and keeps the names that it defines global.

    Only inside a function does every version of Python list a comprehension's variables as local.
    """
    declarations = []
    if not isinstance(node, ast.AnnAssign):  # an annotated name can't be declared global
        declarations = [f"global {name}" for name in defined(node)]
    body = "\n".join([*declarations, ast.unparse(node)])
    return "def cell():\n" + textwrap.indent(body, " ")
