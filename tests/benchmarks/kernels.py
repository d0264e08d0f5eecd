"""Run All beside a kernel that draws one figure, and whether a kernel's memory grows with use."""

import os
import sys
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
    """Seconds from starting a new kernel to the end of the last cell, and from the first cell."""
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    times = [time.perf_counter()]

    def note_time(**_):
        times.append(time.perf_counter())

    NotebookClient(notebook, on_cell_start=note_time, on_cell_executed=note_time).execute()
    return times[-1] - times[0], times[-1] - times[1]


def run_all_table(numbers):
    print(
        "| Lesson | Run All, s | One figure, s | Ratio | Less the kernel's start |\n|" + "---|" * 5
    )
    for number in numbers:
        turns = [(run_all(course.cells(number)), run_all([BASELINE])) for _ in range(5)]
        ours, plain = np.median(turns, axis=0)
        whole, cells_only = ours / plain
        figures = f"{ours[0]:.1f} | {plain[0]:.1f} | {whole:.1f} | {cells_only:.1f}"
        print(f"| {number} | {figures} |", flush=True)


def growth(number, name, control):
    with run_kernel() as kernel:
        (process,) = psutil.Process().children()

        def megabytes_after(*sources):
            for source in sources:
                kernel.session.metadata["cellId"] = str(hash(source))  # as JupyterLab sends one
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
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each kernel would compile what it imports
    run_all_table(sys.argv[1:] or course.NUMBERS)
    if not sys.argv[1:]:
        memory_table()
