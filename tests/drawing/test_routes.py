from itertools import pairwise
from math import dist

import pytest

from pyramid_widget.drawing.routes import is_clear, route

START, END = (100, 300), (600, 300)


@pytest.mark.parametrize(
    ("boxes", "bend_count"),
    [
        ((), 0),
        (((330, 280, 370, 320),), 1),
        (((150, 150, 190, 700), (510, 150, 550, 700)), 2),
    ],
)
def test_an_arrow_goes_round_the_boxes_with_no_more_bends_than_it_needs(boxes, bend_count):
    points = route(START, END, boxes, 700)
    assert (points[0], points[-1]) == (START, END)
    assert all(is_clear(start, end, boxes) for start, end in pairwise(points))
    assert len(points) == 2 + 6 * bend_count  # a rounded bend has six points
    assert sum(dist(start, end) for start, end in pairwise(points)) < 2 * dist(START, END)


def test_an_arrow_with_no_way_round_is_straight():
    assert route(START, END, ((330, -100, 370, 900),), 700) == (START, END)
