"""Tell a module's folder from a student's, and keep the module's secrets out of its repository."""

import glob
from pathlib import Path

from lessonkit.course import given
from lessonkit.course.definition import Course
from lessonkit.course.module_file import FILE_NAME, following_module_in
from lessonkit.course.safe_files import MY_LESSONS, folder_named


def students_folder(course: Course, named: str | None) -> tuple[Course, Path]:
    """The folder for a student's copies, and the course as it must be for that folder.

    A module's copies must never be turned back into the plain course's, just because the command
    was run somewhere else, such as in JupyterLab's own terminal.
    """
    folder = folder_named(named or ("." if Path(given.FILE_NAME).exists() else MY_LESSONS))
    if (folder / given.FILE_NAME).exists() and not course.module:
        course = following_module_in(folder.parent, course)
        if not course.module:
            raise ValueError(
                f"{folder} has a module's lessons. Run this in the folder that has its "
                f"{FILE_NAME}. To leave the module, delete {folder / given.FILE_NAME}."
            )
    return course, folder


def keep_out_of_git(course: Course, path: Path) -> None:
    """For a file with answers or marks, since the module's folder is what students are given."""
    if not course.module or not path.resolve().is_relative_to(course.module.folder):
        return
    name = path.resolve().relative_to(course.module.folder)
    # The pattern fits the dated copies of earlier files too.
    pattern = f"/{glob.escape(name.with_suffix('').as_posix())}*{name.suffix}".encode()
    ignored = course.module.folder / ".gitignore"
    if not ignored.exists() or pattern not in ignored.read_bytes().splitlines():
        with ignored.open("ab") as file:
            file.write(b"\n" + pattern + b"\n")
    print(f"{name} is in .gitignore. If you give students this folder any other way, move it out.")
