"""Exercises that name their mistakes, predictions to commit to, and problems to do by hand."""

from lessonkit.exercises.authoring.exercise import Exercise, Mistake
from lessonkit.exercises.authoring.problem import Problem, Worked
from lessonkit.exercises.authoring.question import Question
from lessonkit.exercises.tasks import Tasks
from lessonkit.exercises.views.feedback import Feedback

from .course import COURSE

__all__ = ["Exercise", "Feedback", "Mistake", "Problem", "Question", "Worked"]
__all__ += ["check", "hint", "practise", "predict", "solution", "yours"]

TASKS = Tasks(COURSE)
check = TASKS.check
hint = TASKS.hint
practise = TASKS.practise
predict = TASKS.predict
solution = TASKS.solution
yours = TASKS.yours
