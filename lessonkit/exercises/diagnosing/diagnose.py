"""Find the cause of a wrong answer, by trying each way of explaining it, the surest first."""

from lessonkit.course.diagnoses import Diagnoses
from lessonkit.exercises.authoring.catalogue import Catalogue
from lessonkit.exercises.diagnosing import broadcasting, errors, listed, patterns, symptoms
from lessonkit.exercises.diagnosing.finding import Finding, WrongAnswer
from lessonkit.exercises.diagnosing.mending.mend import slip_in_the_code

_NO_CAUSE = Finding(
    None, "That is not the right value. Try this input by hand, one step at a time."
)


def diagnose(answer: WrongAnswer, catalogue: Catalogue, diagnoses: Diagnoses) -> Finding:
    """The first explanation that fits. Each step returns None if it has nothing to say."""
    return (
        # What is certain.
        errors.never_finished(answer, diagnoses)
        or symptoms.helper_at_fault(answer, catalogue)
        or listed.raised_by_the_summary(answer)
        or symptoms.unusable_result(answer)
        or symptoms.wrong_only_at_extremes(answer)
        # What the function's behaviour gives away.
        or listed.exact_match(answer)
        or patterns.telling_pattern(answer, diagnoses)
        or broadcasting.accidental_broadcast(answer, diagnoses)
        or errors.conclusive_error(answer, diagnoses)
        # What a search of its code finds, which is by far the slowest step.
        or slip_in_the_code(answer, diagnoses)
        # What can still be said. After the first of these, the failure is one of wrong numbers.
        or errors.any_error(answer, diagnoses)
        or patterns.any_pattern(answer, diagnoses)
        or listed.match_where_defined(answer)
        or listed.match_but_for_a_pattern(answer, diagnoses)
        or symptoms.wrong_shape(answer)
        or symptoms.unused_argument(answer)
        or symptoms.not_a_number(answer)
        or _NO_CAUSE
    )
