"""Work out whose files are from the accounts that a learning platform has put in their names."""

from lessonkit.publish.submissions.by_list import ClassList
from lessonkit.publish.submissions.files import File
from lessonkit.publish.submissions.labels import key_of
from lessonkit.publish.submissions.owners import Owners, Student, any_lesson_is_shared, grouped
from lessonkit.publish.submissions.platforms import ANONYMOUS, Account

Accounts = dict[File, Account]

_JOINED_BY_NAME = (
    "Moodle numbers students afresh in each assignment, so its downloads were joined by name."
)


def assign(owners: Owners, accounts: Accounts, class_list: ClassList) -> list[Student]:
    """Returns the class list, less any namesakes who are shown under their accounts instead."""
    if len({account.platform for account in accounts.values()}) > 1 and not class_list.students:
        owners.doubt(accounts, "These are from different platforms, with different ids")
    _doubt_shared_ids(owners, accounts)

    unlisted = {}
    for file, account in accounts.items():
        if student := _listed_by_id(account, class_list):
            owners.give([file], student)
        else:
            unlisted[file] = account

    lasting = [file for file in unlisted if accounts[file].id_lasts]
    by_id = grouped(lasting, lambda file: (accounts[file].platform, accounts[file].id))
    people = list(by_id.values())
    passing = {file: account for file, account in unlisted.items() if not account.id_lasts}
    people += _people_with_passing_ids(owners, passing, class_list)
    return _find_on_list_by_name(owners, people, accounts, class_list)


def _doubt_shared_ids(owners: Owners, accounts: Accounts) -> None:
    """Within one download, an id should always come with the same name."""
    by_id = grouped(accounts, lambda file: (accounts[file].download, accounts[file].id))
    for files in by_id.values():
        found = {accounts[file] for file in files}
        if len({account.name for account in found if account.has_name and account.id}) > 1:
            owners.doubt(files, "These have the same id, but different names")
        # Without Blackboard's receipts, `Essay_a_lee` and `Essay_b_lee` both seem to be `lee`.
        if len({account.unclear_start for account in found} - {""}) > 1:
            owners.doubt(files, "The usernames are unclear without Blackboard's .txt files")


def _listed_by_id(account: Account, class_list: ClassList) -> Student | None:
    students = class_list.with_id(account.id) if account.id else set()
    # A list's numbers may be of another kind than the platform's, so a name must agree too.
    if students and account.has_name and account.platform != "Blackboard":
        students = students & class_list.nearly_named(account.name)
    return next(iter(students)) if len(students) == 1 else None


def _people_with_passing_ids(
    owners: Owners, accounts: Accounts, class_list: ClassList
) -> list[list[File]]:
    """Each person's files, where an id tells people apart only within one assignment."""
    by_name = grouped(accounts, lambda file: key_of(accounts[file].name))
    repeated = [files for files in by_name.values() if _most_ids_in_a_download(files, accounts) > 1]
    most_names_repeat = len(repeated) > max(1, len(by_name) / 2)

    people = []
    for files in by_name.values():
        name = accounts[files[0]].name
        files_by_id = list(grouped(files, lambda file: accounts[file].id).values())
        most_in_a_download = _most_ids_in_a_download(files, accounts)
        times_listed = len(class_list.named(name))
        is_anonymous = name == ANONYMOUS

        # One student has two ids in a folder if two weeks' downloads were unpacked into it.
        ids_with_work = sum(any(file.work for file in found) for found in files_by_id)
        lessons_differ = ids_with_work > 1 and not any_lesson_is_shared(files_by_id)
        looks_like_one_student = most_names_repeat or lessons_differ

        all_in_one_download = most_in_a_download == len(files_by_id)
        list_has_them_all = times_listed >= most_in_a_download
        may_split = is_anonymous or list_has_them_all or not looks_like_one_student

        name_may_be_unique = not is_anonymous and times_listed <= 1
        one_id_in_each_download = most_in_a_download == 1
        may_join = one_id_in_each_download or (times_listed == 1 and looks_like_one_student)

        if all_in_one_download and may_split:
            people += files_by_id
        elif name_may_be_unique and may_join:
            people.append(files)
            if len(files_by_id) > 1 and _JOINED_BY_NAME not in owners.notes:
                owners.notes.append(_JOINED_BY_NAME)
        else:
            reason = "The ids change with each assignment, and the names don't tell these apart"
            owners.doubt(files, reason)
    return people


def _most_ids_in_a_download(files: list[File], accounts: Accounts) -> int:
    downloads = grouped((accounts[file] for file in files), lambda account: account.download)
    return max(len({account.id for account in found}) for found in downloads.values())


def _find_on_list_by_name(
    owners: Owners, people: list[list[File]], accounts: Accounts, class_list: ClassList
) -> list[Student]:
    """Give each person's files an owner, and return what is left of the class list."""
    taken = {(accounts[file].platform, student) for file, student in owners.of.items()}

    def platform_and_candidates(files: list[File]) -> tuple[str, frozenset[Student]]:
        account = accounts[files[0]]
        named = class_list.named(account.name)
        free = frozenset(each for each in named if (account.platform, each) not in taken)
        return account.platform, free

    left = list(class_list.students)
    strangers = []
    for (_, candidates), namesakes in grouped(people, platform_and_candidates).items():
        if len(candidates) == len(namesakes) == 1:
            owners.give(namesakes[0], *candidates)
            continue
        for files in namesakes:
            account = accounts[files[0]]
            owners.give(files, Student(account.name, [account.id]))
        # The list doesn't say which namesake is which, but it does say how many there are.
        absent = [Student(each.name) for each in left if each in candidates][len(namesakes) :]
        left = [each for each in left if each not in candidates] + absent
        if class_list.students and len(namesakes) > len(candidates):
            strangers += namesakes
    _note_strangers(owners, strangers, accounts, class_list, set(left) - set(owners.of.values()))
    return left


def _note_strangers(
    owners: Owners,
    strangers: list[list[File]],
    accounts: Accounts,
    class_list: ClassList,
    absent: set[Student],
) -> None:
    """Someone who is not found on the list is counted, unless they may be one of the absent."""
    names = []
    for files in strangers:
        account = accounts[files[0]]
        names.append(f"{account.name} ({account.id})")
        if absent and not account.has_name:
            reason = "These have no names, and their ids are not on the class list"
            owners.doubt(files, f"{reason}. Add the ids, or leave out --students")
        elif absent & class_list.nearly_named(account.name):
            owners.doubt(files, "These names are nearly, but not quite, as on the class list")
    if names:
        owners.notes.append(f"Counted, but not found on the class list: {', '.join(names)}.")
