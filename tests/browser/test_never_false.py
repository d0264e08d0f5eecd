"""Ways in which a demo could outlive the truth, each as a student would meet it in JupyterLab."""

import re

from playwright.sync_api import expect

from lecturelib.exercises import solution

from .. import course
from . import bare, lab

IMPORTS = """import time
import matplotlib.pyplot as plt
import numpy as np
from lecturelib import plots
from lecturelib.exercises import check, predict, yours
from lecturelib.live import *"""

RATE = """@demo(rate=Slider("α", 0.01, 1.2, value=0.1), kind=Choice("kind", ["a", "b", "c"]))
def rated(ax, rate, kind):
    ax.set(xlim=(0, 1), ylim=(0, 2), xlabel="x", title="A title")
    ax.plot([0, 1], [0, rate], label="a line")
    return f"rate {rate:g}, kind {kind}"
"""

POINTS = """@demo(points=Points([[1, 1], [5, 5], [8, 2]], [0, 1, 1], ["circle", "triangle"]))
def dots(ax, points):
    ax.set(xlim=(0, 10), ylim=(0, 10))
    plots.classes(ax, points.features, points.y, points.class_names)
    return str(points.features.round().astype(int).tolist())
"""


def run(page, server, *cells):
    lab.open_lesson(page, server, lab.upload(server, IMPORTS, *cells))
    lab.run_all(page, sum(cell.count("@demo(") for cell in cells))


def twin_of(cell):
    (twin,) = course.demos(course.execute([IMPORTS, cell])).values()
    return twin


def test_a_demo_follows_a_mended_answer_at_once(new_page, server):
    page = new_page()
    lab.open_lesson(page, server, course.path_of("05").name)
    lab.run_all(page, len(course.demos(course.run("05"))))
    right = solution("cross_entropy_gradient") + '\ncheck("{0}", {0})'.format(
        "cross_entropy_gradient"
    )
    stand_in = "The course's cross_entropy_gradient stands in until you write yours."
    mine = "This is your cross_entropy_gradient at work."
    caption = page.locator(".ll-named-learn_risk .ll-caption")

    lab.run_cell(page, "def cross_entropy_gradient", right.replace("p - y", "y - p"))
    expect(caption).to_contain_text(mine)
    lab.demo(page, "learn_risk").get_by_role("button", name="creeps").click()
    expect(caption).to_contain_text("the loss is 1.67")
    lab.run_cell(page, "def cross_entropy_gradient", right)
    expect(caption).to_have_text(
        course.caption("05", "learn_risk", "creeps").replace(stand_in, mine)
    )
    lab.demo(page, "learn_risk").get_by_role("button", name="Reset").click()
    expect(caption).to_have_text(course.caption("05", "learn_risk").replace(stand_in, mine))


def test_a_demo_that_cannot_follow_greys_out_until_its_cell_is_run(new_page, server):
    answer = 'def line(x, w, b):\n    return {}\ncheck("line", line)'
    baked = """my_line, whose = yours("line", line)
heights = my_line(np.arange(3.0), 2, 1)
@demo(k=Slider("k", 0, 2, step=1))
def baked(ax, k):
    return f"height {heights[k]:g}"
"""
    run(page := new_page(), server, answer.format("w * x"), baked)
    lab.run_cell(page, "def line", answer.format("w * x + b"))
    expect(page.locator(".ll-notice")).to_contain_text("run its cell again")
    expect(page.locator(".ll-screen")).to_have_css("opacity", "0.25")
    lab.run_cell(page, "def baked")
    expect(page.locator(".ll-caption")).to_have_text("height 1")
    expect(page.locator(".ll-stopped")).to_have_count(0)


def test_after_a_restart_and_with_the_server_gone_each_widget_says_what_to_press(browser, tmp_path):
    page = browser.new_page()
    notices = page.locator(".ll-notice")
    with lab.serve(["start"], tmp_path) as server:
        run(page, server, RATE, 'predict("rate_of_one")')
        expect(notices).to_have_text(["", ""])
        lab.menu(page, "Kernel", "Restart Kernel…")
        page.get_by_role("button", name="Confirm Kernel Restart").click()
        expect(notices).to_have_text([re.compile("restarted.*Run All Cells")] * 2)
        expect(page.locator(".ll-live > :not([inert], .ll-notice)")).to_have_count(0)
        expect(page.locator("#jp-main-statusbar").get_by_text("| Idle")).to_be_visible()
        lab.run_all(page, 1)
        expect(notices).to_have_text(["", ""])
    expect(notices).to_have_text([re.compile("(server was closed|shut down).*Run All Cells")] * 2)
    page.close()


def test_no_still_shows_beside_a_live_demo_after_another_lesson_is_closed(new_page, server):
    page = new_page()
    stills = page.locator(".ll-caption-still, .ll-words-still, .jp-RenderedImage")
    lab.open_lesson(page, server, course.path_of("00").name)
    lab.run_all(page, 3)
    lab.menu(page, "File", "Save Notebook")
    expect(page.locator(".jp-mod-dirty")).to_have_count(0)
    assert ".jp-" not in str(lab.call(server, "GET", f"contents/{course.path_of('00').name}"))
    lab.menu(page, "File", "Close Tab")
    page.get_by_text(course.path_of("04").name).first.dblclick()
    expect(page.locator("#jp-main-statusbar").get_by_text("(ipykernel) | Idle")).to_be_visible()
    lab.run_all(page, len(demos := course.demos(course.run("04"))))
    for name in demos:
        expect(lab.demo(page, name).locator("canvas")).to_be_visible()
        assert stills.count() and not stills.filter(visible=True).count()

    # However late a still comes, it is hidden from the moment that it is on the page.
    late = """(demo) => {
      const output = demo.closest(".jp-OutputArea-child");
      const still = output.nextElementSibling.cloneNode(true);
      output.after(still);
      return getComputedStyle(still).display;
    }"""
    assert lab.demo(page, "tangent").evaluate(late) == "none"


def test_typing_in_a_read_out_and_arrows_on_radio_buttons(new_page, server):
    run(page := new_page(), server, RATE, "pass")
    board = lab.demo(page, "rated")
    readout, caption = board.locator(".widget-readout"), board.get_by_role("status")
    for typed, key, rate in [
        ("1", "Enter", "1"),
        ("0,456", "Tab", "0.46"),
        ("fast", "Enter", "0.46"),
    ]:
        readout.click()
        page.keyboard.press("Control+a")
        page.keyboard.type(typed)
        page.keyboard.press(key)
        expect(readout).to_have_text(rate)
        expect(caption).to_have_text(f"rate {rate}, kind a")

    board.get_by_label("a", exact=True).focus()
    page.wait_for_timeout(2000)  # in which the focus has had the other kinds sent ahead
    for key, kind in [("ArrowDown", "b"), ("ArrowRight", "c"), ("ArrowUp", "b")]:
        page.keyboard.press(key)
        assert caption.text_content() == f"rate 0.46, kind {kind}"
        expect(board.get_by_label(kind, exact=True)).to_be_focused()

    lab.run_cell(page, "pass", "print(rated.values, rated.caption); rated.set(rate=0.7)")
    expect(page.get_by_text("{'rate': 0.46, 'kind': 'b'} rate 0.46, kind b")).to_be_visible()
    expect(caption).to_have_text("rate 0.7, kind b")


def test_a_users_settings_do_not_reach_a_demo_and_pyplot_draws_on_its_panel(new_page, server):
    settings = (
        'plt.style.use("dark_background")\nplt.rcParams["figure.constrained_layout.use"] = True'
    )
    run(
        page := new_page(),
        server,
        settings,
        RATE.replace("ax.plot", "plt.plot"),
        "plt.plot([1, 2]);",
    )
    board, twin = lab.demo(page, "rated"), twin_of(RATE)
    board.get_by_role("slider").press("End")
    twin.set(rate=1.2)
    expect(board.get_by_role("status")).to_have_text(twin.caption)
    shown = bare.picture(board.locator("canvas").evaluate(bare.PIXELS))
    assert bare.unlike(shown, bare.by_agg(course.drawn(twin))) < 50
    own_plot = page.locator(".jp-RenderedImage img").last.get_attribute("src")
    assert bare.picture(own_plot.partition(",")[2]).getpixel((0, 0)) == (0, 0, 0)


def test_a_swipe_scrolls_the_page_a_tap_acts_and_reset_puts_the_tool_back(new_page, server):
    run(page := new_page(has_touch=True), server, POINTS, *["pass"] * 40)
    board, twin = lab.demo(page, "dots"), twin_of(POINTS)
    caption = board.get_by_role("status")
    board.get_by_label("remove").check()
    (x, y), top = lab.on_screen(board, twin, (5, 5)), board.bounding_box()["y"]
    lab.swipe(page, *[(x, y - 15 * k) for k in range(8)])
    page.wait_for_function(
        "([node, top]) => node.getBoundingClientRect().y < top - 40",
        arg=[board.element_handle(), top],
    )
    page.wait_for_timeout(1500)  # the page glides on
    lab.demo(page, "dots")
    page.touchscreen.tap(*lab.on_screen(board, twin, (8, 2)))
    expect(caption).to_have_text("[[1, 1], [5, 5]]")

    board.get_by_role("button", name="Reset").click()
    lab.swipe(page, *(lab.on_screen(board, twin, (5, up)) for up in (5, 6, 7, 8)))
    expect(caption).to_have_text("[[1, 1], [5, 8], [8, 2]]")
    page.mouse.move(*lab.on_screen(board, twin, (1, 1)))
    page.mouse.down()
    page.mouse.move(*lab.on_screen(board, twin, (11, 4)))  # off the panel
    page.mouse.up()
    expect(caption).to_have_text("[[10, 4], [5, 8], [8, 2]]")


COUNTED = """def counting():
    drawn = []
    return drawn, lambda k: drawn.append(k)
drawn, count = counting()
@demo(k=Slider("k", 0, 20, value=10, step=1))
def counted(ax, k):
    count(k)
    print("noise")
    while k == 13: pass
    if k == 20: raise SystemExit
    ax.set(xlim=(0, 1), ylim=(0, 1))
    return f"at {k}"
"""


def test_stops_are_sent_ahead_once_approached_and_answer_while_a_cell_runs(new_page, server):
    run(page := new_page(), server, COUNTED, "pass")
    board = lab.demo(page, "counted")
    slider, caption = board.get_by_role("slider"), board.get_by_role("status")
    lab.run_cell(page, "pass", "print('at first', drawn)")
    expect(page.get_by_text("at first [10]")).to_be_visible()

    slider.hover()
    page.wait_for_timeout(4000)
    lab.run_cell(
        page, "at first", "print('then', sorted(drawn[:5]), len(set(drawn))); time.sleep(600)"
    )
    expect(page.get_by_text("then [8, 9, 10, 11, 12] 21")).to_be_visible()
    assert "".join(page.locator(".jp-OutputArea").all_text_contents()).count("noise") == 1
    for stop in (11, 12):
        slider.press("ArrowRight")
        assert caption.text_content() == f"at {stop}"
    slider.press("ArrowRight")  # the stop with the endless loop was given up
    expect(board.get_by_text("Waiting for Python")).to_be_visible()
    (session,) = lab.call(server, "GET", "sessions")
    for _ in ("the cell", "the frame"):
        lab.call(server, "POST", f"kernels/{session['kernel']['id']}/interrupt", {})
        page.wait_for_timeout(2000)
    expect(caption).to_contain_text("This frame was interrupted")
    slider.press("End")
    expect(caption).to_contain_text("SystemExit")


def test_a_drag_strides_along_a_long_slider_and_the_arrows_reach_every_stop(new_page, server):
    long = "@demo(k=Slider('k', 0, 1201, step=1))\ndef long(ax, k): return f'at {k}'"
    run(page := new_page(), server, long)
    board = lab.demo(page, "long")
    slider, caption = board.get_by_role("slider"), board.get_by_role("status")
    lab.drag_slider(page, slider, 100)
    stop = int(board.locator(".widget-readout").text_content())
    assert stop > 0 and stop % 11 == 0
    slider.press("ArrowRight")
    expect(caption).to_have_text(f"at {stop + 1}")
    lab.drag_slider(page, slider, 600)
    expect(caption).to_have_text("at 1201")
