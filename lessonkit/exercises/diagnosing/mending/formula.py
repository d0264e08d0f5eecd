"""The values that an exercise's formula passes through, and which of a student's are among them."""

import copy
import re
from dataclasses import replace

from lessonkit.course.diagnoses import Diagnoses
from lessonkit.exercises.authoring.exercise import Case, Exercise
from lessonkit.exercises.diagnosing.mending.recording import WHOLE_LINE, Recording, Spot
from lessonkit.exercises.diagnosing.mending.sandbox import sandbox_for
from lessonkit.exercises.judging.attempt import Numbers, attempt
from lessonkit.exercises.judging.compare import same

Step = str | Spot  # the name of a step, or a spot in the solution that has no name

_ASSIGNMENT = re.compile(r" *(?P<variable>\w+) = ")


class Formula:
    """The steps from each of these cases to its right answer."""

    def __init__(self, exercise: Exercise, cases: list[Case], diagnoses: Diagnoses) -> None:
        self.cases = cases
        self._values = [_steps_on(exercise, copy.deepcopy(case), diagnoses) for case in cases]

    def named_steps(self) -> dict[str, Numbers]:
        """The value of each step that has a name, on the first of the cases."""
        return {step: value for step, value in self._values[0].items() if isinstance(step, str)}

    def steps_at(self, spot: Spot, recordings: list[Recording]) -> list[Step]:
        """The steps that this spot equals whenever it is reached. There is a recording a case."""
        reached = [
            (recording.numbers_at(spot), steps)
            for recording, steps in zip(recordings, self._values)
            if spot in recording.values
        ]
        if not reached:
            return []
        return [
            step
            for step in self._values[0]
            if all(same(theirs, steps.get(step)) for theirs, steps in reached)
        ]


def _steps_on(exercise: Exercise, case: Case, diagnoses: Diagnoses) -> dict[Step, Numbers]:
    """The steps that the author lists, and then each value that the solution works out."""
    as_they_come = replace(exercise, summary=None)
    steps: dict[Step, Numbers] = {
        name: attempt(as_they_come, step, case).numbers for name, step in exercise.steps.items()
    }
    # Where there is a summary, many answers are right, and the solution's values are only one way.
    sandbox = None if exercise.summary else sandbox_for(exercise, exercise.function, diagnoses)
    if sandbox:
        source = sandbox.sources[0]
        lines = source.text.split("\n")
        for spot, noted in sandbox.record(source, source.text, case).values.items():
            assignment = _ASSIGNMENT.match(lines[spot.line - 1])
            if spot.code == WHOLE_LINE and assignment and not exercise.steps:
                steps.setdefault(assignment["variable"].replace("_", " "), noted.numbers)
            else:
                steps[spot] = noted.numbers
    return {step: value for step, value in steps.items() if value is not None}
