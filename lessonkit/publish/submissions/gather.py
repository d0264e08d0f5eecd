"""From a folder or a zip file to each student's work."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from lessonkit.course.definition import Course
from lessonkit.course.hand_in import Work, keep_the_best, work_in
from lessonkit.course.lesson import Task
from lessonkit.publish.submissions import by_account, by_list, by_name, platforms
from lessonkit.publish.submissions.files import (
    HOUSEKEEPING,
    NO_TASKS,
    NOT_A_NOTEBOOK,
    File,
    files_in,
)
from lessonkit.publish.submissions.labels import Labeller, key_of
from lessonkit.publish.submissions.owners import Owners, Student, grouped, printable

_MOST_COPIES_LISTED = 3
_HOW_TO_SETTLE = """To settle it, do one of these, and run the command again:
- Give --students FILE a class list, with a line for every student: their name, and any ids.
- Put each student's name or id in the names of their files, or give each student a folder.
- Move out any file that is not a student's, or report on one download at a time.
- If everything here is one student's, add --one-student."""


@dataclass
class HandIn:
    """Students are in alphabetical order, under names that are all different."""

    work: dict[str, Work]
    files: dict[str, list[File]]  # each student's, whether or not they could be counted
    not_counted: dict[str, list[str]]  # the names of such files, under each reason
    notes: list[str]
    lesson_of: dict[Task, str]  # the name of each task's lesson, in the order of the course


def read_hand_in(
    course: Course, path: Path, class_list: list[Student] | None = None, one_student: bool = False
) -> HandIn:
    """Raises a `ValueError` that lists any files whose owner is not certain."""
    if not path.exists():
        raise ValueError(f"there are no saved lessons in {path}, which does not exist.")
    lesson_of: dict[Task, str] = {}
    for lesson in course.lessons():
        for task in work_in(lesson):
            lesson_of.setdefault(task, lesson.stem)
    files = _read_files(path, lesson_of)
    not_counted = _names_of_those_not_counted(files)
    if not any(file.work for file in files):
        raise ValueError(f"there are no saved lessons in {path}.{listing(not_counted)}")

    owners = Owners()
    folder_name = path.name if path.is_dir() else path.stem
    if one_student:
        owners.give(files, Student(folder_name))
        listed = []
    else:
        labeller = Labeller([lesson.stem for lesson in course.lessons()])
        listed = _find_owners(owners, files, labeller, class_list or [], folder_name)
    if owners.doubts:
        by_reason = grouped(owners.doubts, owners.doubts.__getitem__)
        doubts = {reason: sorted(map(str, found)) for reason, found in by_reason.items()}
        raise ValueError(
            f"it is not certain whose these files are.{listing(doubts)}\n\n{_HOW_TO_SETTLE}"
        )

    files_of = grouped(owners.of, owners.of.__getitem__)
    students = _by_distinct_names(list(dict.fromkeys([*files_of, *listed])))
    own_files = {name: files_of.get(student, []) for name, student in students.items()}
    work = {name: _best_work(found) for name, found in own_files.items()}
    return HandIn(work, own_files, not_counted, owners.notes, lesson_of)


def _read_files(path: Path, lesson_of: dict[Task, str]) -> list[File]:
    from tqdm import tqdm

    files = list(tqdm(files_in(path), unit=" files", leave=False, disable=None))
    for file in files:
        if file.work:
            # A notebook that is not one of the course's is known by its first task.
            lessons = Counter(lesson_of[task] for task in file.work if task in lesson_of)
            file.lesson = max(lessons, key=lessons.__getitem__, default=str(next(iter(file.work))))
    return files


def _find_owners(
    owners: Owners, files: list[File], labeller: Labeller, listed: list[Student], folder_name: str
) -> list[Student]:
    """Fill in `owners`, and return the students who must be shown even if they have no files."""
    class_list = by_list.ClassList(listed)
    accounts = platforms.accounts(files, labeller.lesson_name)
    listed = by_account.assign(owners, accounts, class_list)

    others = [file for file in files if file not in accounts]
    labels = {file: labeller.labels(file) for file in others if file.work}
    unread = {
        file: labeller.labels(file)
        for file in others
        if not file.work and file.why_not_counted != HOUSEKEEPING
    }
    if class_list.students:
        by_list.assign(owners, labels | unread, class_list)
        set_aside = set(class_list.students) - set(listed)
        unclear = [file for file in labels if owners.of.get(file) in set_aside]
        owners.doubt(unclear, "The class list doesn't say which of the platform's students this is")
    elif accounts:
        owners.doubt(labels, "These are not named as the rest of the platform's download is")
    else:
        by_name.assign(owners, labels, unread, folder_name)
    return listed


def _by_distinct_names(students: list[Student]) -> dict[str, Student]:
    """Namesakes are told apart by an id, or failing that by a number."""
    named: dict[str, Student] = {}
    times_used = Counter(key_of(student.name) for student in students)
    for student in students:
        name = student.name
        if times_used[key_of(name)] > 1 and student.ids:
            name = f"{name} ({student.ids[0]})"
        distinct, number = name, 1
        while distinct in named:
            number += 1
            distinct = f"{name} #{number}"
        named[distinct] = student
    return {name: named[name] for name in sorted(named, key=str.casefold)}


def _best_work(files: list[File]) -> Work:
    work: Work = {}
    for file in files:
        for record in file.work.values():
            keep_the_best(work, record)
    return work


def _names_of_those_not_counted(files: list[File]) -> dict[str, list[str]]:
    """Each file's path. A harmless file that many students have is named once, with a count."""
    receipts = {file for file in files if platforms.receipt_in(file)}
    left_out = [file for file in files if not file.work and file not in receipts]
    names: dict[str, list[str]] = {}
    for reason, found in grouped(left_out, lambda file: file.why_not_counted).items():
        is_harmless = reason in (HOUSEKEEPING, NO_TASKS, NOT_A_NOTEBOOK)
        names[reason] = []
        for name, copies in grouped(found, lambda file: file.parts[-1]).items():
            if is_harmless and len(copies) > _MOST_COPIES_LISTED:
                names[reason].append(f"{name} ({len(copies)} of that name)")
            else:
                names[reason] += map(str, copies)
    if receipts:
        names["Read only for the student's name"] = [f"Blackboard's .txt files ({len(receipts)})"]
    return names


def listing(names_by_reason: dict[str, list[str]]) -> str:
    """Lines to follow a sentence: each reason, and under it the names of its files."""
    lines = []
    for reason, names in names_by_reason.items():
        lines += ["", f"{reason}:", *(f"  {printable(name)}" for name in names)]
    return "".join(f"\n{line}" for line in lines)
