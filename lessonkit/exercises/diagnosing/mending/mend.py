"""Look for a slip in a student's code, and tell them where it is without mending it for them."""

from lessonkit.course.diagnoses import Diagnoses
from lessonkit.exercises.diagnosing.finding import Finding, WrongAnswer
from lessonkit.exercises.diagnosing.mending.draft import Edit
from lessonkit.exercises.diagnosing.mending.sandbox import repeats, sandbox_for
from lessonkit.exercises.diagnosing.mending.search import Mend, Search
from lessonkit.exercises.diagnosing.mending.slips import slips_by_name
from lessonkit.exercises.diagnosing.mending.source import Source


def slip_in_the_code(answer: WrongAnswer, diagnoses: Diagnoses) -> Finding | None:
    """Point at the one or two places where an edit to the function, or a helper, puts it right."""
    sandbox = sandbox_for(answer.exercise, answer.function, diagnoses)
    if sandbox is None or not repeats(sandbox, answer.failure.theirs):
        return None
    mend = Search(answer, sandbox, diagnoses).find_mend()
    if mend is None:
        return None

    is_helper = mend.source is not sandbox.sources[0]
    sentences = _sentences(mend, is_helper, diagnoses)
    if error := answer.failure.theirs.error:
        sentences.insert(0, f"Your function raised {type(error).__name__}.")
    if answer.exercise.steady and any(edit.slip == "tiny number" for edit in mend.edits):
        sentences.append(f"You need another way with extreme inputs. {answer.exercise.steady}")

    first_line = min(mend.source.as_typed(edit.line).number for edit in mend.edits)
    is_placed = not is_helper and mend.remaining is None
    return Finding(mend.edits[0].slip, " ".join(sentences), first_line if is_placed else None)


def _sentences(mend: Mend, is_helper: bool, diagnoses: Diagnoses) -> list[str]:
    """Where each fault is, and what it is."""
    source = mend.source
    edits = mend.edits[:1] if mend.remaining else sorted(mend.edits, key=lambda edit: edit.line)
    sentences = ["Two things need to change."] if mend.remaining or len(edits) == 2 else []
    last_line = None
    for edit in edits:
        is_same_line = edit.line == last_line
        sentences.append("Also:" if is_same_line else _where(edit, source, is_helper))
        sentences.append(_what(edit, source, diagnoses))
        if edit.is_repeated:
            sentences.append("You have made the same slip in more than one place.")
        last_line = edit.line
    if mend.remaining:
        sentences.append("Once that is mended, this is left:")
        sentences.append(mend.remaining.message)
    return sentences


def _where(edit: Edit, source: Source, is_helper: bool) -> str:
    line = source.as_typed(edit.line)
    code = f"your code for `{source.name}`" if is_helper else "your code"
    return f"Look at line {line.number} of {code}, `{line.text}`."


def _what(edit: Edit, source: Source, diagnoses: Diagnoses) -> str:
    slip = slips_by_name(diagnoses)[edit.slip]
    as_typed = source.spellings.get(edit.replaced, edit.replaced)
    code = f"`{as_typed}`" if edit.replaced else "this line"
    part = source.spellings.get(edit.part, edit.part)
    message = slip.message.format(code=code, part=part, item=diagnoses.item)
    return message[:1].upper() + message[1:]
