"""Gather all the edits of a function, in the order in which to try them.

Each function here takes the text of a `Source`, and does no work until its first edit is wanted.
"""

import ast
from collections.abc import Iterator, Sequence

from lessonkit.course.diagnoses import Diagnoses
from lessonkit.exercises.diagnosing.mending.draft import Change, Draft, Edit
from lessonkit.exercises.diagnosing.mending.expressions import ExpressionChanges
from lessonkit.exercises.diagnosing.mending.layout import layout_edits
from lessonkit.exercises.diagnosing.mending.repeats import in_every_place, repeated_edits
from lessonkit.exercises.diagnosing.mending.slips import slips_by_name
from lessonkit.exercises.diagnosing.mending.source import Part
from lessonkit.exercises.diagnosing.mending.statements import changes_to_statement

# An edit with no one piece of code to quote is ranked as if that piece were this long.
_LENGTH_OF_A_LINE = 99
# A factor can be put on any piece of a product with the same effect, so no one piece is at fault.
_FAULTS_OF_THE_WHOLE = {
    "sign",
    "not averaged",
    "lost number",
    "lost term",
    "lost factor",
    "lost divisor",
}


def small_edits(text: str, diagnoses: Diagnoses) -> Iterator[Edit]:
    """Every edit that undoes one slip: the likeliest kinds first, and then the most precise.

    Of several edits that have the same result, only the first is given.
    """
    draft = Draft(text)
    in_one_place = list(_edits_in_one_place(draft, diagnoses))
    edits = [
        *in_one_place,
        *in_every_place(draft, in_one_place),
        *repeated_edits(draft, diagnoses),
        *layout_edits(draft),
    ]
    rank = {name: position for position, name in enumerate(slips_by_name(diagnoses))}
    # Where two lines say the same, it is the second that was copied and left unchanged.
    edits.sort(key=lambda edit: (rank[edit.slip], _place_within_its_kind(edit), -edit.line))
    results = set()
    for edit in edits:
        if edit.result not in results:
            results.add(edit.result)
            yield edit


def _place_within_its_kind(edit: Edit) -> int:
    length = len(edit.replaced) or _LENGTH_OF_A_LINE
    return -length if edit.slip in _FAULTS_OF_THE_WHOLE else length


def grafts(text: str, parts: Sequence[Part]) -> Iterator[Edit]:
    """Put each of these parts of the solution in place of each calculation, the smallest first.

    What the function returns is never replaced whole, since that would not say where the fault is.
    """
    draft = Draft(text)
    returned = [node.value for node in draft.nodes if isinstance(node, ast.Return)]
    kinds = ast.BinOp | ast.Call | ast.Compare | ast.Subscript | ast.ListComp | ast.UnaryOp
    calculations = [node for node in draft.nodes if isinstance(node, kinds)]
    for node in sorted(calculations, key=lambda node: len(ast.unparse(node))):
        if node not in returned:
            for part in parts:
                slip = "wrong step" if part.name else "wrong part"
                yield draft.edit(node, Change(slip, f"({part.code})", part.name))


def _edits_in_one_place(draft: Draft, diagnoses: Diagnoses) -> Iterator[Edit]:
    expressions = ExpressionChanges(draft, diagnoses)
    for node in draft.nodes:
        if isinstance(node, ast.expr):
            for change in expressions.of_value(node):
                yield draft.edit(node, change)
        elif isinstance(node, ast.stmt):
            for change in changes_to_statement(node, draft, expressions):
                yield draft.edit(node, change)
