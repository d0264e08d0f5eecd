"""Gather the records from a folder of saved notebooks, and work out whose each notebook is.

None of the students' code is run.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lessonkit.course.definition import Course
from lessonkit.course.lesson import Task, tasks
from lessonkit.course.notebook_file import Cell, load
from lessonkit.course.record import STATUSES, Record, Status
from lessonkit.course.safe_files import BACKUPS

Work = dict[Task, Record]  # of one student, or in one notebook

# Format 1 had no records. An exercise's status was only in the opening words of its verdict.
_FORMAT_1_OPENINGS: dict[str, Status] = {
    "Not attempted yet.": "unattempted",
    "Not yet.": "wrong",
    "Right. Your": "right",
}


def read_hand_in(course: Course, folder: Path) -> dict[str, Work]:
    """Each student's work, by their name, in alphabetical order."""
    notebooks = _read_notebooks(folder)
    if not notebooks:
        raise ValueError(f"there are no saved lessons in {folder}.")
    students: dict[str, Work] = defaultdict(dict)
    for path, student in _owners(course, folder, notebooks).items():
        for record in notebooks[path].values():
            _keep_the_best(students[student], record)
    return {name: students[name] for name in sorted(students, key=str.casefold)}


def work_in(path: Path) -> Work:
    """A record for every task in this notebook, whether or not it has been tried."""
    work: Work = {}
    for cell in load(path)["cells"]:
        if cell["cell_type"] == "code":
            for record in _records_in(cell):
                _keep_the_best(work, record)
    return work


def _read_notebooks(folder: Path) -> dict[Path, Work]:
    """The work in each notebook under the folder that has any tasks."""
    from tqdm import tqdm

    paths = [path for path in sorted(folder.rglob("*")) if _is_handed_in(path, folder)]
    notebooks = {}
    for path in tqdm(paths, unit=" notebooks", leave=False, disable=None):
        try:
            if work := work_in(path):
                notebooks[path] = work
        except (ValueError, TypeError, AttributeError, OSError):
            tqdm.write(f"Skipped {str(path.relative_to(folder))!r}: it is damaged.")
    return notebooks


def _is_handed_in(path: Path, folder: Path) -> bool:
    parts = path.relative_to(folder).parts
    hidden = any(part.startswith(".") or part in (BACKUPS, "__MACOSX") for part in parts)
    return path.suffix.lower() == ".ipynb" and not hidden


def _keep_the_best(work: Work, record: Record) -> None:
    """Add a record. Of several for one task, the best status counts, and so does every mistake."""
    blank = Record(record.kind, record.name)
    kept = work.setdefault(Task(record.kind, record.name), blank)
    kept.status = max(kept.status, record.status, key=STATUSES.index)
    for mistake in record.mistakes:
        kept.note_mistake(mistake)


def _records_in(cell: Cell) -> Iterator[Record]:
    """A blank record for each task that the cell sets, and then one for each saved result."""
    set_here = tasks(cell)
    for task in set_here:
        yield Record(task.kind, task.name)

    awaiting_verdict = [task.name for task in set_here if task.kind == "check"]
    for output in cell.get("outputs", []):
        if record := Record.in_output(output):
            yield record
            if record.kind == "check" and record.name in awaiting_verdict:
                awaiting_verdict.remove(record.name)
        elif awaiting_verdict and output.get("output_type") == "error":
            yield Record("check", awaiting_verdict.pop(0), "wrong", [str(output.get("ename"))])
        elif awaiting_verdict and (status := _status_in_format_1(output)):
            yield Record("check", awaiting_verdict.pop(0), status)


def _status_in_format_1(output: dict[str, dict[str, str]]) -> Status | None:
    words = "".join(output.get("data", {}).get("text/plain", ""))
    for opening, status in _FORMAT_1_OPENINGS.items():
        if words.startswith(opening):
            return status
    return None


def _owners(course: Course, folder: Path, notebooks: dict[Path, Work]) -> dict[Path, str]:
    """A subfolder names its student. In the folder itself, the start of a file's name does."""
    folder = _innermost_common_folder(folder, list(notebooks))
    loose = {path: work for path, work in notebooks.items() if path.parent == folder}
    owners = {path: path.relative_to(folder).parts[0] for path in notebooks if path not in loose}
    for path, prefix in _name_prefixes(course, loose).items():
        owners[path] = prefix or folder.name
    return owners


def _innermost_common_folder(folder: Path, paths: list[Path]) -> Path:
    """Look inside any folder that holds everything, as when an archive unpacks into its own."""
    while True:
        entries = {folder / path.relative_to(folder).parts[0] for path in paths}
        if len(entries) > 1 or not min(entries).is_dir():
            return folder
        (folder,) = entries


def _name_prefixes(course: Course, notebooks: dict[Path, Work]) -> dict[Path, str]:
    """For each file, the start of its name that says whose it is.

    That is whatever comes before a lesson's name: "ann" in `ann_01_first_steps.ipynb`. A file with
    no lesson's name in it, such as `ann_week2.ipynb`, takes the longest such prefix that fits it.
    Failing that, it takes the fewest of its first words that tell it from its *rivals*, which are
    the files that have a task in common with it: `bo_li_hw1` and `bo_ng_hw1` give
    "bo_li" and "bo_ng".
    """
    lesson_names = "|".join(lesson.stem.replace("_", r"[\W_]") for lesson in course.lessons())
    prefixes = {}
    tasks_under: dict[str, list[Task]] = defaultdict(list)
    for path, work in notebooks.items():
        if lesson_name := re.search(rf"[\W_]*({lesson_names})", path.stem, re.IGNORECASE):
            prefixes[path] = path.stem[: lesson_name.start()]
        for beginning in _beginnings(path):
            tasks_under[beginning] += work

    renamed = notebooks.keys() - prefixes.keys()
    known = set(prefixes.values())
    if _has_repeats([task for path in renamed for task in notebooks[path]]):
        known.discard("")  # which fits every file, and these can't all be one student's
    without_rivals = {each for each, found in tasks_under.items() if not _has_repeats(found)}
    for path in renamed:
        candidates = [each for each in reversed(_beginnings(path)) if each in known]
        candidates += [each for each in _beginnings(path) if each in without_rivals]
        prefixes[path] = candidates[0] if candidates else path.stem
    return prefixes


def _has_repeats(tasks: list[Task]) -> bool:
    return len(set(tasks)) < len(tasks)


def _beginnings(path: Path) -> list[str]:
    """The beginnings of a file's name: nothing, its first word, its first two, and so on."""
    gaps = re.finditer(r"(?<=.)[\W_]+", path.stem)
    return ["", *(path.stem[: gap.start()] for gap in gaps)]
