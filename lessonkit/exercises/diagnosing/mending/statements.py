"""What else a student might have meant by each statement in a function."""

import ast

from lessonkit.exercises.diagnosing.mending.draft import Change, Draft
from lessonkit.exercises.diagnosing.mending.expressions import (
    Changes,
    ExpressionChanges,
    slip_of_operator,
    symbol_of,
)

_LEAVE_IT_OUT = Change("extra line", "pass")


def changes_to_statement(node: ast.stmt, draft: Draft, expressions: ExpressionChanges) -> Changes:
    """Changes to what the statement does with its values, and not to those values themselves."""
    match node:
        case ast.Assign():
            yield from _assignment(node, draft, expressions)
        case ast.AugAssign():
            yield from _update(node, draft, expressions)
        case ast.Expr():
            for variable in draft.variables:
                yield Change("not kept", f"{variable} = {draft.code(node)}")
            yield _LEAVE_IT_OUT
        case ast.Break():
            yield _LEAVE_IT_OUT


def _assignment(node: ast.Assign, draft: Draft, expressions: ExpressionChanges) -> Changes:
    """Changes to a statement like `total = x`."""
    target_node = node.targets[0]
    target = draft.code(target_node)
    value = draft.code(node.value)
    for symbol in ("+", "-", "*"):
        yield Change("overwritten", f"{target} {symbol}= {value}")
    yield _LEAVE_IT_OUT
    if isinstance(target_node, ast.Name):
        for variable in draft.variables:
            yield Change("not kept", f"{variable} = {target} = {value}")
    for other_target in expressions.within(target_node):
        yield other_target._replace(code=f"{other_target.code} = {value}")


def _update(node: ast.AugAssign, draft: Draft, expressions: ExpressionChanges) -> Changes:
    """Changes to a statement like `total += x`."""
    target = draft.code(node.target)
    value = draft.code(node.value)
    written = symbol_of(node.op)
    yield Change("piled up", f"{target} = {value}")
    yield _LEAVE_IT_OUT
    for meant in ("+", "-", "*", "/"):
        yield Change(slip_of_operator(written, meant), f"{target} {meant}= {value}")
    for other_target in expressions.within(node.target):
        yield other_target._replace(code=f"{other_target.code} {written}= {value}")
