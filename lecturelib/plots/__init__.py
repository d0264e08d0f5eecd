"""The course's pictures. Each takes a matplotlib Axes and arrays, and fits nothing.

Set a panel's limits first: lines and shading run to its edges. Where a function takes
`**style`, those keywords are matplotlib's for a line.
"""

from ..style import BLUE, GREEN, GREY, INK, ORANGE, RED
from ._fields import boundary, claims, contours, curved_boundary, grid, regions, shading
from ._marks import classes, line, path, points, residuals
from ._tables import bars, confusion, literal, note, pixels

__all__ = [
    "BLUE",
    "GREEN",
    "GREY",
    "INK",
    "ORANGE",
    "RED",
    "bars",
    "boundary",
    "claims",
    "classes",
    "confusion",
    "contours",
    "curved_boundary",
    "grid",
    "line",
    "literal",
    "note",
    "path",
    "pixels",
    "points",
    "regions",
    "residuals",
    "shading",
]
