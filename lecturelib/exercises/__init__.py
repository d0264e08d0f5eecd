"""Exercises that name their mistakes, and predictions to commit to."""

from ._check import Feedback, check, yours
from ._help import hint, solution
from ._predict import predict

__all__ = ["Feedback", "check", "hint", "predict", "solution", "yours"]
