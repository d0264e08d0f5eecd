"""What a student does, in a real JupyterLab."""

import re

from playwright.sync_api import expect

from .. import course
from . import bare, lab
from .test_likeness import DENSITY


def run(page, server, number):
    lab.open_lesson(page, server, course.path_of(number).name)
    lab.run_all(page, len(course.demos(course.run(number))))


def difference(shown, twin):
    """How many pixels of the picture on the page are not as matplotlib draws the twin."""
    picture = bare.picture(shown.locator("canvas").evaluate(bare.PIXELS))
    return bare.unlike(picture, bare.by_agg(course.drawn(twin), DENSITY), DENSITY)


def test_drag_play_answer_and_reopen(new_page, server):
    page = new_page(device_scale_factor=DENSITY)
    run(page, server, "01")
    expect(page.locator(".ll-caption-still:visible, .ll-words-still:visible")).to_have_count(0)
    expect(page.locator(".ll-demo [role=slider]:not([aria-label])")).to_have_count(0)

    bowl, twin = lab.demo(page, "bowl"), course.run("01")["bowl"]
    caption, height = bowl.get_by_role("status"), bowl.bounding_box()["height"]
    lab.drag_slider(page, bowl.get_by_role("slider", name="learning rate α"), 600)
    expect(caption).to_have_text(course.caption("01", "bowl", rate=1.2))
    right = difference(bowl, twin)
    twin.set(rate=1.19)
    assert right < 250 and right < difference(bowl, twin)
    assert bowl.bounding_box()["height"] == height

    page.keyboard.press("ArrowLeft")
    expect(caption).to_have_text(course.caption("01", "bowl", rate=1.19))
    bowl.get_by_role("button", name="oscillates for ever").press("Enter")
    expect(bowl.get_by_role("slider").first).to_have_attribute("aria-valuetext", "1")
    bowl.get_by_role("button", name="Play").click()
    expect(bowl.get_by_role("button", name="Pause")).to_be_visible()
    expect(bowl.get_by_role("button", name="Play")).to_be_visible()
    expect(caption).to_have_text(course.caption("01", "bowl", "oscillates for ever"))

    question = page.locator(".ll-question", has_text="exactly 1")
    expect(question.get_by_role("status")).to_contain_text("Decide")
    question.get_by_role("button", name="Hopping").click()
    expect(question.get_by_role("status")).to_contain_text("Yes.")

    with page.expect_response(
        lambda reply: reply.request.method == "PUT" and ".ipynb" in reply.url
    ):
        lab.menu(page, "File", "Save Notebook")
    page.close()
    lab.stop_kernels(*server)
    page = new_page()
    lab.open_lesson(page, server, course.path_of("01").name)
    cell = page.locator(".jp-CodeCell", has_text="Each iteration multiplies w by 0.8")
    cell.scroll_into_view_if_needed()
    expect(cell.get_by_text("model not found")).to_be_attached()
    expect(cell.get_by_text("model not found")).to_be_hidden()
    expect(cell.locator("img")).to_be_visible()
    expect(cell.get_by_text("Run All Cells")).to_be_visible()


def test_points_by_mouse_and_keyboard(new_page, server):
    page = new_page()
    run(page, server, "06")
    board, twin = lab.demo(page, "playground"), course.run("06")["playground"]
    caption, start = board.get_by_role("status"), course.caption("06", "playground")
    spots = twin.values["points"].features

    page.mouse.move(*lab.on_screen(board, twin, spots[0]))
    page.mouse.down()
    page.mouse.move(*lab.on_screen(board, twin, spots[-1]), steps=150)
    page.mouse.up()
    expect(caption).to_contain_text("share one spot")
    board.get_by_role("button", name="Reset").click()
    expect(caption).to_have_text(start)

    board.get_by_label("add triangle").check()
    for x in (9, 10, 11):
        page.mouse.click(*lab.on_screen(board, twin, (x, 1)))
    expect(caption).to_contain_text("of 19 ")

    board.get_by_label("remove").check()
    board.get_by_role("application").focus()
    for key in ("n", "Enter"):
        page.keyboard.press(key)
    expect(caption).to_contain_text("of 18 ")
    board.get_by_role("button", name="Reset").click()
    expect(board.get_by_label("drag", exact=True)).to_be_checked()
    expect(caption).to_have_text(start)
    board.get_by_role("application").focus()
    for key in ("n", "Enter", *["Shift+ArrowRight"] * 8, "Enter"):
        page.keyboard.press(key)
    expect(caption).not_to_have_text(start)
    expect(caption).to_contain_text("of 16 ")


def test_touch_on_a_narrow_dense_screen(new_page, server):
    page = new_page(viewport={"width": 640, "height": 1100}, device_scale_factor=2, has_touch=True)
    run(page, server, "02")
    board, twin = lab.demo(page, "on_the_map"), course.run("02")["on_the_map"]
    canvas = board.locator("canvas").element_handle()
    page.wait_for_function("c => c.height > c.width && c.width >= 1.99 * c.clientWidth", arg=canvas)
    assert board.evaluate("node => node.scrollWidth <= node.clientWidth + 2")
    board.get_by_role("slider", name="step").press("Home")
    expect(board.get_by_role("status")).to_contain_text("At iteration 0,")

    lab.demo(page, "on_the_map")
    spots = [(-1, 2), (3, 3), (6.5, 5.5)]
    lab.swipe(page, *(lab.on_screen(board, twin, spot, 1, narrow=True) for spot in spots))
    expect(board.get_by_role("status")).to_contain_text(re.compile(r"b = 6\.[45].* w = 5\.[45]"))
