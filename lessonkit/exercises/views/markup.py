"""The HTML of a prediction and of a problem. The scripts in `scripts/` bring it to life."""

import hashlib
import json
from html import escape
from typing import Any

from lessonkit.exercises.authoring.problem import Problem, Worked
from lessonkit.exercises.authoring.question import LETTERS, Question
from lessonkit.exercises.authoring.scheme import mark_scheme
from lessonkit.typeset import FormulaRenderer, mathml, typeset


def prediction_html(question: Question) -> str:
    buttons = []
    for index, (option, feedback) in enumerate(question.options.items()):
        about = {"words": option, "feedback": feedback, "right": index == question.right}
        buttons.append(
            f'<button type="button" class="ll-option" data-option="{_attribute(about)}">'
            f"{LETTERS[index]}.&ensp;{escape(option)}</button>"
        )
    return f"""
        <div class="ll-question mathjax_ignore" data-name="{escape(question.name)}">
          <p><b>Predict.</b> {escape(question.text)}</p>
          {"".join(buttons)}
          <div class="reply" role="status"><p><i>Decide, then press your answer.</i></p></div>
        </div>"""


def problem_html(name: str, version: dict[str, Any]) -> str:
    """A problem that starts at this version, which comes from `problem_version`."""
    without_html = {key: version[key] for key in ("seed", "fingerprint", "scheme")}
    return f"""
        <div class="problem" data-name="{escape(name)}" data-version="{_attribute(without_html)}">
          <div class="question">{version["question"]}</div>
          <form class="needs-script">
            <label>Answer <input autocomplete="off" autocapitalize="off" spellcheck="false"></label>
            <button class="primary">Check</button>
            <button type="button" class="another">Another</button>
          </form>
          <div class="reply mathjax_ignore" role="status"></div>
          <details>
            <summary>Show the working</summary>
            <div class="working">{version["working"]}</div>
          </details>
        </div>"""


def problem_version(
    problem: Problem, seed: int, render_formula: FormulaRenderer = mathml
) -> dict[str, Any]:
    """All that a browser needs in order to set and mark the problem with this seed's numbers."""
    worked = problem.draw(seed)
    return {
        "seed": seed,
        "fingerprint": answer_fingerprint(worked),
        "question": typeset(problem_markdown(worked), render_formula),
        "working": typeset(worked.working_with_answer, render_formula),
        "scheme": mark_scheme(worked),
    }


def problem_markdown(worked: Worked) -> str:
    """The question as it stands in a lesson, where it needs a heading."""
    return f"**By hand.** {worked.question_with_instructions}"


def answer_fingerprint(worked: Worked) -> str:
    """It changes if a later release gives this seed other numbers, but not if it only rewords."""
    return hashlib.sha256(worked.answer_as_text.encode()).hexdigest()[:8]


def _attribute(value: Any) -> str:
    return escape(json.dumps(value))
