import warnings

import matplotlib.pyplot as plt
import numpy as np
import pytest

from lecturelib import plots
from lecturelib.course import COURSE
from lecturelib.live import Choice, Slider, Spot, Steps, Toggle, demo, number, percent
from lessonkit.demos.canvas import Canvas
from lessonkit.demos.isolation import Style
from lessonkit.demos.still import paint

from .. import course
from ..browser import bare

STYLE = Style(COURSE.plot_style)


def stops(slider):
    return slider.including([]).stops


@pytest.fixture
def line():
    @demo(w=Slider("w", -2, 2, value=1), step=Steps(3), presets={"odd": {"w": 0.123, "step": 1}})
    def line(ax, w, step):
        ax.set(xlim=(0, 1), ylim=(-2, 2))
        ax.plot([0, 1], [0, w])
        return f"{1 / w:.3g} at {step}"

    return line


def test_sliders_stop_at_round_numbers_and_both_ends():
    assert stops(Slider("k", 1, 4, step=1)) == [1, 2, 3, 4]
    assert all(type(stop) is int for stop in stops(Slider("k", 1, 4, step=1)))
    assert stops(Slider("x", -0.3, 0.3, step=0.1)) == [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]
    assert stops(Slider("λ", 0.3, 1.1, log=True)) == [0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.1]
    assert any(0 < stop < 1 for stop in stops(Slider("b", -5, 5)))


def test_a_preset_is_exact_draws_once_and_reset_undoes_it(line):
    pushed = []
    line.widget.channel.observe(pushed.append, "pushed")
    line.reset("odd")
    assert line.values == {"w": 0.123, "step": 1} and len(pushed) == 1
    line.reset()
    assert line.caption == "1 at 3"


def test_values_and_caption_follow_a_slider_that_the_browser_moves(line):
    line.widget.inputs["w"].set_state({"index": 0})
    assert line.values["w"] == -2 and line.caption == "-0.5 at 3"


def test_one_slider_can_serve_two_demos():
    shared = Slider("w", 0, 1)
    first, second = (
        demo(w=shared, presets={"p": {"w": w}})(lambda ax, w: str(w)) for w in (0.123, 0.456)
    )
    first.reset("p"), second.reset("p")
    assert (first.caption, second.caption) == ("0.123", "0.456")


def test_an_exception_is_the_caption_and_the_demo_recovers(line):
    line.set(w=0)
    assert "ZeroDivisionError" in line.caption and not line.widget.pushed.parts
    line.set(w=2)
    assert line.caption == "0.5 at 3" and line.widget.pushed.parts


def test_a_picture_that_matplotlib_cannot_draw_stops_no_cell():
    assert course.failed(demo()(lambda ax: ax.set_title("$\\frac$")))


def test_an_error_after_a_log_axis_is_set_stops_no_cell():
    broken = demo()(lambda ax: (ax.set(xscale="log", xlim=(1, 100)), 1 / 0))
    assert "ZeroDivisionError" in broken.caption


def test_a_warning_reaches_the_caption():
    @demo(on=Toggle("on"))
    def wary(ax, on):
        warnings.warn("mind the gap", stacklevel=1)

    assert "mind the gap" in wary.caption


@pytest.mark.parametrize("size", [1e10, 1e200, np.inf, np.nan])
def test_divergence_is_drawn_without_complaint(size):
    @demo()
    def lost(left, right):
        for ax in (left, right):
            ax.set(xlim=(0, 1), ylim=(0, 1))
        plots.path(left, [0.5, size, -size], [0.5, size, size])
        plots.line(left, size, -size)
        plots.residuals(left, [0.5], [0.5], [size])
        plots.shading(right, [size, -size, size])
        plots.boundary(right, [size, -size, size])
        return number(size)

    assert lost.caption == number(size)


EXTRAS = {
    "title": lambda ax: ax.set_title("hello", loc="left"),
    "label": lambda ax: ax.set_xlabel("x"),
    "big label": lambda ax: ax.set_ylabel("y", fontsize=20, color="red"),
    "limits": lambda ax: ax.set_ylim(9, -9),
    "log": lambda ax: ax.set_yscale("log"),
    "ticks": lambda ax: ax.set_xticks([1, 2], ["one", "two"]),
    "turned ticks": lambda ax: ax.tick_params(labelrotation=45),
    "grid": lambda ax: ax.grid(True),
    "legend": lambda ax: ax.legend(["mine"]),
    "key": lambda ax: ax.plot([1, 2], [2, 1], label="other"),
    "bars": lambda ax: ax.bar([1, 2], [1, 2], label="bars"),
    "categories": lambda ax: ax.bar(["a", "b"], [1, 2]),
    "text": lambda ax: ax.annotate("here", (1, 1), (2, 2), arrowprops={}),
    "image": lambda ax: ax.imshow([[1, 2], [3, 4]]),
    "colour bar": lambda ax: ax.figure.colorbar(ax.scatter([1, 2], [1, 2], c=[1, 2])),
    "twin": lambda ax: ax.twinx().plot([5, 6]),
    "contour": lambda ax: ax.contourf([[1, 2], [3, 4]]),
    "no axes": lambda ax: ax.axis("off"),
    "face": lambda ax: ax.set_facecolor("pink"),
    "heading": lambda ax: ax.figure.suptitle("heading"),
    "pie": lambda ax: ax.pie([1, 2]),
    "cleared": lambda ax: ax.clear(),
}


@pytest.mark.parametrize("extra", EXTRAS)
def test_ordinary_matplotlib_comes_and_goes_without_a_trace(extra):
    def scene(on, height):
        def draw(ax):
            ax.set_ylabel("y")
            ax.plot([1, 2, 3], [1, height, 3])
            if on:
                EXTRAS[extra](ax)

        return draw

    kept = Canvas((400, 300), [1], STYLE)
    for frame in [scene(False, 2), scene(True, 2), scene(True, 1.5), scene(False, 2.5)]:
        new = Canvas((400, 300), [1], STYLE)
        kept.draw(frame), new.draw(frame)
        assert kept.parts == new.parts and bare.by_agg(kept) == bare.by_agg(new)
        assert bare.unlike(paint(kept.parts, kept.size), bare.by_agg(kept)) < 60


def test_a_steady_scene_is_not_redrawn_in_full(line, monkeypatch):
    monkeypatch.setattr(line.scene.canvas().figure, "draw", None)
    line.set(w=-1)
    assert line.caption == "-1 at 3"


def test_a_narrow_window_has_its_panels_stacked():
    pair = demo()(lambda left, right: "Two panels.")
    (left, right), (top, foot) = (course.drawn(pair, narrow).panels for narrow in (False, True))
    assert left.bbox.x1 < right.bbox.x0 and foot.bbox.y1 < top.bbox.y0


def test_a_users_settings_neither_reach_a_demo_nor_are_lost():
    def drawn():
        made = demo()(lambda ax: ax.scatter([1, 2], [1, 2], c=[1, 2], label="dots") and "Dots.")
        return made.caption, made.widget.pushed.parts, made.saved_picture.latest.data

    plain = drawn()
    theirs = {"figure.constrained_layout.use": True, "image.cmap": "grey", "text.usetex": True}
    with plt.style.context(["dark_background", "ggplot", theirs]):
        before = dict(plt.rcParams)
        assert drawn() == plain and dict(plt.rcParams) == before


def test_pyplot_draws_on_the_panel_and_a_figure_of_its_own_is_explained():
    mine = plt.figure()
    by_pyplot = demo()(lambda ax: plt.plot([1, 3]) and plt.xlabel("x") and "A line.")
    by_panel = demo()(lambda ax: ax.plot([1, 3]) and ax.set_xlabel("x") and "A line.")
    assert by_pyplot.widget.pushed == by_panel.widget.pushed
    assert "ax.plot(x, y)" in demo()(lambda ax: plt.subplots() and "Lost.").caption
    assert plt.get_fignums() == [mine.number] and not mine.axes
    plt.close(mine)


def test_a_demo_keeps_its_own_data_through_helpers_and_changes_in_place():
    names = course.execute(
        [
            "from functools import lru_cache\nimport numpy as np\nfrom lecturelib.live import *",
            "x, k = np.array([1.0, 2.0]), [10]",
            "@lru_cache\ndef total(w): return sum(w * v for v in x) + k[0]",
            "@demo(w=Slider('w', 0, 2))\ndef kept(ax, w): return str(total(w))",
            "x *= 100; k[0] = 0; total = None",
        ]
    )
    names["kept"].set(w=2)
    assert names["kept"].caption == "16.0"


@pytest.mark.parametrize(
    ("declare", "words"),
    [
        (lambda: Slider("w", 2, 1), "must be below"),
        (lambda: Slider("w", 0, 1, log=True), "start above 0"),
        (lambda: Slider("w", 0, 1, value=3), "outside"),
        (lambda: Choice("c", ["a"], "b"), "not one of"),
        (lambda: demo(w=(0, 1))(lambda ax, w: ""), "must be a Slider"),
        (lambda: demo(w=Toggle("w"))(lambda ax, v: ""), "one argument for each panel"),
        (lambda: demo(presets={"p": {"v": 1}})(lambda ax: ""), "not a control"),
        (lambda: demo(at=Spot("s", (0, 0), panel=1))(lambda ax, at: ""), "counted from 0"),
        (lambda: demo()(lambda ax: "").set(w=1), "No control"),
        (lambda: demo()(lambda ax: "").reset("p"), "No preset"),
    ],
)
def test_a_bad_declaration_names_its_cause(declare, words):
    with pytest.raises((TypeError, ValueError), match=words):
        declare()


def test_numbers_in_captions():
    said = [number(v) for v in (0.012345, -5780.8, 8.27e6, -0.0, 99.96, 1e-10, 12345)]
    assert said == ["0.0123", "−5,781", "8.3 × 10⁶", "0", "100", "10⁻¹⁰", "12,345"]
    assert [percent(v) for v in (0.123, 1, np.nan)] == ["12.3%", "100%", "undefined"]


def test_a_still_can_show_a_preset_while_the_demo_opens_at_its_start():
    def rising(ax, k):
        ax.set(xlim=(0, 1), ylim=(0, 9))
        ax.plot([0, 1], [0, k])
        return f"at {k}"

    def made(start, **options):
        slider = Slider("k", 0, 9, value=start, step=1)
        return demo(k=slider, presets={"steep": {"k": 8}}, **options)(rising)

    with_preset, at_8 = made(1, still="steep"), made(8)
    assert with_preset.caption == "at 1" and at_8.caption == "at 8"
    assert with_preset.saved_caption.latest.data["text/plain"] == "at 8"
    assert with_preset.saved_picture.latest == at_8.saved_picture.latest
    with pytest.raises(ValueError, match="No preset is called 'stepp'"):
        made(1, still="stepp")


def test_each_stop_has_a_read_out_of_its_own():
    slider = Slider("t", 1000, 1001).including([])
    assert len(set(map(slider.show, slider.stops))) == len(slider.stops) > 50


def test_the_key_follows_a_lines_width():
    made = demo(w=Slider("w", 1, 9, step=1))(lambda ax, w: ax.plot([0, 1], lw=w, label="a") and "")
    assert made.scene.frame([0]).parts[1] != made.scene.frame([8]).parts[1]
