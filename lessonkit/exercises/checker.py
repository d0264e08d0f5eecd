"""Judge a student's function. This shows nothing, and needs only numpy."""

from dataclasses import dataclass

from lessonkit.course.diagnoses import Diagnoses
from lessonkit.course.record import Status
from lessonkit.exercises.authoring.catalogue import Catalogue
from lessonkit.exercises.authoring.exercise import Exercise, Function
from lessonkit.exercises.diagnosing.diagnose import diagnose
from lessonkit.exercises.diagnosing.finding import WrongAnswer
from lessonkit.exercises.diagnosing.working import Working, working_of
from lessonkit.exercises.judging.example import first_lines, laid_out
from lessonkit.exercises.judging.solution import solve
from lessonkit.exercises.judging.trials import Trial, clearest_failure, run_trials
from lessonkit.exercises.judging.unattempted import is_unattempted

_MOST_LINES_PRINTED = 40


@dataclass(frozen=True)
class Verdict:
    """What the checker found. A view adds a heading, and advice on what to press."""

    status: Status
    explanation: str  # whole sentences, in which backticks mark code
    mistake: str | None = None  # the name of the mistake, if it was recognised
    example: str = ""  # an input on which the answer goes wrong, laid out as lines of text
    printed: str = ""  # what the student's function printed on that input
    never_returns: bool = False
    working: Working | None = None  # the values of their lines on that input


class Checker:
    """Judges answers to the exercises of one course."""

    def __init__(self, catalogue: Catalogue, diagnoses: Diagnoses) -> None:
        self._catalogue = catalogue
        self._diagnoses = diagnoses

    def judge(self, exercise: Exercise, function: Function) -> Verdict:
        """Try the function on the exercise's cases. If it is wrong, work out why."""
        trials = run_trials(exercise, function, solve(exercise))
        if is_unattempted(exercise, function, trials[0].theirs):
            return _unattempted(exercise)
        failure = clearest_failure(trials)
        if failure is None:
            return _right(exercise, trials)
        return self._wrong(WrongAnswer(exercise, function, trials, failure))

    def _wrong(self, answer: WrongAnswer) -> Verdict:
        finding = diagnose(answer, self._catalogue, self._diagnoses)
        theirs = answer.failure.theirs
        return Verdict(
            "wrong",
            finding.message,
            mistake=finding.mistake,
            example=laid_out(answer.exercise, answer.failure),
            # The example already has the start of what an endless loop printed.
            printed="" if theirs.was_endless else first_lines(theirs.printed, _MOST_LINES_PRINTED),
            never_returns=theirs.was_endless,
            working=working_of(answer, finding, self._diagnoses),
        )


def _unattempted(exercise: Exercise) -> Verdict:
    task = "Mend the code." if exercise.starter else "Replace the `...` with your answer."
    return Verdict("unattempted", task)


def _right(exercise: Exercise, trials: list[Trial]) -> Verdict:
    message = f"Your `{exercise.name}` gives the right answer on all {len(trials)} test inputs."
    if any(trial.theirs.overflowed for trial in trials):
        message += f" numpy did warn of an overflow on the way. {exercise.steady}".rstrip()
    printed = first_lines(trials[0].theirs.printed, _MOST_LINES_PRINTED)
    return Verdict("right", message, printed=printed)
