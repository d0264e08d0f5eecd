"""What each step of a diagnosis is given, and what it returns."""

from dataclasses import dataclass

from lessonkit.exercises.authoring.exercise import Exercise, Function
from lessonkit.exercises.judging.trials import Trial


@dataclass(frozen=True)
class WrongAnswer:
    """A student's function that has failed at least one trial."""

    exercise: Exercise
    function: Function
    trials: list[Trial]
    # The trial that the student is shown. All that is said of shapes, values and errors is of this.
    failure: Trial

    @property
    def ordinary_trials(self) -> list[Trial]:
        return [trial for trial in self.trials if not trial.is_extreme]


@dataclass(frozen=True)
class Finding:
    """Why an answer is wrong."""

    mistake: str | None  # its name, or None if no cause was found
    message: str
    line: int | None = None  # the first line of their function that is known to be at fault
