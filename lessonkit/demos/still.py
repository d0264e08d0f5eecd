"""Paint a frame's marks as a PNG, for the still that a saved notebook or a page shows.

This does with matplotlib's Agg what `scripts/paint.js` does in a browser. Painting the marks is
much quicker than drawing the figure a second time.
"""

import base64
import io
import json
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image

from lessonkit.demos.marks import CLOSE, UNITS_PER_PIXEL, Mark


def png(parts: list[str], size: tuple[int, int]) -> bytes:
    """The picture that has these parts, as a `Canvas` makes them. With none, it is blank."""
    file = io.BytesIO()
    _with_palette(paint(parts, size)).save(file, "png")
    return file.getvalue()


def paint(parts: list[str], size: tuple[int, int]) -> Image.Image:
    width, height = size
    renderer = RendererAgg(width, height, dpi=72)  # at which a point is a pixel
    np.asarray(renderer.buffer_rgba())[:] = 255
    to_pixels = Affine2D().scale(1, -1).translate(0, height)  # Agg measures up from the bottom
    for part in parts[1:]:
        for mark in json.loads(part):
            _paint_mark(renderer, mark, to_pixels)
    return Image.fromarray(np.asarray(renderer.buffer_rgba())).convert("RGB")


def _paint_mark(renderer: Any, mark: Mark, to_pixels: Affine2D) -> None:
    pen = _pen(renderer, mark, to_pixels)
    fill = _colours(mark["fill"])[0] if "fill" in mark else None
    if "image" in mark:
        left, top, right, bottom = (round(side / UNITS_PER_PIXEL) for side in mark["box"])
        image = Image.open(io.BytesIO(base64.b64decode(mark["image"])))
        scaled = image.resize((max(right - left, 1), max(bottom - top, 1)), Image.Resampling.BOX)
        renderer.draw_image(pen, left, renderer.height - bottom, np.asarray(scaled)[::-1].copy())
    elif "cells" in mark:
        across, down = _points(mark["across"])[:, 0], _points(mark["down"])[:, 1]
        corners = np.dstack(np.meshgrid(across, down))
        no_offsets, no_edges = np.zeros((1, 2)), np.zeros((0, 4))
        grid = len(across) - 1, len(down) - 1, corners
        colours = _colours(mark["cells"])
        renderer.draw_quad_mesh(
            pen, to_pixels, *grid, no_offsets, Affine2D(), colours, False, no_edges
        )
    elif "at" in mark:
        places = Path(_points(mark["at"]))
        renderer.draw_markers(pen, _path(mark), Affine2D().scale(1, -1), places, to_pixels, fill)
    else:
        renderer.draw_path(pen, _path(mark), to_pixels, fill)


def _pen(renderer: RendererAgg, mark: Mark, to_pixels: Affine2D) -> Any:
    """matplotlib's graphics context for this mark."""
    pen: Any = renderer.new_gc()
    pen.set_linewidth(0)
    pen.set_snap(mark.get("snap"))
    pen.set_antialiased(not mark.get("seamless"))
    if "clip" in mark:
        pen.set_clip_rectangle(Bbox(to_pixels.transform(_points(mark["clip"]))))
    if "pen" in mark:
        colour, cap, join, *lengths = mark["pen"]
        width, dash_offset, *dashes = (length / UNITS_PER_PIXEL for length in lengths)
        pen.set_foreground(f"#{colour}")
        pen.set_capstyle(cap)
        pen.set_joinstyle(join)
        pen.set_linewidth(width)
        pen.set_dashes(dash_offset, dashes or None)
    return pen


def _path(mark: Mark) -> Path:
    digits = np.frombuffer(mark["codes"].encode(), np.uint8) - ord("0")
    closes = digits == CLOSE
    vertices = np.zeros((len(digits), 2))  # a code that closes a shape has no point of its own
    vertices[~closes] = _points(mark["path"])
    return Path(vertices, np.where(closes, Path.CLOSEPOLY, digits) if len(digits) else None)


def _points(steps: list[int]) -> Any:
    return np.reshape(steps, (-1, 2)).cumsum(axis=0) / UNITS_PER_PIXEL


def _colours(digits: str) -> Any:
    """A row of red, green, blue and opacity for each eight hexadecimal digits."""
    return np.frombuffer(bytes.fromhex(digits), np.uint8).reshape(-1, 4) / 255


def _with_palette(image: Image.Image) -> Image.Image:
    """The image in 256 colours, which keeps a saved lesson small.

    Most of a plot is long runs of a few colours, so it is quicker to work with the runs.
    """
    pixels = np.asarray(image.convert("RGBX")).view(np.uint32).ravel()
    run_starts = np.flatnonzero(np.diff(pixels, prepend=0))
    run_lengths = np.diff(run_starts, append=len(pixels))
    colours, colour_of_run = np.unique(pixels[run_starts], return_inverse=True)
    swatch = Image.frombytes("RGBX", (len(colours), 1), colours.tobytes()).convert("RGB")
    reduced = swatch.quantize(256, Image.Quantize.MAXCOVERAGE)
    indices = np.repeat(np.asarray(reduced).ravel()[colour_of_run], run_lengths)
    result = Image.frombytes("P", image.size, indices.tobytes())
    result.putpalette(reduced.getpalette() or [])
    return result
