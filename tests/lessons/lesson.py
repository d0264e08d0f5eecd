"""A lesson's figures and formulas, and a record of which of them its tests have held to account.

A test names a passage by its permanent id, and gives the figures or formulas that it must have.
No test sees the words between them, so a sentence can be reworded freely.
"""

import re
from functools import cache
from types import SimpleNamespace

import nbformat

from lecturelib.course import COURSE
from lecturelib.exercises import Question, Worked
from lessonkit.demos.isolation import Style
from lessonkit.demos.scene import Scene
from lessonkit.publish.site.grid import places_to_draw

from .. import course
from ..exercises.marking import mark
from . import figures, latex
from .seen import Seen

FORMULA = re.compile(r"\$\$(.+?)\$\$|\$(.+?)\$", re.S)
SIGN = re.compile(r"[-+=<>/]|\\(frac|le|ge|to|leftarrow|top)\b")


def passages(number):
    """Each Markdown cell by its id, and each question and derivation, whole, by its name."""
    cells = nbformat.read(course.path_of(number), as_version=4).cells
    found = {cell.id: cell.source for cell in cells if cell.cell_type == "markdown"}
    checks = course.checks(number)
    for question in checks.QUESTIONS:
        found[question.name] = _words_of(question)
    for derivation in getattr(checks, "DERIVATIONS", []):
        found[derivation.name] = "\n".join(map(_words_of, derivation.steps))
    return found


def _words_of(step):
    if isinstance(step, Question):
        options = [f"{option}\n{feedback}" for option, feedback in step.options.items()]
        return "\n".join([step.text, *options])
    if isinstance(step, Worked):
        return "\n".join([step.question, *step.working, *step.mistakes])
    return step


@cache
def on_the_website(number, name):
    """The values that each control of this demo has on the website, which may skip some."""
    scene = course.run(number)[name].scene
    pairs = zip(scene.controls.items(), places_to_draw(scene))
    return {key: list(map(control.value_at, places)) for (key, control), places in pairs}


class Lesson:
    def __init__(self, number):
        self.number, self.checks = number, course.checks(number)
        self._passages = passages(number)
        self._held = {passage: set() for passage in self._passages}  # places in each text

    @property
    def names(self):
        """The lesson's variables after Run All."""
        return SimpleNamespace(**course.run(self.number))

    def seen(self, name, preset=None, **values):
        return Seen(self.number, name, preset, **values)

    def check_presets(self, table):
        """`table[demo][preset]` says whether what is seen fits the name. None may be left out."""
        demos = course.demos(course.run(self.number))
        offered = {
            name: set(demo.scene.presets) for name, demo in demos.items() if demo.scene.presets
        }
        assert offered == {name: set(presets) for name, presets in table.items()}
        for name, presets in table.items():
            for preset, fits in presets.items():
                assert fits(seen := self.seen(name, preset)), f"{name} at {preset}: {seen}"

    def solution(self, name):
        return {exercise.name: exercise for exercise in self.checks.EXERCISES}[name].function

    def answer(self, name):
        """The option that a question marks as right."""
        question = {question.name: question for question in self.checks.QUESTIONS}[name]
        return list(question.options)[question.right]

    def picture(self, name):
        """The panels of a question's picture, and its description."""
        draw = {question.name: question for question in self.checks.QUESTIONS}[name].picture
        scene = Scene(draw, {}, {}, None, None, Style(COURSE.plot_style))
        frame = scene.frame([])
        assert not frame.failed, frame.caption
        return scene.canvas().panels, frame.caption

    def fills(self, name, *typed):
        """These formulas, in order, are marked right in the derivation's gaps for typing."""
        derivation = {each.name: each for each in self.checks.DERIVATIONS}[name]
        gaps = [step for step in derivation.steps if isinstance(step, Worked)]
        for gap, formula in zip(gaps, typed, strict=True):
            assert mark(gap, str(formula))[0] == "right", (formula, mark(gap, str(formula)))

    def states(self, passage, *wanted, in_order=False):
        """The passage has each of these figures or `$formulas$`, which the test has worked out.

        Ask for them `in_order` if one could be taken for another, as in a table.
        """
        last = -1
        for item in wanted:
            spans = self._hold(passage, item)
            later = [start for start, _ in spans if start > last]
            assert later, f"{passage} lacks {item}, or has it out of order"
            last = later[0] if in_order else -1

    def supposes(self, passage, *premises):
        """These figures or formulas are premises, or a manner of speaking, and not results."""
        for item in premises:
            self._hold(passage, item)

    def asks(self, passage, name, preset=None, **values):
        """The passage names these settings, and the demo reaches them. Returns what is seen."""
        seen = self.seen(name, preset, **values)
        for control, value in values.items():
            assert seen.values[control] == value, f"{name} has no stop at {control} = {value}"
            assert value in on_the_website(self.number, name)[control], (
                f"add {value} to the suggested values of {name}'s {control}"
            )
            spans = figures.worth(self._passages[passage], value)
            assert spans, f"{passage} does not ask for {control} = {value}"
            self._mark(passage, spans)
        return seen

    def formulas(self, passage):
        """The LaTeX of all the passage's formulas, for a test that checks each in turn."""
        matches = list(FORMULA.finditer(self._passages[passage]))
        self._mark(passage, [match.span() for match in matches])
        return [match[match.lastindex] for match in matches]

    def code(self, passage):
        """All that the passage has between backticks."""
        return re.findall(r"`([^`\n]+)`", self._passages[passage])

    def formula(self, beginning):
        """The LaTeX of the one formula that begins so. A whole inline one may end in its `$`."""
        formulas = set()
        for passage, text in self._passages.items():
            for match in FORMULA.finditer(text):
                if _bare(match[0].lstrip("$")).startswith(_bare(beginning)):
                    formulas.add(match[match.lastindex])
                    reasons = re.compile(latex.REASON, re.S).finditer(text, *match.span())
                    unread = {k for reason in reasons for k in range(*reason.span())}
                    self._held[passage].update(set(range(*match.span())) - unread)
        assert len(formulas) == 1, f"{len(formulas)} formulas begin {beginning}: {formulas}"
        return formulas.pop()

    def steps(self, beginning, meanings):
        return latex.steps(self.formula(beginning), meanings)

    def value(self, beginning, meanings):
        (value,) = latex.values(self.formula(beginning), meanings)
        return value

    def holds(self, beginning, meanings):
        """Each side of each = in this formula equals the other, and so does each side of a ←."""
        steps = self.steps(beginning, meanings)
        assert steps
        for count, step in enumerate(steps, 1):
            assert step.relation in ("=", r"\leftarrow"), step
            assert latex.same(step.left, step.right), f"step {count} is false: {step}"

    def unheld(self):
        """Each figure, and each sign in a formula, that no test has read, amid its neighbours."""
        loose = []
        for passage, text in self._passages.items():
            wanted = [figure.span for figure in figures.claimed(text)]
            for match in FORMULA.finditer(text):
                wanted += [sign.span() for sign in SIGN.finditer(text, *match.span())]
            for start, end in sorted(wanted):
                if start not in self._held[passage]:
                    context = text[max(start - 30, 0) : end + 30]
                    loose.append(f"{passage}: {text[start:end]} in {context!r}")
        return loose

    def _hold(self, passage, item):
        """Mark each place at which the passage has this figure or formula, and return them."""
        text, item = self._passages[passage], str(item)
        if item.startswith("$"):
            spans = _in_formulas(text, item.strip("$"))
        else:
            spans = figures.spelt(text, item)
        self._mark(passage, spans)
        return spans

    def _mark(self, passage, spans):
        for span in spans:
            self._held[passage].update(range(*span))


def _in_formulas(text, piece):
    """Where a formula of the text has this piece of LaTeX, however it is spaced."""
    letters = r"\s*".join(map(re.escape, re.sub(r"\s", "", piece)))
    pattern = re.compile(letters)
    formulas = FORMULA.finditer(text)
    found = [match for formula in formulas for match in pattern.finditer(text, *formula.span())]
    spans = [match.span() for match in found]
    return [span for span in spans if not any(_cuts_a_number(text, place) for place in span)]


def _cuts_a_number(text, place):
    return any(m.start() < place < m.end() for m in re.finditer(r"\d+(\.\d+)?", text))


def _bare(formula):
    return re.sub(r"\\begin\{aligned\}|\s", "", formula)
