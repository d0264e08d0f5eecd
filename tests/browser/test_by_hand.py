"""Problems, and reading in a narrow window."""

import nbformat
from playwright.sync_api import expect

from .. import course
from . import lab

TOO_WIDE = """formulas => formulas.filter((node) => node.scrollWidth > node.clientWidth + 1
    || node.firstChild.getBoundingClientRect().width > node.clientWidth + 1
).map((node) => node.textContent.slice(0, 90))"""


def test_a_problem_by_keyboard_in_a_narrow_window(new_page, server):
    page = new_page(viewport={"width": 768, "height": 900})
    source = 'from lecturelib.exercises import practise\npractise("precision_recall_and_f")'
    lab.open_lesson(page, server, lab.upload(server, source))
    expect(page.locator("#filebrowser")).to_be_hidden()
    lab.run_all(page, 0)
    problem = page.locator(".problem")
    expect(problem.locator("math").first).to_be_visible()
    expect(page.locator(".ll-words-still")).to_be_hidden()
    (worked,) = [p.draw() for p in course.checks("10").PROBLEMS if p.name in source]
    p, r, f = worked.answer.values()
    for typed, reply in [
        (f"{r:.2f} {p:.2f} {f:.2f}", "swapped"),
        (f"{p:.1%}; {r:.3f}; {f:.3f}".replace(".", ","), "Right."),
    ]:
        problem.get_by_label("Answer").fill(typed)
        page.keyboard.press("Enter")
        expect(problem.get_by_role("status")).to_contain_text(reply)
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(problem.get_by_text("harmonic mean")).to_be_visible()
    for key in ("Shift+Tab", "Enter"):
        page.keyboard.press(key)
    expect(problem.get_by_text("harmonic mean")).to_be_hidden()
    expect(problem.get_by_label("Answer")).to_have_value("")


def test_the_file_list_makes_way_when_an_open_window_is_narrowed(new_page, server):
    page = new_page()
    lab.open_lesson(page, server, course.path_of("00").name)
    expect(page.locator("#filebrowser")).to_be_visible()
    page.set_viewport_size({"width": 768, "height": 900})
    expect(page.locator("#filebrowser")).to_be_hidden()
    page.wait_for_function("document.querySelector('.jp-Notebook').clientWidth > 650")
    page.set_viewport_size({"width": 1400, "height": 900})
    expect(page.locator("#filebrowser")).to_be_visible()


def test_no_formula_is_cut_off_at_768_pixels(new_page, server):
    texts = [cell for n in course.NUMBERS for cell in course.cells(n, "markdown") if "$$" in cell]
    prose = "\n\n".join(texts).replace("<details>", "<details open>")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(prose)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3 (ipykernel)"}
    lab.call(server, "PUT", "contents/all.ipynb", {"type": "notebook", "content": notebook})
    page = new_page(viewport={"width": 768, "height": 900})
    lab.open_lesson(page, server, "all.ipynb")
    formulas = page.locator("mjx-container[display=true]")
    expect(formulas).to_have_count(prose.count("$$") // 2)
    expect(page.locator("#filebrowser")).to_be_hidden()
    page.evaluate("document.fonts.ready")
    assert not (too_wide := formulas.evaluate_all(TOO_WIDE)), "\n".join(too_wide)
    page.set_viewport_size({"width": 600, "height": 900})
    page.wait_for_function(f"({TOO_WIDE})([...document.querySelectorAll('[display=true]')]).length")
