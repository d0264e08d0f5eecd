"""A function's tidied source, parsed for editing, and the edits that can be made to it."""

import ast
from dataclasses import dataclass
from typing import NamedTuple


class Change(NamedTuple):
    """What the student may have meant by one expression or statement."""

    slip: str  # the name of the kind of slip that they would then have made
    code: str
    part: str = ""  # what else the slip's message names


@dataclass(frozen=True)
class Edit:
    """A whole function, with one possible slip undone."""

    slip: str  # the name of its kind
    line: int
    replaced: str  # the code at fault on that line, or "" if there is no one piece to quote
    result: str  # the function's text after the edit
    part: str = ""  # what else the slip's message names
    inserted: str = ""  # the code in place of `replaced`, if nothing else was changed
    is_repeated: bool = False  # the same change was made in other places too


class Draft:
    """The text of a function with a statement to a line, and what the edits need to know of it."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.nodes = list(ast.walk(ast.parse(text)))
        self.arguments = [node.arg for node in self.nodes if isinstance(node, ast.arg)]
        names = [node for node in self.nodes if isinstance(node, ast.Name)]
        assigned = [name.id for name in names if isinstance(name.ctx, ast.Store)]
        # The function's own variables, as opposed to those that it takes from the notebook.
        self.variables = list(dict.fromkeys(self.arguments + assigned))
        # Code for each count that an argument might give: itself, its length and its width.
        self.sizes: list[str] = []
        for argument in self.arguments:
            self.sizes += [argument, f"len({argument})", f"{argument}.shape[1]"]

    def code(self, node: ast.expr | ast.stmt | ast.keyword) -> str:
        line = self.lines[node.lineno - 1].encode()  # a node's columns count bytes
        return line[node.col_offset : node.end_col_offset].decode()

    def bracketed(self, node: ast.expr) -> str:
        """The node's code in brackets, so that it keeps its meaning next to any operator."""
        return f"({self.code(node)})"

    def edit(self, node: ast.expr | ast.stmt, change: Change) -> Edit:
        """The edit that puts this change in the node's place."""
        line = self.lines[node.lineno - 1].encode()
        before = line[: node.col_offset].decode()
        after = line[node.end_col_offset :].decode()
        lines = self.lines.copy()
        lines[node.lineno - 1] = before + change.code + after
        result = "\n".join(lines)
        return Edit(change.slip, node.lineno, self.code(node), result, change.part, change.code)

    def adds_up(self, node: ast.expr) -> bool:
        """Is this a sum or a matrix product, a multiple of one, or a variable that holds one?"""
        if not isinstance(node, ast.Name):
            return _is_a_sum(node)
        for statement in self.nodes:
            match statement:
                case ast.AugAssign(ast.Name(node.id), ast.Add() | ast.Sub()):
                    return True
                case ast.Assign([ast.Name(node.id)], ast.BinOp(ast.Name(node.id), ast.Add())):
                    return True
                case ast.Assign([ast.Name(node.id)], value) if _is_a_sum(value):
                    return True
        return False

    def slip_of_name(self, name: str) -> str:
        """The kind of slip that it is to use this name where another was needed."""
        return "wrong name" if name in self.variables else "outside name"


def _is_a_sum(node: ast.expr) -> bool:
    match node:
        case ast.BinOp(op=ast.MatMult()):  # nobody thinks of multiplying by an inverse as a sum
            return "inv" not in ast.unparse(node)
        case ast.BinOp(left, ast.Mult() | ast.Div(), right):
            return _is_a_sum(left) or _is_a_sum(right)
        case ast.UnaryOp(operand=operand):
            return _is_a_sum(operand)
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            is_product = name in ("dot", "matmul") and "inv" not in ast.unparse(node)
            return is_product or name in ("sum", "einsum", "count_nonzero")
    return False
