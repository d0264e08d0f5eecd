"""Kernel time for a frame of every demo, against the same draw function in a new figure."""

import gc
import sys
import time
from dataclasses import replace
from functools import partial

import numpy as np

from lecturelib.live import Points, Spot
from lecturelib.live._canvas import Canvas
from lecturelib.live._snapshot import snapshot

from .. import course

MOVES = 8


def moves(demo, name):
    """Values spread over a control's range, so that a cached fit is seldom met."""
    control, widget = demo._controls[name], demo._inputs[name]
    nudges = np.linspace(0.2, 1.6, MOVES)
    if isinstance(control, Spot):
        return [np.add(control.value, -nudge) for nudge in nudges]
    if isinstance(control, Points):
        first = (np.arange(len(control.value.y)) == 0)[:, None]
        return [replace(control.value, features=control.value.features + k * first) for k in nudges]
    values = [value for _, value in getattr(widget, "options", enumerate([False, True]))]
    values = [value for value in values if value != control.value]
    if len(values) < MOVES:
        return ([*values, control.value] * MOVES)[:MOVES]
    return [values[k] for k in np.linspace(0, len(values) - 1, MOVES).astype(int)]


def seconds(action):
    start = time.process_time()
    action()
    return time.process_time() - start


def in_a_new_figure(demo, draw):
    canvas = Canvas(demo._canvas.size, demo._canvas.ratios)
    with np.errstate(all="ignore"):
        canvas.draw(partial(draw, **demo.values))
    canvas.jpeg()


def measure(demo):
    """Mean milliseconds (ours, a new figure's) for each control. Each side has its own caches."""
    draw, times = snapshot(demo._draw), {}
    in_a_new_figure(demo, draw)
    for name in demo._controls:
        demo.reset()
        gc.collect()
        pairs = [
            (
                seconds(partial(demo.set, **{name: value})),
                seconds(partial(in_a_new_figure, demo, draw)),
            )
            for value in moves(demo, name)
        ]
        times[name] = 1000 * np.mean(pairs, axis=0)
    return times


def main(numbers):
    gc.disable()  # or the discarded figures would be swept up in our time
    print("| Lesson | Demo | Ours, ms | New figure, ms | Ratio | Slowest control |\n|" + "---|" * 6)
    ratios = []
    for number in numbers:
        for name, demo in course.demos(course.execute(course.cells(number))).items():
            if times := measure(demo):
                ours, new = np.mean(list(times.values()), axis=0)
                worst, control = min((b / a, key) for key, (a, b) in times.items())
                ratios.append(new / ours)
                figures = f"{ours:.1f} | {new:.0f} | {new / ours:.1f} | {control}: {worst:.1f}"
                print(f"| {number} | {name} | {figures} |", flush=True)
    print(f"\n{len(ratios)} demos: median {np.median(ratios):.1f}, lowest {min(ratios):.1f}\n")


if __name__ == "__main__":
    main(sys.argv[1:] or course.NUMBERS)
