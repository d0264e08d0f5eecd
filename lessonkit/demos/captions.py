"""Numbers as a caption says them."""

import math

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, figures: int = 3) -> str:
    """0.0123, −5,781 or 8.2 × 10⁶; NaN and infinity, where a descent ends up, in words."""
    if not math.isfinite(value):
        return "too large for the computer to hold"
    if value == 0 or 1e-4 <= abs(value) < 1e6:
        rounded = float(f"{value:.{figures}g}") + 0.0  # adding 0.0 turns −0 into 0
        has_no_decimals = abs(rounded) >= 10 ** (figures - 1)
        text = f"{value:,.0f}" if has_no_decimals else f"{rounded:.{figures}g}"
    else:
        digits, power = f"{value:.1e}".split("e")
        text = f"{float(digits):g} × 10{str(int(power)).translate(_RAISED)}"
        text = text.removeprefix("1 × ")
    return text.replace("-", "−")


def percent(share: float) -> str:
    """0.123 as 12.3%, and NaN, a ratio with nothing to divide by, as "undefined"."""
    return "undefined" if math.isnan(share) else f"{share:.1%}".replace(".0%", "%")
