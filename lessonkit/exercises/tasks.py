"""What a lesson calls to set a task. Each takes the task's name, or else the task itself."""

import inspect
from typing import Any

from lessonkit.course.definition import Course
from lessonkit.exercises.authoring.catalogue import Catalogue
from lessonkit.exercises.authoring.exercise import Exercise, Function
from lessonkit.exercises.authoring.problem import Problem
from lessonkit.exercises.authoring.question import Question
from lessonkit.exercises.checker import Checker
from lessonkit.exercises.views.answers import Answers
from lessonkit.exercises.views.feedback import Feedback
from lessonkit.exercises.views.hints import Hints, show_solution
from lessonkit.notebook import medium


class Tasks:
    """The tasks of one course, in one kernel.

    A checks file imports this by way of its course's package, in the browser too. So the widgets,
    which need Jupyter, are imported only when one is to be shown.
    """

    def __init__(self, course: Course) -> None:
        self.catalogue = Catalogue(course)
        self._answers = Answers(Checker(self.catalogue, course.diagnoses))
        self._hints = Hints()

    def check(self, name: str | Exercise, function: Function) -> Feedback:
        """Try `function` on a few inputs, and say what, if anything, is wrong with it."""
        exercise = self.catalogue.find(Exercise, name)
        if not callable(function):
            call = f'check("{exercise.name}", {exercise.name})'
            raise TypeError(f"Pass the function itself, with no brackets: {call}.")
        return self._answers.check(exercise, function, _callers_variables())

    def yours(self, name: str | Exercise, function: Function) -> tuple[Function, str]:
        """The function for a demo to run, and a sentence for its caption that says whose it is.

        That is the student's, right or wrong. The course's stands in only until they have had a
        go. The demo follows each answer that this notebook checks later.
        """
        exercise = self.catalogue.find(Exercise, name)
        return self._answers.for_a_demo(exercise, function, _callers_variables())

    def hint(self, name: str | Exercise) -> str:
        """The next hint for this exercise. After the last, they start again."""
        return self._hints.show_next(self.catalogue.find(Exercise, name))

    def solution(self, name: str | Exercise) -> str:
        """One right answer, as code to paste over the blank."""
        return show_solution(self.catalogue.find(Exercise, name))

    def predict(self, name: str | Question) -> None:
        """Ask the question. The first answer pressed is the student's, and is recorded."""
        from lessonkit.exercises.views.widgets import show_prediction

        show = medium.current().publisher or show_prediction
        show(self.catalogue.find(Question, name))

    def practise(self, name: str | Problem) -> None:
        """Set a problem to do by hand. It starts with the same numbers for every student."""
        from lessonkit.exercises.views.widgets import show_problem

        show = medium.current().publisher or show_problem
        show(self.catalogue.find(Problem, name))


def _callers_variables() -> dict[str, Any]:
    """The global variables of the code that called our caller, which are the notebook's."""
    frame: Any = inspect.currentframe()
    return frame.f_back.f_back.f_globals
