"""The parts of a path that may be somebody's name.

`week 1/Ann Lee/my-lessons/01_first_steps (1).ipynb` has one label, "Ann Lee". The rest of the path
says what the work is, and not whose.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from lessonkit.publish.submissions.files import File, Parts, is_zip

_GAP = r"[\s_.,–-]"
# Words for the work itself, which are trimmed from either end of a name.
_FILLER = (
    r"(week|wk|hw|homework|lab|lesson|lecture|assignment|exercise|sheet|task|part|unit|attempt"
    rf"|submission|hand{_GAP}?in|version|draft|final|copy|untitled){_GAP}?\d{{1,2}}|v\d"
    rf"|(my{_GAP}?)?(lessons?|notebooks?|homework|coursework|assignments?|solutions?|answers)"
    rf"|my{_GAP}?work|hw|(re)?submissions?|(re)?submitted|hand{_GAP}?ins?|copy{_GAP}of|copy|final"
    r"|draft|completed?|finished|corrected|updated|untitled|\d{4}(-\d\d){2,5}"
)
_FILLER_AT_AN_END = re.compile(rf"^({_FILLER})({_GAP}+|$)|{_GAP}+({_FILLER})$", re.IGNORECASE)
_GAP_AT_AN_END = re.compile(rf"^{_GAP}+|{_GAP}+$")
# These could be part of a name, so they are passed over only when they stand alone.
_NOBODY = re.compile(
    r"late|old|new|done|fixed|work|labs?|files|archive|downloads?|desktop|documents|backups?"
    r"|students|class|\(\d\d?\)",
    re.IGNORECASE,
)
_ENDING = re.compile(r"\.ipynb|\.(json|txt)$", re.IGNORECASE)
JUPYTER_COPY = re.compile(r"-Copy\d+")
BROWSER_COPY = re.compile(r"\s?\(\d\d?\)")

# A label is the name of a folder or a zip file, or it is "beside" what a file's name says of the
# work, as in `ann_week1.ipynb`, or it is the "whole" of a file's name, and so could be anything.
Place = Literal["folder", "zip", "beside", "whole"]


@dataclass(frozen=True)
class Label:
    text: str
    place: Place
    parent: Parts  # the folder in which it was found

    @cached_property
    def key(self) -> str:
        """The same for `Ann Lee` and `ann_lee`, which are taken to be one name."""
        return key_of(self.text)

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.text)

    def resembles(self, other: "Label") -> bool:
        """Could these be one name? `Ann Lee` resembles `ann`, `annlee` and `Lee, Ann`."""
        ours, theirs = set(self.words), set(other.words)
        return ours <= theirs or theirs <= ours or "".join(self.words) == "".join(other.words)


def key_of(name: str) -> str:
    return re.sub(rf"{_GAP}+", " ", unicodedata.normalize("NFC", name).casefold())


def words_of(text: str) -> list[str]:
    """The words in lower case, without their accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", re.sub("['’]", "", plain)) or [text]


def without_filler(text: str) -> str:
    """What is left to be a name: "ann" of `ann_week 2_final`, and nothing of `my-lessons`."""
    text = _GAP_AT_AN_END.sub("", text)
    while _FILLER_AT_AN_END.search(text):
        text = _FILLER_AT_AN_END.sub("", text)
    return "" if _NOBODY.fullmatch(text) else text


class Labeller:
    """Finds labels, given the names of the course's lessons without their `.ipynb`."""

    def __init__(self, lessons: list[str]) -> None:
        longest_first = sorted(lessons, key=len, reverse=True)
        self.lesson_name = re.compile("|".join(map(_pattern_for, longest_first)), re.IGNORECASE)

    def labels(self, file: File) -> list[Label]:
        """A file's labels, from the outermost folder inwards."""
        labels = []
        for depth, part in enumerate(file.parts):
            place: Place
            if is_zip(part):
                texts, place = self._in_folder_name(part[: -len(".zip")], file.lesson), "zip"
            elif depth < len(file.parts) - 1:
                texts, place = self._in_folder_name(part, file.lesson), "folder"
            else:
                texts, place = self._in_file_name(part, file.lesson)
            labels += [Label(text, place, file.parts[:depth]) for text in texts if text]
        return labels

    def _in_folder_name(self, name: str, lesson: str) -> list[str]:
        if _only_describes(name, lesson) or not without_filler(BROWSER_COPY.sub("", name)):
            return []
        pieces = self.lesson_name.split(_ENDING.sub("", name))
        return [without_filler(piece) for piece in pieces]

    def _in_file_name(self, name: str, lesson: str) -> tuple[list[str], Place]:
        stem = JUPYTER_COPY.sub("", _ENDING.sub("", name))
        original = BROWSER_COPY.sub("", stem)
        before, *after = self.lesson_name.split(original)
        if after:
            # Canvas and macOS number a second copy, as in `01_first_steps-1`.
            rest = re.sub(rf"(^|{_GAP})\d$", "", after[-1]) if before else after[-1]
            rest = without_filler(rest)
            return [without_filler(before), "" if re.fullmatch(r"\d\d?", rest) else rest], "beside"

        rest = without_filler(original)
        if not rest or _only_describes(rest, lesson):
            return [], "whole"
        if rest == original:
            rest = _without_lesson_number(original, lesson)
        return ([stem], "whole") if rest == original else ([rest], "beside")


def _pattern_for(lesson: str) -> str:
    """Matches a lesson's name whatever is between its words, but not `week_1` in `week_12`."""
    words = re.findall(r"[^\W_]+", lesson) or [lesson]
    start = r"(?<!\d)" if lesson[0].isdigit() else r"(?<![^\W_])"
    end = r"(?!\d)" if lesson[-1].isdigit() else r"(?![^\W\d_])"
    if not lesson[-1].isalnum():
        end += f"{re.escape(lesson[-1])}?"
    return start + r"[\W_]*".join(map(re.escape, words)) + end


def _only_describes(text: str, lesson: str) -> bool:
    """Are all of these words from the name of the lesson, as `01` and `first steps` are?"""
    return set(words_of(text)) <= set(words_of(lesson))


def _without_lesson_number(name: str, lesson: str) -> str:
    """For a copy of lesson 02, this is "ann" for each of `ann_02`, `ann-2` and `02 ann`."""
    number = re.match(r"0?(\d+)_", lesson)
    if not number:
        return name
    return re.sub(rf"{_GAP}+0?{number[1]}$|^0?{number[1]}{_GAP}+(?=\D+$)", "", name, count=1)
