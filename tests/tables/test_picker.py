"""The picker's memory, driven by the messages that the browser sends."""

from types import SimpleNamespace

import pytest

from lecturelib.course import COURSE
from lessonkit.errors import PlainError
from lessonkit.notebook import widgets
from lessonkit.tables.picker.picker import Picker

from .tables import FLATS, NAMES, columns, text, workbook

kernel = SimpleNamespace()


def choose_data(*arguments, **options):
    return kernel.picker.choose_data(*arguments, **options)


@pytest.fixture
def shown(monkeypatch):
    """The menus shown so far, in a kernel that has seen no upload."""
    menus = []
    kernel.picker = Picker(COURSE)
    monkeypatch.setattr(widgets, "show_live", lambda box: menus.append(box.children[0].channel))
    choose_data()
    return menus


def send(picker, *buffers, **message):
    if buffers:
        message.setdefault("upload", message["name"])
    picker._handle_custom_msg(message, buffers)


def upload(picker, content, name="mine.csv"):
    send(picker, content[:15].encode(), name=name, piece=0, last=False)
    send(picker, content[15:].encode(), name=name, piece=1, last=True)


def test_an_upload_and_its_menus_outlive_the_cell(shown):
    assert choose_data().target_name == "species"
    upload(shown[-1], text())
    send(shown[-1], positive="négatif")
    send(shown[-1], kinds={"größe_cm": "unused"})
    assert shown[-1].view["changed"]
    for _ in range(2):
        data = choose_data()
        assert (data.feature_names, data.class_names) == (["température"], ["positif", "négatif"])
    assert not shown[-1].view["changed"] and shown[-1].view["source"] == "File: mine.csv"


def test_a_bad_upload_stops_the_lesson_and_a_corrected_one_keeps_the_menus(shown):
    upload(shown[-1], text().replace("154.5", "15S.5"))
    send(shown[-1], target="température", task=None, positive=None)
    assert shown[-1].view["failed"] and len(shown[-1].view["columns"]) == 3
    with pytest.raises(ValueError, match="15S.5"):
        choose_data()
    upload(shown[-1], text())
    assert choose_data().target_name == "température"
    upload(shown[-1], text(), "another.csv")
    assert choose_data().target_name == "résultat"


def test_an_abandoned_upload_leaves_nothing_behind(shown):
    send(shown[-1], b"half of a", name="first.csv", piece=0, last=False)
    upload(shown[-1], text())
    assert choose_data().feature_names == ["größe_cm", "température"]


def test_a_new_path_replaces_an_upload_and_is_read_afresh_each_time(shown, tmp_path):
    upload(shown[-1], text())
    for name in ("before", "after"):
        (path := tmp_path / "mine.csv").write_bytes(text().replace("résultat", name).encode())
        assert choose_data(path).target_name == name


def test_an_option_applies_to_the_upload_already_made(shown):
    send(
        shown[-1], text().replace("größe", "výška_ř").encode("cp1250"), name="a", piece=0, last=True
    )
    assert choose_data(encoding="cp1250").feature_names[0] == "výška_ř_cm"
    assert choose_data().feature_names[0] == "výška_ø_cm"


def test_the_menus_mend_a_wrong_sheet_header_and_kind(shown):
    rows = [[zone, area, "4+" if rooms == 4 else rooms, rent] for zone, area, rooms, rent in FLATS]
    content = workbook(About=[["Notes"]], Flats=[["zone", 1, 5, 9], *rows])
    picker = shown[-1]
    send(picker, content, name="flats.xlsx", piece=0, last=True)
    assert picker.view["failed"] and picker.view["sheets"] == ["About", "Flats"]
    send(picker, sheet="Flats")
    assert "no header" in picker.view["summary"]
    assert picker.view["top_rows"][0] == {"number": 1, "text": "zone, 1, 5, 9"}
    send(picker, header=1)
    assert "'4+'" in picker.view["summary"]
    send(picker, kinds={"5": "categories"})
    data = choose_data()
    assert (
        data.feature_names[-2:] == ["5 = 3", "5 = 4+"] and data.source == "flats.xlsx, sheet Flats"
    )


def test_of_a_menu_and_an_argument_the_later_has_its_way(shown):
    content = workbook(**{name: [[*NAMES[:3], name], *FLATS] for name in "ABC"})
    send(shown[-1], content, name="flats.xlsx", piece=0, last=True)
    assert choose_data(sheet="B").target_name == "B"
    send(shown[-1], sheet="C")
    assert choose_data(sheet="B").target_name == "C"
    assert choose_data(sheet="A").target_name == "A"


def test_a_menu_or_an_argument_keeps_the_totals(shown):
    assert not shown[-1].view["has_totals"]
    upload(shown[-1], text([NAMES, *FLATS, ["Total", 1, 2, 3]]))
    assert shown[-1].view["has_totals"] and len(choose_data().y) == 24
    assert len(choose_data(keep_totals=True).y) == 25 and shown[-1].view["keep_totals"]
    send(shown[-1], keep_totals=False)
    assert len(choose_data(keep_totals=True).y) == 24


DOUBTFUL = text([NAMES, *FLATS[:5], ["east", 60, -999, 400], *FLATS[5:], ["Average", 1, 2, 3]])


def answer(picker, action):
    (chosen,) = [one for one in picker.view["question"]["answers"] if one["action"] == action]
    send(picker, **chosen["message"])


def test_each_question_stops_the_cell_until_it_is_answered(shown):
    upload(shown[-1], DOUBTFUL)
    with pytest.raises(PlainError, match="because of a question"):
        choose_data()
    assert shown[-1].view["question"]["evidence"] == ["Row 27: Average | 1 | 2 | 3"]
    answer(shown[-1], "Leave it out")
    with pytest.raises(PlainError, match="because of a question"):
        choose_data()
    assert "'rooms' has -999 in row 7" in shown[-1].view["question"]["evidence"][0]
    answer(shown[-1], "Treat it as missing")
    assert len(choose_data().y) == len(choose_data().y) == 24
    assert shown[-1].view["leave_out_rows"] == "27" and shown[-1].view["question"] is None

    send(shown[-1], forget_answers=True)
    answer(shown[-1], "Keep it")
    answer(shown[-1], "Keep it as a number")
    assert len(choose_data().y) == 26


def test_the_arguments_answer_as_the_buttons_do(shown):
    upload(shown[-1], DOUBTFUL)
    assert len(choose_data(leave_out_rows=[27], missing_codes={"rooms": [-999]}).y) == 24
    assert len(choose_data(keep_rows=[27], keep_values={"rooms": [-999]}).y) == 26


def test_answers_are_dropped_with_another_file_or_sheet(shown, tmp_path):
    flats = text([NAMES, *FLATS])
    upload(shown[-1], flats)
    for content, name, rows in [
        (flats, "mine.csv", 23),
        (flats.replace("east", "south"), "mine.csv", 24),
        (flats.replace("east", "south"), "other.csv", 24),
    ]:
        send(shown[-1], leave_out_rows="5")
        upload(shown[-1], content, name)
        assert len(choose_data().y) == rows

    path = tmp_path / "book.xlsx"
    path.write_bytes(workbook(A=[NAMES, *FLATS], B=[NAMES, *FLATS]))
    choose_data(path)
    send(shown[-1], leave_out_rows="5")
    assert len(choose_data(path).y) == 23
    send(shown[-1], sheet="B", header=None)
    assert len(choose_data(path).y) == 24


def test_any_rows_can_be_left_out_by_hand(shown):
    upload(shown[-1], text([NAMES, *FLATS]))
    send(shown[-1], leave_out_rows="25 2, 4 - 6")
    assert choose_data().y.tolist() == [row[3] for row in [FLATS[1], *FLATS[5:23]]]
    assert shown[-1].view["leave_out_rows"] == "2, 4-6, 25"
    for typed, said in [("5, six", "'six' is not a row"), ("6-4", "'6-4'"), ("99", "no row 99")]:
        send(shown[-1], leave_out_rows=typed)
        assert said in shown[-1].view["summary"] and shown[-1].view["leave_out_rows"] == typed
    send(shown[-1], leave_out_rows="")
    assert len(choose_data().y) == 24


def test_either_class_can_be_positive_when_they_are_written_with_decimals(shown):
    upload(shown[-1], columns(x=range(12), y=[0.0, 1.0] * 6))
    send(shown[-1], positive="0")
    assert choose_data().class_names == ["1", "0"]


def test_an_unnamed_first_column_can_be_switched_on(shown):
    upload(shown[-1], text([["", *NAMES], *([k, *row] for k, row in enumerate(FLATS))]))
    assert "(column 1)" not in choose_data().feature_names
    send(shown[-1], kinds={"(column 1)": "numbers"})
    assert "(column 1)" in choose_data().feature_names


def test_two_uploads_at_once_are_not_mixed(shown, monkeypatch):
    picker, requests, content = shown[-1], [], text().encode()
    monkeypatch.setattr(picker, "send", requests.append)
    send(picker, b"the first", name="first.csv", piece=0, last=False)
    send(picker, content[:15], name="second.csv", piece=0, last=False)
    send(picker, b"and its end", name="first.csv", piece=1, last=True)
    send(picker, content[15:], name="second.csv", piece=1, last=True)
    assert requests == [{"upload": "first.csv"}, {"upload": "second.csv"}]
    assert choose_data().feature_names == ["größe_cm", "température"]
