"""A demo follows the latest checked answer, or says that it can't."""

import pytest

from lecturelib.exercises import TASKS, solution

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
    assert "run its cell again" in names["stuck"].saved_caption.latest.data["text/plain"]


@pytest.mark.parametrize(
    ("beforehand", "caption"),
    [
        ('note = "Note: " + whose', "note"),
        ('notes = {"whose": f"({whose[:-1].lower()})"}', "notes['whose']"),
        ("note = (lambda words: lambda: words)(whose + ' So there.')", "note()"),
        ("note = 'Title: %s' % whose", "ax.set_title(note).get_text()[::-1][::-1]"),
    ],
)
def test_a_caption_that_was_built_beforehand_follows_too(beforehand, caption):
    names = course.execute([START, beforehand, f"@demo()\ndef noted(ax): return {caption}"])
    assert "stands in" in names["noted"].caption
    exec(MEND, names)
    assert "This is your line at work" in names["noted"].caption
    assert "stands in" not in names["noted"].caption + course.panels(names["noted"])[0].get_title()


def test_a_demo_that_is_run_after_the_check_has_the_checked_answer():
    names = course.execute([START, MEND, DEMO.format("late", "my_line(x, 3, 1)")])
    assert names["late"].caption == "107 This is your line at work."


def test_the_saved_still_and_caption_follow_a_correction_at_the_start_of_the_demo():
    draws = "@demo(x=Slider('x', 0, 9, value=2, step=1))\ndef shown(ax, x):\n"
    draws += "    ax.set(ylim=(0, 200)); ax.plot([0, my_line(x, 3, 1)])\n"
    draws += "    return f'{my_line(x, 3, 1):g}'"
    names = course.execute([START, 'check("line", lambda x, w, b: w * x)', draws])
    demo = names["shown"]
    assert demo.saved_caption.latest.data["text/plain"] == "6"
    demo.set(x=9)
    exec(MEND, names)
    right_from_the_first = course.execute([START, MEND, draws])["shown"]
    assert demo.caption == "128" and demo.saved_caption.latest.data["text/plain"] == "107"
    assert demo.saved_picture.latest == right_from_the_first.saved_picture.latest


def test_correcting_a_helper_updates_the_demo_and_the_verdict_of_the_answer_that_calls_it():
    def answer(name, body):
        return f"def {name}(z):\n    return {body}\ncheck('{name}', {name})"

    names = course.execute(course.cells("04"))
    right = names["tangent"].caption.split("The course's")[0]
    exec(answer("sigmoid", "1 / (1 + np.exp(-2 * z))"), names)
    exec(answer("sigmoid_derivative", "sigmoid(z) * (1 - sigmoid(z))"), names)
    verdict = TASKS._answers._latest["sigmoid_derivative"].output
    assert not names["tangent"].caption.startswith(right)
    assert verdict.latest.metadata["lecturelib"]["status"] == "wrong"
    exec(solution("sigmoid") + "\ncheck('sigmoid', sigmoid)", names)
    assert names["tangent"].caption.startswith(right)
    assert verdict.latest.metadata["lecturelib"]["status"] == "right"


def test_another_exercise_or_another_notebook_changes_nothing():
    demo = course.execute(
        [START, DEMO.format("mine", "my_line(x, 3, 1)"), 'check("sigmoid", np.tanh)']
    )["mine"]
    course.execute([START, MEND])
    assert (
        demo.caption.startswith("7 The course's line stands in") and not demo.notice.channel.message
    )


@pytest.mark.parametrize("number", course.WITH_EXERCISES)
@pytest.mark.slow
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
