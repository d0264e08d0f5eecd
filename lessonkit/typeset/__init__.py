"""The one typesetter: Markdown with formulas becomes HTML that needs no script and no other file.

Pages, slides, sheets and problems all come through here. Read in this order:

    prose.py         Markdown, and the outputs of cells, as JupyterLab shows them
    files.py         puts pictures and small linked files into the HTML itself
    formulas.py      one formula as MathML, with the macros that its notebook has defined
    mathjax.py       runs JupyterLab's own MathJax, by way of mathjax.js
    mathml_core.py   writes MathJax's result in the part of MathML that browsers know
"""

from lessonkit.typeset.formulas import FormulaRenderer, mathml, mathml_or_latex
from lessonkit.typeset.prose import (
    addresses_in_cell,
    addresses_in_html,
    typeset,
    typeset_cell,
    typeset_output,
    use_macros_of,
)

__all__ = ["FormulaRenderer", "mathml", "mathml_or_latex", "use_macros_of"]
__all__ += ["addresses_in_cell", "addresses_in_html", "typeset", "typeset_cell", "typeset_output"]
