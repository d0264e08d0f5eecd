"""What each lesson's "Check yourself" must have, and that its answers can't be guessed."""

import re
from collections import Counter

import nbformat
import pytest

from lecturelib.course import COURSE
from lecturelib.exercises import Derivation, Problem, Question, Worked
from lessonkit.course import lesson
from lessonkit.exercises.views.pictures import picture_of

from .. import course
from ..course import catalogue

QUESTIONS, PROBLEMS, DERIVATIONS = map(catalogue, (Question, Problem, Derivation))
WITH_NO_MAIN_DERIVATION = ("11", "15", "17")
each_lesson = pytest.mark.parametrize("number", course.NUMBERS[1:])


def cells(number):
    return nbformat.read(course.path_of(number), as_version=4).cells


def set_by(kind, in_cells):
    return [task.name for cell in in_cells for task in lesson.tasks(cell) if task.kind == kind]


def check_yourself(number):
    """The cells from that heading on, which must come after the summary."""
    openings = [cell.source.partition("\n")[0] for cell in cells(number)]
    assert openings.index("## Summary") < openings.index("## Check yourself")
    return cells(number)[openings.index("## Check yourself") :]


def asked(number):
    return [QUESTIONS[name] for name in set_by("ask", cells(number))]


def rank_by_length(question):
    """0 if the right option is the longest, 1 if it is the next longest, and so on."""
    lengths = [len(option) for option in question.options]
    return sum(length > lengths[question.right] for length in lengths)


@each_lesson
def test_there_are_four_to_six_questions_and_one_reaches_back(number):
    questions = [QUESTIONS[name] for name in set_by("ask", check_yourself(number))]
    assert 4 <= len(questions) <= 6
    assert any(question.taught_in[0] < number for question in questions)
    assert any(question.picture for question in asked(number))


@each_lesson
def test_each_question_and_problem_links_to_one_heading(number):
    problems = [PROBLEMS[name] for name in set_by("practise", cells(number))]
    for task in asked(number) + problems:
        teacher, heading = task.taught_in
        headings = re.findall(r"^#+ (.+)", "\n".join(course.cells(teacher, "markdown")), re.M)
        assert teacher <= number and headings.count(heading) == 1, task.name
        assert not re.search(r"[$`*]", heading), "a link can't lead to a heading with markup"


@each_lesson
def test_what_revision_may_ask_does_not_name_its_lesson(number):
    texts = [" ".join([question.text, *question.options]) for question in asked(number)]
    texts += [PROBLEMS[name].draw().question for name in set_by("practise", cells(number))]
    assert [text for text in texts if re.search(r"\b(lesson|demo)\b", text, re.I)] == []


@each_lesson
def test_the_right_option_does_not_stand_out_in_a_lesson(number):
    questions = asked(number)
    assert max(Counter(question.right for question in questions).values()) <= len(questions) / 2
    assert max(Counter(map(rank_by_length, questions)).values()) <= len(questions) / 2
    for question in questions:
        lengths = [len(option) for option in question.options]
        right = lengths.pop(question.right)
        assert 0.7 * min(lengths) - 5 <= right <= 1.2 * max(lengths) + 5, question.name


@pytest.mark.parametrize("clue", [lambda question: question.right, rank_by_length])
def test_no_place_or_length_is_right_much_more_often_than_chance(clue):
    questions = [question for number in course.NUMBERS for question in asked(number)]
    for value, count in Counter(map(clue, questions)).items():
        by_chance = sum(1 / len(each.options) for each in questions if value < len(each.options))
        assert count < 1.35 * by_chance, value


@each_lesson
def test_a_picture_is_drawn_with_no_warning_and_is_described(number):
    for question in asked(number):
        if question.picture:
            description = picture_of(COURSE, question, narrow=True).description
            assert len(description) > 60 and "Warning" not in description


@pytest.mark.parametrize("n", [n for n in course.NUMBERS[1:] if n not in WITH_NO_MAIN_DERIVATION])
def test_a_derivation_has_formulas_to_type_and_a_reason_to_pick(n):
    (name,) = set_by("derive", check_yourself(n))
    steps = DERIVATIONS[name].steps
    typed = [step for step in steps if isinstance(step, Worked)]
    assert len(typed) >= 2 and any(isinstance(step, Question) for step in steps)
    assert all(step.form == "formula" and len(step.mistakes) >= 2 for step in typed)
