"""What a class costs a server: `python -m tests.benchmarks.classroom [NUMBER ...]`.

First each lesson named (by default, all with demos) is run alone, and each slider is approached.
Then 1, 5 and 20 students at a time use the lesson whose sliders cost most.
"""

import contextlib
import os
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import psutil

from .. import course
from ..browser import lab
from .student import Student

MB = 1e6
SECONDS_A_SLIDER, SECONDS = 15, 45


def cpu(*processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def alone(student, jupyter):
    running, before, waits = cpu(student.process), cpu(student.process, jupyter), []
    for slider in student.sliders:
        student.approach(slider)
        student.linger()
    spent, frames = cpu(student.process, jupyter) - before, list(student.frame_bytes)
    for slider in student.sliders:
        student.approach(slider)
        time.sleep(random.uniform(0.12, 0.16))
        began = time.perf_counter()
        student.execute("pass")
        waits.append(time.perf_counter() - began)
    return {
        "Resident MB": student.process.memory_info().rss / MB,
        "CPU s to run": running,
        "Frames sent ahead in Run All": student.frames_in_run_all,
        "CPU s a slider": spent / len(student.sliders),
        "CPU ms a frame": 1000 * spent / len(frames),
        "KB a slider": sum(frames) / 1000 / len(student.sliders),
        "Longest wait of a cell, ms": 1000 * max(waits),
    }


def each_lesson(server, jupyter):
    costs = {}
    for number in sys.argv[1:] or course.WITH_EXERCISES:
        with contextlib.closing(Student(server, number)) as student:
            row = alone(student, jupyter)
        if not costs:
            print(f"| Lesson | {' | '.join(row)} |\n|" + "---|" * (1 + len(row)))
        print(
            f"| {number} | {' | '.join(f'{figure:.3g}' for figure in row.values())} |", flush=True
        )
        costs[number] = row["CPU s a slider"]
    print(f"\nThe Jupyter server: {jupyter.memory_info().rss / MB:.0f} MB resident.")
    return max(costs, key=costs.get)


def explore(student, seed):
    """Go to a new slider every so often. Return the waits for each one's first picture."""
    rng, waits = random.Random(seed), []
    time.sleep(rng.uniform(0, SECONDS_A_SLIDER))
    for _ in range(SECONDS // SECONDS_A_SLIDER):
        end = time.monotonic() + SECONDS_A_SLIDER
        waits.append(student.approach(rng.choice(student.sliders)))
        while time.monotonic() < end:
            student.linger(end - time.monotonic())
    return waits


def together(server, jupyter, number):
    print(f"\nLesson {number}, with a new slider every {SECONDS_A_SLIDER} s.\n")
    print("| Students | First picture: median ms | × one student | Longest ms | Cores a student |")
    print("|---" * 5 + "|")
    students, medians = [], []
    for count in (1, 5, 20):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            students += pool.map(partial(Student, server), [number] * (count - len(students)))
        ours = [jupyter, *(student.process for student in students)]
        before = cpu(*ours)
        with ThreadPoolExecutor(count) as pool:
            waits = 1000 * np.ravel(list(pool.map(explore, students, range(count))))
        medians.append(np.median(waits))
        cores = (cpu(*ours) - before) / SECONDS / count
        print(
            f"| {count} | {medians[-1]:.0f} | {medians[-1] / medians[0]:.1f} "
            f"| {waits.max():.0f} | {cores:.3f} |",
            flush=True,
        )


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as docs/hosting.md sets it on a hub
    print(f"{os.cpu_count()} cores; load average {psutil.getloadavg()[0]:.1f} at the start.")
    # A student who is waiting for the others reads nothing, and so would miss the server's pings.
    start = ["start", "--ServerApp.tornado_settings={'ws_ping_interval': 0}"]
    with tempfile.TemporaryDirectory() as home, lab.serve(start, Path(home)) as server:
        (jupyter,) = psutil.Process().children()
        together(server, jupyter, each_lesson(server, jupyter))
