"""The canvas looks like matplotlib's own drawing. The player runs here with no Jupyter."""

import numpy as np
import pytest
from matplotlib import patheffects
from matplotlib.patches import Circle

from lecturelib.course import COURSE
from lessonkit.demos.isolation import Style
from lessonkit.demos.scene import Scene

from .. import course
from . import bare

DENSITY = 2
MOST_UNLIKE = 250  # pixels, about one large dot


@pytest.fixture(scope="module")
def page(browser):
    return bare.open_page(browser, DENSITY)


def unlike(page, scene, state):
    frame = scene.frame(state)
    assert frame.parts and "Warning" not in frame.caption, frame.caption
    return bare.unlike(bare.painted(page, frame), bare.by_agg(scene.canvas(), DENSITY), DENSITY)


@pytest.mark.parametrize("number", course.NUMBERS)
@pytest.mark.slow
def test_every_demo_at_its_start_presets_and_extremes(page, number):
    for name, demo in course.demos(course.run(number)).items():
        # Hundreds of its thin residuals lie on one another, which makes them darker in Agg.
        allowed = 2 * MOST_UNLIKE if (number, name) == ("00", "by_hand") else MOST_UNLIKE
        for label, state in course.states(demo).items():
            assert unlike(page, demo.scene, state) <= allowed, f"{name} at {label}"


X, Y = np.random.default_rng(0).normal(size=(2, 600))
U, V = np.meshgrid(np.linspace(-2, 2, 15), np.linspace(-2, 2, 12))
HILL = np.exp(-(U**2) - V**2 / 2) + U / 9


def in_three_dimensions(ax):
    ax.set_axis_off()
    ax.figure.add_subplot(projection="3d").plot_surface(U, V, HILL, cmap="viridis")


DRAWINGS = {
    "hist": lambda ax: ax.hist(X, edgecolor="black"),
    "a few scattered": lambda ax: ax.scatter(
        X[:40], Y[:40], s=99 * X[:40] ** 2, c=Y[:40], alpha=0.6
    ),
    "many scattered": lambda ax: ax.scatter(X, Y, c=Y),
    "imshow": lambda ax: ax.imshow(HILL),
    "contourf": lambda ax: ax.contourf(U, V, HILL),
    "labelled contours": lambda ax: ax.clabel(ax.contour(U, V, HILL - 0.3)),
    "pcolormesh": lambda ax: ax.pcolormesh(U, V, HILL),
    "a skew mesh": lambda ax: ax.pcolormesh(U + V, V, HILL, shading="gouraud"),
    "mathematics": lambda ax: ax.text(0.2, 0.4, r"$\frac{1}{1+e^{-z}}$", size=30, rotation=20),
    "hatching": lambda ax: ax.bar([1, 2], [2, 3], hatch="//", label="hatched"),
    "a colour bar": lambda ax: ax.figure.colorbar(ax.contourf(U, V, HILL), label="height"),
    "a smooth colour bar": lambda ax: ax.figure.colorbar(ax.pcolormesh(U, V, HILL)),
    "three dimensions": in_three_dimensions,
    "an arrow": lambda ax: ax.annotate("here", (0.2, 0.2), (0.7, 0.7), arrowprops={}, bbox={}),
    "error bars": lambda ax: ax.errorbar(X[:9], Y[:9], 0.3, fmt="s", capsize=4),
    "a band with gaps": lambda ax: ax.fill_between(U[0], HILL[3], where=U[0] ** 2 > 1, alpha=0.4),
    "a broken line": lambda ax: ax.plot([0, 1, np.nan, 2, 3], [0, 2, 1, 1, 3], "-.", lw=4),
    "a round clip": lambda ax: ax.plot(X, Y)[0].set_clip_path(
        Circle((0, 0), 1, transform=ax.transData)
    ),
    "an outline": lambda ax: ax.text(
        0.5, 0.5, "A", size=60, path_effects=[patheffects.withStroke(linewidth=6, foreground="red")]
    ),
    "pie": lambda ax: ax.pie([1, 2, 3], labels=["a", "b", "c"]),
    "quiver": lambda ax: ax.quiver(U, V, -V, U),
    "twin axes": lambda ax: ax.twinx().plot(HILL[3]),
}


@pytest.mark.parametrize("drawing", DRAWINGS)
def test_whatever_else_a_lecturer_draws(page, drawing):
    def draw(ax):
        DRAWINGS[drawing](ax)

    assert (
        unlike(page, Scene(draw, {}, {}, None, None, Style(COURSE.plot_style)), []) <= MOST_UNLIKE
    )


def test_the_measure_sees_one_step_of_a_slider(page):
    scene = course.run("01")["bowl"].scene
    shown = bare.painted(page, scene.frame(scene.start))
    scene.frame(scene.moved(scene.start, {"step": 14}))
    assert bare.unlike(shown, bare.by_agg(scene.canvas(), DENSITY), DENSITY) > MOST_UNLIKE
