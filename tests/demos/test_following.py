"""A demo follows the latest checked answer, or says that it can't."""

import pytest

from lecturelib.exercises import solution

from .. import course

START = """from functools import lru_cache
import numpy as np
from lecturelib.exercises import check, yours
from lecturelib.live import Slider, demo
def line(x, w, b): return ...
my_line, whose = yours("line", line)"""
MEND = 'def line(x, w, b): return w * x + b + offset\noffset = 100\ncheck("line", line)'
DEMO = "@demo(x=Slider('x', 0, 9, value=2, step=1))\ndef {}(ax, x): return f'{{{}:g}} {{whose}}'"


def test_it_follows_through_a_helper_and_its_cache_and_keeps_its_own_data():
    helper = "w = 3\n@lru_cache\ndef height(x): return my_line(x, w, 1)"
    demos = [DEMO.format(name, "height(x)") for name in ("first", "second")]
    names = course.execute([START, helper, *demos, "w = 0", MEND, "offset = 0"])
    for demo in course.demos(names).values():
        assert demo.caption == "107 This is your line at work."
    exec('check("line", lambda x, w, b: ...)', names)
    assert names["first"].caption.startswith("7 The course's line stands in")


@pytest.mark.parametrize(
    "beforehand",
    [
        "heights = my_line(np.arange(9), 3, 1)\ndef height(x): return heights[x]",
        "height = (lambda f: lambda x: f(x, 3, 1))(my_line)",
    ],
    ids=["an array", "a closure"],
)
def test_it_says_when_a_result_is_out_of_reach(beforehand):
    names = course.execute([START, beforehand, DEMO.format("stuck", "height(x)")])
    assert not names["stuck"].notice.channel.message
    exec(MEND, names)
    assert "run its cell again" in names["stuck"].notice.channel.message


def test_another_exercise_or_another_notebook_changes_nothing():
    demo = course.execute(
        [START, DEMO.format("mine", "my_line(x, 3, 1)"), 'check("sigmoid", np.tanh)']
    )["mine"]
    course.execute([START, MEND])
    assert (
        demo.caption.startswith("7 The course's line stands in") and not demo.notice.channel.message
    )


@pytest.mark.parametrize("number", course.NUMBERS)
def test_every_lessons_demo_follows_an_answer_given_after_run_all(number):
    names = course.execute(course.cells(number))
    before = {
        demo: demo.caption for demo in course.demos(names).values() if "stands in" in demo.caption
    }
    for exercise in course.checks(number).EXERCISES:
        exec(f"def broken(*_): 1 / 0\ncheck({exercise.name!r}, broken)", names)
    assert before and all(map(course.failed, before))
    for exercise in course.checks(number).EXERCISES:
        exec(f"{solution(exercise.name)}\ncheck({exercise.name!r}, {exercise.name})", names)
    for demo, caption in before.items():
        assert demo.caption.split("This is your")[0] == caption.split("The course's")[0]
    assert not any(demo.notice.channel.message for demo in course.demos(names).values())
