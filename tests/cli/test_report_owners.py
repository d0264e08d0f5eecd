"""Whose each file of a hand-in is: nobody is merged, split or lost."""

import dataclasses
import tempfile
from pathlib import Path
from typing import NamedTuple

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecturelib.course import COURSE
from lessonkit.publish.submissions import files as reading
from lessonkit.publish.submissions.class_list import read_class_list
from lessonkit.publish.submissions.gather import read_hand_in
from lessonkit.publish.submissions.owners import Student

from .hand_in import notebook_of, record, write, zipped

ONE, TWO, TEN = LESSONS = "01_gradient_descent_1d", "02_bias_vs_no_bias", "10_metrics"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """A course of tiny lessons, each with one exercise that has the lesson's name."""
    folder = tmp_path_factory.mktemp("lessons")
    write(folder, {f"{lesson}.ipynb": copy_of(lesson) for lesson in LESSONS})
    return dataclasses.replace(COURSE, notebooks=folder)


def copy_of(lesson, signature=""):
    return notebook_of(record("check", lesson, "wrong", [signature]))


@pytest.fixture
def owners(course, tmp_path):
    """How many files each student has. A path with "bias" or "#2" in it is a copy of lesson 02."""

    def run(paths, class_list=None, **options):
        for path in paths:
            lesson = TWO if "bias" in path or "#2" in path else ONE
            write(tmp_path / "in", {f"{path.replace('#2', '')}.ipynb": copy_of(lesson)})
        listed = [
            Student(name, ids) for name, *ids in (each.split("|") for each in class_list or [])
        ]
        hand_in = read_hand_in(course, tmp_path / "in", listed, **options)
        return {name: len(files) for name, files in hand_in.files.items()}

    return run


def moodle(name, number, file=ONE):
    return f"{name}_{number}_assignsubmission_file/{file}"


@pytest.mark.parametrize(
    ("paths", "students"),
    [
        ([ONE, TWO, f"{ONE}-Copy1", f"before-update/{ONE}", f".cache/{ONE}"], {"in": 3}),
        ([f"week1/{ONE}", f"week 2/{TWO}"], {"in": 2}),
        ([f"Ann/{ONE}", f"Ann/{TWO}"], {"Ann": 2}),
        (["Ann/anything"], {"Ann": 1}),
        (
            [f"Ann Lee_{ONE}", f"ann_lee - {TWO}", f"bo_{ONE.upper()}", "bo_2#2"],
            {"Ann Lee": 2, "bo": 2},
        ),
        (
            ["ann_lee_hw1", "ann_lee_hw2#2", "ann_ng_hw1", "bo-1"],
            {"ann_lee": 2, "ann_ng": 1, "bo": 1},
        ),
        (["ann1", "bo1"], {"ann1": 1, "bo1": 1}),
        ([f"student 1_{ONE}", f"student 2_{TWO}"], {"student 1": 1, "student 2": 1}),
        ([f"x/Ann/my-lessons/{ONE}", "x/Bo/x1", f"__MACOSX/x/{ONE}"], {"Ann": 1, "Bo": 1}),
        ([f"Ann/{ONE}", f"bo_{ONE}"], {"Ann": 1, "bo": 1}),
        ([f"Ann/{ONE}", f"Ann/{ONE} (1)", "Ann/my go", f"Ann Lee/{ONE}"], {"Ann": 3, "Ann Lee": 1}),
        ([f"STAT201_{ONE}_ann", f"STAT201_{ONE}_bo"], {"ann": 1, "bo": 1}),
        ([f"01/Ann/{ONE}", f"01/Bo/{ONE}", f"02/Ann/{TWO}"], {"Ann": 2, "Bo": 1}),
        ([f"{ONE}/Ann", f"{ONE}/Bo", f"{TWO}/Ann"], {"Ann": 2, "Bo": 1}),
        ([f"Ann/stats/{ONE}", f"Bo/stats/{ONE}"], {"Ann": 1, "Bo": 1}),
        # These only look like a platform's names.
        (["ann_2026_11_hw", "bo_2026_11_hw"], {"ann_2026_11": 1, "bo_2026_11": 1}),
        ([f"stat_201_2026_a/Ann/{ONE}", f"stat_201_2026_a/Bo/{ONE}"], {"Ann": 1, "Bo": 1}),
        ([f"2026-2027 - Stats/Ann/{ONE}", f"2026-2027 - Stats/Bo/{ONE}"], {"Ann": 1, "Bo": 1}),
        ([f"leeann_1_20_{ONE}", f"leeann_LATE_1_21_{TWO}-1"], {"leeann": 2}),
        ([moodle("Ann Lee", 1), moodle("Ann Lee", 2)], {"Ann Lee (1)": 1, "Ann Lee (2)": 1}),
        ([moodle(". Lee", 1), moodle("Team 2", 2)], {". Lee": 1, "Team 2": 1}),
        ([f"a/{moodle('Ann', 1)}", f"b/{moodle('Ann', 7, TWO)}"], {"Ann": 2}),
        (
            ["1-9 - Lee-Ann-Oct 11, 2026 550 PM", "2-9 - Bo - 2026-10-11 1750 - a"],
            {"Bo": 1, "Lee-Ann": 1},
        ),
    ],
)
def test_what_is_certain(owners, paths, students):
    assert owners(paths) == students


@pytest.mark.parametrize(
    ("paths", "in_doubt"),
    [
        ([ONE, "ann_hw1"], [0]),
        ([ONE, "ann#2"], [0, 1]),
        ([ONE, "ann_hw1", "bo_hw1"], [0]),
        ([ONE, f"{ONE} (1)", f"{ONE} (2)"], [0, 1, 2]),
        ([ONE, f"{ONE} 2", f"{ONE} - Copy"], [0, 1, 2]),
        (["first", "second#2"], [0, 1]),
        ([f"stat201_{ONE}", f"stat201_{ONE} (1)"], [0, 1]),
        ([f"ann_{ONE}", f"ann_{ONE} (1)", f"bo_{ONE}"], [0, 1]),
        (["stuff", "stuff (1)", "bo"], [0, 1]),
        (["ann_slopes", "ann_curves#2", "bo_slopes", "bo_curves#2"], [0, 1, 2, 3]),
        ([f"ann_{ONE}", f"Ann Lee_{TWO}", f"bo_{ONE}"], [0, 1]),
        ([f"Ann/{ONE}", f"Ann (1)/{ONE}", f"Bo/{ONE}"], [0, 1]),
        ([f"Monday/Ann/{ONE}", f"Monday/Bo/{TWO}", f"Cy/{ONE}"], [0, 1]),
        ([f"Monday/ann_{ONE}", f"Monday/bo_{TWO}", f"Cy/{ONE}"], [0, 1]),
        (["Monday/ann", "Monday/bo", f"Cy/{ONE}"], [0, 1]),
        (["Monday/ann", "Monday/bo#2", "Friday/cy"], [0, 1]),
        ([f"autumn/Ann/{ONE}", f"spring/Ann/{TWO}"], [0, 1]),
        ([f"s_2026_101_{ONE}", f"s_2026_102_{ONE}"], [0, 1]),
        ([f"leeann_1_20_{ONE}", f"ngbo_2_21_{ONE}", f"Ann Lee_{TWO}"], [2]),
        ([moodle("Ann", 1), moodle("Ann", 7, TWO), moodle("Bo", 2)], [0, 1]),
        ([f"a/{moodle('Ann', 1)}", f"a/{moodle('Ann', 2)}", f"b/{moodle('Ann', 7)}"], [0, 1, 2]),
        ([f"a/{moodle('Participant', 1)}", f"b/{moodle('Participant', 2, TWO)}"], [0, 1]),
        ([f"1-9 - {name} - Oct 11, 2026 550 PM" for name in ("Ann", "Bo")], [0, 1]),
        ([f"Lab_{each}_lee_attempt_2026-10-11-17-50-00_x" for each in "ab"], [0, 1]),
    ],
)
def test_what_is_in_doubt_is_listed(owners, paths, in_doubt):
    with pytest.raises(ValueError, match="--students FILE") as stopped:
        owners(paths)
    lines = str(stopped.value).splitlines()
    listed = [f"  {path.replace('#2', '')}.ipynb" in lines for path in paths]
    assert [place for place, is_listed in enumerate(listed) if is_listed] == in_doubt


def test_the_lecturer_can_say_that_all_is_one_students(owners):
    assert owners([ONE, f"{ONE} (1)", "my go"], one_student=True) == {"in": 3}


@pytest.mark.parametrize(
    ("paths", "class_list", "students"),
    [
        (
            [f"Monday/Lee, Zoe/{ONE}", f"Monday/bo/{TWO}", "zoelee_slopes#2", "s123 (1)"],
            ["Zoë Lee", "Bo Ng|s123@example.org", "Cy Ode"],
            {"Bo Ng": 2, "Cy Ode": 0, "Zoë Lee": 2},
        ),
        (
            ["Ann Lee", "Mary Ann Lee", "Li Wei", "Wei Li"],
            ["Ann Lee", "Mary Ann Lee", "Li Wei", "Wei Li"],
            {"Ann Lee": 1, "Mary Ann Lee": 1, "Li Wei": 1, "Wei Li": 1},
        ),
        (
            [f"leeann_1_20_{ONE}", f"ngbo_2_21_{ONE}", f"Ann Lee_{TWO}"],
            ["Ann Lee|2", "Cy Ode|1"],  # whose numbers are not Canvas's
            {"Ann Lee": 2, "Cy Ode": 0, "ngbo": 1},
        ),
        ([moodle("Ann Lee", 1), moodle("Ann Lee", 7, TWO)], ["Ann Lee"], {"Ann Lee": 2}),
        ([moodle("Ann Marie Lee", 1)], ["Ann Lee|1"], {"Ann Lee": 1}),
        ([moodle("Ann Lee", 1)], ["Ann Lee|a", "Ann Lee|b"], {"Ann Lee (1)": 1, "Ann Lee": 0}),
        (
            [f"a/{moodle('Ann', 1)}", f"a/{moodle('Ann', 2)}", f"b/{moodle('Ann', 7)}"],
            ["Ann|1|8", "Ann|2|7"],
            {"Ann (1)": 1, "Ann (2)": 2},
        ),
    ],
)
def test_a_class_list_settles_it(owners, paths, class_list, students):
    assert owners(paths, class_list) == students


@pytest.mark.parametrize(
    ("paths", "reason"),
    [
        (["ann"], "more than one student"),
        (["Ann Lee/Ann Ng"], "more than one student"),
        (["di"], "fit nobody"),
        ([moodle("Participant", 1)], "have no names"),
        ([f"leeannmarie_1_20_{ONE}"], "not quite"),
        (["Ann Lee", "Mary Ann Lee"], "not on the class list"),
    ],
)
def test_a_class_list_is_not_stretched(owners, paths, reason):
    with pytest.raises(ValueError, match=reason):
        owners(paths, ["Ann Lee", "Ann Ng"])


@pytest.mark.parametrize(
    ("text", "name", "ids"),
    [
        ("Zoë Lee\n\nBo Ng\n", "Zoë Lee", []),
        ("NAME\nLee, Zoë\nNg, Bo", "Lee Zoë", []),
        ("Lee, Zoë;12\nNg, Bo;13", "Lee, Zoë", ["12"]),
        ("Name,ID\n-,-\nZoë Lee,12.0\nBo Ng,13.0\nTotal,25.0", "Zoë Lee", ["12"]),
        ("Zoë Lee, zlee\nBo Ng", "Zoë Lee", ["zlee"]),
        ("Zoë Lee (s12345)\nBo Ng <b@x.org>", "Zoë Lee", ["s12345"]),
        ("Students\n\nSurname;Forename;Student number\nLee;Zoë;12\nNg;Bo;13", "Zoë Lee", ["12"]),
        (
            '"First name","Last name","ID number","Email address",Groups\n'
            "Zoë,Lee,,z@x.org,A\nZoë,Lee,,z@x.org,B\nBo,Ng,13,b@x.org,A",
            "Zoë Lee",
            ["z@x.org"],
        ),
        (
            'Identifier,"Full name",Status\n"Participant 12","Zoë Lee",\n"Participant 13","Bo Ng",',
            "Zoë Lee",
            ["12"],
        ),
        (
            "Student,ID,SIS User ID,SIS Login ID,Section,Lab (7)\n,,,,,Manual Posting\n"
            '    Points Possible,,,,,10\n"Lee, Zoë",12,s1,zlee,A,\n"Ng, Bo",13,s2,bng,A,\n'
            '"Student, Test",14,,f00,A,',
            "Lee, Zoë",
            ["12", "s1", "zlee"],
        ),
        (
            '"Last Name"\t"First Name"\t"Username"\t"Student ID"\n'
            "Lee\tZoë\tzlee\t12\nNg\tBo\tbng\t13",
            "Zoë Lee",
            ["zlee", "12"],
        ),
        (
            "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
            "#012,#zlee,Lee,Zoë,#\n#013,#bng,Ng,Bo,#",
            "Zoë Lee",
            ["012", "zlee"],
        ),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1252"])
def test_class_lists_as_they_come(tmp_path, text, name, ids, encoding):
    (tmp_path / "list").write_text(text, encoding=encoding)
    zoe, bo = read_class_list(tmp_path / "list")
    assert (zoe.name, zoe.ids) == (name, ids) and "Bo" in bo.name


def test_a_class_list_in_a_workbook_and_lists_that_are_refused(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "ID"], ["Ann Lee", 12], ["Ann Lee", 13]):
        book.active.append(row)
    book.save(tmp_path / "list.xlsx")
    assert [each.ids for each in read_class_list(tmp_path / "list.xlsx")] == [["12"], ["13"]]
    for text, cause in {"": "no students", "a,b,c,d,e\nf,g,h,i,j": "Head its columns"}.items():
        (tmp_path / "list.csv").write_text(text)
        with pytest.raises(ValueError, match=cause):
            read_class_list(tmp_path / "list.csv")


def test_blackboards_receipts_give_names_and_whole_usernames(course, tmp_path):
    for username, name in {"a_lee": "Ann Lee", "b_lee": "Bo Lee", "cy": "Cy Ode"}.items():
        start = f"Lab_1_{username}_attempt_2026-10-11-17-50-00"
        write(tmp_path, {f"{start}.txt": f"Name: {name} ({username})\r\nAssignment: Lab".encode()})
        if username != "cy":
            write(tmp_path, {f"{start}_{ONE}.ipynb": copy_of(ONE)})
    work = read_hand_in(course, tmp_path).work
    assert {name: len(work[name]) for name in work} == {"Ann Lee": 1, "Bo Lee": 1, "Cy Ode": 0}


def test_a_lecturers_lessons_may_have_any_names(tmp_path):
    class Module:
        def lessons(self):
            return [tmp_path / f"{name}.ipynb" for name in ("week_12", "week_1", "Rain (a+b)")]

    write(tmp_path, {path.name: copy_of(path.stem) for path in Module().lessons()})
    for path in Module().lessons():
        names = [f"ann_{path.name}", f"{path.stem}_bo.ipynb"]
        write(tmp_path / "in", dict.fromkeys(names, copy_of(path.stem)))
    work = read_hand_in(Module(), tmp_path / "in").work
    assert {name: len(work[name]) for name in work} == {"ann": 3, "bo": 3}


def test_every_file_is_counted_or_named(course, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MOST_BYTES_IN_A_FILE", 1000)
    deep = copy_of(ONE)
    for name in ("a.ipynb", "b.zip", "c.zip", "d.zip"):
        deep = zipped({name: deep})
    locked = bytearray(zipped({"a.ipynb": copy_of(ONE)}))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1  # the flag that says there is a password
    files = {
        "Ann.zip": zipped(
            {f"../my-lessons\\{ONE}.ipynb": copy_of(ONE), ".git/a": "", ".git/b": ""}
        ),
        "Bo/essay.pdf": b"%PDF",
        "Cy/work.zip": b"PK",
        "Di/locked.zip": bytes(locked),
        "Ed/deep.zip": deep,
        "Fay/big.ipynb": b" " * 1001,
        "Gus/glossary.ipynb": notebook_of(),
        "Hal/a.IPYNB": copy_of(ONE),
    }
    (tmp_path / "all.zip").write_bytes(zipped(files))
    hand_in = read_hand_in(course, tmp_path / "all.zip")
    assert list(hand_in.work) == ["Ann", "Bo", "Cy", "Di", "Ed", "Fay", "Gus", "Hal"]
    assert hand_in.not_counted == {
        reading.HOUSEKEEPING: ["Ann.zip/.git"],
        reading.NOT_A_NOTEBOOK: ["Bo/essay.pdf"],
        reading.DAMAGED: ["Cy/work.zip"],
        reading.LOCKED: ["Di/locked.zip/a.ipynb"],
        reading.TOO_DEEP: ["Ed/deep.zip/d.zip/c.zip/b.zip"],
        reading.TOO_LARGE: ["Fay/big.ipynb"],
        reading.NO_TASKS: ["Gus/glossary.ipynb"],
    }
    assert [path.name for path in tmp_path.iterdir()] == ["all.zip"]


@pytest.mark.parametrize("limit", ["MOST_BYTES_UNPACKED", "MOST_FILES_UNPACKED"])
def test_unpacking_stops_at_its_limits(course, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(reading, limit, 1000)
    write(tmp_path, {"a.zip": zipped({"b.zip": zipped({f"{n}.ipynb": "{}" for n in range(1001)})})})
    with pytest.raises(ValueError, match="unpack them yourself"):
        read_hand_in(course, tmp_path)


class Person(NamedTuple):
    first: str
    last: str
    id: int

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def sortable(self):
        return "".join(filter(str.isalnum, self.last + self.first)).lower()


# Each gives the path of a person's file in week `w`. These have ids, which tell namesakes apart.
PLATFORMS = {
    "Moodle": lambda p, w, file: f"{p.name}_{p.id}_assignsubmission_file/{file}",
    "Moodle 3": lambda p, w, file: f"{p.name}_{p.id}_assignsubmission_file_/{file}",
    "Moodle, flat": lambda p, w, file: f"{p.name}_{p.id}_assignsubmission_file_{file}",
    "Moodle, blind": lambda p, w, file: f"Participant_{p.id}_assignsubmission_file/{file}",
    "Canvas": lambda p, w, file: f"{p.sortable}_{'LATE_' * (w % 2)}{p.id}_{p.id}{w}_{file}",
    "Canvas, blind": lambda p, w, file: f"{'LATE_' * (w % 2)}anon_a{p.id}_{p.id}{w}_{file}",
    "Canvas, weekly": lambda p, w, file: f"week{w}/{p.sortable}_{p.id}_{p.id}{w}_{file}",
    "Blackboard": lambda p, w, file: f"Lab {w}_u{p.id}_attempt_2026-10-1{w}-17-50-00_{file}",
    "Brightspace": lambda p, w, file: f"{p.id}-7{w} - {p.name} - Oct {w}, 2026 550 PM/{file}",
    "Brightspace, flat": lambda p, w, file: f"{p.id}-7 - {p.name} - {w} May 2026 1750 - {file}",
    "name and id": lambda p, w, file: f"{p.name} ({p.id})/{file}",
}
BY_NAME = {
    "Moodle, weekly": lambda p, w, file: f"{w}/{p.name}_{p.id}{w}_assignsubmission_file/{file}",
    "folder": lambda p, w, file: f"{p.name}/my-lessons/{file}",
    "week, then name": lambda p, w, file: f"week{w}/{p.name}/{file}",
    "name, then week": lambda p, w, file: f"{p.name}/Week {w}/{file}",
    "name before": lambda p, w, file: f"{p.name}_{file}",
    "name after": lambda p, w, file: f"{LESSONS[w - 1]}_{p.first}_{p.last}.ipynb",
    "renamed": lambda p, w, file: f"{p.first}_{p.last}_hw{w}.ipynb",
}
# Without a class list these may be refused, but they must never be read wrongly.
UNCLEAR = {
    "tutor groups": lambda p, w, file: f"{['Monday', 'Friday'][p.id % 2]}/{p.name}/{file}",
    "renamed in groups": lambda p, w, file: f"{['Monday', 'Friday'][p.id % 2]}/{p.name} {w}.ipynb",
    "titles": lambda p, w, file: f"{p.name} {['slopes', 'lines', 'scores'][w - 1]}.ipynb",
}
LAYOUTS = PLATFORMS | BY_NAME | UNCLEAR
ENDINGS = [".ipynb", " (1).ipynb", "-Copy1.ipynb", "-1.ipynb", ".ipynb.json", ".ipynb.txt"]


@st.composite
def classes(draw, with_namesakes, is_patchy):
    """People, each with the file of each week that they handed in.

    In a patchy class there may be one student, or no lesson that two have in common.
    """
    firsts = st.sampled_from(["Ann", "Bo", "Zoë", "Jean-Luc", "明"])
    lasts = st.sampled_from(["Lee", "O'Neil", "de la Cruz", "Late", "Cross"])
    names = draw(
        st.lists(st.tuples(firsts, lasts), min_size=1 if is_patchy else 3, max_size=7, unique=True)
    )
    if with_namesakes and draw(st.booleans()):
        names.append(names[0])
    people = {}
    for number, name in enumerate(names, 1001):
        weeks = draw(st.sets(st.sampled_from([1, 2, 3]), min_size=1))
        if not is_patchy:
            weeks.add(1)
        endings = {week: draw(st.sampled_from(ENDINGS)) for week in sorted(weeks)}
        people[Person(*name, number)] = {w: LESSONS[w - 1] + endings[w] for w in endings}
    return people


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=30, deadline=None, database=None, derandomize=True)
@given(data=st.data())
def test_nobody_is_merged_split_or_lost(course, layout, data):
    is_patchy = data.draw(st.booleans())
    people = data.draw(classes(layout in PLATFORMS, is_patchy))
    wrapper = data.draw(st.sampled_from(["", "STAT201-Lab 1-4711/"]))
    packing = data.draw(st.sampled_from(["folder", "zip", "zip in a folder", "students' zips"]))
    has_list = data.draw(st.booleans())

    files = {}
    for person, weeks in people.items():
        for week, file in weeks.items():
            content = copy_of(LESSONS[week - 1], f"{person.id} {week}")
            if packing == "students' zips" and layout in PLATFORMS:
                file, content = f"lab{week}.zip", zipped({f"my-lessons/{file}": content})
            files[wrapper + LAYOUTS[layout](person, week, file)] = content
    class_list = [Student(p.name, [str(p.id), f"u{p.id}", f"a{p.id}"]) for p in people]
    class_list.append(Student("Ida Absent"))

    with tempfile.TemporaryDirectory() as folder:
        write(folder, files if packing == "folder" else {"all.zip": zipped(files)})
        path = Path(folder, "all.zip" if packing == "zip" else "")
        try:
            hand_in = read_hand_in(course, path, class_list if has_list else None)
        except ValueError as error:
            assert "not certain" in str(error)
            assert is_patchy or (layout in UNCLEAR and not has_list)
            return

    found = [
        sorted(signature for record in work.values() for signature in record.mistakes)
        for work in hand_in.work.values()
    ]
    expected = [[f"{person.id} {week}" for week in weeks] for person, weeks in people.items()]
    assert sorted(found) == sorted(expected + [[]] * has_list)
