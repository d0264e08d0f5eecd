"""Turn matplotlib's artists into *marks*: plain data that a browser can paint at any pixel density.

There are four kinds of mark, which `scripts/paint.js` and `still.py` tell apart by their keys:

    a path                   "codes", "path", and either or both of "fill" and "pen"
    a path at many points    the same, and "at"
    a table of colours       "cells", "across" and "down"
    an image                 "image" and "box"

Lengths are in sixteenths of a CSS pixel, from the top left. A list of points holds each one's step
from the last, which compresses well.
"""

import base64
import io
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from PIL import Image

Mark = dict[str, Any]

UNITS_PER_PIXEL = 16
# A path has a digit for each point. As in matplotlib, 1 moves, 2 draws a line, and 3 and 4 draw
# curves. This one closes a shape, and has no point.
CLOSE = 9

# With more than this in one artist, an image of it is quicker to make and to paint.
_MOST_SHAPES = 300
_MOST_CELLS = 2000
_IMAGE_DENSITY = 2


class Recorder(RendererBase):
    """A matplotlib renderer that notes what it is asked to draw. matplotlib calls its `draw_…`."""

    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self._figure = figure
        self._dpi = figure.dpi
        self.width, self.height = figure.bbox.size
        self._marks: list[Mark] = []
        self._needs_an_image = False

    def record(self, artist: Artist) -> list[Mark]:
        """The artist's marks or, if marks can't express some part of it, one image of it."""
        self._marks = []
        self._needs_an_image = False
        artist.draw(self)
        return self._as_an_image(artist) if self._needs_an_image else self._marks

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        is_a_line = rgbFace is None
        # As in Agg, a line is cut at the edges, so that one which runs far off has few dashes.
        edges = (0, 0, self.width, self.height) if is_a_line else None
        simplify = is_a_line and path.should_simplify
        path = path.cleaned(transform, remove_nans=True, clip=edges, simplify=simplify, curves=True)
        self._add(gc, rgbFace, **_outline(path, self.height))

    def draw_markers(
        self, gc: Any, marker: Any, sizing: Any, path: Any, transform: Any, rgbFace: Any = None
    ) -> None:
        positions = transform.transform(path.vertices)
        near = (abs(positions) < 2 * self._figure.bbox.size).all(axis=1)  # and so not NaN
        shape = _outline(marker.cleaned(sizing, remove_nans=True, curves=True), 0)
        self._add(gc, rgbFace, **shape, at=_encode_points(positions[near], self.height))

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        """Words are drawn as the outlines of their letters."""
        gc.set_snap(False)  # or a letter with only straight edges would be pulled on to the pixels
        gc.set_linewidth(0)
        scale = self.points_to_pixels(prop.get_size_in_points()) / text_to_path.FONT_SCALE
        transform = Affine2D().scale(scale).rotate_deg(angle).translate(x, y)
        self.draw_path(gc, _letters(s, prop.copy(), ismath), transform, gc.get_rgb())

    def draw_path_collection(self, *arguments: Any, **options: Any) -> None:
        _, _, paths, _, offsets, *_ = arguments
        if max(len(paths), len(offsets)) > _MOST_SHAPES:
            self._use_an_image()
        else:
            super().draw_path_collection(*arguments, **options)

    def draw_quad_mesh(
        self, gc: Any, transform: Any, columns: int, rows: int, corners: Any, *rest: Any
    ) -> None:
        _, _, colours, _, edges = rest
        corners = transform.transform(corners.reshape(-1, 2)).reshape(rows + 1, columns + 1, 2)
        slant = np.ptp(corners[..., 0], axis=0).max() + np.ptp(corners[..., 1], axis=1).max()
        is_a_plain_table = slant == 0 and not len(edges) and len(colours) == rows * columns
        if not is_a_plain_table or len(colours) > _MOST_CELLS:
            self._use_an_image()
            return
        across = _encode_points(corners[0], self.height)
        down = _encode_points(corners[:, 0], self.height)
        self._add(gc, None, cells=_hex(colours), across=across, down=down)

    def _use_an_image(self, *_: Any, **__: Any) -> None:
        self._needs_an_image = True

    draw_image = draw_gouraud_triangles = start_filter = _use_an_image

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self._dpi / 72

    def _add(self, gc: Any, face: Any, **mark: Any) -> None:
        """Add a mark, with the colours, pen and clipping that matplotlib's graphics context has."""
        has_curved_clip = gc.get_clip_path()[0] is not None
        if gc.get_hatch() or gc.get_sketch_params() or has_curved_clip:
            self._use_an_image()
            return
        if face is not None:
            opacity = gc.get_alpha() if gc.get_forced_alpha() or len(face) == 3 else face[3]
            mark["fill"] = _hex((*face[:3], opacity))
            if opacity == 1 and not gc.get_antialiased():
                mark["seamless"] = True
        if gc.get_linewidth() and gc.get_rgb()[3]:
            mark["pen"] = self._pen(gc)
        if gc.get_clip_rectangle() is not None:
            mark["clip"] = _encode_points(gc.get_clip_rectangle().get_points(), self.height)
        if gc.get_snap() is not None:
            mark["snap"] = bool(gc.get_snap())
        self._marks.append(mark)

    def _pen(self, gc: Any) -> list[Any]:
        """The colour, cap, join, width, dash offset, and the lengths of any dashes and gaps."""
        offset, dashes = gc.get_dashes()
        in_points = [gc.get_linewidth(), offset or 0, *(() if dashes is None else dashes)]
        lengths = [round(UNITS_PER_PIXEL * self.points_to_pixels(each), 2) for each in in_points]
        return [_hex(gc.get_rgb()), gc.get_capstyle(), gc.get_joinstyle(), *lengths]

    def _as_an_image(self, artist: Artist) -> list[Mark]:
        image = rendered(artist, self._figure, _IMAGE_DENSITY)
        box = image.getbbox()
        if box is None:
            return []
        file = io.BytesIO()
        image.crop(box).save(file, "png", compress_level=1)
        corners = [side * UNITS_PER_PIXEL // _IMAGE_DENSITY for side in box]
        return [{"image": base64.b64encode(file.getvalue()).decode(), "box": corners}]


def rendered(artist: Artist, figure: Figure, density: float) -> Image.Image:
    """The artist alone, as matplotlib itself draws it, with `density` pixels to a CSS pixel."""
    dpi = figure.dpi
    figure.set_dpi(density * dpi)
    try:
        width, height = map(int, figure.bbox.size)
        renderer = RendererAgg(width, height, figure.dpi)
        artist.draw(renderer)
    finally:
        figure.set_dpi(dpi)
    return Image.fromarray(np.asarray(renderer.buffer_rgba()))


@lru_cache(maxsize=512)
def _letters(text: str, font: FontProperties, is_maths: Any) -> Path:
    """The outline of some words. A lesson's demos have most of their tick labels in common."""
    vertices, codes = text_to_path.get_text_path(font, text, is_maths)
    return Path(vertices, codes)


def _outline(path: Path, height: float) -> Mark:
    codes = np.asarray(path.codes)
    has_a_point = (codes != Path.STOP) & (codes != Path.CLOSEPOLY)
    digits = np.where(codes == Path.CLOSEPOLY, CLOSE, codes)[codes != Path.STOP]
    return {
        "codes": (digits + ord("0")).astype(np.uint8).tobytes().decode(),
        "path": _encode_points(np.asarray(path.vertices)[has_a_point], height),
    }


def _encode_points(points: Any, height: float) -> list[int]:
    """matplotlib's points, which are in pixels from the bottom left, as a mark holds them."""
    pixels = (points * (1, -1) + (0, height)).clip(-1e6, 1e6)
    # Rounding down leaves each point nearest to the same pixel that Agg would pick.
    units = np.floor(UNITS_PER_PIXEL * pixels + 1e-6).astype(int).ravel()
    units[2:] = units[2:] - units[:-2]
    return units.tolist()


def _hex(colours: Any) -> str:
    """Eight hexadecimal digits for each colour's red, green, blue and opacity."""
    return (255 * np.asarray(colours)).round().astype(np.uint8).tobytes().hex()
