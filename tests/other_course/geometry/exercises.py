from lessonkit.exercises.authoring.exercise import Exercise
from lessonkit.exercises.authoring.problem import Problem, Worked
from lessonkit.exercises.authoring.question import Question
from lessonkit.exercises.tasks import Tasks

from .course import COURSE

__all__ = ["Exercise", "Problem", "Question", "Worked", "check", "practise", "predict", "yours"]

_tasks = Tasks(COURSE)
check = _tasks.check
practise = _tasks.practise
predict = _tasks.predict
yours = _tasks.yours
