"""Give a student a module's checks and other files, and later their corrections.

None of the lecturer's code is run, since on a hub a mere link leads here.
"""

import ast
from pathlib import Path
from typing import NamedTuple

from lessonkit.course import given, lesson, safe_files
from lessonkit.course.definition import Course, Module
from lessonkit.course.given import Given
from lessonkit.course.notebook_file import load


class Provided(NamedTuple):
    """`out_of_date` names the files that both the student and the lecturer have changed."""

    has_changed: bool
    out_of_date: list[str]


def listed_files(module: Module | None) -> dict[str, Path]:
    """The files that the module lists, by their names in a student's folder.

    A lesson moves to the top of that folder, and so the files beside it move too.
    """
    if not module:
        return {}
    folders = {module.folder, *(path.parent for path in module.lessons)}
    named = []
    for path in module.files:
        nearest = next(parent for parent in path.parents if parent in folders)
        named.append((path.relative_to(nearest).as_posix(), path))
    return _without_clashes(named)


def provide_files(course: Course, folder: Path, overrule: bool) -> Provided:
    """Bring the files up to date. Whatever is replaced is kept.

    A file that both have changed is replaced only if we are to `overrule` the student.
    """
    if not course.module:
        return Provided(False, [])
    before = Given.in_folder(folder)
    now = Given(withheld=_withheld_exercises(course.module))
    files = _files_of(course)
    out_of_date = []
    for name, path in files.items():
        content, as_given = path.read_bytes(), before.files.get(name, "")
        if _provide(folder, name, content, as_given, overrule):
            now.files[name] = safe_files.digest(content)
        else:
            now.files[name] = as_given
            out_of_date.append(name)
    for name in before.files.keys() - now.files.keys():
        _retire_if_superseded(folder, name, files)

    note = _within(folder, given.FILE_NAME)
    safe_files.write(note, now.as_bytes(), replacing=note.read_bytes() if note.exists() else None)
    return Provided(now != before, out_of_date)


def _files_of(course: Course) -> dict[str, Path]:
    theirs = [path for path in course.lessons() if not course.has_lesson(path)]
    checks = [(f"checks/{path.name}", path) for each in theirs for path in _checks_for(each)]
    return _without_clashes([*checks, *listed_files(course.module).items()])


def _without_clashes(named: list[tuple[str, Path]]) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for name, path in named:
        if files.setdefault(name, path) != path:
            raise ValueError(f"{files[name]} and {path} would both be {name}. Rename one.")
    return files


def _provide(folder: Path, name: str, content: bytes, as_given: str, overrule: bool) -> bool:
    """Returns whether the student's file is now up to date. `as_given` is its hash when given."""
    destination = _within(folder, name)
    if not destination.exists():
        destination.parent.mkdir(parents=True, exist_ok=True)
        return safe_files.write(destination, content)
    old = destination.read_bytes()
    if old == content or safe_files.digest(content) == as_given:  # the lecturer has nothing new
        return True
    if safe_files.digest(old) != as_given and not overrule:
        return False
    kept = safe_files.replace(destination, old, content, folder / safe_files.BACKUPS)
    print(f"Updated {name}. The old file is {kept.relative_to(folder)}.")
    return True


def _retire_if_superseded(folder: Path, name: str, files: dict[str, Path]) -> None:
    """A checks file that the lecturer has renamed would go on setting its old tasks."""
    old = folder / "checks" / Path(name).name
    if not (name.startswith("checks/") and old.is_file()):
        return
    checks = [path for each, path in files.items() if each.startswith("checks/")]
    if any(_names_made(old) & _names_made(path) for path in checks if path.suffix == ".py"):
        kept = safe_files.replace(old, old.read_bytes(), b"", folder / safe_files.BACKUPS)
        old.unlink()
        print(f"{name} has been superseded. The old file is {kept.relative_to(folder)}.")


def _within(folder: Path, name: str) -> Path:
    if not (folder / name).resolve().is_relative_to(folder):
        raise ValueError(f"{folder / name} is a link to somewhere else. Move it out of the way.")
    return folder / name


def _withheld_exercises(module: Module) -> list[str]:
    cells = [cell for path in module.withheld for cell in load(path)["cells"]]
    return [task.name for cell in cells for task in lesson.tasks(cell) if task.kind == "check"]


def _checks_for(notebook: Path) -> list[Path]:
    """The files of `checks/` that have the notebook's tasks, and those that they import.

    Any other may be next week's, or an exam's.
    """
    tasks = {name for cell in load(notebook)["cells"] for name in lesson.tasks_mentioned(cell)}
    paths = {path.stem: path for path in sorted(notebook.parent.glob("checks/[!.]*.py"))}
    wanted = [path for path in paths.values() if _has_any_of(tasks, path)]
    for path in wanted:  # which grows as we go
        imported = [paths[name] for name in _neighbours(path) if name in paths]
        wanted += [each for each in imported if each not in wanted]
    return wanted


def _has_any_of(tasks: set[str], path: Path) -> bool:
    content = path.read_bytes()
    # A file that names none of them is not parsed, since it may be an unfinished draft.
    if path.name.startswith("_") or not any(task.encode() in content for task in tasks):
        return False
    return bool(tasks & _names_made(path))


def _nodes(path: Path) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(path.read_bytes())))
    except SyntaxError as error:
        raise ValueError(f"checks/{path.name}, line {error.lineno}: {error.msg}.") from None


def _names_made(path: Path) -> set[str]:
    """A task is named after its function, or by a string that is given to its class."""
    names = set()
    for node in _nodes(path):
        match node:
            case ast.FunctionDef(name) | ast.keyword("name", ast.Constant(str(name))):
                names.add(name)
            case ast.Call(args=[ast.Constant(str(name)), *_]):
                names.add(name)
    return names


def _neighbours(path: Path) -> set[str]:
    imports = [
        node for node in _nodes(path) if isinstance(node, ast.ImportFrom) and node.level == 1
    ]
    return {node.module or alias.name for node in imports for alias in node.names}
