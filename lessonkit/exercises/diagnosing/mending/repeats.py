"""Edits that make one change throughout a function, since a slip is often made more than once."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from lessonkit.course.diagnoses import Diagnoses, ReplaceText
from lessonkit.exercises.diagnosing.mending.draft import Draft, Edit
from lessonkit.exercises.diagnosing.mending.expressions import SLIPS_OF_FUNCTIONS
from lessonkit.exercises.diagnosing.mending.slips import Undoing, rewrites_of_type

# A name or a whole number, but not an attribute, a keyword argument or a function being called.
_WORD = re.compile(r"(?<![.\w])\w+(?![\w(=])")
_FIRST_LINE_OF_THE_BODY = 2


def repeated_edits(draft: Draft, diagnoses: Diagnoses) -> Iterator[Edit]:
    """Make each replacement wherever it fits. The edit points at the first of those places."""
    heading = draft.lines[0]
    body = "\n".join(draft.lines[1:])
    for slip, rewrite in [*rewrites_of_type(ReplaceText, diagnoses), *_other_words(draft, body)]:
        first = re.search(rewrite.pattern, body)
        if first is None:
            continue
        line = _FIRST_LINE_OF_THE_BODY + body.count("\n", 0, first.start())
        is_worth_quoting = first[0].isidentifier() or first[0].isdigit()
        replaced = first[0] if is_worth_quoting else ""
        new_body = re.sub(rewrite.pattern, rewrite.replacement, body)
        yield Edit(slip, line, replaced, f"{heading}\n{new_body}")
    yield from _exchanges(draft, body)


def in_every_place(draft: Draft, edits: list[Edit]) -> Iterator[Edit]:
    """Repeat each of these edits wherever the same number, calculation or function is used."""
    text = "\n".join(draft.lines)
    for edit in edits:
        written, meant = edit.replaced, edit.inserted
        if edit.part and edit.slip in SLIPS_OF_FUNCTIONS:
            written = written.partition("(")[0] + "("
            meant = meant[1:].partition("(")[0] + "("
        if written.isidentifier() or text.count(written) < 2:
            continue
        each_use = rf"(?<![.\w]){re.escape(written)}" + ("" if written[-1] == "(" else r"(?![.\w])")
        pieces = re.split(each_use, text)
        yield replace(edit, result=meant.join(pieces), inserted="", is_repeated=len(pieces) > 2)


def _exchanges(draft: Draft, body: str) -> Iterator[Edit]:
    """Make two arguments change places throughout."""
    for one, other in combinations(draft.arguments, 2):
        pieces = re.split(rf"(?<![.\w])({one}|{other})\b(?!=)", body)
        if one in pieces and other in pieces:
            exchanged = {one: other, other: one}
            new_body = "".join(exchanged.get(piece, piece) for piece in pieces)
            line = _FIRST_LINE_OF_THE_BODY + pieces[0].count("\n")
            yield Edit("exchanged", line, one, f"{draft.lines[0]}\n{new_body}", other)


def _other_words(draft: Draft, body: str) -> Iterator[Undoing[ReplaceText]]:
    """Replace every use of a number with a size, or every use of a name with an argument."""
    names = {node.id for node in draft.nodes if isinstance(node, ast.Name)}
    for word in dict.fromkeys(_WORD.findall(body)):
        each_use = rf"(?<![.\w]){word}\b(?!=)"
        if word.isdigit() and int(word) > 1:
            for size in draft.sizes:
                yield "copied size", ReplaceText(each_use, size)
        # To rename a loop's variable would only hide the argument, as in `for rows in rows`.
        elif word in names and f"for {word} in " not in body:
            for argument in draft.arguments:
                if argument != word:
                    yield draft.slip_of_name(word), ReplaceText(each_use, argument)
