"""Taking a course on the website: returning, handing in, a bad connection, and giving a talk."""

import json
import re
import time

import nbformat
import pytest
from playwright.sync_api import expect

from lecturelib.cli import main
from lessonkit.course.hand_in import work_in

from ..browser import lab
from ..browser.test_present import CUT_OFF, turn_the_page
from ..programs import need
from . import tools
from .using import PHONE, answer, live, press

LESSON = "week_1.html"
RIGHT = "def double(x):\n    return x + x"
CHECKS = """
from lecturelib.exercises import Exercise

def double(x):
    return 2 * x

EXERCISES = [Exercise(double, cases=[(1.0,), (3.5,)], hints=["Multiply."])]
"""
DEMOS = """
from lecturelib import plots
from lecturelib.exercises import check, practise, predict
from lecturelib.live import Slider, Spot, Steps, demo

@demo(a=Slider("a", 0, 50, 10, step=1), b=Slider("b", 0, 50, 10, step=1), step=Steps(30),
      presets={"high": {"a": 40}})
def sums(left, right, a, b, step):
    "A dot that moves to the right."
    left.set(xlim=(0, 50), ylim=(0, 50))
    right.set(xlim=(0, 50), ylim=(0, 50))
    plots.points(left, a, b)
    return f"{a} {b} {step}" + ". And then there is a good deal more to say" * 6
"""
SPOT = """
@demo(at=Spot("a start", (1, 1)))
def spot(ax, at):
    ax.set(xlim=(0, 20), ylim=(0, 20))
    return f"At {at[0]:g}, {at[1]:g}."
"""
CELLS = [
    "# Week 1\n\nChoose two **learning rates**. See the [glossary](glossary.ipynb).",
    DEMOS,
    r"""# Squares
$$\begin{aligned} (a + b)^2 &= (a + b)(a + b) && \text{a product} \\
&= a^2 + 2ab + b^2 && \text{multiply out} \end{aligned}$$""",
    'predict("wiggly_curve")',
    'practise("two_steps")',
    'def double(x):\n    return ...\n\n\ncheck("double", double)',
    "# Zebras\n\nA quagga is $\\frac12 z^2$.\n\n" + "A paragraph on regularising zebras.\n\n" * 40,
    SPOT,
]


@pytest.fixture(scope="module")
def folder(request, tmp_path_factory):
    need(lab.CHROMIUM, "chromium")
    python = tools.fetched("pyodide", request.config.cache.mkdir("npm"))
    home = tmp_path_factory.mktemp("lecturer")
    (home / "checks").mkdir()
    (home / "checks/week_1.py").write_text(CHECKS)
    first = tools.notebook(home / "week_1.ipynb", *CELLS)
    notebook = nbformat.read(first, as_version=4)
    notebook.cells.insert(3, nbformat.v4.new_markdown_cell("Remember to pause here."))
    nbformat.write(notebook, first)
    second = tools.notebook(home / "week_2.ipynb", "# Week 2", CELLS[1].split("@")[0], CELLS[3])
    main(["site", str(home / "site"), first, second, "--python", str(python)])
    return home / "site"


@pytest.fixture(scope="module")
def site(folder):
    with tools.host(folder) as address:
        yield address


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def my_work(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my work").click()
    return download.value.path()


def test_everything_is_there_after_the_browser_has_been_closed(visit):
    page = visit(LESSON, **PHONE)
    page.locator(".ll-option").first.tap()
    problem = page.locator(".problem")
    first = problem.locator(".question").text_content()
    press(problem, "Another")
    expect(problem.locator(".question")).not_to_have_text(first)
    numbers = problem.locator(".question").text_content()
    problem.get_by_label("Answer").fill("1.2 and not yet checked")
    answer(page, "double", RIGHT)
    page.get_by_text("Hint 1 of 1").tap()
    page.get_by_text("regularising zebras").nth(20).evaluate("node => node.scrollIntoView()")
    page.wait_for_function("Object.values(localStorage).join().includes('through')")
    page.wait_for_timeout(400)

    page = visit("index.html", storage_state=page.context.storage_state(), **PHONE)
    expect(page.locator(".progress").filter(visible=True)).to_have_text(["2 of 3 done"])
    page.get_by_role("link", name="Continue: Week 1").tap()
    expect(page.get_by_text("regularising zebras").nth(21)).to_be_in_viewport()
    expect(page.get_by_text("regularising zebras").nth(18)).not_to_be_in_viewport()
    expect(page.locator(".problem .question")).to_have_text(numbers)
    expect(page.get_by_label("Answer")).to_have_value("1.2 and not yet checked")
    expect(page.locator(".exercise .reply")).to_contain_text("Right.")
    expect(page.get_by_text("Multiply.", exact=True)).to_be_visible()


def test_the_front_page_counts_what_format_2_stored(visit):
    page = visit("index.html")
    expect(page.locator(".way-in")).to_have_text("Start: Week 1")
    page.evaluate("localStorage['lecturelib /site/week_2 prediction wiggly_curve'] = 'A. Words'")
    page.reload()
    expect(page.locator(".way-in")).to_have_text("Continue: Week 2")
    expect(page.locator(".progress").last).to_have_text("1 of 1 done")


def test_an_old_tab_never_saves_over_newer_work(visit):
    old = visit(LESSON)
    new = another_tab(old)
    new.locator("textarea").fill(RIGHT)
    expect(old.locator("textarea")).to_have_value(RIGHT)

    # A tab that was asleep hears of nothing.
    asleep = old.context.new_page()
    asleep.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    asleep.goto(old.url)
    new.locator("textarea").fill(newest := f"{RIGHT}  # newest")
    asleep.wait_for_function("Object.values(localStorage).join().includes('newest')")
    asleep.locator("textarea").press("x")
    expect(asleep.locator("textarea")).to_have_value(newest)
    new.reload()
    expect(new.locator("textarea")).to_have_value(newest)


def test_a_browser_that_refuses_storage_is_named_and_the_work_still_downloads(visit):
    page = visit("index.html")
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw 0; } })")
    page.get_by_role("link", name="Start: Week 1").click()
    expect(page.get_by_role("alert").first).to_contain_text("refusing to store anything")
    press(page, "Close")
    page.locator(".ll-option").first.click()
    press(page, "Close")
    assert work_in(my_work(page))["predict", "wiggly_curve"].status == "right"


def test_work_moves_to_another_device_even_by_way_of_jupyterlab(visit, tmp_path):
    phone = visit(LESSON, **PHONE)
    phone.locator(".ll-option").nth(1).tap()
    phone.get_by_label("Answer").fill("77 77")
    press(phone.locator(".problem"), "Check")
    answer(phone, "double", RIGHT)
    saved = my_work(phone)

    laptop = visit(LESSON)
    chooser, notice = laptop.get_by_label("Load my work"), laptop.locator(".notice")
    (tmp_path / "notes.txt").write_text("Not a notebook")
    chooser.set_input_files(tmp_path / "notes.txt")
    expect(notice).to_contain_text("notes.txt is not a Jupyter notebook")
    chooser.set_input_files(tools.notebook(tmp_path / "other.ipynb", "x = 1"))
    expect(notice).to_contain_text("has no answers to this lesson")
    chooser.set_input_files(saved)
    expect(laptop.locator(".exercise .reply")).to_contain_text("Right.")
    expect(laptop.locator(".ll-chosen")).to_contain_text("B.")
    expect(laptop.get_by_label("Answer")).to_have_value("77 77")
    assert work_in(my_work(laptop)) == work_in(saved)

    notebook = nbformat.read(saved, as_version=4)
    for cell in notebook.cells:
        cell.source = cell.source.replace("x + x", "2 * x")
    nbformat.write(notebook, tmp_path / "edited.ipynb")
    for reply, loaded, code in [("dismiss", 2, "x + x"), ("accept", 3, "2 * x")]:
        laptop.once("dialog", lambda dialog, reply=reply: getattr(dialog, reply)())
        chooser.set_input_files(tmp_path / "edited.ipynb")
        expect(notice).to_contain_text(f"edited.ipynb: {loaded}.")
        expect(laptop.locator("textarea")).to_have_value(f"def double(x):\n    return {code}")
    expect(laptop.locator(".exercise .reply")).to_have_attribute("data-status", "old")


def without_its_script(page, folder):
    """Load the lesson as if its last part had not arrived. Returns the missing script."""
    html, _, script = (folder / LESSON).read_text("utf-8").partition('<script type="module">')
    page.route(f"**/{LESSON}", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.reload()
    return script.rpartition("</script>")[0]


def test_a_page_whose_script_is_late_says_so_and_loses_nothing(visit, folder):
    page = visit(LESSON)
    page.locator("textarea").fill("# from yesterday")
    script = without_its_script(page, folder)
    page.locator("textarea").fill(RIGHT)
    page.get_by_label("Answer").fill("1 2")
    press(page.locator(".problem"), "Check")
    expect(page.get_by_text("script has not started")).to_be_visible()
    page.add_script_tag(content=script, type="module")
    expect(page.get_by_text("script has not started")).to_have_count(0)
    page.unroute(f"**/{LESSON}")
    page.reload()
    expect(page.get_by_label("Answer")).to_have_value("1 2")
    expect(page.locator("textarea")).to_have_value(re.compile(r"x \+ x\n\n.*\n# # from yesterday"))


def test_a_picture_to_click_says_that_it_is_offline_and_recovers(visit):
    page = visit(LESSON, **PHONE)
    page.context.set_offline(True)
    demo = page.locator(".ll-named-spot")
    demo.locator(".ll-stage").tap()
    expect(demo.get_by_text("This demo did not load")).to_be_visible()
    page.context.set_offline(False)
    _, caption = live(page, "spot")
    demo.locator(".ll-stage").tap(position={"x": 300, "y": 40})
    expect(caption).to_have_text(re.compile(r"At 1\d\.5, 1\d\.5\."))


@pytest.mark.parametrize("stalling", ["*.frames", "pyodide.asm.wasm"])
def test_a_stalled_download_is_tried_again(visit, stalling):
    page, stalled = visit("index.html"), []
    page.goto(page.url.replace("index", "credits"))
    page.context.route(f"**/{stalling}", lambda route: stalled.append(route), times=1)
    page.goto(page.url.replace("credits.html", LESSON))
    live(page, "sums")
    assert answer(page, "double", RIGHT).startswith("Right.") and stalled


def test_python_starts_as_the_student_types_and_not_for_a_reader(visit):
    page = visit(LESSON)
    page.locator("textarea").focus()  # as when tabbing through
    page.locator(".ll-option").first.click()
    page.wait_for_load_state("networkidle")
    assert not [address for address in page.asked if re.search("python/|worker|zip", address)]
    with page.context.expect_event("request", lambda request: request.url.endswith(".wasm")):
        page.locator("textarea").press("x")
    expect(page.locator(".exercise .reply")).to_be_empty()


def test_a_page_that_is_opened_as_a_file_says_why_it_cannot_work(browser, folder):
    with browser.new_page() as page:
        page.goto((folder / LESSON).as_uri())
        expect(page.locator(".notice")).to_contain_text("opened as a file")


def test_no_colour_needs_a_recent_browser(visit, folder):
    assert not any("light-dark" in path.read_text("utf-8") for path in folder.glob("static/*.css"))
    expect(visit(LESSON, color_scheme="dark").locator("body")).to_have_css(
        "color", "rgb(228, 230, 233)"
    )


def test_the_front_pages_demo_plays_until_it_is_touched(visit):
    page = visit("index.html")
    caption = page.locator(".ll-caption")
    expect(caption).to_have_text(re.compile(r"^40 10 [1-9]\."))
    press(page, "Pause")
    shown = caption.text_content()
    time.sleep(2)
    expect(caption).to_have_text(shown)
    assert page.locator(".lessons img").evaluate("picture => picture.naturalWidth") > 0
    still = visit("index.html", reduced_motion="reduce")
    live(still, "sums")
    expect(still.locator(".play")).to_have_text("Play")


def test_search_finds_a_section_and_a_definition(visit):
    page = visit(LESSON)
    page.get_by_role("link", name="Search").click()
    box, results = page.get_by_role("searchbox"), page.locator(".results li")
    box.fill("Learning rates")
    expect(results.first).to_contain_text("Learning rateGlossary")
    box.fill("<b>(*")
    expect(page.get_by_role("status")).to_have_text("Sections found: 0.")
    box.fill("quagga")
    expect(results).to_contain_text("A quagga is (1/2)z^2.")
    box.fill("regularizing ZEBRA")
    expect(results).to_have_count(1)
    expect(results.locator("mark").first).to_have_text("regularising")
    results.get_by_role("link").click()
    expect(page.get_by_role("heading", name="Zebras")).to_be_in_viewport()


def test_a_term_shows_its_definition_in_place(visit):
    page = visit(LESSON)
    term = page.get_by_role("button", name="learning rates")
    term.press("Enter")
    expect(page.get_by_role("note")).to_contain_text(re.compile("^Learning rate. .*step size"))
    term.press("Escape")
    expect(page.get_by_role("note")).to_have_count(0)


def test_sliders_have_fine_steps_from_a_preset_and_a_link_carries_them(visit):
    demo, caption = live(page := visit(LESSON), "sums")
    expect(demo.get_by_role("img")).to_have_accessible_name("A dot that moves to the right.")
    press(demo, "high")
    a, b, _ = demo.get_by_role("slider").all()
    seen = set()
    for _ in range(45):
        b.press("ArrowRight")
        expect(caption).to_contain_text(f"40 {b.get_attribute('aria-valuetext')} 30.")
        seen.add(b.get_attribute("aria-valuetext"))
    assert len(seen) > 25
    for slider in (b, b, a, a, b, a):  # which leaves the preset, and so must keep to the grid
        before = slider.get_attribute("aria-valuetext")
        slider.press("ArrowLeft")
        assert int(slider.get_attribute("aria-valuetext")) < int(before)
        settings = [each.get_attribute("aria-valuetext") for each in (a, b)]
        expect(caption).to_contain_text("{} {} 30.".format(*settings))

    press(demo, "Copy a link to these settings")
    expect(demo.locator(".link")).to_contain_text("#demo-sums?a={}&b={}&step=30".format(*settings))
    sent = visit(demo.locator(".link").text_content().rpartition("/")[2])
    expect(sent.locator(".ll-caption").first).to_have_text(caption.text_content())
    sent.goto(page.url + "#demo-spot?at=15,15&nonsense=1")
    expect(sent.locator(".ll-caption").last).to_have_text(re.compile(r"At 1[45]\.5, 1[45]\.5\."))
    expect(sent.locator(".ll-caption").last).to_be_in_viewport()


def test_on_a_short_phone_the_sliders_the_picture_and_the_caption_are_in_view_together(visit):
    page = visit(LESSON, **PHONE | {"viewport": {"width": 390, "height": 660}})
    demo, caption = live(page, "sums")
    demo.locator(".inputs").evaluate("node => node.scrollIntoView()")
    for part in (demo.locator(".inputs"), demo.locator("canvas"), caption):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_the_slides_are_a_talk_with_notes_and_working_demos(visit):
    page = visit(LESSON, viewport={"width": 1280, "height": 720})
    page.locator(".ll-option").first.click()
    page.get_by_role("link", name="Slides").click()
    screen = page.locator(".ll-current")
    expect(screen).to_contain_text("Week 1")
    assert "Your code" not in page.content() and "import" not in page.locator("main").inner_text()

    page.keyboard.press("Space")
    expect(screen.locator("picture")).to_have_count(0)
    screen.get_by_role("slider").first.press("End")
    expect(screen.locator(".ll-caption")).to_contain_text("50 10 30.")
    assert page.evaluate(CUT_OFF) == []
    page.keyboard.press("PageDown")
    expect(screen.locator("mtr.ll-later")).to_have_count(1)
    with page.expect_popup() as opened:
        page.keyboard.press("n")
    notes = opened.value
    expect(notes.locator("article")).to_have_text("Remember to pause here.")
    expect(notes.locator("#now")).to_contain_text("Squares")
    expect(notes.locator("#next")).to_contain_text("Predict.")

    turn_the_page(page)
    expect(screen.locator(".ll-chosen")).to_have_count(0)  # the lecturer's own answer is not shown
    screen.locator(".ll-option").nth(1).click()
    expect(notes.locator("#now")).to_contain_text("No.")
    stored = page.evaluate("localStorage['lecturelib /site/week_1 record predict wiggly_curve']")
    assert json.loads(stored)["status"] == "right"
    page.keyboard.press("o")
    page.get_by_role("button", name=re.compile("^2 Demo")).click()
    page.reload()
    expect(screen.locator(".ll-named-sums")).to_be_visible()
