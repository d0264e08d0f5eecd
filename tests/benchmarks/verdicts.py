"""How often `check` names a cause, and how long it takes: `python -m tests.benchmarks verdicts`."""

import contextlib
import io
import sys
import time
from typing import NamedTuple

import numpy as np

from lecturelib.exercises import Feedback

from ..exercises.written import answers, checked


class Timed(NamedTuple):
    feedback: Feedback
    seconds: float


def timed_check(name, source):
    with contextlib.redirect_stdout(io.StringIO()):
        checked(name, source)  # the first time also runs the lesson
        start = time.process_time()
        feedback = checked(name, source)
        return Timed(feedback, time.process_time() - start)


print("| Answers | Wrong | Given a cause | Median s | Longest s | Longest ÷ a right answer's |")
print("|---|---|---|---|---|---|")
for file in sys.argv[1:] or ["held_out"]:
    checks = [timed_check(name, source) for name, _, _, source in answers(file)]
    wrong = [each for each in checks if each.feedback.status == "wrong"]
    right = [each for each in checks if each.feedback.status == "right"]
    named = sum(each.feedback.mistake is not None for each in wrong)
    median = np.median([each.seconds for each in wrong])
    longest = max(each.seconds for each in wrong)
    median_if_right = np.median([each.seconds for each in right])
    figures = f"{median:.3f} | {longest:.2f} | × {longest / median_if_right:.0f}"
    print(f"| {file} | {len(wrong)} | {named} | {figures} |")
