"""A student uploads a file to lesson 11, and sees its result."""

import pytest
from playwright.sync_api import expect

from ..tables import tables
from . import lab


def opened(new_page, server):
    page = new_page()
    lab.open_lesson(page, server, "11_your_own_data.ipynb")
    lab.run_all(page, 5)
    return page, page.locator(".ll-picker")


def upload(picker, path, content):
    path.write_bytes(content)
    picker.locator("input[type=file]").set_input_files(path)


def expect_greyed(page, result):
    area = page.locator(".ll-stale").filter(has=result)
    assert "Out of date" in area.evaluate("node => getComputedStyle(node, '::before').content")


def run_on(page, source):
    """Give the picker's cell this code, and run it alone."""
    lab.run_cell(page, "data = choose_data(", f"data = choose_data({source})")


def test_an_upload_and_its_menus_reach_the_report(new_page, server, tmp_path):
    page, picker = opened(new_page, server)
    names = ["price $ per $_100", "<b>dose</b> & time", "$résultat$"]
    content = tables.text([names, *tables.ROWS * 5], ";").replace(".", ",")
    upload(picker, tmp_path / "mine.csv", content.encode("cp1252"))
    expect(picker).to_contain_text("Rows: 40. Features: 2. Target: $résultat$ (2 classes).")
    expect(picker.locator("td:first-child")).to_contain_text(names)
    expect(page.locator(".ll-stale .ll-demo")).to_have_count(5)
    expect_greyed(page, page.locator(".ll-named-report"))
    picker.get_by_label("Positive class").select_option(label="négatif")
    expect(picker).to_contain_text("The positive class is 'négatif'.")
    expect(picker).to_contain_text("Run All Cells")

    lab.menu(page, "Run", "Run All Cells")
    expect(page.get_by_text("Predicting $résultat$ on 10 test rows")).to_be_attached()
    expect(lab.demo(page, "report")).to_contain_text("accuracy is 100%, against 60%")
    expect(lab.demo(page, "draw_boundaries")).to_contain_text(names[0])
    expect(page.locator(".ll-stale, .ll-rerun, .ll-demo mjx-container")).to_have_count(0)
    expect(picker.get_by_label("Positive class")).to_have_value('"négatif"')

    picker.get_by_label("Target", exact=True).select_option(label=names[0])
    expect(picker).to_contain_text("Turned '$résultat$' into 2 indicators")
    picker.get_by_label(f"Read {names[1]} as").select_option(label="unused")
    expect(picker).to_contain_text("Features: 2. Target: price $ per $_100 (a number).")
    lab.menu(page, "Run", "Run All Cells")
    expect(page.locator(".ll-caption").last).to_contain_text("RMSE")


@pytest.mark.slow
def test_the_menus_work_by_keyboard(new_page, server, tmp_path):
    page, picker = opened(new_page, server)
    total = tables.text([tables.NAMES, *tables.FLATS, ["Total", 1, 2, 3]])
    (path := tmp_path / "total.csv").write_text(total)
    expect(picker.get_by_label("Summary rows")).to_have_count(0)
    with page.expect_file_chooser() as chooser:
        picker.get_by_role("button", name="Upload").press("Enter")
    chooser.value.set_files(path)
    expect(picker).to_contain_text("Rows: 24.")
    picker.get_by_label("Summary rows").press("ArrowDown")
    expect(picker).to_contain_text("Rows: 25.")
    page.keyboard.press("Tab")
    page.keyboard.press("a")  # to JupyterLab, this is "add a cell"
    expect(picker).to_contain_text("Target: area")

    upload(picker, tmp_path / "wide.csv", tables.noisy(40, 8).encode())
    expect(picker).to_contain_text("Features: 7.")
    lab.run_all(page, 4)
    (menu := lab.demo(page, "draw_line").locator("select").first).press("x")  # or "cut this cell"
    expect(menu).to_have_value("x1")


def test_questions_hold_the_report_back_and_are_answered_by_keyboard(new_page, server, tmp_path):
    page, picker = opened(new_page, server)
    names = ["zone", "<i>area</i> $a$", "rooms", "rent"]
    rows = [names, ["east", -999, 2, 400], *tables.FLATS, ["<b>all</b> $x$ total", 1, 2, 3]]
    upload(picker, tmp_path / "doubtful.csv", tables.text(rows).encode())
    question = picker.locator(".ll-file-question")
    expect(question).to_contain_text("Row 27: <b>all</b> $x$ total | 1 | 2 | 3")
    lab.menu(page, "Run", "Run All Cells")
    expect(page.locator(".ll-rerun")).to_have_count(0)
    expect(page.get_by_text("The lesson stopped here because of a question")).to_be_attached()
    expect(page.locator(".jp-InputPrompt", has_text="[*]")).to_have_count(0)
    page.wait_for_timeout(2000)
    expect(question).to_be_in_viewport()
    expect(page.get_by_text("From doubtful.csv")).to_have_count(0)

    question.get_by_role("button", name="Leave it out").press("Enter")
    expect(question).to_contain_text("'<i>area</i> $a$' has -999 in row 2")
    expect(question).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(picker).to_contain_text("Rows: 24.")
    box = picker.get_by_label("Rows to leave out")
    expect(box).to_have_value("27")
    box.press("End")
    page.keyboard.type(", 3-4")
    page.keyboard.press("Enter")
    expect(picker).to_contain_text("Rows: 22.")
    expect(box).to_be_focused()

    lab.run_all(page, 4)
    expect(page.get_by_text("From doubtful.csv").first).to_be_attached()
    expect(box).to_have_value("3-4, 27")
    picker.get_by_role("button", name="Forget my answers").press("Enter")
    expect(question).to_contain_text("Row 27")


def test_a_second_view_takes_no_part_in_the_first_views_upload(new_page, server, tmp_path):
    page, picker = opened(new_page, server)
    picker.get_by_text("File: penguins.csv").click(button="right")
    page.get_by_text("Create New View for Cell Output").click()
    expect(picker).to_have_count(2)
    upload(picker.last, tmp_path / "small.csv", tables.text().encode())
    expect(picker.first).to_contain_text("Rows: 8.")
    upload(picker.first, tmp_path / "large.csv", tables.noisy(60_000, 20).encode())
    for view in picker.all():
        expect(view).to_contain_text("File: large.csv")
        expect(view).to_contain_text("Rows: 60,000.")


@pytest.mark.slow
def test_large_and_faulty_uploads(new_page, server, tmp_path):
    page, picker = opened(new_page, server)
    content = tables.noisy(70_000, 20).encode()
    assert len(content) > 10 * 2**20  # more than Jupyter takes in one message
    upload(picker, tmp_path / "large.csv", content)
    expect(picker).to_contain_text("Rows: 70,000. Features: 19.")
    upload(picker, tmp_path / "huge.csv", bytes(51_000_000))
    expect(picker).to_contain_text("huge.csv was not uploaded: it is 51.0 MB")
    upload(picker, tmp_path / "typo.csv", tables.text().replace("154.5", "15S.5").encode())
    expect(picker).to_contain_text("row 5 has '15S.5'")
    lab.menu(page, "Run", "Run All Cells")
    expect(page.locator(".jp-InputPrompt", has_text="[*]")).to_have_count(0)
    page.wait_for_timeout(2000)
    expect(picker.locator(".ll-refused")).to_be_in_viewport()
    expect(page.get_by_text("Traceback (most recent call last)")).to_have_count(0)
    lab.run_folded(page, "Demo: the model against")  # draws the penguins, from the old variables
    expect_greyed(page, page.locator(".ll-named-report"))
    picker.get_by_label("Read größe_cm as").select_option(label="unused")
    expect(picker).to_contain_text("Rows: 8. Features: 1.")


def test_old_results_never_pass_for_new(new_page, server, tmp_path):
    page, picker = opened(new_page, server)
    rows = [tables.NAMES, *tables.FLATS]
    table = page.locator(".jp-RenderedText", has_text="test rows", has_not_text="training rows")
    (book := tmp_path / "other.xlsx").write_bytes(tables.workbook(All=rows, Some=rows[:20]))
    for source, said in [
        (repr(str(book)), "other.xlsx, sheet All"),
        (f"{str(book)!r}, sheet='Some'", "other.xlsx, sheet Some"),
    ]:
        run_on(page, source)
        expect(picker).to_contain_text(said)
        expect_greyed(page, table)
        lab.run_all(page, 4)
        expect(page.get_by_text(f"From {said}, target rent")).to_have_count(10)
        expect(page.locator(".ll-stale")).to_have_count(0)

    picker.get_by_label("Target", exact=True).select_option(label="area")
    expect(picker).to_contain_text("Target: area")
    lab.run_cell(page, "data = choose_data(")
    lab.run_cell(page, "def judge(")
    expect(page.get_by_text("target area. Choose Run ▸ Run All Cells")).to_be_visible()
    expect(table).to_have_count(0)
    lab.run_all(page, 4)

    upload(picker, tmp_path / "second.csv", tables.text().encode())
    expect(picker).to_contain_text("second.csv")
    lab.run_cell(page, "data = choose_data(")
    expect(picker.locator(".ll-rerun")).to_have_count(0)
    expect(picker).to_contain_text("second.csv")
    page.keyboard.press("Control+s")
    expect(page.get_by_text("Saving completed")).to_be_visible()
    for _ in ("with its kernel", "without"):
        page.reload()
        expect(page.locator(".ll-stale .ll-stamp")).to_have_count(10)
        lab.stop_kernels(*server)
