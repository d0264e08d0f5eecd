"""What the player shows and asks for, whatever the order in which frames come."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from lecturelib.course import COURSE
from lecturelib.live import Slider
from lessonkit.demos.isolation import Style
from lessonkit.demos.scene import Scene

from . import bare


def line(ax, k):
    ax.plot([0, 1], [0, 1 / (k - 9)])
    return f"at {k}"


SCENE = Scene(line, {"k": Slider("k", 0, 9, step=1)}, {}, None, None, Style(COURSE.plot_style))


@pytest.fixture
def page(browser):
    with bare.open_page(browser) as page:
        bare.painted(page, SCENE.frame([0]))
        yield page


def go(page, *stops):
    """Move, and return the caption in that same instant."""
    return page.evaluate(
        "ks => (ks.forEach((k) => player.go([k])), player.display.caption.textContent)", stops
    )


def reply(page, frame, **head):
    request = page.evaluate("asked.at(-1)")
    bare.give(page, frame, **{"player": request["player"], "answers": request["id"]} | head)
    page.wait_for_timeout(200)


def test_a_drag_asks_for_one_frame_at_a_time_and_shows_each_answer(page):
    assert go(page, 1, 2, 3) == "at 0"
    assert page.evaluate("asked.map((request) => request.now)") == [[1]]
    reply(page, SCENE.frame([1]))
    expect(page.get_by_role("status")).to_have_text("at 1")
    assert page.evaluate("asked.map((request) => request.now)") == [[1], [3]]


def test_a_frame_that_is_needed_does_not_wait_behind_looking_ahead(page):
    page.evaluate("player.expect(() => [[1], [2]])")
    page.wait_for_function("asked.length")
    go(page, 5)
    assert page.evaluate("asked.map((request) => request.now)") == [None, [5]]


def test_a_late_reply_never_replaces_a_newer_frame_and_is_kept_for_next_time(page):
    assert go(page, 1, 0, 2) == "at 0"
    reply(page, SCENE.frame([1]))
    page.wait_for_function("asked.length === 2")
    assert page.get_by_role("status").text_content() == "at 0" and go(page, 1) == "at 1"


def test_a_reply_from_before_the_answer_changed_is_dropped(page):
    go(page, 1)
    before = page.evaluate("asked[0].player")
    bare.give(page, replace(SCENE.frame([1]), caption="mended"), anew=True)
    reply(page, SCENE.frame([1]), player=before)
    expect(page.get_by_role("status")).to_have_text("mended")
    assert go(page, 0) == "mended"


def test_a_picture_that_stays_behind_its_controls_says_so(page):
    go(page, 1)
    expect(page.get_by_role("alert")).to_have_text("Wait")
    expect(page.locator("canvas")).to_have_css("opacity", "0.25")
    go(page, 0)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_failed_frame_greys_the_last_picture_until_the_next(page):
    go(page, 9)
    reply(page, SCENE.frame([9]))
    expect(page.get_by_role("status")).to_contain_text("ZeroDivisionError")
    expect(page.locator("canvas")).to_have_css("opacity", "0.25")
    go(page, 0)
    expect(page.locator("canvas")).to_have_css("opacity", "1")


def test_a_full_player_forgets_and_takes_a_new_name(page):
    go(page, 1)
    frame = SCENE.frame([1])
    reply(page, replace(frame, parts=[*frame.parts, "[" + " " * 9_000_000 + "]"]))
    expect(page.get_by_role("status")).to_have_text("at 1")
    go(page, 2)
    assert page.evaluate("asked[0].player !== asked[1].player") and go(page, 0) == "at 1"


@pytest.mark.parametrize(
    ("labels", "typed", "wanted"),
    [
        ("0.1 0.5 1 1.2", "1.04", "1"),
        ("0.1 0.5 1 1.2", "0,6", "0.5"),
        ("0.1 0.5 1 1.2", ".4", "0.5"),
        ("0.1 0.5 1 1.2", "99", "1.2"),
        ("0.1 0.5 1 1.2", "fast", None),
        ("0.1 0.5 1 1.2", "", None),
        ("−2 −1 0 1", "-1.2", "−1"),
        ("5 1,500 4,156", "4,100", "4,156"),
        ("0.001 0.125 125", "0,125", "0.125"),
        ("1% 10% 50%", "12 %", "10%"),
        ("10⁻¹⁰ 10⁻⁵ 3 × 10⁻⁵ 0.01", "1e-5", "10⁻⁵"),
        ("10⁻¹⁰ 10⁻⁵ 3 × 10⁻⁵ 0.01", "3 x 10^-5", "3 × 10⁻⁵"),
        ("× 1 × 20 × 100", "25", "× 20"),
    ],
)
def test_a_typed_number_finds_the_nearest_label(page, labels, typed, wanted):
    labels = labels.replace("3 × ", "3_×_").replace("× ", "×_").split()
    labels = [label.replace("_", " ") for label in labels]
    script = "async ([a, b]) => (await import('./demos/scripts/stops.js')).nearestStop(a, b)"
    assert [*labels, None][page.evaluate(script, [labels, typed])] == wanted
