"""The course's data. `SOURCES.md`, beside this file, credits the people who collected it."""

from lessonkit.tables.dataset import Dataset
from lessonkit.tables.load import load_file

from ._made_up import rare_disease
from ._real import cars, diabetes, digits, penguins

__all__ = ["Dataset", "cars", "diabetes", "digits", "load_file", "penguins", "rare_disease"]
