"""A prediction: a question with a few options, which the student answers before reading on."""

from dataclasses import dataclass

from lessonkit.exercises.authoring.exercise import require

LETTERS = "ABCDEF"  # one for each option


@dataclass(frozen=True)
class Question:
    """`options` gives the feedback for each answer, and `right` counts from 0."""

    name: str
    text: str
    options: dict[str, str]
    right: int

    def __post_init__(self) -> None:
        fits = isinstance(self.options, dict) and 2 <= len(self.options) <= len(LETTERS)
        require(fits, "options must be a dict of 2 to 6 answers, each with its feedback.")
        last = len(self.options) - 1
        require(self.right in range(last + 1), f"right must be a number from 0 to {last}.")
