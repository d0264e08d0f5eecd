"""One look for the whole course. The colours are Okabe and Ito's, safe for colour-blind readers."""

from typing import Any

BLUE, ORANGE, GREEN, PURPLE, RED = "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00"
INK, GREY = "#222222", "#858585"
CLASS_COLOURS = (BLUE, ORANGE, GREEN, PURPLE, RED, "#56B4E9", GREY)
CLASS_MARKERS = "o^sDvPX*<>"  # 7 colours and 10 markers tell 70 classes apart

PLOT_STYLE: dict[str, Any] = {
    "font.size": 12,
    "font.family": "DejaVu Sans",
    "xtick.labelsize": 11,
    "ytick.labelsize": 11,
    "axes.titlesize": 12,
    "axes.titleweight": "bold",
    "axes.titley": 1.0,
    "axes.prop_cycle": f"cycler(color={CLASS_COLOURS})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.edgecolor": "#555555",
    "axes.formatter.useoffset": False,
    "figure.facecolor": "white",
    "lines.linewidth": 2.2,
    "legend.frameon": False,
    "legend.fontsize": 11.5,
    "legend.columnspacing": 1.4,
    "legend.handletextpad": 0.5,
}
