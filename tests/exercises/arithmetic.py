"""Do the sums in a problem's working, as a calculator would."""

import math
import re
from functools import cache


@cache
def value(latex):
    """What a piece of LaTeX comes to, or None if it has an unknown in it."""
    for old, new in [(r"\times", "*"), ("e^", r"\exp"), ("^", "**"), ("{", "("), ("}", ")")]:
        latex = latex.replace(old, new)
    if not re.fullmatch(r"(\\(exp|log|sqrt)|[-+*/()\d. ])+", latex):
        return None
    return eval(re.sub(r"(?<=\d)\(", "*(", latex).replace("\\", "math."), {"math": math})


def links(worked):
    """Each = or ≈ in the working that has only numbers on both sides."""
    for formula in re.findall(r"\$(.+?)\$", " ".join(worked.working)):
        parts = re.split(r"(=|\\approx)", formula)
        for left, relation, right in zip(parts[::2], parts[1::2], parts[2::2]):
            if value(left) is not None and value(right) is not None:
                yield left, relation, right
