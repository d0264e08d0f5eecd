"""What else a student might have meant by each expression or statement in a function."""

import ast
import re
from collections.abc import Iterator
from itertools import permutations
from typing import Any

Changes = Iterator[tuple[str, str]]  # a kind of slip, and the code to put in its place

_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.MatMult: "@"}
_OPERATORS |= {ast.Pow: "**", ast.FloorDiv: "//", ast.BitAnd: "&", ast.BitOr: "|"}
_OPERATORS |= {ast.BitXor: "^", ast.Mod: "%"}
_CONFUSED = {"* **": "power", "^ **": "power", "* @": "product", "@ *": "product"}
_CONFUSED |= {"// /": "truncated", "+ -": "sign", "- +": "sign"}
_ALIKE = [
    "sum mean max min len size prod",
    "max min maximum minimum",
    "argmax argmin min max",
    "mean std var median",
    "zeros ones eye empty",
    "zeros_like ones_like",
    "log log2 log10 exp sqrt square abs sign",
    "array column_stack hstack vstack concatenate",
    "dot multiply outer",
    "sigmoid softmax",
]
_WRAPS = {
    "sign": ["-{}"],
    "complement": ["1 - {}"],
    "list": ["_np.array({})"],
    "not rounded": ["_np.round({})"],
    "truncated": ["_np.asarray({}, float)"],
    "transpose": ["{}.T"],
    "flat": ["{}[:, None]", "_np.ravel({})"],
    "part": ["{}[1:]", "{}[:, 1:]", "{}[0]", "{}[-1]"],
    "no ones": ["_features.add_bias({})"],
    "not summed": ["_np.sum({})", "_np.mean({})", "_np.sum({}, 0)", "_np.sum({}, -1)"],
    "not a probability": ["_activations.sigmoid({})", "_activations.softmax({})"],
    "lost step": ["{} ** 2", "abs({})", "_np.sqrt({})", "_np.exp({})", "_np.log({})"],
    "upside down": ["1 / {}"],
    "lost number": ["2 * {}", "{} / 2", "{} + 1"],
}
_SIZES = ["{}", "len({})", "{}.shape[1]"]
_CALCULATIONS = ast.BinOp | ast.UnaryOp | ast.BoolOp | ast.Compare | ast.Call
_VALUES = _CALCULATIONS | ast.Name | ast.Constant | ast.Subscript | ast.Attribute
_MODULE = r"np(\.\w+)?|math|activations|features|losses|metrics"


class Editor:
    """A method named after a kind of node offers changes to such a node."""

    def __init__(self, source: str) -> None:
        self.source, self.lines = source, source.split("\n")
        self.nodes = list(ast.walk(ast.parse(source)))
        self.arguments = [node.arg for node in self.nodes if isinstance(node, ast.arg)]
        names = [node for node in self.nodes if isinstance(node, ast.Name)]
        assigned = [node.id for node in names if isinstance(node.ctx, ast.Store)]
        self.names = list(dict.fromkeys(self.arguments + assigned))
        self.sizes = [size.format(name) for name in self.arguments for size in _SIZES]
        calls = [node.func for node in self.nodes if isinstance(node, ast.Call)]
        self.not_values = {part for call in calls for part in _not_values(call)}

    def __iter__(self) -> Iterator[tuple[str, ast.AST, str]]:
        for node in self.nodes:
            if node in self.not_values or isinstance(getattr(node, "ctx", None), ast.Store):
                continue
            changes = list(getattr(self, f"_{type(node).__name__}", lambda _: ())(node))
            if isinstance(node, _VALUES):
                changes += self._any_value(node)
                changes = [(kind, f"({code})") for kind, code in changes]
            for kind, code in changes:
                yield kind, node, code

    def code(self, node: Any) -> str:
        return self.lines[node.lineno - 1].encode()[node.col_offset : node.end_col_offset].decode()

    def _any_value(self, node: ast.expr) -> Changes:
        code = f"({self.code(node)})"
        if isinstance(node, ast.Constant):
            return
        for kind, forms in _WRAPS.items():
            yield from ((kind, form.format(code)) for form in forms)
        for name in self.arguments:
            yield from (("lost term", f"{code} {sign} {name}") for sign in "+-*/")
            yield "not averaged", f"{code} / len({name})"

    def _Constant(self, node: ast.Constant) -> Changes:
        if isinstance(value := node.value, bool):
            yield "option", str(not value)
        elif isinstance(value, int | float):
            numbers = (value + 1, value - 1, -value, 0, 1, 2, 0.5)
            yield from (("number", str(number)) for number in numbers if number != value)
            yield from (("copied size", size) for size in self.sizes if value > 1)
            yield from (("copied value", name) for name in self.arguments)

    def _Name(self, node: ast.Name) -> Changes:
        kind = "wrong name" if node.id in self.names else "outside name"
        yield from ((kind, name) for name in self.names if name != node.id)
        if node.id in self.arguments:
            yield from (("wrong size", size) for size in self.sizes if size not in self.names)
            yield from (("one-hot", f"_np.eye({size})[{node.id}]") for size in self.sizes)

    def _BinOp(self, node: ast.BinOp) -> Changes:
        left, right = f"({self.code(node.left)})", f"({self.code(node.right)})"
        old = _OPERATORS.get(type(node.op), "")
        # A power of anything but a plain number might take for ever to work out.
        for new in [*"+-*/@&|", "//", *["**"] * isinstance(node.right, ast.Constant)]:
            if new != old:
                yield _CONFUSED.get(f"{old} {new}", "operator"), f"{left} {new} {right}"
        if old != "**":
            yield "swapped", f"{right} {old} {left}"
        if old == "+":
            yield "added for joined", f"_np.concatenate([{left}, {right}])"
        yield from (("extra term", side) for side in (left, right))
        yield from (("brackets", code) for code in self._bracketings(node))
        if isinstance(call := node.left, ast.Call) and len(call.args) == 1:
            inside = f"({self.code(call.args[0])}) {old} {right}"
            yield "outside the call", self._called(call, [inside])
        if isinstance(call := node.right, ast.Call) and len(call.args) == 1:
            inside = f"{left} {old} ({self.code(call.args[0])})"
            yield "outside the call", self._called(call, [inside])

    def _bracketings(self, node: ast.BinOp) -> Iterator[str]:
        """With brackets round any run of its terms, or one pair fewer."""
        code, terms = self.code(node).encode(), _terms(node)
        starts = [term.col_offset - node.col_offset for term in terms]
        starts += [k + 1 for k in starts if code[k : k + 1] == b"-"]
        ends = [term.end_col_offset - node.col_offset for term in terms]
        for a, b in ((a, b) for a in starts for b in ends if a < b):
            yield (code[:a] + b"(" + code[a:b] + b")" + code[b:]).decode()
        for side in (node.left, node.right):
            if isinstance(side, ast.BinOp):
                yield code.decode().replace(f"({self.code(side)})", self.code(side))

    def _UnaryOp(self, node: ast.UnaryOp) -> Changes:
        yield "sign", self.code(node.operand)

    def _Compare(self, node: ast.Compare) -> Changes:
        left, right = self.code(node.left), self.code(node.comparators[0])
        for sign in ("<", "<=", ">", ">=", "==", "!=", "&") if len(node.ops) == 1 else ():
            yield "comparison", f"({left}) {sign} ({right})"

    def _BoolOp(self, node: ast.BoolOp) -> Changes:
        sides = [f"({self.code(side)})" for side in node.values]
        yield "operator", (" and " if isinstance(node.op, ast.Or) else " or ").join(sides)
        yield from (("extra term", side) for side in sides)

    def _Tuple(self, node: ast.Tuple | ast.List) -> Changes:
        form = "[{}]" if isinstance(node, ast.List) else "{}"
        for order in _swaps([self.code(part) for part in node.elts]):
            yield "swapped", form.format(", ".join(order))

    _List = _Tuple

    def _Attribute(self, node: ast.Attribute) -> Changes:
        if node.attr == "T":
            yield "transpose", self.code(node.value)
        if node.attr == "size":
            yield from (("wrong size", size) for size in self.sizes)
        yield "not called", f"{self.code(node)}()"

    def _Subscript(self, node: ast.Subscript) -> Changes:
        whole, index = f"({self.code(node.value)})", self.code(node.slice)
        yield "extra part", whole
        if whole.endswith(".shape)"):
            yield from (("wrong size", size) for size in self.sizes)
            return
        yield "labels as rows", f"{whole}[{index} == 1]"
        yield "rows for columns", f"{whole}[:, {index}]"
        yield "rows for columns", f"{whole}[{index.removeprefix(':, ')}]"
        for name in self.arguments:
            yield "every row", f"{whole}[{index.replace(':,', f'_np.arange(len({name})),')}]"
        yield "off by one", f"{whole}[{re.sub(r' [-+] 1', '', index)}]"
        for word in re.finditer(r"\w+", index):
            for step in (" + 1", " - 1"):
                yield "off by one", f"{whole}[{index[: word.end()]}{step}{index[word.end() :]}]"

    def _Call(self, node: ast.Call) -> Changes:
        code, given = self.code(node), [self.code(part) for part in node.args]
        owner, dot, name = self.code(node.func).rpartition(".")
        for other in (
            other for group in map(str.split, _ALIKE) if name in group for other in group
        ):
            start = f"{owner}{dot}{other}" if owner or other == "len" else f"_np.{other}"
            yield "wrong function", start + code.removeprefix(self.code(node.func))
        if name == "len":
            yield from (("wrong size", size) for size in self.sizes)
        if re.search(r"add_bias|ones", code):
            yield from (("ones twice", part) for part in self.names)
        yield from (("extra step", part) for part in [*given[:1], owner] if part)
        yield from (("swapped", self._called(node, order)) for order in _swaps(given))
        if name == "range":
            yield "off by one", f"range({given[-1]})"
            for step in (" + 1", " - 1"):
                yield "off by one", f"{code[:-1]}{step})"
                yield "off by one", self._called(node, [given[0] + step, *given[1:]])
        for option in ("axis=0", "axis=1", "keepdims=True", "axis=1, keepdims=True"):
            yield "no axis", self._called(node, given, option)
        for keyword in node.keywords:
            kind = {"dtype": "truncated", "axis": "axis"}.get(keyword.arg or "", "option")
            yield kind, code.replace(self.code(keyword), "")
            if kind == "axis":
                yield from ((kind, code.replace(self.code(keyword), f"axis={k}")) for k in "01")
        if len(given) == 1 and isinstance(inner := node.args[0], ast.BinOp):
            left, right = f"({self.code(inner.left)})", f"({self.code(inner.right)})"
            sign = _OPERATORS.get(type(inner.op))
            yield "inside the call", f"{self._called(node, [left])} {sign} {right}"
            yield "inside the call", f"{left} {sign} {self._called(node, [right])}"

    def _called(self, call: ast.Call, given: list[str], *options: str) -> str:
        parts = [*given, *map(self.code, call.keywords), *options]
        return f"{self.code(call.func)}({', '.join(parts)})"

    def _Assign(self, node: ast.Assign) -> Changes:
        target, value = self.code(node.targets[0]), self.code(node.value)
        yield from (("overwritten", f"{target} {sign}= {value}") for sign in "+-*")
        yield "extra line", "pass"
        if isinstance(node.targets[0], ast.Name):
            yield from (("not kept", f"{name} = {target} = {value}") for name in self.names)
        yield from self._target(node.targets[0], f" = {value}")

    def _AugAssign(self, node: ast.AugAssign) -> Changes:
        target, value = self.code(node.target), self.code(node.value)
        old = _OPERATORS.get(type(node.op))
        yield "piled up", f"{target} = {value}"
        yield "extra line", "pass"
        for new in "+-*/":
            yield _CONFUSED.get(f"{old} {new}", "operator"), f"{target} {new}= {value}"
        yield from self._target(node.target, f" {old}= {value}")

    def _target(self, node: ast.expr, rest: str) -> Changes:
        changes: Any = getattr(self, f"_{type(node).__name__}", lambda _: ())(node)
        yield from ((kind, code + rest) for kind, code in changes)

    def _Expr(self, node: ast.Expr) -> Changes:
        yield from (("not kept", f"{name} = {self.code(node)}") for name in self.names)
        yield "extra line", "pass"

    def _Break(self, node: ast.Break) -> Changes:
        yield "extra line", "pass"


def _not_values(called: ast.expr) -> Iterator[ast.expr]:
    """In `np.linalg.norm(w)` only w is a value, and in `x.mean()` x is."""
    yield called
    if isinstance(called, ast.Attribute) and re.fullmatch(_MODULE, ast.unparse(called.value)):
        yield from _not_values(called.value)


def _terms(node: Any) -> list[Any]:
    return _terms(node.left) + _terms(node.right) if isinstance(node, ast.BinOp) else [node]


def _swaps(parts: list[str]) -> Iterator[list[str]]:
    """With any one part moved to any other place."""
    for old, new in permutations(range(len(parts)), 2):
        rest = parts[:old] + parts[old + 1 :]
        yield [*rest[:new], parts[old], *rest[new:]]
