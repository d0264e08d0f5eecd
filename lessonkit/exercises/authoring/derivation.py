"""A derivation with some of its steps left out, for the student to supply."""

from collections.abc import Sequence
from dataclasses import dataclass

from lessonkit.exercises.authoring.exercise import require
from lessonkit.exercises.authoring.problem import Worked
from lessonkit.exercises.authoring.question import Question


@dataclass(frozen=True)
class Derivation:
    """Each of `steps` is shown once the gap before it has been dealt with.

    A string is Markdown that is given. A `Worked` is a gap to type into, whose `working` then shows
    the line that was left out. A `Question` is a gap to choose for, such as a step's justification.
    """

    name: str
    steps: Sequence[str | Worked | Question]

    def __post_init__(self) -> None:
        is_a_list = isinstance(self.steps, list | tuple)
        fits = is_a_list and all(isinstance(step, str | Worked | Question) for step in self.steps)
        require(fits, "steps must be a list, in which each is a string, a Worked or a Question.")
        gaps = [step for step in self.steps if not isinstance(step, str)]
        require(gaps, "Leave a step out, by making it a Worked or a Question.")
        require(
            isinstance(self.steps[0], str), "Begin with a string that says what is to be shown."
        )
        is_marked = all(isinstance(gap, Question) or gap.form != "written" for gap in gaps)
        require(is_marked, "A step that is left out needs an answer, so it can't be None.")
