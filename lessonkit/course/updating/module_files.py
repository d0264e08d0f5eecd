"""Give a student a module's checks and other files, and later their corrections.

None of the lecturer's code is run, since on a hub a mere link leads here.
"""

import ast
import hashlib
from pathlib import Path

from lessonkit.course import given, lesson, safe_files
from lessonkit.course.definition import Course, Module
from lessonkit.course.given import Given
from lessonkit.course.notebook_file import load


def files_of(course: Course) -> dict[str, Path]:
    """Each file that goes with the module's notebooks, by its name in a student's folder."""
    theirs = [path for path in course.lessons() if not course.has_lesson(path)]
    named = [(f"checks/{path.name}", path) for each in theirs for path in _checks_for(each)]
    named += listed_files(course.module)
    files: dict[str, Path] = {}
    for name, path in named:
        if files.setdefault(name, path) != path:
            raise ValueError(
                f"{files[name]} and {path} would both be a student's {name}. Rename one."
            )
    return files


def listed_files(module: Module | None) -> list[tuple[str, Path]]:
    """A lesson moves to the top of a student's folder, and so the files beside it move too."""
    if not module:
        return []
    folders = {module.folder, *(path.parent for path in module.lessons)}
    named = []
    for path in module.files:
        nearest = next(parent for parent in path.parents if parent in folders)
        named.append((path.relative_to(nearest).as_posix(), path))
    return named


def provide_files(course: Course, folder: Path, overrule: bool) -> list[str]:
    """Bring the files up to date, and return the names of any that have been left out of date.

    Those are the ones that both the student and the lecturer have changed. If we are to `overrule`
    the student, they are replaced too. Whatever is replaced is kept.
    """
    if not course.module:
        return []
    before, now = Given.in_folder(folder), Given(withheld=_withheld_exercises(course.module))
    out_of_date = []
    for name, path in files_of(course).items():
        content, destination = path.read_bytes(), _within(folder, name)
        now.files[name] = _hash(content)
        if not destination.exists():
            destination.parent.mkdir(parents=True, exist_ok=True)
            safe_files.write(destination, content)
        elif (old := destination.read_bytes()) != content and before.files.get(name) != _hash(
            content
        ):
            if overrule or before.files.get(name) == _hash(old):
                kept = safe_files.replace(destination, old, content, folder / safe_files.BACKUPS)
                print(f"Updated {name}. The old file is {kept.relative_to(folder)}.")
            else:
                out_of_date.append(name)
                now.files[name] = before.files.get(name, "")

    # A checks file that has been renamed would go on setting its old tasks.
    for name in before.files.keys() - now.files.keys():
        path = folder / "checks" / Path(name).name
        if (
            name.startswith("checks/")
            and path.is_file()
            and _hash(path.read_bytes()) == before.files[name]
        ):
            path.unlink()
    note = _within(folder, given.FILE_NAME)
    safe_files.write(note, now.as_bytes(), replacing=note.read_bytes() if note.exists() else None)
    return out_of_date


def _within(folder: Path, name: str) -> Path:
    if not (folder / name).resolve().is_relative_to(folder):
        raise ValueError(f"{folder / name} is a link to somewhere else. Move it out of the way.")
    return folder / name


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _withheld_exercises(module: Module) -> list[str]:
    cells = [cell for path in module.withheld for cell in load(path)["cells"]]
    return [task.name for cell in cells for task in lesson.tasks(cell) if task.kind == "check"]


def _checks_for(notebook: Path) -> list[Path]:
    """The files of `checks/` that have the notebook's tasks, and those that they import.

    Any other may be next week's, or an exam's.
    """
    tasks = {name for cell in load(notebook)["cells"] for name in lesson.tasks_mentioned(cell)}
    paths = {path.stem: path for path in sorted(notebook.parent.glob("checks/[!.]*.py"))}
    wanted = [path for path in paths.values() if path.name[0] != "_" and tasks & _names_made(path)]
    for path in wanted:  # which grows as we go
        wanted += [
            paths[name] for name in _neighbours(path) & paths.keys() if paths[name] not in wanted
        ]
    return wanted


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
