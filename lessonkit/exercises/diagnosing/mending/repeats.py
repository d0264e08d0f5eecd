"""Edits that make one change throughout a function, since a slip is often made more than once."""

import ast
import re
from collections.abc import Iterator

from lessonkit.course.diagnoses import Diagnoses, ReplaceText
from lessonkit.exercises.diagnosing.mending.draft import Draft, Edit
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


def _other_words(draft: Draft, body: str) -> Iterator[Undoing[ReplaceText]]:
    """Replace every use of a number with a size, or every use of a name with an argument."""
    names = {node.id for node in draft.nodes if isinstance(node, ast.Name)}
    for word in dict.fromkeys(_WORD.findall(body)):
        each_use = rf"(?<![.\w]){word}\b(?!=)"
        if word.isdigit() and int(word) > 1:
            for size in draft.sizes:
                yield "copied size", ReplaceText(each_use, size)
        elif word in names:
            for argument in draft.arguments:
                if argument != word:
                    yield draft.slip_of_name(word), ReplaceText(each_use, argument)
