"""Work out whose files are by finding, in their paths, the names and ids on a class list."""

from collections import defaultdict

from lessonkit.publish.submissions.files import File
from lessonkit.publish.submissions.labels import BROWSER_COPY, Label, words_of
from lessonkit.publish.submissions.owners import Owners, Student, any_lesson_is_shared, grouped

_SHORTEST_ID_AMONG_WORDS = 3  # since the 2 in `ann_2` is unlikely to be anybody's id


class ClassList:
    """Looks students up. Spaces, letter case and accents make no difference."""

    def __init__(self, students: list[Student]) -> None:
        self.students = students
        self._by_name: dict[str, set[Student]] = defaultdict(set)
        self._by_id: dict[str, set[Student]] = defaultdict(set)
        self._words = {student: words_of(student.name) for student in students}
        for student, words in self._words.items():
            for start in range(len(words)):  # the surname may come first or last
                self._by_name["".join(words[start:] + words[:start])].add(student)
            for each in student.ids:
                self._by_id[_joined(each)].add(student)
                self._by_id[_joined(each.partition("@")[0])].add(student)

    def named(self, name: str) -> set[Student]:
        return self._by_name.get(_joined(name), set())

    def nearly_named(self, name: str) -> set[Student]:
        """Also those with a word more or fewer in their names, such as a middle name."""
        joined = _joined(name)
        within = {each for each, words in self._words.items() if all(w in joined for w in words)}
        return within | self.partly_named(words_of(name))

    def with_id(self, identifier: str) -> set[Student]:
        return self._by_id.get(_joined(identifier), set())

    def mentions(self, words: list[str]) -> dict[range, set[Student]]:
        """Who may be meant by each run of these words that is a whole name or an id."""
        found: dict[range, set[Student]] = {}
        for length in range(len(words), 0, -1):
            for start in range(len(words) - length + 1):
                run = range(start, start + length)
                # "Ann Lee" is not mentioned by "Mary Ann Lee", if she is on the list too.
                is_within_another = any(run[0] in other and run[-1] in other for other in found)
                students = self._meant_by(words[run.start : run.stop], length == len(words))
                if students and not is_within_another:
                    found[run] = students
        return found

    def partly_named(self, words: list[str]) -> set[Student]:
        """The students who have all of these words in their names."""
        return {student for student, name in self._words.items() if set(words) <= set(name)}

    def _meant_by(self, words: list[str], stands_alone: bool) -> set[Student]:
        text = "".join(words)
        named = self._by_name.get(text, set())
        in_this_order = {student for student in named if self._words[student] == words}
        if stands_alone or len(text) >= _SHORTEST_ID_AMONG_WORDS:
            return (in_this_order or named) | self._by_id.get(text, set())
        return in_this_order or named


def assign(owners: Owners, labels: dict[File, list[Label]], class_list: ClassList) -> None:
    spare_words = {}
    for file, found in labels.items():
        students, spare_words[file] = _candidates(found, class_list)
        if len(students) == 1:
            owners.give([file], *students)
        elif students:
            owners.doubt([file], "These fit more than one student on the class list")
        else:
            owners.doubt([file], "These fit nobody on the class list")

    # `Mary Ann Lee` mentions Ann Lee, but is someone else if Ann Lee handed in the same lesson.
    for files in grouped((file for file in labels if file in owners.of), owners.of.get).values():
        if any_lesson_is_shared(grouped(files, spare_words.get).values()):
            owners.doubt(files, "Some of these may be from a student who is not on the class list")


def _candidates(labels: list[Label], class_list: ClassList) -> tuple[set[Student], frozenset[str]]:
    """Whose the file may be, and any other words in the first label that mentions them."""
    label_words = [words_of(BROWSER_COPY.sub("", label.text)) for label in labels]
    meant: list[set[Student]] = []
    spare_words: frozenset[str] = frozenset()
    for words in label_words:
        mentions = class_list.mentions(words)
        if mentions and not meant:
            used = {place for run in mentions for place in run}
            spare_words = frozenset(word for place, word in enumerate(words) if place not in used)
        meant += mentions.values()
    if not meant:
        meant = [found for words in label_words if (found := class_list.partly_named(words))]
    if not meant:
        return set(), spare_words
    return set.intersection(*meant) or set.union(*meant), spare_words


def _joined(text: str) -> str:
    return "".join(words_of(text))
