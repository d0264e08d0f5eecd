import numpy as np
import pytest
from matplotlib.figure import Figure

from lecturelib import plots


@pytest.fixture
def ax():
    return Figure().add_subplot(xlim=(-2, 4), ylim=(-3, 3))


def drawn(ax):
    points = ax.lines[0].get_xydata()
    return points[~np.isnan(points).any(axis=1)]


@pytest.mark.parametrize(
    "theta", [(-1, 1, 0), (-1, 1, 1e-300), (1, 0, 2), (1, 2, -3), (0, 1e-6, 0)]
)
def test_a_boundary_runs_from_edge_to_edge_where_the_score_is_zero(ax, theta):
    assert plots.boundary(ax, theta) == ""
    assert theta[0] + drawn(ax) @ theta[1:] == pytest.approx(0, abs=1e-9)
    assert np.ptp(drawn(ax), axis=0).max() == pytest.approx(6)


@pytest.mark.parametrize(
    ("theta", "words"),
    [
        ((0, 0, 0), "½ everywhere"),
        ((2, 0, 0), "w = 0"),
        ((100, 1, 1), "outside"),
        ((np.nan, 1, 1), "overflowed"),
    ],
)
def test_a_missing_boundary_is_explained(ax, theta, words):
    assert words in plots.boundary(ax, theta) and len(drawn(ax)) == 0


def test_classes_differ_in_marker_and_colour_and_keep_odd_names(ax):
    plots.classes(ax, np.zeros((3, 2)), [0, 1, 2], ["_a", "$ per $", "<b>"])
    assert len({line.get_marker() for line in ax.lines}) == 3
    assert len({line.get_color() for line in ax.lines}) == 3
    assert ax.get_legend_handles_labels()[1] == ["\u200b_a", r"\$ per \$", "<b>"]


def test_contours_join_points_of_equal_value(ax):
    grid = plots.grid((-2, 4), (-3, 3))
    plots.contours(ax, grid, np.hypot(*grid.T), [1.5])
    assert np.hypot(*drawn(ax).T) == pytest.approx(1.5, abs=0.01)
