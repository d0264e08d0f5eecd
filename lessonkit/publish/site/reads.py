"""Which files a lesson reads as it runs. Python tells an *audit hook* of each that it opens."""

import json
import os
import site
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from lessonkit.course.safe_files import digest

# In place of a cell's source: a checks file read it on loading, or we only know that code names it.
BY_CHECKS, ONLY_NAMED = "<checks>", "<named>"
_NOT_REAL_FILES = ("/dev", "/proc", "/sys")


@dataclass(frozen=True)
class Read:
    """A file, or a folder that was listed. `reader` is the source of the cell that read it.

    It `travels` if a copy of the lesson elsewhere would look for it in the same relative place.
    """

    path: str
    state: str | None
    reader: str
    travels: bool

    def is_stale(self) -> bool:
        return state_of(Path(self.path)) != self.state


def state_of(path: Path) -> str | None:
    """A hash of a file's content or of a folder's names, or None if there is no such thing."""
    with suppress(OSError):
        if path.is_dir():
            names = [name for name in os.listdir(path) if not name.startswith((".", "__pycache__"))]
            return digest(os.fsencode("/".join(sorted(names))))
        if path.is_file():
            return digest(path.read_bytes())
    return None


class Watcher:
    """Writes a line to the log for each file that is used, other than those of these folders."""

    def __init__(self, log: str, installed: list[str], reader: str = "") -> None:
        self.reader = reader
        self._log = open(log, "w", encoding="utf-8", buffering=1)  # noqa: SIM115  It never closes.
        self._folder = Path.cwd()
        libraries = [sys.prefix, sys.base_prefix, site.getusersitepackages(), *_NOT_REAL_FILES]
        ignored = [*installed, *libraries, os.path.dirname(log)]
        both_forms = [*ignored, *map(os.path.realpath, ignored)]
        self._ignored = tuple(os.path.join(folder, "") for folder in both_forms)
        self._seen: set[tuple[str, str]] = set()
        self._written: set[str] = set()
        self._is_busy = False
        sys.addaudithook(self._hear)

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in ("open", "os.listdir", "os.scandir", "sqlite3.connect") or self._is_busy:
            return
        self._is_busy = True  # we open the file too
        try:
            with suppress(TypeError, ValueError, OSError):  # it may be a number, and not a name
                self._note(event, os.fsdecode(arguments[0] or "."), arguments)
        finally:
            self._is_busy = False

    def _note(self, event: str, given: str, arguments: tuple[Any, ...]) -> None:
        name = os.path.abspath(given)
        if os.path.join(name, "").startswith(self._ignored):
            return
        if event == "open" and arguments[2] & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
            self._written.add(name)
            print(json.dumps({"written": name}), file=self._log)
            return
        callers = _callers()
        is_an_import = callers[0][0].startswith("<frozen importlib")
        if is_an_import and event != "open":  # it lists every folder on the path
            return
        if is_an_import and name.endswith(".pyc"):
            name = source_from_cache(name)
        is_loading_checks = any(
            function == "<module>" and Path(file).parent.name == "checks"
            for file, function in callers
        )
        reader = BY_CHECKS if is_loading_checks else self.reader
        path = Path(name)
        # The catalogue looks through all of checks/, and the page's own hash covers that.
        is_the_catalogue = any(Path(file).name == "catalogue.py" for file, _ in callers[:6])
        if is_the_catalogue and not is_loading_checks:
            return
        if name not in self._written and (name, reader) not in self._seen:
            self._seen.add((name, reader))
            travels = is_an_import or not os.path.isabs(given) or path.is_relative_to(self._folder)
            read = Read(name, state_of(path), reader, travels)
            print(json.dumps(vars(read)), file=self._log)


def _callers() -> list[tuple[str, str]]:
    """The file and function of each call that led to the hook, the latest first."""
    found = []
    frame: Any = sys._getframe(3)  # noqa: SLF001  It is documented.
    while frame:
        found.append((frame.f_code.co_filename, frame.f_code.co_name))
        frame = frame.f_back
    return found


def watch_cells(log: str, installed: list[str]) -> None:
    """Call this in the kernel, before the lesson's first cell."""
    from IPython.core.getipython import get_ipython

    watcher = Watcher(log, installed)

    def before_a_cell(cell: Any) -> None:
        watcher.reader = cell.raw_cell

    shell: Any = get_ipython()
    shell.events.register("pre_run_cell", before_a_cell)


def from_log(log: Path, folder: Path, strings: Iterable[str] = ()) -> list[Read]:
    """The reads of a run in this folder, whose code has these strings in it.

    No hook hears a library that opens files in C. So a file that a string names counts too.
    """
    lines = [json.loads(line) for line in log.read_bytes().splitlines()]
    reads = [Read(**line) for line in lines if "written" not in line]
    known = {line.get("written") or line["path"] for line in lines}
    for name in sorted({os.path.abspath(folder.resolve() / string) for string in strings} - known):
        if os.path.isfile(name):
            reads.append(Read(name, state_of(Path(name)), ONLY_NAMED, travels=False))
    return reads
