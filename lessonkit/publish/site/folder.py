"""The site's folder, in which we replace or delete only what we wrote and nobody has changed.

All of that folder is published, so what we must remember of a build is kept somewhere else.
"""

import glob
import io
import json
import os
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_data_dir

from lessonkit.course.notebook_file import STORAGE_NAME
from lessonkit.course.safe_files import digest, write

_OUR_FILES = "files.json"
_OUR_FILES_IN_THE_SITE = f".{STORAGE_NAME}-site.json"  # the list's old place, in format 2


def zipped(files: dict[str, bytes]) -> bytes:
    """The archive has no dates in it, so the same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16  # anyone may read it
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


class BuildMemory:
    """JSON files about the builds of one site, in the user's own Jupyter data."""

    def __init__(self, site: Path) -> None:
        self.folder = Path(jupyter_data_dir(), STORAGE_NAME, "sites", digest(os.fsencode(site)))

    def get(self, name: str) -> dict[str, Any]:
        return _parsed(self.folder / name)

    def put(self, name: str, content: dict[str, Any]) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = self.folder / name
        write(path, json.dumps(content).encode(), replacing=_read(path))


def _parsed(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(_read(path) or "{}"))
    except (ValueError, TypeError):
        raise ValueError(f"{path} is damaged. Delete it, and build into a new folder.") from None


class Folder:
    """The site's folder. A file's `name` is its path within the folder.

    For each file that we have written, we remember the hashes that it may have if it is unchanged.
    """

    def __init__(self, root: Path) -> None:
        self.root = root
        self.memory = BuildMemory(root)
        self._wanted = set[str]()
        self._hashes: dict[str, list[str]] = self.memory.get(_OUR_FILES)
        for name, hash in _parsed(root / _OUR_FILES_IN_THE_SITE).items():
            self._hashes[name] = [*self._hashes.get(name, []), hash]

    def is_ours(self, name: str) -> bool:
        """Is there a file of this name that we wrote, and that nobody has changed since?"""
        content = _read(self.root / name)
        return content is not None and digest(content) in self._hashes.get(name, [])

    def claim(self, names: Iterable[str]) -> None:
        """Note that these files are part of the site. Refuse if someone else's is in the way."""
        for name in names:
            if (self.root / name).exists() and not self.is_ours(name):
                raise ValueError(
                    f"{self.root / name} is in the way: it has been changed, or was not built "
                    "here. Move it, or choose an empty folder."
                )
            self._wanted.add(name)

    def write(self, name: str, content: bytes) -> None:
        self.claim([name])
        path = self.root / name
        old = _read(path)
        if content != old:
            # The list comes first and has both hashes, so that we can be stopped at any moment.
            self._hashes[name] = [digest(each) for each in (content, old) if each is not None]
            self.memory.put(_OUR_FILES, self._hashes)
            path.parent.mkdir(parents=True, exist_ok=True)
            write(path, content, replacing=old)

    def prune(self) -> None:
        """Delete what an earlier build wrote and this one has no use for."""
        for name in list(self._hashes):
            path = self.root / name
            for unfinished in path.parent.glob(f".{glob.escape(path.name)}.*.part"):
                unfinished.unlink()
            if name not in self._wanted:
                if self.is_ours(name):
                    path.unlink()
                elif path.exists():
                    print(f"{path} is no longer part of the site. You changed it, so it stays.")
                del self._hashes[name]
        self.memory.put(_OUR_FILES, self._hashes)
        (self.root / _OUR_FILES_IN_THE_SITE).unlink(missing_ok=True)
        deepest_first = sorted(self.root.glob("*_files/linked/**/"), reverse=True)
        for folder in [*deepest_first, *self.root.glob("*_files"), self.root / "python"]:
            if folder.relative_to(self.root).as_posix() not in self._wanted:
                with suppress(OSError):  # it goes only if it is empty
                    folder.rmdir()

    def make_folder(self, name: str) -> None:
        """Make a folder that is part of the site even if it stays empty."""
        (self.root / name).mkdir(parents=True, exist_ok=True)
        self._wanted.add(name)
