"""The record of how one task has gone for a student.

A notebook keeps each record in the metadata of an output, and the website keeps the same record in
the browser's storage. `record.js` makes records in the browser. docs/stored-work.md has the format.
"""

from dataclasses import dataclass, field
from typing import Any, Literal, Self, get_args

from lessonkit.course.notebook_file import STORAGE_NAME

FORMAT = 3  # one number covers all that the kit stores, and rises when any of it changes

Status = Literal["unattempted", "wrong", "right"]
STATUSES: tuple[Status, ...] = get_args(Status)  # from worst to best


@dataclass
class Record:
    """`kind` is the function that sets the task. `answer` lets a view show the answer again."""

    kind: str
    name: str
    status: Status = "unattempted"
    mistakes: list[str] = field(default_factory=list)
    answer: dict[str, Any] | None = None

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        """Read a record of format 2 or 3."""
        if stored.get("status") not in STATUSES:
            raise ValueError(f"the record of {stored['name']} is damaged")
        mistakes = [str(mistake) for mistake in stored.get("mistakes", [])]
        return cls(stored["kind"], stored["name"], stored["status"], mistakes, stored.get("answer"))

    @classmethod
    def in_output(cls, output: Any) -> Self | None:
        """The record that this output of a notebook holds, if it holds one."""
        match output.get("metadata", {}).get(STORAGE_NAME):
            case {"kind": str(), "name": str()} as stored:
                return cls.from_json(stored)
        return None

    def as_metadata(self) -> dict[str, Any]:
        """The metadata of an output that holds this record."""
        return {STORAGE_NAME: {"format": FORMAT, **vars(self), "mistakes": list(self.mistakes)}}

    def note_mistake(self, mistake: str) -> None:
        if mistake not in self.mistakes:
            self.mistakes.append(mistake)
