"""`lecturelib present` in Chromium, on a lecturer's edited copy of a lesson."""

import io
import re

import nbformat
import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect

from .. import course
from . import lab

# What sticks out of the current screen, or has to be scrolled to.
CUT_OFF = """() => [...document.querySelectorAll(".ll-current, .ll-current *")].filter((node) => {
    const box = node.getBoundingClientRect();
    const scrolls = node.matches("section, .ll-caption")
        && (node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1);
    const inside = box.left >= 0 && box.top >= 0 && box.right <= innerWidth
        && box.bottom <= document.querySelector("nav").getBoundingClientRect().top + 1;
    const matters = node.matches("p, li, td, img, button, canvas, [role=slider]")
        || node.matches("math, mtd, mjx-math");
    return scrolls || (matters && !inside);
}).map((node) => node.outerHTML.slice(0, 80))"""

# Put in an output's place what Voilà's own renderer leaves when a widget's model has not arrived.
ABANDON = """async (output) => {
    const kind = "application/vnd.jupyter.widget-view+json";
    const renderer = jupyterapp.widgetManager.rendermime.createRenderer(kind);
    await renderer.renderModel({ data: { [kind]: { model_id: "not here yet" } } });
    renderer.addClass("jp-OutputArea-output");
    output.replaceChildren(renderer.node);
    return output.textContent;
}"""


def turn_the_page(page):
    while "…" in page.locator("#place").inner_text():
        page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")


@pytest.fixture(scope="module")
def talk(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("lecturer")
    notebook = nbformat.read(course.path_of("01"), as_version=4)
    notebook.cells[3:3] = [nbformat.v4.new_code_cell("misspelt + 1")]
    notebook.cells += [
        nbformat.v4.new_markdown_cell("A note to myself."),
        nbformat.v4.new_markdown_cell("## For next week\n\n" + "- Read a chapter\n" * 12),
    ]
    nbformat.write(notebook, home / "my talk.ipynb")
    with lab.serve(["present", "my talk.ipynb"], home) as running:
        yield running


def test_a_talk_from_first_screen_to_last(browser, talk):
    address, token = talk
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)  # the login page must need no network either
    assert "/login" in page.url
    page.goto(f"{address}/?token={token}", timeout=120_000)
    screen, screens = page.locator(".ll-current"), page.locator("section")

    def go_to(wanted):
        for _ in range(screens.count()):
            if screen.locator(wanted).count():
                return
            turn_the_page(page)
        pytest.fail(f"no screen has {wanted}")

    # The broken cell is reported first, and the cells after it have still run.
    expect(screen).to_contain_text("NameError: name 'misspelt' is not defined")
    demos = "\n".join(course.cells("01")).count("@demo(")
    expect(page.locator(".ll-caption:not(:empty)")).to_have_count(demos)
    expect(page.locator("img")).to_have_count(0)  # no stills
    words = page.locator("main").text_content()
    for left_out in ("import numpy", "Exercise", "A note to myself", "stands in", "$$"):
        assert left_out not in words

    go_to(".ll-question")
    expect(screen.locator(".reply")).to_have_text("Decide, then press your answer.")
    screen.locator(".ll-option", has_text="settles").click()
    expect(screen.locator(".reply")).to_contain_text("Yes.")

    # The clicker turns the page and leaves a focused slider alone; arrows do the opposite.
    go_to(".ll-demo")
    here, slider = page.url, screen.get_by_role("slider", name="position w")
    for away, back in (("PageDown", "PageUp"), ("PageUp", "PageDown")):
        slider.press(away)
        assert page.url != here
        page.keyboard.press(back)
    slider.press("ArrowRight")
    expect(screen.locator(".ll-caption")).to_contain_text("From w = 1.1,")
    assert page.url == here

    for width, height in ((1280, 720), (1920, 1080)):
        page.set_viewport_size({"width": width, "height": height})
        page.locator("#place").click()
        page.keyboard.press("Home")
        for _ in range(screens.count()):
            assert page.evaluate(CUT_OFF) == [], page.url
            for stage in screen.locator(".ll-stage").all():
                assert stage.bounding_box()["width"] > 0.7 * width
            turn_the_page(page)
        expect(screen).to_contain_text("For next week")

    page.goto(f"{address}/no-such-page.txt")
    page.close()
    assert [url for url in requests if not url.removeprefix("blob:").startswith(address)] == []


def test_a_talk_says_when_python_has_stopped(browser, tmp_path):
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    notices = page.locator(".ll-notice")
    before = set(psutil.Process().children())
    with lab.serve(["present", "00"], tmp_path) as (address, token):
        page.goto(f"{address}/?token={token}", timeout=120_000)
        expect(page.locator(".ll-caption:not(:empty)").first).to_be_attached()
        expect(notices.first).to_have_text("")
        (server,) = set(psutil.Process().children()) - before
        (kernel,) = server.children()
        kernel.kill()
        count = notices.count()
        expect(notices).to_have_text([re.compile("restarted.*reload the page")] * count)
        page.reload(timeout=120_000)
        expect(notices).to_have_text([""] * count)
    expect(notices).to_have_text([re.compile("start the talk again|reload")] * count)
    page.close()


def cell(kind, source, slide_type="slide"):
    make = getattr(nbformat.v4, f"new_{kind}_cell")
    return make(source, metadata={"slideshow": {"slide_type": slide_type}})


def test_formulas_line_up_new_commands_are_typeset_and_prices_stay_text(browser, tmp_path):
    derivation = (
        r"$$\begin{aligned} a + b + c &= d && \text{why} \\"
        r" e &= f + g + h && \text{a longer reason} \end{aligned}$$"
    )
    cells = [
        cell("markdown", r"# One $\newcommand{\loss}{\mathrm{Q}}$"),
        cell("markdown", r"The loss is $\loss^2$.", "-"),
        cell("markdown", r"They cost \$5 and \$6.", "-"),
        cell("markdown", r"With $\loss$, they cost \$7 and \$8.", "-"),
        cell("markdown", derivation, "-"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "formulas.ipynb")
    with lab.serve(["present", "formulas.ipynb"], tmp_path) as (address, token):
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(f"{address}/?token={token}", timeout=120_000)
        loss, prices, both, _ = page.locator(".ll-current p").all()
        expect(loss.locator("msup mi:text-is('Q')")).to_be_visible()
        expect(prices).to_have_text("They cost $5 and $6.")
        expect(both.locator("math")).to_have_count(1)
        expect(both).to_contain_text("they cost $7 and $8.")

        page.keyboard.press("PageDown")
        signs = [sign.bounding_box() for sign in page.locator("mtd mo:text-is('=')").all()]
        reasons = [reason.bounding_box() for reason in page.locator("mtd mtext").all()]
        last_term = page.locator("mtd mi:text-is('h')").bounding_box()
        assert signs[0]["x"] == pytest.approx(signs[1]["x"], abs=1)
        assert reasons[0]["x"] == pytest.approx(reasons[1]["x"], abs=1)
        assert reasons[1]["x"] > last_term["x"] + 2 * last_term["width"]
        page.close()


def test_steps_keys_notes_and_handout(browser, tmp_path):
    demo = (
        "from lecturelib.live import *\n@demo(a=Slider('a', 0, 9, 1), presets={'five': {'a': 5}})\n"
        "def same_name(ax, a):\n    ax.plot([0, a])\n    return f'At {a:g}.'"
    )
    lines = r"$$\begin{aligned} a &= b && \text{why} \\ &= c \\ &= d \end{aligned}$$"
    first = [
        cell("markdown", f"# One\n\n{lines}\n\nSo there."),
        cell("code", "print('<b>printed')", "fragment"),
        cell("markdown", "Say this aloud.", "skip"),
        cell("code", demo),
        cell("code", demo.replace("ax.plot([0, a])", "1 / 0").replace("same_name", "failing")),
    ]
    second = [cell("markdown", '# Two\n<img src="big one.png">', "-"), cell("code", demo)]
    (tmp_path / "b").mkdir()
    Image.new("RGB", (3000, 2500), "red").save(tmp_path / "b/big one.png")
    for name, cells in {"one.ipynb": first, "b/two.ipynb": second}.items():
        nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / name)
    before = set(psutil.Process().children())
    with lab.serve(["present", "one.ipynb", "b/two.ipynb"], tmp_path) as (address, token):
        page, errors = browser.new_page(viewport={"width": 1280, "height": 720}), []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"{address}/?token={token}")
        screen, press = page.locator(".ll-current"), page.keyboard.press
        expect(page.locator(".ll-caption:not(:empty)")).to_have_count(3)
        expect(screen.locator("mtr")).to_have_count(3)
        shown = screen.locator("mtr, p:text('So there.'), pre").locator("visible=true")
        for count, key in enumerate(["Space", "ArrowRight", "PageDown", "Space"], 1):
            expect(shown).to_have_count(count)
            press(key)
        expect(shown.last).to_have_text("<b>printed")

        late = page.locator(".ll-output:has(.ll-demo)").first
        assert late.evaluate(ABANDON) == "Error displaying widget: model not found"
        expect(page.locator(".ll-caption:not(:empty)")).to_have_count(3)

        with page.expect_popup() as opened:
            press("n")
        notes = opened.value
        expect(notes.locator("article")).to_have_text("Say this aloud.")
        expect(notes.locator("#next")).to_contain_text("At 1.")
        expect(notes.locator("#clock")).to_contain_text("0 min in")
        notes.keyboard.press("PageDown")
        expect(screen.get_by_role("heading")).to_contain_text("One")
        for key in ("Space", "ArrowRight"):
            screen.get_by_role("button", name="five").click()
            expect(screen).to_contain_text("At 5.")
            press(key)
            expect(screen).to_contain_text("ZeroDivisionError")
            press("ArrowLeft")

        press("b")
        assert Image.open(io.BytesIO(page.screenshot())).convert("L").getextrema() == (0, 0)
        press("Space")
        expect(page.locator("#place")).to_have_text("2 / 5")
        press("?")
        expect(page.get_by_text("A blank screen")).to_be_visible()
        for key in ("Escape", "o", "ArrowRight", "ArrowRight", "Enter"):
            press(key)
        expect(screen.locator("img")).to_have_js_property("naturalWidth", 3000)
        assert page.evaluate(CUT_OFF) == [] and errors == []
        stranger = browser.new_context()
        for place in ("", "voila/files/", "files/"):
            assert b"PNG" not in stranger.request.get(f"{address}/{place}b/big%20one.png").body()
        assert page.pdf(prefer_css_page_size=True).count(b"/Type /Page\n") == 5

        (server,) = set(psutil.Process().children()) - before
        (kernel,) = server.children()
        page.reload()
        kernel.wait(60)
        page.close()
