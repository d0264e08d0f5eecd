"""Read `course.toml`, by which a lecturer makes a module of their own out of the course."""

import difflib
import os
import tomllib
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from lessonkit.course.definition import GLOSSARY, Course, Module
from lessonkit.course.safe_files import BACKUPS, MY_LESSONS

FILE_NAME = "course.toml"
_KEYS = ("title", "lessons", "files", "withhold")
_HOW_TO_QUOTE = 'Put each title, number and path in straight quotes, as "01", and use / in a path.'


def following_module_in(folder: Path, course: Course) -> Course:
    """The course as this folder's `course.toml` describes it, or else as it was."""
    path = folder / FILE_NAME
    if not path.is_file():
        return course
    try:
        settings = _settings(path)
        module = _module(course, folder.resolve(), settings)
        title = settings.get("title", course.title)
        if not isinstance(title, str) or not title.strip():
            raise ValueError('title must be some words in quotes, such as "Linear models".')
    except ValueError as error:
        raise ValueError(f"in {FILE_NAME}, {error}") from None
    short_title = title if "title" in settings else course.short_title
    return replace(course, title=title, short_title=short_title, module=module)


def _settings(path: Path) -> dict[str, Any]:
    try:
        written = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError("the text is not UTF-8. Save it again with that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"something can't be read: {error}. {_HOW_TO_QUOTE}") from None
    for key in written:
        if key.lower() not in _KEYS:
            raise ValueError(f"there is no key {key!r}.{_nearest(key, _KEYS)}")
    return {key.lower(): value for key, value in written.items()}


def _module(course: Course, folder: Path, settings: dict[str, Any]) -> Module:
    lessons = [_lesson(course, folder, "lessons", each) for each in _list(settings, "lessons")]
    if "lessons" not in settings:
        lessons = course.own_lessons()
    if not lessons:
        raise ValueError("lessons is empty. List some, or delete that line to have them all.")
    for name, count in Counter([GLOSSARY, *(path.name.lower() for path in lessons)]).items():
        if count > 1:
            raise ValueError(f"lessons would give a student two notebooks called {name}.")

    withheld = [_withheld(course, folder, lessons, each) for each in _list(settings, "withhold")]
    files = [path for each in _list(settings, "files") for path in _files(folder, each)]
    for path in set(files) & set(lessons):
        raise ValueError(f"files has {path.name}, which is handed out as one of the lessons.")
    return Module(folder, lessons, list(dict.fromkeys(files)), withheld)


def _list(settings: dict[str, Any], key: str) -> list[str]:
    """One entry need not be in brackets, and a number need not be in quotes."""
    value = settings.get(key, [])
    entries = value if isinstance(value, list) else [value]
    if not all(type(entry) in (str, int) for entry in entries):
        raise ValueError(f'{key} must be a list in square brackets, such as {key} = ["a", "b"].')
    return [str(entry).strip().replace("\\", "/") for entry in entries]


def _lesson(course: Course, folder: Path, key: str, entry: str) -> Path:
    """A notebook in the folder, or else the course's lesson of this number or name."""
    if entry.lower().endswith(".ipynb") and (folder / entry).is_file():
        return _inside(folder, key, entry)
    ours = course.own_lessons()
    for path in ours:
        if entry.zfill(2).lower() in (path.name[:2], path.stem.lower(), path.name.lower()):
            return path
    if entry.isdecimal():
        nearest = min(ours, key=lambda path: abs(int(path.name[:2]) - int(entry))).name[:2]
        raise ValueError(
            f"{key} has {entry!r}, which is no lesson's number. The nearest is {nearest!r}."
        )
    known = [*_names_in(folder, "*.ipynb"), *(path.name for path in ours)]
    raise ValueError(f"{key} has {entry!r}, but there is no such notebook.{_nearest(entry, known)}")


def _withheld(course: Course, folder: Path, lessons: list[Path], entry: str) -> Path:
    path = _lesson(course, folder, "withhold", entry)
    if path not in lessons:
        listed = [
            each.name[:2] if course.has_lesson(each) else each.relative_to(folder).as_posix()
            for each in lessons
        ]
        raise ValueError(
            f"withhold has {entry!r}, which is not in lessons.{_nearest(entry, listed)}"
        )
    return path


def _files(folder: Path, entry: str) -> list[Path]:
    """A file, or all that a folder holds apart from what is hidden."""
    if not (folder / entry).exists():
        nearest = _nearest(entry, _names_in(folder, "*"))
        raise ValueError(f"files has {entry!r}, but there is no such file.{nearest}")
    path = _inside(folder, "files", entry)
    if path == folder:
        raise ValueError(f"files has {entry!r}, which is everything. Name what students need.")
    inside = [f"{entry}/{name}" for name in _names_in(path, "*")] if path.is_dir() else [entry]
    return [_inside(folder, "files", name) for name in inside if (folder / name).is_file()]


def _inside(folder: Path, key: str, entry: str) -> Path:
    """Students have only the module's folder, so nothing may be outside it, even by a link."""
    path = Path(os.path.abspath(folder / entry))
    if not path.is_relative_to(folder) or not path.resolve().is_relative_to(folder):
        raise ValueError(f"{key} has {entry!r}, which is outside this folder. Move it in.")
    if any(part.startswith(".") for part in path.relative_to(folder).parts):
        raise ValueError(f"{key} has {entry!r}, which is hidden. Rename it.")
    if {MY_LESSONS, BACKUPS} & set(path.relative_to(folder).parts):
        raise ValueError(f"{key} has {entry!r}, which is a student's copy. Move it up to here.")
    return path


def _names_in(folder: Path, pattern: str) -> list[str]:
    """The paths under the folder that fit, but for what is hidden or is a student's own."""
    names = []
    for parent, folders, files in os.walk(folder):
        unwanted = (MY_LESSONS, BACKUPS, "__pycache__")
        folders[:] = [each for each in folders if each[0] != "." and each not in unwanted]
        paths = [Path(parent, name).relative_to(folder) for name in [*folders, *files]]
        names += [path.as_posix() for path in paths if path.match(pattern) and path.name[0] != "."]
    return sorted(names)


def _nearest(wanted: str, valid: Iterable[str]) -> str:
    by_lower_case = {each.lower(): each for each in valid}
    found = difflib.get_close_matches(wanted.lower(), by_lower_case, n=1, cutoff=0)
    return f" The nearest is {by_lower_case[found[0]]!r}." if found else ""
