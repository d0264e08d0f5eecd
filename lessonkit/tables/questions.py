"""What the reader asks when it can't be certain whether something is data."""

from typing import Any, NamedTuple

_MOST_LINES_SHOWN = 10


class Answer(NamedTuple):
    """One way to settle a question."""

    action: str  # such as "Leave it out"
    argument: str  # the name of the option of `load_file` that gives this answer
    value: Any  # for that option, including all that it held already


class QuestionError(ValueError):
    """The file can't be used until this is answered. The picker has a button for each answer."""

    def __init__(self, text: str, evidence: list[str], answers: list[Answer]) -> None:
        """`evidence` has a line for each row or column that is in doubt."""
        super().__init__(text, evidence, answers)
        self.text = text
        self.answers = answers
        self.evidence = evidence[:_MOST_LINES_SHOWN]
        if len(evidence) > _MOST_LINES_SHOWN:
            self.evidence.append(f"… and {len(evidence) - _MOST_LINES_SHOWN:,} more")

    def __str__(self) -> str:
        evidence = [f"    {line}" for line in self.evidence]
        remedies = [
            f"To {answer.action.lower()}, pass {answer.argument}={answer.value!r}."
            for answer in self.answers
        ]
        return "\n".join([self.text, *evidence, *remedies])
