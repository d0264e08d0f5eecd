"""Gather all the edits of a function, in the order in which to try them.

Each function here takes the text of a `Source`, and does no work until its first edit is wanted.
"""

import ast
from collections.abc import Iterator, Sequence

from lessonkit.course.diagnoses import Diagnoses
from lessonkit.exercises.diagnosing.mending.draft import Change, Draft, Edit
from lessonkit.exercises.diagnosing.mending.expressions import ExpressionChanges
from lessonkit.exercises.diagnosing.mending.layout import layout_edits
from lessonkit.exercises.diagnosing.mending.repeats import repeated_edits
from lessonkit.exercises.diagnosing.mending.slips import slips_by_name
from lessonkit.exercises.diagnosing.mending.statements import changes_to_statement

# An edit with no one piece of code to quote is ranked as if that piece were this long.
_LENGTH_OF_A_LINE = 99


def small_edits(text: str, diagnoses: Diagnoses) -> Iterator[Edit]:
    """Every edit that undoes one slip: the likeliest kinds first, and within a kind the smallest.

    Of several edits that have the same result, only the first is given.
    """
    draft = Draft(text)
    edits = [
        *_edits_in_one_place(draft, diagnoses),
        *repeated_edits(draft, diagnoses),
        *layout_edits(draft),
    ]
    rank = {name: position for position, name in enumerate(slips_by_name(diagnoses))}
    edits.sort(key=lambda edit: (rank[edit.slip], len(edit.replaced) or _LENGTH_OF_A_LINE))
    results = set()
    for edit in edits:
        if edit.result not in results:
            results.add(edit.result)
            yield edit


def grafts(text: str, parts: Sequence[str]) -> Iterator[Edit]:
    """Put each of these parts of the solution in place of each calculation, the smallest first.

    What the function returns is never replaced whole, since that would not say where the fault is.
    """
    draft = Draft(text)
    returned = [node.value for node in draft.nodes if isinstance(node, ast.Return)]
    calculations = [node for node in draft.nodes if isinstance(node, ast.BinOp | ast.Call)]
    for node in sorted(calculations, key=lambda node: len(ast.unparse(node))):
        if node not in returned:
            for part in parts:
                yield draft.edit(node, Change("wrong part", f"({part})"))


def _edits_in_one_place(draft: Draft, diagnoses: Diagnoses) -> Iterator[Edit]:
    expressions = ExpressionChanges(draft, diagnoses)
    for node in draft.nodes:
        if isinstance(node, ast.expr):
            for change in expressions.to_value(node):
                yield draft.edit(node, change)
        elif isinstance(node, ast.stmt):
            for change in changes_to_statement(node, draft, expressions):
                yield draft.edit(node, change)
