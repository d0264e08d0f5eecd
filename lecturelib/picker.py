"""Upload a file in a notebook, choose its target and features, and keep its results together."""

from lessonkit.tables.picker.picker import Picker

from .course import COURSE

__all__ = ["choose_data", "step"]

_picker = Picker(COURSE)
choose_data = _picker.choose_data
step = _picker.step
