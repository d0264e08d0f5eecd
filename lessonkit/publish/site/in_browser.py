"""Judge a student's answer in the browser. `scripts/worker.js` runs this on Pyodide."""

import ast
import io
import json
import linecache
from contextlib import redirect_stdout, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from lessonkit.course import names
from lessonkit.course.definition import course_of
from lessonkit.errors import line_in_file
from lessonkit.exercises.authoring.catalogue import Catalogue
from lessonkit.exercises.authoring.exercise import Exercise
from lessonkit.exercises.checker import Checker, Verdict
from lessonkit.exercises.judging.example import first_lines, text_of
from lessonkit.publish.site import cut

# In the archive: for each exercise, the `function` that its cell hands to `check`, and the `steps`
# of the lesson before that. A step has `code`, and the name of its function if it is an `answer`.
LESSON_FILE = "lesson.json"

_DEFINITIONS = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Assign
_ANSWERS = ast.FunctionDef | ast.Assign
_ANSWER_FILE = "answer"
_LESSON = "lesson"
_MOST_LINES_PRINTED = 40


def prepare(request_json: str) -> None:
    """Load the course and the checks for a request, and run none of the student's code."""
    request = json.loads(request_json)
    Catalogue(course_of(request["package"])).find(Exercise, request["name"])


def answer(request_json: str) -> str:
    """Take a request and return a verdict, both as JSON.

    The request has the course's `package`, the exercise's `name`, the student's `code`, and a list
    of the code that comes `before` it on the page.
    """
    request = json.loads(request_json)
    variables = {"__name__": "__main__"}
    plan = json.loads(Path(LESSON_FILE).read_bytes())[request["name"]]
    with redirect_stdout(io.StringIO()):
        for number, code in enumerate(request["before"]):
            _run_definitions(code, f"earlier {number}", variables)
        _run_the_lesson(plan["steps"], request["before"], request["code"], variables)
    with redirect_stdout(io.StringIO()) as printed:
        verdict = _judge(
            request["package"], request["name"], plan["function"], request["code"], variables
        )
    next_step = " Then press Check." if verdict.status == "unattempted" else ""
    return json.dumps(
        {
            "status": verdict.status,
            "mistake": verdict.mistake,
            "explanation": verdict.explanation + next_step,
            "example": verdict.example,
            "working": asdict(verdict.working) if verdict.working else None,
            "printed": first_lines(printed.getvalue() + verdict.printed, _MOST_LINES_PRINTED),
        }
    )


def _judge(package: str, name: str, function: str, code: str, variables: dict[str, Any]) -> Verdict:
    variables.pop(function, None)
    _remember_source(code, _ANSWER_FILE)
    try:
        exec(compile(code, _ANSWER_FILE, "exec"), variables)
    except (Exception, SystemExit) as error:
        line = line_in_file(error, _ANSWER_FILE) or 1
        kind = type(error).__name__
        cause = f"{kind}: {text_of(getattr(error, 'msg', error), str)}"
        return Verdict("wrong", f"Python stopped at line {line} of your code.", kind, example=cause)
    if not callable(variables.get(function)):
        return Verdict(
            "wrong", f"There is no `{function}`. Keep the `def` line as given.", "NameError"
        )
    course = course_of(package)
    catalogue = Catalogue(course)
    checker = Checker(catalogue, course.diagnoses)
    return checker.judge(catalogue.find(Exercise, name), variables[function])


def _run_the_lesson(
    steps: list[dict[str, str]], earlier: list[str], code: str, variables: dict[str, Any]
) -> None:
    """Make the lesson's variables and functions, but only those on which this code depends."""
    answers = {
        name: answer
        for answer in earlier
        for statement in _parsed(answer).body
        if isinstance(statement, _ANSWERS)
        for name in names.defined(statement)
    }
    lesson = "\n".join(answers.get(step.get("answer", ""), step["code"]) for step in steps)
    _remember_source(lesson, _LESSON)
    needed = cut.needed_for(names.needed(_parsed(code)), _parsed(lesson), same_draws=True)
    for statement in ast.fix_missing_locations(needed).body:
        with suppress(Exception, SystemExit):
            exec(compile(ast.Module([statement], []), _LESSON, "exec"), variables)


def _parsed(code: str) -> ast.Module:
    """The code's tree, which is empty if Python can't read it."""
    try:
        return ast.parse(code)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def _run_definitions(code: str, filename: str, variables: dict[str, Any]) -> None:
    """Run whatever will run. Plots can't be imported here, and an answer may be half done."""
    _remember_source(code, filename)
    for statement in _parsed(code).body:
        if isinstance(statement, _DEFINITIONS):
            with suppress(Exception, SystemExit):
                exec(compile(ast.Module([statement], []), filename, "exec"), variables)


def _remember_source(code: str, filename: str) -> None:
    """The checker quotes and edits a function's source, which it finds by this file name."""
    linecache.cache[filename] = len(code), None, f"{code}\n".splitlines(keepends=True), filename
