"""The pointer demos of lessons 06 and 09, given the points that a browser would send."""

import numpy as np
import pytest

from lecturelib.live import Spot, demo

from .. import course


@pytest.fixture(params=[("06", "playground"), ("09", "side_by_side")])
def board(request):
    number, name = request.param
    demo = course.run(number)[name]
    demo.reset()
    return demo


def send(demo, points):
    demo.widget.channel.set_state({"pointed": points})


def test_values_and_caption_follow_a_drag_and_reset_restores_them(board):
    before, caption = board.values["points"].features, board.caption
    first, *rest = board.widget.channel.pointed
    send(board, [[9.5, 7, first[2]], *rest])
    assert board.values["points"].features.tolist() == [[9.5, 7], *before[1:].tolist()]
    assert board.caption != caption
    board.reset()
    assert np.array_equal(board.values["points"].features, before) and board.caption == caption


def test_removing_every_point_is_explained_all_the_way_down(board):
    captions = []
    while points := board.widget.channel.pointed:
        send(board, points[:-1])
        assert not course.failed(board) and "Warning" not in board.caption
        captions.append(board.caption)
    assert "Only one point" in captions[-2] and "no points left" in captions[-1]
    assert any("a single point" in caption for caption in captions)
    assert "There is no example of" in captions[-3]


def test_a_point_dropped_on_another_is_explained(board):
    first, *rest = board.widget.channel.pointed
    send(board, [[*rest[-1][:2], first[2]], *rest])
    assert "different classes share one spot" in board.caption


def test_a_spot_is_a_pair_of_floats():
    spotted = demo(at=Spot("it", (1, 2)))(lambda ax, at: repr(at))
    send(spotted, [[3, 4.5]])
    assert spotted.caption == "(3.0, 4.5)"
