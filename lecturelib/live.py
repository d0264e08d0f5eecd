"""Live figures: declare the controls, and draw in ordinary matplotlib.

@demo(w=Slider("weight w", -2, 2, value=1))
def line(ax, w):
    ax.set(xlim=(0, 1), ylim=(-2, 2), xlabel="x", ylabel="y")
    ax.plot([0, 1], [0, w])
    return f"The slope is {w}."
"""

from lessonkit.demos.captions import number, percent
from lessonkit.demos.controls import Choice, Slider, Steps, Toggle
from lessonkit.demos.demo import Demo, Demos
from lessonkit.demos.pointer import Points, Spot
from lessonkit.demos.table import table

from .course import COURSE

__all__ = ["Choice", "Demo", "Points", "Slider", "Spot", "Steps", "Toggle"]
__all__ += ["demo", "number", "percent", "picture", "table"]

_demos = Demos(COURSE)
demo = _demos.demo
picture = _demos.picture
