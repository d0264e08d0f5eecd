"""What else a student might have meant by each expression in a function.

Many of the changes make no sense, or are not even Python. That is harmless: they fail at once.
"""

import ast
import re
from collections.abc import Iterator
from itertools import permutations

import numpy as np

from lessonkit.course.diagnoses import Diagnoses, DropCall, ReplaceArgument, ReplaceIndex, Wrap
from lessonkit.exercises.diagnosing.mending.draft import Change, Draft
from lessonkit.exercises.diagnosing.mending.slips import rewrites_of_type
from lessonkit.exercises.diagnosing.mending.source import name_in_edits

Changes = Iterator[Change]

_SYMBOLS: dict[type[ast.operator], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.MatMult: "@",
    ast.Pow: "**",
    ast.FloorDiv: "//",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.Mod: "%",
}
# The kind of slip, by the operator that was written and the one that was meant.
_OPERATOR_SLIPS = {
    ("*", "**"): "power",
    ("^", "**"): "power",
    ("*", "@"): "product",
    ("@", "*"): "product",
    ("//", "/"): "floor division",
    ("/", "//"): "not whole",
    ("*", "/"): "multiplied for divided",
    ("/", "*"): "divided for multiplied",
    ("+", "-"): "sign",
    ("-", "+"): "sign",
}
_CONFUSABLE_FUNCTIONS = [
    ["sum", "mean", "max", "min", "len", "size", "prod"],
    ["max", "min", "maximum", "minimum"],
    ["argmax", "argmin", "min", "max"],
    ["mean", "std", "var", "median"],
    ["zeros", "ones", "eye", "empty"],
    ["zeros_like", "ones_like"],
    ["log", "log2", "log10", "exp", "sqrt", "square", "abs", "sign"],
    ["array", "column_stack", "hstack", "vstack", "concatenate"],
    ["dot", "multiply", "outer"],
    ["quantile", "percentile"],
    ["any", "all"],
]
# The kind of slip, by the function that was called and the one that was meant.
_FUNCTION_SLIPS = {
    ("sum", "mean"): "not averaged",
    ("mean", "sum"): "averaged",
    ("log10", "log"): "base of the log",
    ("log2", "log"): "base of the log",
    ("max", "maximum"): "whole for each",
    ("min", "minimum"): "whole for each",
    ("max", "min"): "wrong end",
    ("min", "max"): "wrong end",
    ("maximum", "minimum"): "wrong end",
    ("minimum", "maximum"): "wrong end",
    ("argmax", "argmin"): "wrong end",
    ("argmin", "argmax"): "wrong end",
    ("len", "sum"): "counts all",
    ("var", "std"): "variance",
}
SLIPS_OF_FUNCTIONS = {"wrong function", *_FUNCTION_SLIPS.values()}
_COMPARISONS: dict[type[ast.cmpop], str] = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
}
_JOINERS = ("np.c_", "np.r_")  # these have square brackets, but what is inside is no index
_CANCELS = re.compile(rb"(\d+) [-/] \1")  # brackets round this would only delete it
_TINY = 1e-3
_GENERAL_MODULES = re.compile(r"np(\.\w+)?|math")
_CALCULATIONS = ast.BinOp | ast.UnaryOp | ast.BoolOp | ast.Compare | ast.Call
_LOOKUPS = ast.Name | ast.Subscript | ast.Attribute


def symbol_of(operator: ast.operator) -> str:
    """How the operator is written, or "" if it has no place in a formula."""
    return _SYMBOLS.get(type(operator), "")


def slip_of_operator(written: str, meant: str) -> str:
    """The kind of slip that it is to write one operator for the other."""
    return _OPERATOR_SLIPS.get((written, meant), "operator")


class ExpressionChanges:
    """Offers changes to any expression of one draft."""

    def __init__(self, draft: Draft, diagnoses: Diagnoses) -> None:
        self._draft = draft
        self._confusable = [*_CONFUSABLE_FUNCTIONS, *diagnoses.confusable_functions]
        self._modules = diagnoses.modules
        self._wraps = rewrites_of_type(Wrap, diagnoses)
        self._argument_rewrites = rewrites_of_type(ReplaceArgument, diagnoses)
        self._index_rewrites = rewrites_of_type(ReplaceIndex, diagnoses)
        self._dropped_calls = rewrites_of_type(DropCall, diagnoses)
        self._function_names = _function_names(draft, diagnoses)

    def of_value(self, node: ast.expr) -> Changes:
        """Changes to an expression that stands for a value. There are none for any other."""
        is_assigned_to = isinstance(getattr(node, "ctx", None), ast.Store)
        if is_assigned_to or node in self._function_names:
            return
        if isinstance(node, ast.Tuple | ast.List):
            yield from self.within(node)
            return
        changes = list(self.within(node))
        if isinstance(node, _CALCULATIONS | _LOOKUPS):
            changes += self._lost_steps(node)
        for change in changes:
            yield change._replace(code=f"({change.code})")

    def within(self, node: ast.expr) -> Changes:
        """Changes to what the expression itself says, as opposed to steps added around it."""
        match node:
            case ast.Constant():
                yield from self._constant(node)
            case ast.Name():
                yield from self._name(node)
            case ast.BinOp():
                yield from self._operation(node)
            case ast.UnaryOp():
                yield Change("sign", self._draft.code(node.operand))
            case ast.Compare():
                yield from self._comparison(node)
            case ast.BoolOp():
                yield from self._and_or(node)
            case ast.Tuple() | ast.List():
                yield from self._sequence(node)
            case ast.Attribute():
                yield from self._attribute(node)
            case ast.Subscript():
                yield from self._subscript(node)
            case ast.Call():
                yield from self._call(node)

    def _lost_steps(self, node: ast.expr) -> Changes:
        """Do one more thing to the value."""
        value = self._draft.bracketed(node)
        for slip, wrap in self._wraps:
            yield Change(slip, wrap.template.format(value=value))
        # Beside a mean that they wrote, "you need a mean" would be no help.
        has_a_mean = "mean(" in self._draft.lines[node.lineno - 1]
        for argument in self._draft.arguments:
            if value != f"({argument})":
                yield Change("lost term", f"{value} + {argument}", argument)
                yield Change("lost term", f"{value} - {argument}", argument)
            yield Change("lost factor", f"{value} * {argument}", argument)
            yield Change("lost divisor", f"{value} / {argument}", argument)
            if self._draft.adds_up(node) and not has_a_mean:
                yield Change("not averaged", f"{value} / len({argument})")
            elif not isinstance(node, _LOOKUPS):
                yield Change("lost divisor", f"{value} / len({argument})", f"len({argument})")

    def _other_sizes(self) -> Changes:
        for size in self._draft.sizes:
            yield Change("wrong size", size)

    def _constant(self, node: ast.Constant) -> Changes:
        value = node.value
        if isinstance(value, bool):
            yield Change("option", str(not value))
        elif isinstance(value, int | float):
            if 0 < value <= _TINY:
                yield Change("tiny number", "0")
            for number in (value + 1, value - 1, -value, 0, 1, 2, 0.5):
                if number != value:
                    yield Change("number", str(number))
            if value > 1:
                for size in self._draft.sizes:
                    yield Change("copied size", size)
            for argument in self._draft.arguments:
                yield Change("copied value", argument)

    def _name(self, node: ast.Name) -> Changes:
        draft = self._draft
        for variable in draft.variables:
            if variable != node.id:
                yield Change(draft.slip_of_name(node.id), variable)
        if node.id in draft.arguments:
            for size in draft.sizes:
                if size not in draft.variables:
                    yield Change("wrong size", size)
                for slip, rewrite in self._argument_rewrites:
                    yield Change(slip, rewrite.template.format(argument=node.id, size=size))

    def _operation(self, node: ast.BinOp) -> Changes:
        left = self._draft.bracketed(node.left)
        right = self._draft.bracketed(node.right)
        written = symbol_of(node.op)

        for meant in self._operators_confused_with(node):
            if meant != written:
                yield Change(slip_of_operator(written, meant), f"{left} {meant} {right}")

        if not isinstance(node.op, ast.Pow):
            slip = {"-": "subtracted backwards", "/": "divided backwards"}.get(written, "swapped")
            yield Change(slip, f"{right} {written} {left}")
        if isinstance(node.op, ast.Add):
            yield Change("added for joined", f"_np.concatenate([{left}, {right}])")
        for kept, dropped in [(left, node.right), (right, node.left)]:
            slip = "tiny number" if self._is_tiny(dropped) else "extra term"
            if isinstance(node.op, ast.Pow):
                yield Change("extra power", left)
            elif isinstance(node.op, ast.Div | ast.Sub) and dropped is node.left:
                yield Change("extra step", kept)
            else:
                yield Change(slip, kept, self._draft.code(dropped))
        yield from self._brackets_added(node)
        yield from self._brackets_removed(node)
        yield from self._operation_moved_into_a_call(node)

    def _operators_confused_with(self, node: ast.BinOp) -> list[str]:
        """The operators that a student may have meant in place of this one."""
        written = symbol_of(node.op)
        if written == "**":  # it is typed for * by mistake, but for no other operator
            return ["*"]
        if written in "+-" and self._draft.code(node.left) == "1":
            return ["+", "-"]  # `1 / p` or `1 * p` would only cancel or delete it
        symbols = ["+", "-", "*", "/", "@", "&", "|", "//"]
        # A power of anything but a plain number might take for ever to work out.
        if isinstance(node.right, ast.Constant):
            symbols.append("**")
        return symbols

    @staticmethod
    def _is_tiny(node: ast.expr) -> bool:
        value = getattr(node, "value", None)
        return isinstance(value, float) and 0 < value <= _TINY

    def _brackets_added(self, node: ast.BinOp) -> Changes:
        """Put brackets round any run of the operation's terms."""
        code = self._draft.code(node).encode()  # a node's columns count bytes
        terms = _terms(node)
        starts = [term.col_offset - node.col_offset for term in terms]
        after_minus_signs = [start + 1 for start in starts if code[start:].startswith(b"-")]
        ends = [term.end_col_offset - node.col_offset for term in terms if term.end_col_offset]
        for start in starts + after_minus_signs:
            for end in ends:
                if start < end and not _CANCELS.fullmatch(code[start:end]):
                    bracketed = code[:start] + b"(" + code[start:end] + b")" + code[end:]
                    yield Change("brackets", bracketed.decode())

    def _brackets_removed(self, node: ast.BinOp) -> Changes:
        draft = self._draft
        for side in (node.left, node.right):
            if isinstance(side, ast.BinOp):
                without = draft.code(node).replace(draft.bracketed(side), draft.code(side))
                yield Change("brackets", without)

    def _operation_moved_into_a_call(self, node: ast.BinOp) -> Changes:
        """Turn `f(a) + b`, or `a + f(b)`, into `f(a + b)`."""
        bracketed = self._draft.bracketed
        symbol = symbol_of(node.op)
        if isinstance(node.left, ast.Call) and len(node.left.args) == 1:
            inside = f"{bracketed(node.left.args[0])} {symbol} {bracketed(node.right)}"
            yield Change("outside the call", self._called_with(node.left, [inside]))
        if isinstance(node.right, ast.Call) and len(node.right.args) == 1:
            inside = f"{bracketed(node.left)} {symbol} {bracketed(node.right.args[0])}"
            yield Change("outside the call", self._called_with(node.right, [inside]))

    def _comparison(self, node: ast.Compare) -> Changes:
        if any(isinstance(each, ast.If) and each.test is node for each in self._draft.nodes):
            yield Change("needless test", "True")
        if len(node.ops) == 1:
            left = self._draft.bracketed(node.left)
            right = self._draft.bracketed(node.comparators[0])
            written = _COMPARISONS.get(type(node.ops[0]), "")
            for meant in _COMPARISONS.values():
                yield Change(_slip_of_comparison(written, meant), f"{left} {meant} {right}")
            if written == "==" and not isinstance(node.comparators[0], ast.Constant):
                yield Change("agree for both", f"{left} & {right}")

    def _and_or(self, node: ast.BoolOp) -> Changes:
        sides = [self._draft.bracketed(side) for side in node.values]
        other_operator = " and " if isinstance(node.op, ast.Or) else " or "
        yield Change("operator", other_operator.join(sides))
        for side in sides:
            yield Change("extra condition", side)

    def _sequence(self, node: ast.Tuple | ast.List) -> Changes:
        for order in _reorderings([self._draft.code(entry) for entry in node.elts]):
            entries = ", ".join(order)
            yield Change("swapped", f"[{entries}]" if isinstance(node, ast.List) else entries)

    def _attribute(self, node: ast.Attribute) -> Changes:
        if node.attr == "T":
            yield Change("transpose", self._draft.code(node.value))
        if node.attr == "size":
            yield from self._other_sizes()
        yield Change("not called", f"{self._draft.code(node)}()")

    def _subscript(self, node: ast.Subscript) -> Changes:
        if self._draft.code(node.value) in _JOINERS:
            yield from self._dropped(node)
            return
        array = self._draft.bracketed(node.value)
        yield Change("extra part", array)
        if array.endswith(".shape)"):
            yield from self._other_sizes()
        else:
            for change in self._index(self._draft.code(node.slice)):
                yield Change(change.slip, f"{array}[{change.code}]")

    def _index(self, index: str) -> Changes:
        """Changes to the code between a pair of square brackets."""
        for slip, rewrite in self._index_rewrites:
            yield Change(slip, rewrite.template.format(index=index))
        yield Change("rows for columns", f":, {index}")
        yield Change("rows for columns", index.removeprefix(":, "))
        for argument in self._draft.arguments:
            yield Change("every row", index.replace(":,", f"_np.arange(len({argument})),"))
        yield Change("off by one", re.sub(r" [-+] 1", "", index))
        if "(" in index or "=" in index:  # it is a calculation or a mask, and not a position
            return
        for word in re.finditer(r"\w+", index):
            for step in (" + 1", " - 1"):
                yield Change("off by one", index[: word.end()] + step + index[word.end() :])

    def _call(self, node: ast.Call) -> Changes:
        draft = self._draft
        owner, _, name = draft.code(node.func).rpartition(".")  # as in `np.sum` or `x.sum`
        arguments = [draft.code(argument) for argument in node.args]

        yield from self._other_functions(node, owner, name)
        if name == "len":
            yield from self._other_sizes()
        if name == "range":
            yield from self._other_ranges(node, arguments)

        yield from self._dropped(node)
        if name == "mean" and not node.keywords:
            averaged = f"({arguments[0]})" if arguments else owner
            for argument in draft.arguments:
                yield Change("mean of sums", f"{averaged} / len({argument})")
        if arguments:
            yield Change("extra step", arguments[0])
        if owner:
            yield Change("extra step", owner)

        fixed = 1 if name == "where" else 0  # with a number as its condition, it does nothing
        for order in _reorderings(arguments[fixed:]):
            yield Change("swapped", self._called_with(node, arguments[:fixed] + order))
        for option in ("axis=0", "axis=1", "keepdims=True", "axis=1, keepdims=True"):
            slip = "no keepdims" if option == "keepdims=True" else "no axis"
            yield Change(slip, self._called_with(node, arguments, option))
        yield from self._other_options(node)
        yield from self._operation_moved_out_of_a_call(node)
        match node.args:
            case [ast.Call(args=[innermost]) as inner]:  # turn `f(g(a))` into `g(f(a))`
                done_first = self._called_with(node, [draft.code(innermost)])
                yield Change("order of calls", self._called_with(inner, [done_first]))

    def _dropped(self, node: ast.Call | ast.Subscript) -> Changes:
        """Put a plain variable in place of a call that the course knows to be needless."""
        for slip, rewrite in self._dropped_calls:
            if re.search(rewrite.pattern, self._draft.code(node)):
                for variable in self._draft.variables:
                    yield Change(slip, variable)

    def _other_functions(self, node: ast.Call, owner: str, name: str) -> Changes:
        """Call a function that is easily confused with this one."""
        brackets = self._draft.code(node).removeprefix(self._draft.code(node.func))
        others = [other for group in self._confusable if name in group for other in group]
        for other in others:
            if other == "empty":  # its entries are whatever was in memory, and so are luck
                continue
            function = f"{owner}.{other}" if owner else self._full_name(other)
            slip = _FUNCTION_SLIPS.get((name, other), "wrong function")
            yield Change(slip, function + brackets, name)

    def _full_name(self, function: str) -> str:
        """What an edit must call this function, which the student may not have imported."""
        for name, module in {**self._modules, "np": np}.items():
            if hasattr(module, function):
                return f"{name_in_edits(name)}.{function}"
        return function

    def _other_ranges(self, node: ast.Call, arguments: list[str]) -> Changes:
        """Start from 0, or move either end by one."""
        if not arguments:
            return
        yield Change("off by one", f"range({arguments[-1]})")
        unclosed = self._draft.code(node).removesuffix(")")
        for step in (" + 1", " - 1"):
            yield Change("off by one", f"{unclosed}{step})")
            moved_start = [arguments[0] + step, *arguments[1:]]
            yield Change("off by one", self._called_with(node, moved_start))

    def _other_options(self, node: ast.Call) -> Changes:
        """Leave out a keyword argument, or choose another axis."""
        call = self._draft.code(node)
        for keyword in node.keywords:
            option = self._draft.code(keyword)
            if keyword.arg == "axis":
                for other in ("", "axis=0", "axis=1"):
                    yield Change("axis", call.replace(option, other))
            elif keyword.arg == "dtype":
                yield Change("truncated", call.replace(option, ""))
            else:
                yield Change("extra option", call.replace(option, ""), option)

    def _operation_moved_out_of_a_call(self, node: ast.Call) -> Changes:
        """Turn `f(a + b)` into `f(a) + b`, or into `a + f(b)`."""
        if len(node.args) != 1 or not isinstance(node.args[0], ast.BinOp):
            return
        operation = node.args[0]
        left = self._draft.bracketed(operation.left)
        right = self._draft.bracketed(operation.right)
        symbol = symbol_of(operation.op)
        yield Change("inside the call", f"{self._called_with(node, [left])} {symbol} {right}")
        yield Change("inside the call", f"{left} {symbol} {self._called_with(node, [right])}")

    def _called_with(self, call: ast.Call, arguments: list[str], *more_options: str) -> str:
        """Code for the call with these positional arguments. It keeps its keyword arguments."""
        options = [self._draft.code(keyword) for keyword in call.keywords]
        return f"{self._draft.code(call.func)}({', '.join([*arguments, *options, *more_options])})"


def _slip_of_comparison(written: str, meant: str) -> str:
    if {written, meant} in ({"<", "<="}, {">", ">="}):
        return "tie"
    if {written[:1], meant[:1]} == {"<", ">"}:
        return "wrong side"
    return "comparison"


def _function_names(draft: Draft, diagnoses: Diagnoses) -> set[ast.expr]:
    """The nodes that only say which function is called, and so are not values.

    In `np.linalg.norm(w)` they are `np.linalg.norm`, `np.linalg` and `np`. In `x.mean()` there is
    only `x.mean`, since `x` is a value.
    """

    def is_module(node: ast.expr) -> bool:
        code = ast.unparse(node)
        return code in diagnoses.modules or bool(_GENERAL_MODULES.fullmatch(code))

    found = set()
    for call in draft.nodes:
        if isinstance(call, ast.Call):
            node = call.func
        elif isinstance(call, ast.Subscript) and draft.code(call.value) in _JOINERS:
            node = call.value  # numpy would read entries from it for ever
        else:
            continue
        found.add(node)
        while isinstance(node, ast.Attribute) and is_module(node.value):
            node = node.value
            found.add(node)
    return found


def _terms(node: ast.expr) -> list[ast.expr]:
    """What a chain of operations works on, from left to right: for `a * b + c`, a, b and c."""
    return _terms(node.left) + _terms(node.right) if isinstance(node, ast.BinOp) else [node]


def _reorderings(parts: list[str]) -> Iterator[list[str]]:
    """The list with any one part moved to any other place."""
    for old_place, new_place in permutations(range(len(parts)), 2):
        reordered = parts.copy()
        moved = reordered.pop(old_place)
        reordered.insert(new_place, moved)
        yield reordered
