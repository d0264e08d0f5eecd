from lessonkit.demos.controls import Slider
from lessonkit.demos.demo import Demos

from .course import COURSE

__all__ = ["Slider", "demo"]

demo = Demos(COURSE).demo
