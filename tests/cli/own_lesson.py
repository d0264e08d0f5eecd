"""A lecturer's own lesson, with every kind of item, in words that could be taken for markup."""

from pathlib import Path

import nbformat
from PIL import Image

AWKWARD = r"a {brace} ~ tilde } # &amp; <b>bold</b> \} $$5$$ \(x\) f(y) {1:SA:=no} {#1} 100%" + "\\"

CHECKS = r"""
import base64, io

from PIL import Image

from lecturelib.exercises import Derivation, Problem, Question, Worked

file = io.BytesIO()
Image.new("RGB", (60, 20), "teal").save(file, "png")
TEAL = "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


def halve(rng):
    n = rng.randint(1, 9999)
    return Worked(
        rf"Halve ${n}$. Ignore {{1:SA:=no}}, <script>, ~ and $a < b$.",
        answer=n / 2,
        working=[rf"$$\frac{{{n}}}{{2}} = {n / 2}$$"],
        mistakes={AWKWARD: 2 * n},
    )


def sum_and_third(rng):
    a, b = rng.sample(range(2, 999), 2)
    return Worked(
        rf"Take the set $\{{{a}, {b}\}}$, an open {{ and {{#1}}."
        f"\n\n![A teal bar]({TEAL})\n\n"
        rf"Find the sum, $\frac{{{a}}}{{3}}$ and $0 \times {b}$.",
        answer={"sum {s}": a + b, "third ~ <t>": a / 3, "product": 0},
        working=[f"The sum is ${a + b}$.", f"![A teal bar]({TEAL})"],
        mistakes={
            AWKWARD: [a - b, a / 3, 0],
            "You subtracted, and then tripled.": [a - b, 3 * a, 0],
        },
        places=3,
    )


def toss(rng):
    n = rng.choice([1, 2, 3])
    return Worked(f"Double ${n}$.", answer=2 * n, working=["Add it to itself."], places=0)


def slope_of_a_power(rng):
    n = rng.randint(2, 9999)
    return Worked(
        f"Differentiate ${n}x^2$.",
        answer=lambda x: 2 * n * x,
        variables={"x": (1, 2)},
        working=[f"The power rule gives ${2 * n}x$."],
    )


def explain_a_split(rng):
    return Worked(
        "Why do we hold out a test set?",
        answer=None,
        working=["The training error is too low.", "New examples are fair.", "Use them once."],
    )


def two_lines(ax):
    ax.plot([0, 1], [0, 1], label="A")
    ax.plot([0, 1], [1, 0], label="B")
    ax.legend()
    return 'Line "A" rises, and line {B} falls.'


PROBLEMS = [Problem(f) for f in (halve, sum_and_third, toss, slope_of_a_power, explain_a_split)]
QUESTIONS = [
    Question(
        "which_falls",
        "Which line falls? " + AWKWARD,
        {"Line A": "That one rises.", "Line B " + AWKWARD: "It goes down. " + AWKWARD},
        right=1,
        picture=two_lines,
    ),
    Question("next_toss", "Heads or tails?", {"Either": "So it is.", "Heads": "Not so."}, right=0),
]
DERIVATIONS = [
    Derivation(
        "least_square",
        [
            "We shall minimise $(w - 3)^2$.",
            Worked(
                "Differentiate it.",
                answer=lambda w: 2 * (w - 3),
                variables={"w": (-2, 2)},
                working=["The chain rule gives $2(w - 3)$."],
            ),
            "Now set the derivative to zero.",
            Question("why", "Why?", {"It is level there": "Just so.", "Habit": "No."}, right=0),
            "So the minimum is at three.",
        ],
    )
]
"""

CELLS = [
    'predict("next_toss")',
    'practise("halve")',
    'practise("sum_and_third")',
    'practise("toss")',
    'practise("slope_of_a_power")',
    'practise("explain_a_split")',
    'ask("which_falls")',
    'derive("least_square")',
    'check("an_exercise", print)',
]
TITLE = "Week 3: <b>input/output</b> & more"
PATH = "week/week_3.ipynb"


def write(cells=CELLS, checks=CHECKS, prose=""):
    """Put the lesson at `PATH`, and its checks beside it."""
    Path("week/checks").mkdir(parents=True, exist_ok=True)
    Path("week/checks/mine.py").write_text(f"AWKWARD = {AWKWARD!r}\n{checks}", encoding="utf-8")
    opening = nbformat.v4.new_markdown_cell(f"# {TITLE}\n\n{prose}")
    made = [opening, *map(nbformat.v4.new_code_cell, cells)]
    nbformat.write(nbformat.v4.new_notebook(cells=made), PATH)


def write_with_a_macro_and_a_picture_file():
    checks = CHECKS.replace('"Add it to itself."', r'r"In $\reals$: ![a map](map.png)"')
    write(['practise("toss")'], checks, prose=r"$\newcommand{\reals}{\mathbb{R}}$")
    Image.new("RGB", (60, 20), "teal").save("week/map.png")
