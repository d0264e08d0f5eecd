from pathlib import Path

from lessonkit.course.definition import Course

COURSE = Course(
    package="geometry",
    notebooks=Path(__file__).parent / "notebooks",
    title="Shapes in the plane",
    plot_style={"lines.linewidth": 4},
)
