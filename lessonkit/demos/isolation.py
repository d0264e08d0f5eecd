"""Keep a user's matplotlib settings and pyplot's figures apart from a demo's figure."""

import warnings
from collections import OrderedDict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from matplotlib import RcParams, rcParams, rcParamsDefault
from matplotlib._pylab_helpers import Gcf
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.figure import Figure

_NOT_STYLE = {"backend", "backend_fallback", "interactive"}


class Style:
    """A course's settings for matplotlib, on top of matplotlib's own defaults."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        defaults = {
            key: value for key, value in dict.items(rcParamsDefault) if key not in _NOT_STYLE
        }
        self._settings = defaults | RcParams(settings)

    @contextmanager
    def applied(self) -> Iterator[None]:
        """As `matplotlib.style.context`, less the milliseconds that it spends checking settings."""
        theirs = {key: dict.__getitem__(rcParams, key) for key in self._settings}
        dict.update(rcParams, self._settings)
        try:
            yield
        finally:
            dict.update(rcParams, theirs)


@contextmanager
def pyplot_draws_on(figure: Figure) -> Iterator[None]:
    """Make `plt.plot` and the like use this figure's first panel, and say if they make another."""
    manager = figure.canvas.manager or FigureManagerBase(figure.canvas, 1)
    figure.sca(figure.axes[0])
    theirs, Gcf.figs = Gcf.figs, OrderedDict({1: manager})
    try:
        yield
        if list(Gcf.figs.values()) != [manager]:
            warnings.warn(
                "a demo shows only its own panels. Draw on them, as in ax.plot(x, y), and leave "
                "out plt.figure, plt.subplots and plt.show.",
                stacklevel=1,
            )
    finally:
        Gcf.figs = theirs
