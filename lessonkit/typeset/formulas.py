"""One formula as MathML.

math-core sets an ordinary formula at once. Any other goes to JupyterLab's own MathJax, which takes
a moment to start. As in JupyterLab, a macro stays defined for all the formulas that follow it.
"""

import html
import re
from collections.abc import Callable
from contextlib import suppress

from math_core import LatexError, LatexToMathML

from lessonkit.typeset.mathjax import MathJax
from lessonkit.typeset.mathml_core import as_mathml

FormulaRenderer = Callable[[str, bool], str]  # from LaTeX, and whether it is displayed, to HTML

# Each of these commands bears on later formulas.
_DEFINITION = re.compile(
    r"\\((re)?new(command|environment|tagform)|g?def|let|Declare[A-Za-z]+|definecolor|Newextarrow"
    r"|require|label|mathtoolsset|usetagform)(?![A-Za-z])"
)
# math-core accepts these, but it would number each line, or lose a line break or a reference.
_SET_DIFFERENTLY = re.compile(r"\\(begin\{(align|alignat|equation|gather|multline)\b|tag|eqref)")
_LETTER = r"(<mi>\w</mi>|<mover[^<>]*><mi>\w</mi><mo[^<>]*>.</mo></mover>)"  # perhaps with a hat
_PRIME = re.compile(rf"<msup>{_LETTER}<mo>([′″])</mo></msup>")
_PRIME_AND_SUBSCRIPT = re.compile(
    rf"<msubsup>{_LETTER}(<m[in]>\w+</m[in]>)<mo>([′″])</mo></msubsup>"
)
_ROW_SPACING = re.compile(r"(?<=\\\\)\[[\d.]+\w\w\]")

_with_macros: MathJax | None = None  # there is one from the notebook's first definition onwards


def forget_macros() -> None:
    global _with_macros
    _with_macros = None


def is_definition(latex: str) -> bool:
    return bool(_DEFINITION.search(latex))


def mathml(latex: str, displayed: bool) -> str:
    """One formula as MathML. A displayed formula stands on a line of its own."""
    global _with_macros
    if is_definition(latex) and not _with_macros:
        _with_macros = MathJax()
    breaks_line = r"\\" in latex and r"\begin" not in latex
    if not (_with_macros or breaks_line or _SET_DIFFERENTLY.search(latex)):
        with suppress(LatexError):
            return _by_math_core(latex, displayed)
    return as_mathml((_with_macros or MathJax()).parse(latex, displayed), displayed)


def mathml_or_latex(latex: str, displayed: bool) -> str:
    """For a page that has a MathJax of its own, which may know macros that we have not seen.

    It is left whatever we can't set. It is left each definition too, for the sake of its outputs.
    """
    with suppress(ValueError):
        markup = mathml(latex, displayed)
        if not is_definition(latex):
            return markup
    dollars = "$$" if displayed else "$"
    return f'<span class="ll-latex">{dollars}{html.escape(latex)}{dollars}</span>'


def _by_math_core(latex: str, displayed: bool) -> str:
    converter = LatexToMathML(fancy_error=False)
    without_spacing = _ROW_SPACING.sub("", latex)  # the converter would print the [1ex] of \\[1ex]
    markup = converter.convert_with_local_state(without_spacing, displaystyle=displayed)
    # A font's prime is small and raised already, and as a superscript it all but vanishes.
    markup = _PRIME_AND_SUBSCRIPT.sub(r"<msub><mrow>\1<mtext>\3</mtext></mrow>\2</msub>", markup)
    return _PRIME.sub(r"<mrow>\1<mtext>\2</mtext></mrow>", markup)
