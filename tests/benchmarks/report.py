"""A report on a whole module's hand-in: `python -m tests.benchmarks report`."""

import contextlib
import io
import json
import tempfile
import time
from pathlib import Path

from lecturelib.cli import main

from .. import course
from ..cli.hand_in import save, write, zipped

STUDENTS, LESSONS = 200, course.NUMBERS[:12]


def seconds_to_report(path):
    outputs = ["--csv", f"{path}.csv", "--html", f"{path}.html"]
    start = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()):
        main(["report", str(path), *outputs])
    return time.process_time() - start


with tempfile.TemporaryDirectory() as folder:
    named, moodle = {}, {}
    for number in LESSONS:
        save(Path(folder, "saved"), number, descend=["wrong", "x"])
        content, name = Path(folder, "saved").read_bytes(), course.path_of(number).name
        for k in range(STUDENTS):
            named[f"student {k}_{name}"] = content
            moodle[f"Student {k}_{k}_assignsubmission_file/{name}"] = content
    write(Path(folder, "named"), named)
    write(folder, {"moodle.zip": zipped(moodle)})

    start = time.process_time()
    for path in Path(folder, "named").iterdir():
        json.loads(path.read_bytes())
    parsing = time.process_time() - start

    size = sum(map(len, named.values()))
    print(f"{STUDENTS} students, {len(named):,} notebooks, {size / 1e6:.0f} MB\n")
    print("| Hand-in | Seconds | Against parsing the JSON alone |")
    print("|---|---|---|")
    for description, name in {"A folder": "named", "Moodle's zip file": "moodle.zip"}.items():
        seconds = seconds_to_report(Path(folder, name))
        print(f"| {description} | {seconds:.1f} | × {seconds / parsing:.1f} |")
