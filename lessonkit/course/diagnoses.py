"""What a course can tell the checker about the slips that are particular to its subject."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Diagnoses:
    """To be filled in."""
