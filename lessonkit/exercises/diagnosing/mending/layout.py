"""Edits that move a line into a loop or out of one, or past its neighbour, or join the two."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lessonkit.exercises.diagnosing.mending.draft import Draft, Edit

_INDENT = "    "
_BEST_SO_FAR = re.compile(r" *if (?P<candidate>.+) [<>]=? (?P<best>\w+):")
_LOOP = re.compile(r" *for (?P<variable>.+) in (?P<values>.+):")


class _Line(NamedTuple):
    number: int
    text: str

    @property
    def depth(self) -> int:
        """How many levels it is indented."""
        return (len(self.text) - len(self.text.lstrip())) // len(_INDENT)

    @property
    def opens_a_block(self) -> bool:
        return self.text.endswith(":")

    def at_depth(self, depth: int) -> str:
        return _INDENT * depth + self.text.lstrip()


class _Move(NamedTuple):
    """What two neighbouring lines become, and which of them was at fault."""

    slip: str
    at_fault: _Line
    new_lines: list[str]


def layout_edits(draft: Draft) -> Iterator[Edit]:
    """Rearrange each pair of neighbouring lines, in each way that undoes a slip."""
    lines = [_Line(number, text) for number, text in enumerate(draft.lines, start=1)]
    for upper, lower in zip(lines, lines[1:]):
        before = draft.lines[: upper.number - 1]
        after = draft.lines[lower.number :]
        for move in _moves(upper, lower):
            result = "\n".join(before + move.new_lines + after)
            yield Edit(move.slip, move.at_fault.number, move.at_fault.text.strip(), result)


def _moves(upper: _Line, lower: _Line) -> Iterator[_Move]:
    yield from _out_of_a_loop(upper, lower)
    yield from _into_a_loop(upper, lower)
    if lower.depth == upper.depth and not lower.opens_a_block:
        yield _Move("order of lines", lower, [lower.text, upper.text])
    yield from _updating_the_best(upper, lower)
    yield from _loops_joined(upper, lower)


def _out_of_a_loop(upper: _Line, lower: _Line) -> Iterator[_Move]:
    """Move a loop's first line to before the loop, or a later line to after it."""
    if upper.opens_a_block:
        yield _Move("inside the loop", lower, [lower.at_depth(lower.depth - 1), upper.text])
        return
    slip = "early return" if lower.text.lstrip().startswith("return") else "inside the loop"
    for depth in reversed(range(1, lower.depth)):
        yield _Move(slip, lower, [upper.text, lower.at_depth(depth)])


def _into_a_loop(upper: _Line, lower: _Line) -> Iterator[_Move]:
    """Move the line after a loop to its end, or the line before a loop to its start."""
    if lower.depth < upper.depth:
        yield _Move("outside the loop", lower, [upper.text, lower.at_depth(lower.depth + 1)])
    if lower.depth == upper.depth and lower.opens_a_block:
        yield _Move("outside the loop", upper, [lower.text, upper.at_depth(upper.depth + 1)])


def _updating_the_best(upper: _Line, lower: _Line) -> Iterator[_Move]:
    """Under `if candidate < best:`, add `best = candidate`."""
    if test := _BEST_SO_FAR.fullmatch(upper.text):
        update = f"{test['best']} = {test['candidate']}"
        yield _Move("not updated", upper, [upper.text, f"{lower.text}; {update}"])


def _loops_joined(upper: _Line, lower: _Line) -> Iterator[_Move]:
    """Turn one loop inside another into a single loop over a `zip`."""
    outer = _LOOP.fullmatch(upper.text)
    inner = _LOOP.fullmatch(lower.text)
    if outer and inner:
        variables = f"{outer['variable']}, {inner['variable']}"
        joined = f"for {variables} in zip({outer['values']}, {inner['values']}):"
        # `if True:` stands in for the inner loop, so that its body needn't be moved.
        new_lines = [_INDENT * upper.depth + joined, _INDENT * lower.depth + "if True:"]
        yield _Move("nested loops", lower, new_lines)
