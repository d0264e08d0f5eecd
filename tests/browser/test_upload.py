"""A student uploads a file to lesson 11, and sees its result."""

from playwright.sync_api import expect

from ..files import tables
from . import lab


def opened(new_page, server):
    page = new_page()
    lab.open_lesson(page, server, "11_your_own_data.ipynb")
    lab.run_all(page, 5)
    return page, page.locator(".ll-picker")


def upload(picker, path, content):
    path.write_bytes(content)
    picker.locator("input[type=file]").set_input_files(path)


def greyed(demo):
    label = "node => getComputedStyle(node.closest('.jp-OutputArea-output'), '::before').content"
    return "Out of date" in demo.evaluate(label)


def test_an_upload_and_its_menus_reach_the_report(new_page, server, tmp_path):
    page, picker = opened(new_page, server)
    names = ["price $ per $_100", "<b>dose</b> & time", "$résultat$"]
    content = tables.text([names, *tables.ROWS * 5], ";").replace(".", ",")
    upload(picker, tmp_path / "mine.csv", content.encode("cp1252"))
    expect(picker).to_contain_text("Rows: 40. Features: 2. Target: $résultat$ (2 classes).")
    expect(picker.locator("td label")).to_have_text(names)
    expect(page.locator(".ll-stale .ll-demo")).to_have_count(5)
    assert greyed(lab.demo(page, "report"))
    picker.get_by_label("Positive class").select_option("négatif")
    expect(picker).to_contain_text("The positive class is 'négatif'.")
    expect(picker).to_contain_text("Run All Cells")

    lab.menu(page, "Run", "Run All Cells")
    expect(page.get_by_text("Predicting $résultat$ on 10 test rows")).to_be_attached()
    expect(lab.demo(page, "report")).to_contain_text("accuracy is 100%, against 70%")
    assert not greyed(lab.demo(page, "report"))
    expect(lab.demo(page, "draw_boundaries")).to_contain_text(names[0])
    expect(page.locator(".ll-stale, .ll-rerun, .ll-demo mjx-container")).to_have_count(0)
    expect(picker.get_by_label("Positive class")).to_have_value("négatif")

    picker.get_by_label("Target").select_option(names[0])
    expect(picker).to_contain_text("Turned '$résultat$' into 2 indicators")
    picker.get_by_label(names[1]).uncheck()
    expect(picker).to_contain_text("Features: 2. Target: price $ per $_100 (a number).")
    lab.menu(page, "Run", "Run All Cells")
    expect(page.locator(".ll-caption").last).to_contain_text("typical miss")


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
    expect(page.get_by_text("Traceback (most recent call last)")).to_be_attached()
    page.locator(".jp-CodeCell", has_text="def report(").locator(".jp-InputPrompt").click()
    page.keyboard.press("Control+Enter")  # draws the penguins again, from the old variables
    expect(page.locator(".ll-picture")).to_be_attached()
    assert greyed(page.locator(".ll-picture"))
    picker.get_by_label("größe_cm", exact=True).uncheck()
    expect(picker).to_contain_text("Rows: 8. Features: 1.")
