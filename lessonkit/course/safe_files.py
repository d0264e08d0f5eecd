"""Write files so that nothing is lost, even if the command is stopped half way."""

import hashlib
import os
import shutil
import time
from itertools import count
from pathlib import Path

MY_LESSONS = "my-lessons"  # the folder for a student's copies, unless they name another
BACKUPS = "before-update"  # the folder, beside a notebook, that keeps its old versions


def digest(content: bytes) -> str:
    """A short hash, by which we can later tell whether a file has been changed."""
    return hashlib.sha256(content).hexdigest()[:16]


def folder_named(name: str) -> Path:
    """The full path of a folder that the user has named, which need not exist yet."""
    try:
        return Path(os.path.realpath(Path(name).expanduser()))
    except RuntimeError:
        user = Path(name).parts[0]
        raise ValueError(f"there is no home folder {user}. Choose another folder.") from None


def write(path: Path, content: bytes, replacing: bytes | None = None) -> bool:
    """Write all of the content or none of it, and return whether it was written.

    It is written only if the file is absent, or still holds the bytes given as `replacing`.
    """
    unfinished = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with unfinished.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if os.path.lexists(path):
            if replacing is None or path.read_bytes() != replacing:  # saved in the meantime
                return False
            shutil.copymode(path, unfinished)
        unfinished.replace(path)
        return True
    except OSError as error:
        raise ValueError(
            f"could not write {path.name} in {path.parent}: {error.strerror}. "
            "Put that right and run this command again, or choose another folder."
        ) from None
    finally:
        if os.path.lexists(unfinished):
            unfinished.unlink()


def replace(path: Path, old: bytes, new: bytes, keep_in: Path) -> Path:
    """Replace a file's content, once the old is safe in the folder `keep_in`. Returns that copy."""
    keep_in.mkdir(exist_ok=True)
    for number in count(1):
        copy = keep_in / f"{path.stem}.{time.strftime('%Y-%m-%d')}.{number}{path.suffix}"
        if copy.is_file() and copy.read_bytes() == old:
            break
        if not os.path.lexists(copy) and write(copy, old):
            shutil.copymode(path, copy)  # marks that were private stay private
            break
    if not write(path.resolve(), new, replacing=old):
        raise ValueError(f"{path.name} was saved just now. Run this command again.")
    return copy


def write_output(path: Path, content: bytes) -> None:
    """Write what a command has made. A different file of that name is kept beside it, and named."""
    if not path.exists() and write(path.resolve(), content):
        return
    old = path.read_bytes()
    if old != content:
        copy = replace(path, old, content, keep_in=path.parent)
        print(f"The earlier {path.name} is kept as {copy}.")
