"""Look for a slip in a student's code, and tell them where it is without mending it for them."""

from lessonkit.course.diagnoses import Diagnoses
from lessonkit.exercises.diagnosing.finding import Finding, WrongAnswer
from lessonkit.exercises.diagnosing.mending.draft import Edit
from lessonkit.exercises.diagnosing.mending.search import Search
from lessonkit.exercises.diagnosing.mending.slips import slips_by_name
from lessonkit.exercises.diagnosing.mending.source import Source, source_of
from lessonkit.exercises.judging.helpers import helpers_of


def slip_in_the_code(answer: WrongAnswer, diagnoses: Diagnoses) -> Finding | None:
    """Point at the one or two places where an edit to the function, or a helper, puts it right."""
    main = source_of(answer.function)
    if main is None:
        return None
    helpers = [source for helper in helpers_of(answer.function) if (source := source_of(helper))]
    mend = Search(answer, [main, *helpers], diagnoses).find_mend()
    if mend is None:
        return None

    sentences = []
    if error := answer.failure.theirs.error:
        sentences.append(f"Your function raised {type(error).__name__}.")
    if len(mend.edits) == 2:
        sentences.append("There are two mistakes.")
    for edit in mend.edits:
        sentences.append(_where(edit, mend.source, is_helper=mend.source is not main))
        sentences.append(_what(edit, diagnoses))
    return Finding(mend.edits[0].slip, " ".join(sentences))


def _where(edit: Edit, source: Source, is_helper: bool) -> str:
    line = source.as_typed(edit.line)
    code = f"your code for `{source.name}`" if is_helper else "your code"
    return f"Look at line {line.number} of {code}, `{line.text}`."


def _what(edit: Edit, diagnoses: Diagnoses) -> str:
    slip = slips_by_name(diagnoses)[edit.slip]
    code = f"`{edit.replaced}`" if edit.replaced else "this line"
    message = slip.message.format(code=code, item=diagnoses.item)
    return message[:1].upper() + message[1:]
