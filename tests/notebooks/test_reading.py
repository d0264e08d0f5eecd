"""What the one reader of lessons finds in a cell."""

import pytest

from lessonkit.course import lesson


def code(text):
    return {"cell_type": "code", "source": text}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            'check("a", a)\npredict(name="b"); exercises.practise(\n"c")',
            "check a, predict b, practise c",
        ),
        ('# check("a", a)\nprint("predict(\'b\')")\nmodel.predict("c")', ""),
        ('%time check("a", a)', "check a"),
        ('def a(:\n    pass\ncheck("a", a)', "check a"),
        ("practise(problem)", ""),
    ],
)
def test_tasks_are_calls_and_not_words(text, found):
    assert ", ".join(map(" ".join, lesson.tasks(code(text)))) == found
