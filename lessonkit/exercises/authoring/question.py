"""A question with a few options: a prediction, or one on an idea that has been taught."""

from dataclasses import KW_ONLY, dataclass

from lessonkit.exercises.authoring.exercise import Function, require

LETTERS = "ABCDEF"  # one for each option

Section = tuple[str, str]  # a lesson, by its number or its file's name, and a heading in it


@dataclass(frozen=True)
class Question:
    """`options` gives the feedback for each answer, and `right` counts from 0.

    `picture` takes a matplotlib Axes for each panel, draws on them, and returns a description for
    someone who can't see it. `taught_in` is the section that a student should read again.
    """

    name: str
    text: str
    options: dict[str, str]
    right: int
    _: KW_ONLY
    picture: Function | None = None
    taught_in: Section | None = None

    def __post_init__(self) -> None:
        fits = isinstance(self.options, dict) and 2 <= len(self.options) <= len(LETTERS)
        require(fits, "options must be a dict of 2 to 6 answers, each with its feedback.")
        last = len(self.options) - 1
        require(self.right in range(last + 1), f"right must be a number from 0 to {last}.")
        is_drawable = self.picture is None or callable(self.picture)
        require(is_drawable, "picture must be a function that takes an Axes for each panel.")
        require_a_section(self.taught_in)


def require_a_section(section: Section | None) -> None:
    is_a_pair = isinstance(section, tuple) and [type(part) for part in section] == [str, str]
    require(section is None or is_a_pair, 'Write taught_in=("01", "The heading of a section").')
