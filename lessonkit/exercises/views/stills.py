"""The words that stand for a task in a saved notebook. They say what the student answered."""

from html import escape

from lessonkit.course.record import Record
from lessonkit.exercises.authoring.derivation import Derivation
from lessonkit.exercises.authoring.problem import Problem
from lessonkit.exercises.authoring.question import Question
from lessonkit.exercises.views import feedback, markup
from lessonkit.notebook.outputs import RUN_ALL, Output, words_still


def still(task: markup.SetTask, record: Record) -> Output:
    match task.content:
        case Question() as question:
            return _question(task, question, record)
        case Problem() as problem:
            return _problem(problem, record)
        case Derivation() as derivation:
            return _markdown(f"{derivation.steps[0]}\n\n{_progress(record, 'fill in the steps')}")
    return _markdown(_progress(record, "revise" if task.kind == "revise" else "sit the exam"))


def _question(task: markup.SetTask, question: Question, record: Record) -> Output:
    heading = markup.HEADINGS[task.kind]
    lines = [f"{heading} {question.text}", *(f"- {option}" for option in question.options)]
    ending = f"<i>To answer, {RUN_ALL}.</i>"
    if record.answer:
        chosen = record.answer["words"]
        verdict = "Yes." if record.status == "right" else "No."
        lines.append(f"You chose “{chosen}”. {verdict} {question.options.get(chosen, '')}".strip())
        ending = escape(lines[-1])
    options = "".join(f"<li>{escape(option)}</li>" for option in question.options)
    html = f"<p><b>{heading}</b> {escape(question.text)}</p><ul>{options}</ul><p>{ending}</p>"
    css_class = "ll-words-still ll-under-picture" if question.picture else "ll-words-still"
    return words_still("\n".join(lines), html, css_class)


def _problem(problem: Problem, record: Record) -> Output:
    answer = record.answer or {}
    worked = problem.draw(answer.get("seed") or 0)
    ending = f"To answer, {RUN_ALL}."
    if answer.get("typed"):
        same_numbers = answer.get("fingerprint") == markup.fingerprint(worked)
        opening = "You gave" if same_numbers else "When you last tried this problem, you gave"
        typed = " ".join(answer["typed"].replace("`", "").split())
        verdict = feedback.HEADINGS[answer["status"]] if answer["status"] else ""
        ending = f"{opening} `{typed}`. {verdict} {escape(answer['explanation'], quote=False)}"
    return _markdown(f"{markup.problem_markdown(worked)}\n\n{ending}")


def _progress(record: Record, doing: str) -> str:
    """The script that keeps the record also sums it up in a sentence."""
    summary = escape((record.answer or {}).get("summary", ""), quote=False)
    return f"{summary} To {doing}, {RUN_ALL}.".strip()


def _markdown(words: str) -> Output:
    """Both JupyterLab and GitHub will typeset the formulas in it."""
    markdown = f'<div class="ll-words-still">\n\n{words}\n\n</div>'
    return Output({"text/markdown": markdown, "text/plain": words}, {})
