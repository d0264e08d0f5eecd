"""The pointer demos of lessons 06 and 09, given the gestures that a browser would send."""

import itertools

import numpy as np
import pytest

from .. import course

IDS = itertools.count(1)


@pytest.fixture(params=[("06", "playground"), ("09", "side_by_side")])
def board(request):
    number, name = request.param
    demo = course.run(number)[name]
    demo.reset()
    tool(demo, "drag")
    yield demo
    tool(demo, "drag")


def tool(demo, choice):
    demo._inputs["points"].children[0].value = choice


def gesture(demo, start, end=None):
    def fraction(spot):
        x, y = demo._canvas.panels[-1].transData.transform(spot) / demo._canvas.figure.bbox.size
        return [x, 1 - y]

    end = start if end is None else end
    return {"id": next(IDS), "from": fraction(start), "to": fraction(end), "reach": 0.02}


def test_a_drag_moves_one_point_within_the_panel_and_reset_restores_it(board):
    before, caption = board.values["points"].features, board.caption
    board._screen.gestures = [gesture(board, before[0], (50, 7))]
    after = board.values["points"].features
    assert np.array_equal(after[1:], before[1:]) and board.caption != caption
    assert 9 < after[0, 0] < board._canvas.panels[-1].get_xlim()[1]
    assert after[0, 1] == pytest.approx(7)
    board.reset()
    assert np.array_equal(board.values["points"].features, before) and board.caption == caption


def test_merged_clicks_all_count_and_none_counts_twice(board):
    count = len(board.values["points"].y)
    tool(board, 1)
    clicks = [gesture(board, (x, 0.6)) for x in (1, 2, 3)]
    board._screen.gestures = clicks[:2]
    board._screen.gestures = clicks
    assert board.values["points"].y[count:].tolist() == [1, 1, 1]


def test_a_miss_does_nothing(board):
    before = board.values["points"]
    for choice in ("drag", "remove"):
        tool(board, choice)
        board._screen.gestures = [gesture(board, (0.3, 7.7), (5, 5))]
    assert board.values["points"] is before


def test_removing_every_point_is_explained_all_the_way_down(board):
    tool(board, "remove")
    captions = []
    for spot in board.values["points"].features[::-1]:
        board._screen.gestures = [gesture(board, spot)]
        assert not board._failed and not board._warnings
        captions.append(board.caption)
    assert "Only one point" in captions[-2] and "no points left" in captions[-1]
    assert any("a single point" in caption for caption in captions)
    assert "There is no example of" in captions[-3]


def test_a_point_dropped_on_another_is_explained(board):
    spots = board.values["points"].features
    board._screen.gestures = [gesture(board, spots[0], spots[-1] + 0.01)]
    assert "different classes share one spot" in board.caption
