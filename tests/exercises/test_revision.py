"""What mixed practice asks next, and what goes into a mock exam."""

import json
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from lecturelib.course import COURSE
from lecturelib.exercises import mock_exam, revise
from lessonkit.exercises.authoring.revision import lessons_to_draw_on

from ..programs import need

SCRIPTS = Path(__file__).parents[2] / "lessonkit/exercises/views/scripts"
DAY = 24 * 60 * 60 * 1000
PRACTISE = """
const { afterTurn, nextKey } = await import("./schedule.js");
const missed = new Map(given.missed.map((key) => [key, 1]));
const state = { history: {}, missed, turn: 0, time: 0 };
const asked = [];
for (const time of given.times) {
  state.time = time;
  const key = nextKey(given.keys, state, () => 0);
  const isRight = !given.wrongOnce.includes(key) || asked.includes(key);
  asked.push(key);
  state.history = afterTurn(key, isRight, state);
  state.turn += 1;
}
return asked;
"""


def in_node(code, **given):
    need(node := shutil.which("node"), "node")
    function = f"async (given) => {{ {code} }}"
    script = f"console.log(JSON.stringify(await ({function})({json.dumps(given)})))"
    command = [node, "--input-type=module", "-e", script]
    return json.loads(subprocess.check_output(command, cwd=SCRIPTS))


def asked(times, missed="", wrong_once=""):
    """The order in which items a to z come up, if the first candidate is always the one drawn."""
    keys = list("abcdefghijklmnopqrstuvwxyz")
    given = {"missed": list(missed), "wrongOnce": list(wrong_once)}
    return "".join(in_node(PRACTISE, keys=keys, times=times, **given))


def test_with_no_earlier_results_everything_comes_up_before_anything_repeats():
    assert asked([0] * 28) == "abcdefghijklmnopqrstuvwxyzab"


def test_what_went_wrong_in_the_lessons_takes_every_other_turn_until_it_is_mended():
    assert asked([0] * 8, missed="xyz") == "xaybzcde"


def test_a_later_miss_in_the_exam_outweighs_a_right_answer_in_practice():
    code = """const { afterTurn, isOutstanding, missedIn } = await import("./schedule.js");
        const history = afterTurn("ask q", true, { history: {}, missed: missedIn([given.lesson]) });
        const isDue = (records) => isOutstanding("ask q", history, missedIn(records));
        return [isDue([given.lesson]), isDue([given.lesson, given.exam])];"""
    lesson = {"kind": "ask", "name": "q", "mistakes": ["An option"]}
    exam = {"kind": "mock_exam", "name": "e", "mistakes": ["ask q"]}
    assert in_node(code, lesson=lesson, exam=exam) == [False, True]


def test_a_miss_comes_back_after_three_others_and_once_more_after_a_week():
    times = [0] * 8 + [6 * DAY] * 2 + [8 * DAY] * 4 + [30 * DAY] * 4
    assert asked(times, wrong_once="a") == "abcdaefg" + "hi" + "ajkl" + "mnop"


def test_every_paper_examines_every_lesson_and_repeats_nothing():
    numbers = [f"{number:02}" for number in range(1, 12)]
    plan = {"questions": 11, "problems": 7, "written": [["a", "b"], ["c"]]}
    lessons = lessons_to_draw_on(COURSE, numbers, [])
    code = """const { drawPaper } = await import("./paper.js");
        return Array.from({ length: 100 }, () => drawPaper(given.plan, given.lessons));"""
    papers = in_node(code, plan=plan, lessons=lessons)
    for paper in papers:
        assert len({item["name"] for item in paper}) == 20
        assert list(Counter(item["section"] for item in paper).values()) == [11, 7, 2]
        topics = Counter(item["topic"] for item in paper[:18])
        assert len(topics) == 11 and max(topics.values()) == 2
    on_offer = {name for lesson in lessons for _, name in lesson["items"]} | set("abc")
    assert {item["name"] for paper in papers for item in paper} == on_offer


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: revise("r", "01"), "Give a list of lessons"),
        (lambda: revise("r", ["00"]), "00_start_here.ipynb has no `ask` or `practise`"),
        (lambda: revise("r", ["week_9.ipynb"]), "'week_9.ipynb' is not the number of a lesson"),
        (lambda: mock_exam("e", ["01"], written=["loss_for_waiting_times"]), "a list of lists"),
        (lambda: mock_exam("e", ["01"], written=[["nope"]]), "no problem called 'nope'"),
        (lambda: mock_exam("e", ["01"], questions=2.5), "questions must be a whole number"),
    ],
)
def test_a_faulty_call_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
