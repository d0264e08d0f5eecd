"""Mixed practice and mock exams, which draw on the questions and problems of other lessons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lessonkit.course import lesson
from lessonkit.course.definition import Course
from lessonkit.course.notebook_file import load
from lessonkit.exercises.authoring.exercise import AuthorError, require


@dataclass(frozen=True)
class Revision:
    """`plan` is plain data for the browser, which chooses what to ask.

    Its `lessons` each have a `title`, a `file`, the `items` that they set, and whether they are
    `chosen` at first. An *item* is the kind and the name of a question or a problem.
    """

    name: str
    plan: dict[str, Any]

    def items(self) -> Iterator[tuple[str, str]]:
        """Everything that might be asked."""
        for each in self.plan["lessons"]:
            yield from each["items"]
        for names in self.plan.get("written", []):
            yield from (("practise", name) for name in names)


def lessons_to_draw_on(
    course: Course, lessons: Sequence[str], optional: Sequence[str]
) -> list[dict[str, Any]]:
    are_lists = not isinstance(lessons, str) and not isinstance(optional, str)
    require(are_lists and lessons, 'Give a list of lessons, such as ["01", "week_3.ipynb"].')
    described = []
    for name in [*lessons, *optional]:
        path = find_lesson(course, name)
        tasks = [task for cell in load(path)["cells"] for task in lesson.tasks(cell)]
        items = [tuple(task) for task in tasks if task.kind in ("ask", "practise")]
        require(items, f"{path.name} has no `ask` or `practise` to draw on. Leave it out.")
        described.append(
            {
                "title": lesson.title(path),
                "file": path.name,
                "items": items,
                "chosen": name in lessons,
            }
        )
    return described


def find_lesson(course: Course, name: str) -> Path:
    """The course's lesson with this number, or else the notebook of this name beside this one."""
    for path in course.own_lessons():
        if str(name).zfill(2) == path.name[:2]:
            return path
    if Path(str(name)).is_file():
        return Path(name)
    raise AuthorError(f"{name!r} is not the number of a lesson, nor a notebook beside this one.")
