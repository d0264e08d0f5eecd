"""Exercises that name their mistakes, questions, problems to do by hand, and revision."""

from lessonkit.exercises.authoring.derivation import Derivation
from lessonkit.exercises.authoring.exercise import Exercise, Mistake
from lessonkit.exercises.authoring.problem import Problem, Worked
from lessonkit.exercises.authoring.question import Question
from lessonkit.exercises.tasks import Tasks
from lessonkit.exercises.views.feedback import Feedback

from .course import COURSE

__all__ = ["Derivation", "Exercise", "Feedback", "Mistake", "Problem", "Question", "Worked"]
__all__ += ["check", "hint", "practise", "predict", "solution", "yours"]
__all__ += ["ask", "derive", "mock_exam", "revise"]

TASKS = Tasks(COURSE)
ask = TASKS.ask
check = TASKS.check
derive = TASKS.derive
hint = TASKS.hint
mock_exam = TASKS.mock_exam
practise = TASKS.practise
predict = TASKS.predict
revise = TASKS.revise
solution = TASKS.solution
yours = TASKS.yours
