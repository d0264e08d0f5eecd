"""Small edits to a function's source, each of which undoes one kind of slip.

The source is as `ast.unparse` writes it, with each statement on one line. `_slips.py` has the
words for each kind.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from lessonkit.exercises.diagnosing.changes import Editor
from lessonkit.exercises.diagnosing.slips import SLIPS


@dataclass(frozen=True)
class Edit:
    """`part` is the code that it changes on `line`, if just one, and `source` is the result."""

    kind: str
    line: int
    part: str
    source: str


def edits(source: str) -> list[Edit]:
    """The likeliest kinds first, and within a kind the smallest."""
    editor = Editor(source)
    found = [_spliced(editor, *change) for change in editor]
    found += [*_everywhere(editor), *_layouts(editor.lines)]
    order = {kind: k for k, kind in enumerate(SLIPS)}
    distinct: dict[str, Edit] = {}
    for edit in sorted(found, key=lambda edit: (order[edit.kind], len(edit.part) or 99)):
        distinct.setdefault(edit.source, edit)
    return list(distinct.values())


def grafts(source: str, parts: Sequence[str]) -> Iterator[Edit]:
    """Put each of these parts in place of each calculation but the last, the smallest first."""
    editor = Editor(source)
    last = [node.value for node in editor.nodes if isinstance(node, ast.Return)]
    sums = [n for n in editor.nodes if isinstance(n, ast.BinOp | ast.Call) and n not in last]
    for node in sorted(sums, key=lambda node: len(ast.unparse(node))):
        yield from (_spliced(editor, "wrong part", node, f"({part})") for part in parts)


def _spliced(editor: Editor, kind: str, node: Any, code: str) -> Edit:
    k, line = node.lineno, editor.lines[node.lineno - 1].encode()
    new = line[: node.col_offset].decode() + code + line[node.end_col_offset :].decode()
    return Edit(
        kind, k, editor.code(node), "\n".join([*editor.lines[: k - 1], new, *editor.lines[k:]])
    )


def _everywhere(editor: Editor) -> Iterator[Edit]:
    """The same slip is often made more than once."""
    heading, body = editor.source.split("\n", 1)
    swaps = [("axis", r"axis=0", "axis=1"), ("axis", r"axis=-?1", "axis=0")]
    swaps += [("no axis", r"(?<=axis=1)|(?<=axis=-1)", ", keepdims=True")]
    swaps += [("product", r"\*", "@"), ("power", r"\^", "**"), ("power", r"\*(?= 2)", "**")]
    swaps += [("no bias", r"\[1:\]|\[:, 1:\]|, 1:(?=\])", "")]
    swaps += [("brackets", r"\w+ == \d", r"(\g<0>)")]
    for word in dict.fromkeys(re.findall(r"(?<![.\w])(?:\w+(?![\w.(=])|\w+(?=\.))", body)):
        pattern = rf"(?<![.\w]){word}\b(?!=)"
        if word.isdigit() and int(word) > 1:
            swaps += [("copied size", pattern, size) for size in editor.sizes]
        elif any(getattr(node, "id", "") == word for node in editor.nodes):
            kind = "wrong name" if word in editor.names else "outside name"
            swaps += [(kind, pattern, name) for name in editor.arguments if name != word]
    for kind, pattern, new in swaps:
        if first := re.search(pattern, body):
            line = body.count("\n", 0, first.start()) + 2
            part = first[0] if first[0].isidentifier() or first[0].isdigit() else ""
            yield Edit(kind, line, part, f"{heading}\n{re.sub(pattern, new, body)}")


def _layouts(lines: list[str]) -> Iterator[Edit]:
    """Move a line into a loop or out of one, or past its neighbour, or join the two."""
    for k, (above, line) in enumerate(zip(lines, lines[1:]), 1):
        code, opens = line.strip(), above.endswith(":")
        depth, depth_above = (len(text) - len(text.lstrip()) for text in (line, above))
        moves = []  # the kind, the line to blame, and what these two lines become
        if opens:
            moves.append(("inside the loop", k + 1, [line[4:], above]))
        else:
            kind = "early return" if code.startswith("return") else "inside the loop"
            moves += [(kind, k + 1, [above, line[out:]]) for out in range(4, depth, 4)]
        if depth < depth_above:
            moves.append(("outside the loop", k + 1, [above, "    " + line]))
        if depth == depth_above and line.endswith(":"):
            moves.append(("outside the loop", k, [line, "    " + above]))
        elif depth == depth_above:
            moves.append(("order of lines", k + 1, [line, above]))
        if test := re.fullmatch(r" *if (.+) [<>]=? (\w+):", above):
            moves.append(("not updated", k, [above, f"{line}; {test[2]} = {test[1]}"]))
        if loops := re.fullmatch(r"( *)for (.+) in (.+): +for (.+) in (.+):", above + line):
            joined = "{0}for {1}, {3} in zip({2}, {4}):".format(*loops.groups())
            moves.append(("nested loops", k + 1, [joined, " " * depth + "if True:"]))
        for kind, blamed, pair in moves:
            source = "\n".join([*lines[: k - 1], *pair, *lines[k + 1 :]])
            yield Edit(kind, blamed, lines[blamed - 1].strip(), source)
