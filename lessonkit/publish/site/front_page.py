"""What the front page shows: a demo that plays, and a card for each lesson."""

from typing import Any
from urllib.parse import quote

from lessonkit.course import lesson
from lessonkit.publish.site.page import Page


def opening_demo(lessons: list[Page]) -> tuple[Page, dict[str, Any]] | None:
    """The first demo that has Play, or failing that the first that has any control."""
    demos = [(page, part) for page in lessons for part in page.parts() if part.get("controls")]
    playable = [
        (page, part)
        for page, part in demos
        if any(control["kind"] == "steps" for control in part["controls"])
    ]
    return next(iter(playable + demos), None)


def card(page: Page) -> dict[str, Any]:
    """`tasks` has the kind and the name of each task whose record counts as progress."""
    tasks = [(part["set_by"], part["name"]) for part in page.parts() if part["kind"] == "task"]
    if page.checker:
        tasks += [("check", part["name"]) for part in page.parts() if part.get("in_a_file")]
    return {
        "page": page,
        "question": lesson.opening_question(page.notebook),
        "picture": _picture(page),
        "tasks": list(dict.fromkeys(tasks)),
    }


def _picture(page: Page) -> str | None:
    """The address of the lesson's middle picture, since its first may be only a warm-up."""
    for kind in ("demo", "task"):
        parts = [part for part in page.parts() if part["kind"] == kind and part["thumbnail"]]
        if parts:
            return f"{quote(page.assets)}/{parts[len(parts) // 2]['thumbnail']}"
    for cell in page.shown_cells():
        for output in cell.get("outputs", []):
            if plot := output.get("data", {}).get("image/png"):
                return f"data:image/png;base64,{plot.strip()}"
    return None
