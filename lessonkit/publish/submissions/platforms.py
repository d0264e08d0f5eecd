"""How learning platforms name the files in a bulk download. docs/report.md has examples."""

import re
from typing import NamedTuple

from lessonkit.publish.submissions.files import File, Parts
from lessonkit.publish.submissions.labels import without_filler
from lessonkit.publish.submissions.owners import grouped, lessons_in

ANONYMOUS = "Anonymous"

_MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_+assignsubmission_")
_BLACKBOARD = re.compile(r"(?P<start>(?P<assignment>.+)_(?P<id>[^_]+))_attempt_\d{4}(-\d\d){5}")
_BLACKBOARD_RECEIPT = re.compile(r"[^:]+: (?P<name>.+) \((?P<id>[^()]+)\)")
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?)( - |-(?=\w+ \d+, ))[^-]*?\d{4}([ ,]+\d|-\d\d-\d\d)"
)
_CANVAS_FILE = r"_([1-9]\d*_|text\.html|link\.html)"
_CANVAS_ANONYMOUS = re.compile(rf"(LATE_)?anon_(?P<id>[A-Za-z0-9]{{5}}){_CANVAS_FILE}")
_CANVAS = re.compile(rf"(?P<name>\S*?[^\s\d_]\d*)_((LATE|late)_)?(?P<id>[1-9]\d*){_CANVAS_FILE}")


class Account(NamedTuple):
    """A student, as one download knows them."""

    platform: str
    name: str
    id: str
    download: Parts  # the folder or zip file that has the whole class's files
    # If a Blackboard username may have an underscore in it, what comes before its last one.
    unclear_start: str = ""

    @property
    def has_name(self) -> bool:
        return self.name not in (ANONYMOUS, self.id)

    @property
    def id_lasts(self) -> bool:
        """Is the id the same in every assignment? Moodle's is not, and nor is an anonymous one."""
        return self.platform != "Moodle" and self.name != ANONYMOUS


def accounts(files: list[File], lesson_name: re.Pattern[str]) -> dict[File, Account]:
    """The account of each file that a platform has named."""
    receipts = dict(filter(None, map(receipt_in, files)))
    canvas = _canvas_accounts(files, lesson_name)
    found = {}
    for file in files:
        paths = [file.parts[:length] for length in range(1, len(file.parts) + 1)]
        candidates = [_unmistakable_account(path, receipts) for path in paths]
        candidates += [canvas.get(path) for path in paths]
        if account := next(filter(None, candidates), None):
            found[file] = account
    # A data file may happen to have a name like Canvas's. Only notebooks show what is in use.
    in_use = {account.platform for file, account in found.items() if file.work}
    return {file: account for file, account in found.items() if account.platform in in_use}


def receipt_in(file: File) -> tuple[str, re.Match[str]] | None:
    """For the note that Blackboard adds to an attempt: how its name starts, and whose it is."""
    name = _BLACKBOARD.fullmatch(file.parts[-1].removesuffix(".txt"))
    student = _BLACKBOARD_RECEIPT.fullmatch(file.first_line)
    return (name["start"], student) if name and student else None


def _unmistakable_account(path: Parts, receipts: dict[str, re.Match[str]]) -> Account | None:
    download, part = path[:-1], path[-1]
    if match := _MOODLE.match(part):
        name = ANONYMOUS if match["name"] == "Participant" else match["name"]
        return Account("Moodle", name, match["id"] or "", download)
    if match := _BRIGHTSPACE.match(part):
        return Account("Brightspace", match["name"], match["id"], download)
    if match := _BLACKBOARD.match(part):
        if receipt := receipts.get(match["start"]):
            return Account("Blackboard", receipt["name"], receipt["id"], download)
        start = re.sub(r"\d", "", match["assignment"])  # so that weeks 1 and 2 are alike
        return Account("Blackboard", match["id"], match["id"], download, start)
    return None


def _canvas_accounts(files: list[File], lesson_name: re.Pattern[str]) -> dict[Parts, Account]:
    """Canvas's names are only a word and two numbers, so other names can look like them."""
    paths = {file.parts[:length] for file in files for length in range(1, len(file.parts) + 1)}
    found = {path: account for path in paths if (account := _like_canvas(path, lesson_name))}
    by_download = grouped(found.values(), lambda account: account.download)
    ids_in = {download: {each.id for each in group} for download, group in by_download.items()}
    by_id = grouped(found.values(), lambda account: account.id)
    names_of = {number: {each.name for each in group} for number, group in by_id.items()}

    # A download with just one student is believed if it has notebooks, and no lesson twice.
    notebooks = [file for file in files if file.work and file.parts in found]
    one_of_each = {
        download
        for download, group in grouped(notebooks, lambda file: file.parts[:-1]).items()
        if len(lessons_in(group)) == len(group)
    }
    return {
        path: account
        for path, account in found.items()
        if len(names_of[account.id]) == 1  # unlike `ann_2026_11_` and `bo_2026_11_`
        and (len(ids_in[account.download]) > 1 or account.download in one_of_each)
    }


def _like_canvas(path: Parts, lesson_name: re.Pattern[str]) -> Account | None:
    start = lesson_name.split(path[-1])[0]  # the 10 of `10_metrics` is not a file's id
    if match := _CANVAS_ANONYMOUS.match(start):
        return Account("Canvas", ANONYMOUS, match["id"], path[:-1])
    match = _CANVAS.match(start)
    if match and match["name"] == match["name"].lower() and without_filler(match["name"]):
        return Account("Canvas", match["name"], match["id"], path[:-1])
    return None
