"""Kernel time and bytes for a frame of every demo, beside the first release's JPEG."""

import sys
import tempfile
import time

import numpy as np

from lecturelib.live import Points, Spot
from lessonkit.demos.frame_sender import pack

from .. import course
from . import released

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


def measure(scene, old):
    """For each move: our milliseconds and the release's, then our bytes and the release's."""
    sent, rows = set(), []
    pack(scene.frame(scene.start), sent)
    for name, control in scene.controls.items():
        old.reset()
        for value in moves(control):
            state, start = scene.moved(scene.start, {name: value}), time.process_time()
            packet, middle = pack(scene.frame(state), sent), time.process_time()
            old.set(**{name: value})
            times = 1000 * np.diff([start, middle, time.process_time()])
            rows.append([*times, len(packet), len(old._screen.frame["jpeg"])])
    return np.median(rows, axis=0)


def main(numbers):
    print(
        "| Demo | Ours, ms | Release, ms | Ours, bytes | Release, bytes | Most stops |\n|"
        + "---|" * 6
    )
    rows = []
    for number in numbers:
        old = course.execute(map(released.with_its_demos, course.cells(number)))
        for name, demo in course.demos(course.run(number)).items():
            if demo.values:
                rows.append(measure(demo.scene, old[name]))
                stops = max(control.get("stops", 0) for control in demo.scene.plan()["controls"])
                print(
                    "| {} {} | {:.1f} | {:.1f} | {:.0f} | {:.0f} | {} |".format(
                        number, name, *rows[-1], stops
                    ),
                    flush=True,
                )
    ours, theirs, packets, jpegs = np.transpose(rows)
    print(
        "| median of {} | {:.1f} | {:.1f} | {:.0f} | {:.0f} | |".format(
            len(rows), *np.median(rows, axis=0)
        )
    )
    for measured, ratios in [("time", ours / theirs), ("bytes", packets / jpegs)]:
        print(
            f"\n{measured} ÷ the release's: median {np.median(ratios):.3f}, most {max(ratios):.3f}"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        released.unpack(folder)
        main(sys.argv[1:] or course.NUMBERS)
