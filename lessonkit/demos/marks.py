"""Turn matplotlib's artists into marks: plain data that `paint.js` draws at any pixel density.

A mark is a path, a path stamped at many points, a table of coloured cells, or an image. Lengths are
in sixteenths of a CSS pixel from the top left, and a list of points holds each one's step from the
last, which compresses well.
"""

import base64
import io
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.path import Path
from PIL import Image

Mark = dict[str, Any]

_UNITS = 16
_MOST_SHAPES, _MOST_CELLS = 300, 2000  # in one artist; beyond these an image is quicker
_IMAGE_DENSITY = 2


class Recorder(RendererBase):
    """A renderer that notes what it is asked to draw."""

    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self._figure, self._dpi = figure, figure.dpi
        self.width, self.height = figure.bbox.size
        self._marks: list[Mark] = []
        self._expressible = True

    def record(self, artist: Artist) -> list[Mark]:
        """The artist's marks or, if any part of it has none, one image of it."""
        self._marks, self._expressible = [], True
        artist.draw(self)
        return self._marks if self._expressible else self._photograph(artist)

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        # As in Agg, a bare line is cut at the edges, so that a far one has few dashes to count.
        edges = (0, 0, self.width, self.height) if rgbFace is None else None
        thin = path.should_simplify and rgbFace is None
        path = path.cleaned(transform, remove_nans=True, clip=edges, simplify=thin, curves=True)
        self._add(gc, rgbFace, **_outline(path, self.height))

    def draw_markers(
        self, gc: Any, marker: Any, sizing: Any, path: Any, transform: Any, rgbFace: Any = None
    ) -> None:
        places = transform.transform(path.vertices)
        near = (abs(places) < 2 * self._figure.bbox.size).all(axis=1)  # and so not NaN
        stamp = _outline(marker.cleaned(sizing, remove_nans=True, curves=True), 0)
        self._add(gc, rgbFace, **stamp, at=_steps(places[near], self.height))

    def draw_text(self, gc: Any, *arguments: Any, **options: Any) -> None:
        gc.set_snap(False)  # or a letter with only straight edges would be pulled on to the pixels
        super().draw_text(gc, *arguments, **options)

    def draw_path_collection(self, *arguments: Any, **options: Any) -> None:
        paths, offsets = arguments[2], arguments[4]
        if max(len(paths), len(offsets)) > _MOST_SHAPES:
            return self._give_up()
        super().draw_path_collection(*arguments, **options)

    def draw_quad_mesh(
        self, gc: Any, transform: Any, columns: int, rows: int, corners: Any, *rest: Any
    ) -> None:
        _, _, faces, _, edges = rest
        corners = transform.transform(corners.reshape(-1, 2)).reshape(rows + 1, columns + 1, 2)
        upright = np.ptp(corners[..., 0], axis=0).max() + np.ptp(corners[..., 1], axis=1).max() == 0
        if not upright or len(edges) or len(faces) != rows * columns or len(faces) > _MOST_CELLS:
            return self._give_up()
        across, down = _steps(corners[0], self.height), _steps(corners[:, 0], self.height)
        self._add(gc, None, cells=_hex(faces), across=across, down=down)

    def _give_up(self, *_: Any, **__: Any) -> None:
        self._expressible = False

    draw_image = draw_gouraud_triangles = start_filter = _give_up

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self._dpi / 72

    def _add(self, gc: Any, face: Any, **mark: Any) -> None:
        if gc.get_hatch() or gc.get_sketch_params() or gc.get_clip_path()[0] is not None:
            return self._give_up()
        if face is not None:
            alpha = gc.get_alpha() if gc.get_forced_alpha() or len(face) == 3 else face[3]
            mark["fill"] = _hex((*face[:3], alpha))
            if alpha == 1 and not gc.get_antialiased():
                mark["seamless"] = True
        if gc.get_linewidth() and gc.get_rgb()[3]:
            offset, dashes = gc.get_dashes()
            lengths = [gc.get_linewidth(), offset or 0, *(() if dashes is None else dashes)]
            pen = [round(_UNITS * self.points_to_pixels(length), 2) for length in lengths]
            mark["pen"] = [_hex(gc.get_rgb()), gc.get_capstyle(), gc.get_joinstyle(), *pen]
        if (box := gc.get_clip_rectangle()) is not None:
            mark["clip"] = _steps(box.get_points(), self.height)
        if gc.get_snap() is not None:
            mark["snap"] = bool(gc.get_snap())
        self._marks.append(mark)

    def _photograph(self, artist: Artist) -> list[Mark]:
        image = photograph(artist, self._figure, _IMAGE_DENSITY)
        if (box := image.getbbox()) is None:
            return []
        image.crop(box).save(file := io.BytesIO(), "png", compress_level=1)
        corners = [side * _UNITS // _IMAGE_DENSITY for side in box]
        return [{"image": base64.b64encode(file.getvalue()).decode(), "box": corners}]


def photograph(artist: Artist, figure: Figure, density: float) -> Image.Image:
    """The artist alone as matplotlib draws it, with `density` pixels to a CSS pixel."""
    dpi = figure.dpi
    figure.set_dpi(density * dpi)
    try:
        width, height = map(int, figure.bbox.size)
        artist.draw(renderer := RendererAgg(width, height, figure.dpi))
    finally:
        figure.set_dpi(dpi)
    return Image.fromarray(np.asarray(renderer.buffer_rgba()))


def _outline(path: Path, height: float) -> Mark:
    """Each point's code is one of matplotlib's: 1 move, 2 line, 3 and 4 curves, and 9 for close."""
    codes = np.asarray(path.codes)
    corners = np.asarray(path.vertices)[(codes != Path.STOP) & (codes != Path.CLOSEPOLY)]
    digits = codes[codes != Path.STOP] % 10 + ord("0")
    return {"codes": digits.tobytes().decode(), "path": _steps(corners, height)}


def _steps(points: Any, height: float) -> list[int]:
    """Rounded down, so that the nearest pixel to each point is still the one that Agg picks."""
    pixels = (points * (1, -1) + (0, height)).clip(-1e6, 1e6)
    units = np.floor(_UNITS * pixels + 1e-6).astype(int).ravel()
    units[2:] = units[2:] - units[:-2]
    return units.tolist()


def _hex(colours: Any) -> str:
    """Eight hexadecimal digits for each colour's red, green, blue and opacity."""
    return (255 * np.asarray(colours)).round().astype(np.uint8).tobytes().hex()
