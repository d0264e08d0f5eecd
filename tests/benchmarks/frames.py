"""Kernel time and bytes for a frame of every demo, beside drawing a new figure as a PNG."""

import io
import sys
import time

import numpy as np
from matplotlib.figure import Figure

from lecturelib.live import Points, Spot
from lessonkit.demos.frame_sender import pack

from .. import course

MOVES = 8


def moves(control):
    """Values spread over a control's range, so that a cached fit is seldom met."""
    nudges = np.linspace(0.2, 1.6, MOVES)
    if isinstance(control, Spot):
        return [np.add(control.value, -nudge) for nudge in nudges]
    if isinstance(control, Points):
        features, y = control.value.features, control.value.y
        return [(features + nudge * (np.arange(len(y)) == 0)[:, None], y) for nudge in nudges]
    values = [value for value in control.stops if value != control.value]
    return [values[k] for k in np.unique(np.linspace(0, len(values) - 1, MOVES).astype(int))]


def measure(scene):
    """The median milliseconds and bytes of a move, and the milliseconds of a new figure."""
    sent, rows = set(), []
    pack(scene.frame(scene.start), sent)
    for name, control in scene.controls.items():
        for value in moves(control):
            state = scene.moved(scene.start, {name: value})
            start = time.process_time()
            packet = pack(scene.frame(state), sent)
            rows.append([1000 * (time.process_time() - start), len(packet)])
    return [*np.median(rows, axis=0), *as_a_new_figure(scene)]


def as_a_new_figure(scene):
    """The milliseconds and bytes of drawing the start as a PNG, in the way that `interact` does."""
    start = time.process_time()
    with scene.style.applied(), np.errstate(all="ignore"):
        figure = Figure([side / 100 for side in scene.size], dpi=100, layout="tight")
        panels = figure.subplots(1, len(scene.ratios), squeeze=False, width_ratios=scene.ratios)
        scene.draw(*panels.flat, **scene.values(scene.start))
        figure.savefig(file := io.BytesIO(), format="png")
    return 1000 * (time.process_time() - start), len(file.getvalue())


def main(numbers):
    print("| Demo | Ours, ms | Ours, bytes | New figure, ms | New figure, bytes |\n|" + "---|" * 5)
    rows = []
    for number in numbers:
        for name, demo in course.demos(course.run(number)).items():
            if demo.values:
                rows.append(measure(demo.scene))
                show(f"{number} {name}", rows[-1])
    show(f"median of {len(rows)}", np.median(rows, axis=0))
    ours, _, new_figure, _ = np.transpose(rows)
    ratios = ours / new_figure
    print(f"\nOur time ÷ a new figure's: median {np.median(ratios):.2f}, most {max(ratios):.2f}")


def show(label, figures):
    print("| {} | {:.1f} | {:.0f} | {:.0f} | {:.0f} |".format(label, *figures), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or course.WITH_EXERCISES)
