"""What a lesson calls to set a task. Each takes the task's name, or else the task itself."""

import inspect
from collections.abc import Sequence
from typing import Any

from lessonkit.course.definition import Course
from lessonkit.exercises.authoring.catalogue import Catalogue
from lessonkit.exercises.authoring.derivation import Derivation
from lessonkit.exercises.authoring.exercise import Exercise, Function, require
from lessonkit.exercises.authoring.problem import Problem
from lessonkit.exercises.authoring.question import Question
from lessonkit.exercises.authoring.revision import Revision, lessons_to_draw_on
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
        self._course = course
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
        """Ask what will happen. The first answer pressed is the student's, and is recorded."""
        self._set("predict", self.catalogue.find(Question, name))

    def ask(self, name: str | Question) -> None:
        """Ask about an idea that has been taught. Unlike a prediction, it is used in revision."""
        self._set("ask", self.catalogue.find(Question, name))

    def practise(self, name: str | Problem) -> None:
        """Set a problem to do by hand. It starts with the same numbers for every student."""
        self._set("practise", self.catalogue.find(Problem, name))

    def derive(self, name: str | Derivation) -> None:
        """Set a derivation with steps left out."""
        self._set("derive", self.catalogue.find(Derivation, name))

    def revise(self, name: str, lessons: Sequence[str], *, optional: Sequence[str] = ()) -> None:
        """Mix the questions and problems of these lessons, and bring back any that go wrong.

        The work is recorded under `name`. The student can switch on the `optional` lessons.
        """
        plan = {"lessons": lessons_to_draw_on(self._course, lessons, optional)}
        self._set("revise", Revision(name, plan))

    def mock_exam(
        self,
        name: str,
        lessons: Sequence[str],
        *,
        optional: Sequence[str] = (),
        questions: int = 10,
        problems: int = 5,
        written: Sequence[Sequence[str]] = (),
        minutes: int = 90,
    ) -> None:
        """Set a paper with so many of these lessons' questions and problems, drawn at random.

        It ends with one problem from each list of names in `written`.
        """
        counts = {"questions": questions, "problems": problems, "minutes": minutes}
        for key, count in counts.items():
            require(isinstance(count, int) and count >= 0, f"{key} must be a whole number.")
        for names in written:
            is_a_list = isinstance(names, list | tuple) and names
            require(is_a_list, 'written must be a list of lists, such as [["case_1", "case_2"]].')
            for each in names:
                self.catalogue.find(Problem, each)
        plan = {"lessons": lessons_to_draw_on(self._course, lessons, optional), "written": written}
        self._set("mock_exam", Revision(name, plan | counts))

    def _set(self, kind: str, content: Question | Problem | Derivation | Revision) -> None:
        from lessonkit.exercises.views.markup import SetTask
        from lessonkit.exercises.views.widgets import show_task

        task = SetTask(kind, content, self._course, self.catalogue)
        (medium.current().publisher or show_task)(task)


def _callers_variables() -> dict[str, Any]:
    """The global variables of the code that called our caller, which are the notebook's."""
    frame: Any = inspect.currentframe()
    return frame.f_back.f_back.f_globals
