"""Two lessons and a lecturer's own, built once, and used in a browser from a plain file server."""

import json
import random
import re

import nbformat
import pytest
from playwright.sync_api import expect

from lecturelib.cli import main
from lessonkit.course.hand_in import work_in
from lessonkit.course.notebook_file import load
from lessonkit.publish.report import in_words

from .. import course
from ..browser import firefox, lab
from ..cli.copies import sources
from ..exercises import written
from ..programs import need
from . import tools
from .using import PHONE, answer, live, press

START, OWN_DATA, MINE = "00_start_here.html", "11_your_own_data.html", "week%201.html"
CHECKS = """
from lecturelib.exercises import Exercise

def double(x):
    return 2 * x

def quadruple(x):
    return 4 * x

EXERCISES = [Exercise(f, cases=[(1.0,), (3.5,)], hints=["Multiply."]) for f in (double, quadruple)]
"""
CELLS = [
    r"""# Week 1
$$\begin{aligned} (a + b)^2 &= (a + b)(a + b) && \text{a square is a product} \\
&= a^2 + 2ab + b^2 && \text{multiply out, and collect the two like terms} \end{aligned}$$""",
    """
import numpy as np
from lecturelib import activations, plots
from lecturelib.exercises import check, practise
from lecturelib.live import Choice, Points, Spot, Steps, Toggle, demo

@demo(step=Steps(4), up=Toggle("up"), word=Choice("word", ["<i>a</i>", "b"]))
def walk(ax, step, up, word):
    ax.set(xlim=(0, 4), ylim=(0, 1))
    plots.points(ax, step, up)
    return f"{word} {step} {up}"

@demo(at=Spot("a start", (1, 1)))
def spot(ax, at):
    ax.set(xlim=(0, 20), ylim=(0, 20))
    return f"At {at[0]:g}, {at[1]:g}."

@demo(cloud=Points([[0, 0]], [0], ["a"]), presets={"two": {"cloud": ([[0, 0], [1, 1]], [0, 0])}})
def cloud(ax, cloud):
    return f"{len(cloud.y)} points"
""",
    'practise("two_steps")',
    'def double(x):\n    return ...\n\n\ncheck("double", double)',
    'def quadruple(x):\n    return ...\n\n\ncheck("quadruple", quadruple)',
]


@pytest.fixture(scope="module")
def site(request, tmp_path_factory):
    need(lab.CHROMIUM, "chromium")
    python = tools.fetched("pyodide", request.config.cache.mkdir("npm"))
    home = tmp_path_factory.mktemp("lecturer")
    (home / "checks").mkdir()
    (home / "checks/week_1.py").write_text(CHECKS)
    mine = tools.notebook(home / "week 1.ipynb", *CELLS)
    options = ["--python", str(python), "--repository", "https://github.com/a/course"]
    main(["site", str(home / "site"), "00", "11", mine, *options])
    with tools.host(home / "site") as address:
        yield address


def on_the_site(scene, state):
    """There a demo can't run the student's function, so its caption must not invite one."""
    return re.sub(
        r"The course's \w+ stands in until you write yours.", "", scene.frame(state).caption
    )


@pytest.mark.parametrize(("number", "name"), [("00", START), ("11", OWN_DATA)])
def test_captions_equal_the_kernels(visit, number, name):
    page, rng = visit(name), random.Random(0)
    for kernel in course.demos(course.run(number)).values():
        demo, caption = live(page, kernel.name)
        scene, plan = kernel.scene, json.loads(demo.get_attribute("data-plan"))
        expect(caption).to_have_text(on_the_site(scene, scene.start))
        for label, state in scene.presets.items():
            press(demo, label)
            expect(caption).to_have_text(on_the_site(scene, state))
        for _ in range(3):
            state = []
            rows = demo.locator(".inputs > *").all()
            for control, about, row in zip(scene.controls.values(), plan["controls"], rows):
                place = rng.randrange(about["stops"])
                if "labels" in about:
                    row.locator("input").fill(str(place))
                    shown = row.locator(".readout").inner_text()
                    place = list(map(control.show, control.stops)).index(shown)
                else:
                    row.locator("select").select_option(index=place)
                state.append(place)
            expect(caption).to_have_text(on_the_site(scene, state))


def test_frames_and_python_wait_until_they_are_needed(visit):
    page = visit(START)
    page.wait_for_load_state("networkidle")
    assert not [address for address in page.asked if re.search("frames$|/python/", address)]
    live(page, "by_hand")
    assert sum(address.endswith(".frames") for address in page.asked) == 1


def test_a_still_that_is_far_off_is_not_greyed_out(visit):
    demo = visit(START, **PHONE).locator(".ll-named-freedom")
    expect(demo.locator(".ll-behind")).to_have_count(1)
    for part in ("picture", ".ll-caption"):
        expect(demo.locator(part)).to_have_css("opacity", "1")
    expect(demo.locator(".ll-waiting")).to_be_hidden()


def test_sliders_by_keyboard_and_mouse(visit):
    demo, caption = live(page := visit(START), "freedom")
    slider, first = demo.get_by_role("slider"), demo.locator("canvas").screenshot()
    slider.press("ArrowRight")
    expect(caption).to_contain_text("Degree 1 ")
    assert demo.locator("canvas").screenshot() != first
    box = slider.bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"], steps=5)
    expect(caption).to_contain_text("Degree 8 ")
    expect(slider).to_have_attribute("aria-valuetext", "8")


def test_play_menus_and_points(visit):
    demo, caption = live(page := visit(MINE), "walk")
    expect(caption).to_have_text("<i>a</i> 4 False")
    press(demo, "Step")
    demo.get_by_role("checkbox").check()
    demo.get_by_role("combobox").select_option(label="b")
    expect(caption).to_have_text("b 0 True")
    press(demo, "Play")
    expect(caption).to_have_text("b 4 True")
    expect(demo.locator(".play")).to_have_text("Play")
    demo, caption = live(page, "cloud")
    press(demo, "two")
    expect(caption).to_have_text("2 points")
    expect(demo).to_contain_text("To drag, add or remove them, use the notebook")


def test_a_spot_snaps_to_its_grid_by_touch_and_by_keyboard(visit):
    demo, caption = live(visit(MINE, **PHONE), "spot")
    stage = demo.locator(".ll-stage")
    stage.tap(position={"x": 300, "y": 40})
    expect(caption).to_have_text(re.compile(r"At 1\d\.5, 1\d\.5\."))
    stage.focus()
    for key in ["Shift+ArrowLeft"] * 4 + ["Enter"]:
        stage.press(key)
    expect(caption).to_have_text(re.compile(r"At \d\.5, 1\d\.5\."))


def test_frames_that_do_not_load_are_owned_up_to_and_tried_again(visit):
    page = visit(START)
    page.route("**/*.frames", lambda route: route.fulfill(status=404))
    demo = page.locator(".ll-named-freedom")
    demo.get_by_role("slider").press("ArrowRight")
    expect(demo.get_by_text("This demo did not load")).to_be_visible()
    page.unroute("**/*.frames")
    demo.get_by_role("slider").press("ArrowRight")
    expect(demo.locator(".ll-caption")).to_contain_text("Degree 2 ")
    expect(demo.locator(".ll-waiting")).to_be_hidden()


def test_the_first_option_pressed_is_kept(visit):
    page = visit(START, **PHONE)
    options, reply = page.locator(".ll-option"), page.locator(".ll-question .reply")
    expect(reply).to_contain_text("Decide")
    options.nth(1).tap()
    options.nth(0).press("Enter")
    expect(reply).to_contain_text("A is the right answer.")
    page.reload()
    expect(page.locator(".ll-chosen")).to_contain_text("B.")
    expect(reply).to_contain_text("No.")


def test_what_format_2_stored_is_shown_though_the_words_have_changed(visit):
    page, code = visit(START), "def line(x, w, b):\n    return w * x + b"
    stored = {
        "prediction wiggly_curve": "B.\N{EN SPACE}Words that have since been mended",
        "exercise line": code,
    }
    for name, text in stored.items():
        key = f"lecturelib /site/00_start_here {name}"
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])
    page.reload()
    expect(page.locator(".ll-chosen")).to_contain_text("B.")
    expect(page.locator("textarea")).to_have_value(code)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my work").click()
    records = work_in(download.value.path())
    assert records["predict", "wiggly_curve"].status == "wrong"
    assert any(text.startswith(code) for text in sources(load(download.value.path())))


def test_folded_code_has_its_title_and_the_glossary_leads_to_each_section(visit):
    page = visit(START)
    expect(page.locator(".celltag_folded summary").first).to_contain_text("Demo: fitting a line")
    page.get_by_role("link", name="glossary", exact=True).first.click()
    links = page.locator("main li a").evaluate_all("links => links.map((link) => link.href)")
    assert len(set(links)) > 10
    for link in sorted(set(links)):
        page.goto(link)
        expect(page.locator(":target")).to_be_in_viewport()


def test_no_table_is_cut_off_on_a_phone(visit):
    page = visit(START, **PHONE)
    expect(page.locator(".stacked-table td", has_text="Elsewhere").first).to_be_visible()
    tables = page.locator(".wide:has(> table)")
    assert not any(tables.evaluate_all("all => all.map((it) => it.scrollWidth > it.clientWidth)"))


def test_a_problem_is_marked_and_has_fresh_numbers(visit):
    problem = visit(MINE).locator(".problem")
    box, reply = problem.get_by_label("Answer"), problem.locator(".reply")
    for typed, said in [("1+1", "“1+1” is not a number"), ("77 77", "Not yet.")]:
        box.fill(typed)
        box.press("Enter")
        expect(reply).to_contain_text(said)
    first = problem.locator(".question").inner_text()
    press(problem, "Another")
    expect(problem.locator(".question")).not_to_have_text(first, use_inner_text=True)
    expect(reply).to_be_empty()
    problem.get_by_text("Show the working").click()
    box.fill(problem.locator(".working").inner_text().rpartition("Answer:")[2].strip())
    press(problem, "Check")
    expect(reply).to_contain_text("Right.")


def test_my_work_outlasts_a_reload_and_downloads_as_a_notebook_that_report_reads(visit):
    page, code = visit(MINE), "def double(x):\n    return x + x"
    problem = page.locator(".problem")
    first = problem.locator(".question").text_content()
    press(problem, "Another")
    expect(problem.locator(".question")).not_to_have_text(first)
    second = problem.locator(".question").text_content()
    problem.get_by_label("Answer").fill("77 77")
    press(problem, "Check")
    answer(page, "double", "def double(x):\n    return -2 * x")
    answer(page, "double", code)

    page.reload()
    expect(problem.locator(".question")).to_have_text(second)
    expect(problem.get_by_label("Answer")).to_have_value("77 77")
    expect(page.locator(".exercise .reply").first).to_contain_text("Right.")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my work").click()
    assert download.value.suggested_filename == "week 1.ipynb"
    notebook = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(notebook)
    assert notebook.cells[3].source == f'{code}\n\n\ncheck("double", double)'
    results = [in_words(record) for record in work_in(download.value.path()).values()]
    assert results[0].startswith("wrong") and results[1:] == ["right (wrong sign)", "not attempted"]


def test_answers_get_the_notebooks_verdicts_and_outlast_a_reload(visit):
    page = visit(START)
    trials = [source for name, *_, source in written.answers("development") if name == "line"]
    for source in [*trials, "def line(x, w, b):\n    return np.add(w * x * x, b)"]:
        words = written.checked("line", source).message.partition("\n\n")[0]
        words = words.partition(" For help")[0].replace("`", "")
        said = answer(page, "line", source)
        assert said.replace("Your function raised NameError. ", "").startswith(words)  # no flipper
    assert "press Check" in answer(page, "line", "def line(x, w, b):\n    return ...")
    assert "line 2 of your code" in answer(page, "line", "def line(x, w, b):\n    return (")
    assert "There is no line" in answer(page, "line", "x = 1")
    assert "endless loop" in answer(page, "line", "def line(x, w, b):\n    while 1:\n        x = 1")
    code = "def line(x, w, b):\n    print('<img src=a>')\n    return w * x + b"
    said = answer(page, "line", code)
    assert said.startswith("Right.") and "<img src=a>" in said
    page.locator("textarea").press("Control+End")
    page.keyboard.type("\n1")
    expect(page.locator(".exercise .reply")).to_have_attribute("data-status", "old")
    page.reload()
    expect(page.locator("textarea")).to_have_value(f"{code}\n    1")
    for label, words in [("Hint 1 of 2", "Multiply the"), ("Solution", "return w * x + b")]:
        page.get_by_text(label, exact=True).click()
        expect(page.locator(".exercise details[open]").last).to_contain_text(words)


def test_the_working_is_text_that_fits_a_phone_and_is_folded_after_a_cause(visit):
    page = visit(START, **PHONE)
    working = page.locator(".exercise .your-working")
    code = "def line(x, w, b):\n    tag = '<img src=a>'\n    slope = w * x\n    return "
    answer(page, "line", code + "np.cos(slope) * np.sin(b)")
    expect(working.locator("[data-mark=agrees]")).to_contain_text("the weight times each input")
    expect(working.locator("table")).to_be_visible()
    expect(working).to_contain_text("<img src=a>")
    assert working.evaluate("node => node.scrollWidth <= node.clientWidth")
    page.reload()
    expect(working.locator("table")).to_be_visible()
    assert "never added" in answer(page, "line", code + "slope")
    expect(working.locator("table")).to_be_hidden()


def test_an_answer_sees_imports_and_earlier_answers_and_cannot_hang_the_page(visit):
    page = visit(MINE)
    twice = "def quadruple(x):\n    return double(double(x)) * 2 * activations.sigmoid(0)"
    assert "which is still blank" in answer(page, "quadruple", twice)
    page.clock.install()
    exercise = page.locator(".exercise").first
    exercise.locator("textarea").fill("while True: pass")
    exercise.locator("textarea").press("Shift+Enter")
    expect(exercise).to_contain_text("Checking…")
    page.clock.fast_forward(16_000)
    expect(exercise).to_contain_text("we stopped it")
    expect(exercise.locator(".reply")).to_have_attribute("data-status", "")
    exercise.locator("textarea").fill("def double(x):\n    return x + x")
    assert answer(page, "quadruple", twice).startswith("Right.")


@pytest.mark.parametrize("lost", ["pyodide.mjs", "pyodide.asm.wasm", "*.whl"])
def test_if_python_does_not_load_the_code_is_kept(visit, lost):
    page, code = visit(MINE), "def double(x):\n    return 2 * x"
    page.context.route(f"**/{lost}", lambda route: route.fulfill(status=404))
    assert "Python did not load" in answer(page, "double", code)
    page.reload()
    expect(page.locator("textarea").first).to_have_value(code)


def test_without_scripts_the_text_and_stills_are_there(visit):
    page = visit(START, java_script_enabled=False, **PHONE)
    expect(page.locator(".demo img").filter(visible=True)).to_have_count(3)
    expect(page.locator(".ll-caption").first).to_have_text(course.caption("00", "by_hand"))
    expect(page.get_by_role("button")).to_have_count(0)
    assert page.locator("math").count() > 10
    page.locator("noscript summary").first.click()
    expect(page.locator("noscript details[open]")).to_contain_text("Yes.")


def test_the_pages_lead_to_each_other_and_to_the_notebook(visit):
    page = visit("index.html")
    page.get_by_text("00 · Start here", exact=True).click()
    page.locator("[rel=next]").click()
    binder = "https://mybinder.org/v2/gh/a/course/HEAD?urlpath=lab/tree/notebooks/11_your_own_data"
    expect(page.get_by_text("Open on Binder")).to_have_attribute("href", f"{binder}.ipynb")
    page.locator(".contents").get_by_text("Summary").click()
    expect(page.get_by_role("heading", name="Summary")).to_be_in_viewport()
    assert not re.search("Run All|JupyterLab", page.locator("main").inner_text())
    with page.expect_download() as download:
        page.get_by_text("Download the notebook", exact=True).click()
    assert sources(load(download.value.path())) == sources(load(course.path_of("11")))


@pytest.mark.parametrize(
    "name",
    [f"{name}.html" for name in ("index", "credits", "glossary", "accessibility")]
    + ["search.html?q=model", START, OWN_DATA, MINE],
)
@pytest.mark.parametrize("look", [{}, PHONE | {"color_scheme": "dark"}], ids=["desk", "phone"])
def test_axe_finds_nothing_and_the_page_fits(request, visit, name, look):
    page = visit(name, **look)
    page.wait_for_load_state("networkidle")
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    page.add_script_tag(
        path=tools.fetched("axe-core", request.config.cache.mkdir("npm")) / "axe.js"
    )
    faults = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in faults] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.slow
def test_in_firefox(site, tmp_path):
    need(firefox.FIREFOX, "firefox-esr")
    with firefox.launch(tmp_path) as tab:
        tab.go(f"{site}/{MINE}")
        tab.wait("!document.querySelector('.ll-named-walk picture')")
        tab.click(".step")
        tab.wait("document.querySelector('.ll-caption').textContent === '<i>a</i> 0 False'")
        tab.evaluate("document.querySelector('textarea').value = 'def double(x): return x * x'")
        tab.evaluate("document.querySelector('.exercise .check').scrollIntoView()")
        tab.click(".exercise .check")
        said = tab.wait("document.querySelector('.exercise [data-status=wrong]').textContent")
    assert said.startswith("Not yet.") and "right = 2" in said
