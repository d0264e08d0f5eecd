"""Time and memory of reading a file, and of lesson 11: `python -m tests.benchmarks.files`.

Each measurement runs in a new process with one BLAS thread, as on Binder. Times are processor
seconds. Needs Linux, for the peak memory. `--readers` only compares our reader with pandas.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from .. import course
from ..tables import tables

SIZES = (10_000, 100_000)
READERS = {
    "pandas": ("from pandas import read_csv", "read_csv(path)"),
    "Ours": ("from lecturelib.datasets import load_file", "load_file(path, 'y')"),
}


def peak():
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1000


def read_only(path, reader):
    """Seconds to read the file, and the megabytes that this adds to the peak."""
    import bs4  # noqa: F401

    (imports, call), names = READERS[reader], {"path": path}
    exec(imports, names)
    start, before = time.process_time(), peak()
    exec(call, names)
    return time.process_time() - start, peak() - before


def measure(path):
    """Seconds to read the file, seconds for the rest of the lesson, and peak megabytes."""
    import bs4  # noqa: F401

    imports, choose, *rest = course.cells("11")
    names = course.execute([imports])
    start = time.process_time()
    exec(choose.replace("choose_data()", f"choose_data({path!r})"), names)
    read = time.process_time()
    exec("\n".join(rest), names)
    return read - start, time.process_time() - read, peak()


def afresh(*arguments):
    output = subprocess.check_output(
        [sys.executable, "-m", __spec__.name, *arguments],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    return json.loads(output.splitlines()[-1])


def compare_readers(path):
    path.write_text(tables.noisy(SIZES[-1], 20))
    turns = [[afresh(path, reader) for reader in READERS] for _ in range(5)]
    results = np.median(turns, axis=0)
    print("| Reader | Seconds | Against pandas | Memory added (MB) |\n|---|---|---|---|")
    for reader, (seconds, memory) in zip(READERS, results):
        print(f"| {reader} | {seconds:.2f} | × {seconds / results[0, 0]:.1f} | {memory:.0f} |")


def main():
    print("| Task | Rows | File (MB) | Reading (s) | Rest of the lesson (s) | Peak memory (MB) |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for task, classes in {"regression": 0, "2 classes": 2, "5 classes": 5}.items():
            results = []
            for rows in SIZES:
                size = path.write_text(tables.noisy(rows, 20, classes)) / 1e6
                results.append(afresh(path))
                read, rest, most = results[-1]
                print(f"| {task} | {rows:,} | {size:.1f} | {read:.2f} | {rest:.1f} | {most:.0f} |")
            ratios = " | ".join(f"× {large / small:.1f}" for small, large in zip(*results))
            print(f"| | × {SIZES[1] // SIZES[0]} | | {ratios} |", flush=True)
        compare_readers(path)


if __name__ == "__main__":
    if sys.argv[1:] == ["--readers"]:
        with tempfile.TemporaryDirectory() as folder:
            compare_readers(Path(folder, "table.csv"))
    elif sys.argv[1:]:
        print(json.dumps((read_only if sys.argv[2:] else measure)(*sys.argv[1:])))
    else:
        main()
