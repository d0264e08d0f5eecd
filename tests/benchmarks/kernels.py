"""Run All on one core, and whether a kernel's memory grows with use."""

import os
import time

import nbformat
import numpy as np
import psutil
from jupyter_client.manager import run_kernel
from nbclient import NotebookClient

from .. import course

BASELINE = "import ipywidgets, numpy\nimport matplotlib.pyplot as plt\nplt.plot([0, 1]);"
WATCHED = [("01", "learn_line", "rate"), ("06", "rein_in", "lam"), ("08", "compare", "share")]


def run_all(sources):
    """Seconds from the first cell's start to the last one's end, in a new kernel."""
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    marks = []

    def mark(**_):
        marks.append(time.perf_counter())

    NotebookClient(notebook, on_cell_start=mark, on_cell_executed=mark).execute()
    return marks[-1] - marks[0]


def run_all_table():
    print("| Lesson | Run All, s | One plot, s | Ratio |\n|---|---|---|---|")
    for number in course.NUMBERS:
        pairs = [(run_all(course.cells(number)), run_all([BASELINE])) for _ in range(3)]
        ours, plain = np.median(pairs, axis=0)
        print(f"| {number} | {ours:.1f} | {plain:.2f} | {ours / plain:.1f} |", flush=True)


def growth(number, name, control):
    with run_kernel() as kernel:
        (process,) = psutil.Process().children()

        def megabytes_after(*sources):
            for source in sources:
                reply = kernel.execute_interactive(source, output_hook=lambda _: None, timeout=600)
                assert reply["content"]["status"] == "ok", reply["content"]
            return process.memory_info().rss / 1e6

        (cell,) = [source for source in course.cells(number) if f"def {name}(" in source]
        moves = f"""stops = {name}.scene.controls["{control}"].stops
for move in range(1000): {name}.set({control}=stops[7 * move % len(stops)])"""
        start = megabytes_after(*course.cells(number))
        moved = megabytes_after(moves)
        return moved - start, megabytes_after(*[cell] * 100) - moved


def memory_table():
    print("\n| Demo | MB more after 1,000 moves | After 100 re-runs |\n|---|---|---|")
    for number, name, control in WATCHED:
        print(
            "| {} {} | {:.1f} | {:.1f} |".format(number, name, *growth(number, name, control)),
            flush=True,
        )


if __name__ == "__main__":
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    run_all_table()
    memory_table()
