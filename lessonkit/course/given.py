"""The note, in a student's folder, of what a module has given them besides its notebooks."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from lessonkit.course.notebook_file import STORAGE_NAME

FILE_NAME = f".{STORAGE_NAME}-module.json"
_FORMAT = 3


@dataclass
class Given:
    """`files` has a hash of each file as it was given. `withheld` names exercises."""

    files: dict[str, str] = field(default_factory=dict)
    withheld: list[str] = field(default_factory=list)

    @classmethod
    def in_folder(cls, folder: Path) -> Self:
        """If the note is missing or damaged, every file counts as the student's own."""
        try:
            stored = json.loads((folder / FILE_NAME).read_bytes())
            return cls(dict(stored["files"]), list(stored["withheld"]))
        except (OSError, ValueError, TypeError, KeyError):
            return cls()

    def as_bytes(self) -> bytes:
        return json.dumps({"format": _FORMAT, **asdict(self)}, indent=1).encode()


def is_withheld(exercise: str) -> bool:
    """For a kernel, whose current folder is its notebook's."""
    return exercise in Given.in_folder(Path()).withheld
