"""In the kernel that runs a lesson for the site, turn each demo and task into a *part* of a page.

A part is one output of the type `PART`, which `templates/parts.html.j2` later turns into HTML.
Whatever a page need not load at once goes into a file of its own.
"""

import json
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from IPython.utils.capture import capture_output

from lessonkit.course.definition import course_of
from lessonkit.course.safe_files import digest
from lessonkit.demos.controls import Choice, Control, Slider
from lessonkit.demos.demo import Demo
from lessonkit.demos.pointer import Spot
from lessonkit.demos.scene import Scene, State
from lessonkit.demos.still import png
from lessonkit.exercises.authoring.catalogue import Catalogue
from lessonkit.exercises.authoring.exercise import Exercise
from lessonkit.exercises.authoring.problem import Problem
from lessonkit.exercises.authoring.question import LETTERS, Question
from lessonkit.exercises.authoring.revision import Revision
from lessonkit.exercises.views.hints import solution_code
from lessonkit.exercises.views.markup import SetTask
from lessonkit.notebook import medium, outputs
from lessonkit.publish.site.grid import places_on_lines, places_to_draw, states_to_draw
from lessonkit.publish.site.page import PART
from lessonkit.tables.picker.picker import PickerSummary
from lessonkit.typeset import typeset

Part = dict[str, Any]


def start(package: str, folder: str) -> None:
    """Call this before the lesson's first cell. The parts' files will go into `folder`."""
    publisher = _Publisher(Catalogue(course_of(package)), Path(folder))
    medium.use(medium.Medium(publisher=publisher.publish, has_exercises=False))


class _Publisher:
    def __init__(self, catalogue: Catalogue, folder: Path) -> None:
        self._catalogue = catalogue
        self._folder = folder
        self._files_of_versions: dict[str, str] = {}

    def publish(self, shown: object) -> None:
        match shown:
            case Demo():
                part = self._demo(shown)
            case Exercise():
                part = self._exercise(shown)
            case SetTask():
                part = self._task(replace(shown, for_phones=True))
            case PickerSummary():
                part = {"kind": "picker", "lines": shown.lines}
        outputs.show(outputs.Output({PART: part}, {}))

    def _exercise(self, exercise: Exercise) -> Part:
        return {
            "kind": "exercise",
            "name": exercise.name,
            # Only an exercise from a checks file can be sent to the browser.
            "in_a_file": self._catalogue.lookup(Exercise, exercise.name) is exercise,
            "hints": [typeset(hint) for hint in exercise.hints],
            "solution": solution_code(exercise),
        }

    def _task(self, task: SetTask) -> Part:
        """`versions` names a file for each question or problem that the task may have to fetch."""
        items = [task] if isinstance(task.content, Problem) else []
        if isinstance(task.content, Revision):
            items = [task.item(kind, name) for kind, name in task.content.items()]
        return {
            "kind": "task",
            "name": task.name,
            "set_by": task.kind,
            "html": task.html(),
            "thumbnail": self._store(task.picture.png, "png") if task.picture else None,
            "versions": {f"{item.kind} {item.name}": self._versions(item) for item in items},
            "options": _options(task.content) if isinstance(task.content, Question) else [],
        }

    def _versions(self, item: SetTask) -> str:
        """Store the item's HTML for each of some seeds."""
        key = f"{item.kind} {item.name}"
        if key not in self._files_of_versions:
            seeds = item.content.seeds if isinstance(item.content, Problem) else [0]
            versions = {seed: item.html(seed=seed) for seed in seeds}
            self._files_of_versions[key] = self._store(json.dumps(versions).encode(), "json")
        return self._files_of_versions[key]

    def _demo(self, demo: Demo) -> Part:
        scene = demo.scene
        grid = places_to_draw(scene)
        places = places_on_lines(scene, grid)
        states = {_key(places, state): state for state in states_to_draw(scene, grid, places)}
        presets = [*scene.presets.items(), ("Reset", scene.start)]
        telling_frame = scene.frame(scene.state_of(demo.still_preset))
        return {
            "kind": "demo",
            "name": demo.name,
            "caption": demo.caption,
            "layouts": [self._layout(scene, states, narrow) for narrow in (False, True)],
            "thumbnail": self._store(png(telling_frame.parts, scene.size), "png"),
            "alt": scene.canvas().alt(),
            "panels": len(scene.ratios),
            "controls": [
                _control(name, control, drawn, in_grid)
                for (name, control), drawn, in_grid in zip(scene.controls.items(), places, grid)
            ],
            "presets": [(name, _indices_among(places, state)) for name, state in presets],
            "exercises": sorted({answer.exercise for answer in demo.follower.answers}),
        }

    def _layout(self, scene: Scene, states: dict[str, State], narrow: bool) -> dict[str, Any]:
        """The demo's files for a wide window, or for a narrow one."""
        size = scene.canvas(narrow).size
        return {
            "frames": self._store(_frames_file(scene, states, narrow), "frames"),
            "still": self._store(png(scene.frame(scene.start, narrow).parts, size), "png"),
            "size": size,
        }

    def _store(self, content: bytes, suffix: str) -> str:
        """A file is named after its content, so no browser can mix an old one with a new page."""
        name = f"{digest(content)}.{suffix}"
        (self._folder / name).write_bytes(content)
        return name


def _options(question: Question) -> list[dict[str, Any]]:
    """For a browser that runs no scripts."""
    return [
        {"letter": LETTERS[k], "words": words, "feedback": feedback, "right": k == question.right}
        for k, (words, feedback) in enumerate(question.options.items())
    ]


def _control(name: str, control: Control, places: list[Any], in_grid: list[Any]) -> dict[str, Any]:
    """What the page needs to know of a control, of which only these places have been drawn.

    A link to the demo has a slider's `values`, which mean the same after the site is built again.
    """
    plan = control.plan() | {"name": name, "label": control.label, "stops": len(places)}
    if len(in_grid) < len(places):
        plan["grid"] = [places.index(place) for place in in_grid]
    if isinstance(control, Slider):
        plan["values"] = [float(f"{control.value_at(place):.6g}") for place in places]
        plan["labels"] = [control.show(control.value_at(place)) for place in places]
        plan["skips_stops"] = len(in_grid) < len(control.stops)
    elif isinstance(control, Choice):
        plan["options"] = [str(option) for option in control.options]
    elif isinstance(control, Spot):
        plan["places"] = places
    return plan


def _indices_among(places: list[list[Any]], state: State) -> list[int]:
    """A state as a page holds it: each control's index among the places that were drawn."""
    return [drawn.index(place) for drawn, place in zip(places, state)]


def _key(places: list[list[Any]], state: State) -> str:
    return ",".join(map(str, _indices_among(places, state)))


def _frames_file(scene: Scene, states: dict[str, State], narrow: bool) -> bytes:
    """Every frame, compressed. A *piece* is one of `Frame.parts`, and is stored only once.

    The first line has each state's caption and the numbers of its pieces, by the state's key.
    Each later line is a piece.
    """
    frames = {}
    piece_numbers: dict[str, int] = {}
    for key, state in states.items():
        with capture_output():
            frame = scene.frame(state, narrow)
        if frame.failed:
            with np.printoptions(threshold=6):
                raise ValueError(f"at {scene.values(state)}: {frame.caption}")
        numbers = [piece_numbers.setdefault(piece, len(piece_numbers)) for piece in frame.parts]
        frames[key] = [frame.caption, *numbers]
    return zlib.compress("\n".join([json.dumps(frames), *piece_numbers]).encode())
