"""Write MathJax's MathML as MathML Core, which is the part of it that every browser knows.

Core has no bold or script letters but Unicode's own, and leaves tables, boxes and spacing to CSS.
"""

import re
import unicodedata
from contextlib import suppress
from html import escape
from typing import Any

from lessonkit.typeset.mathjax import Node

_ROWS = ("math", "inferredMrow", "mrow", "TeXAtom")
_EVERYWHERE = ("mathcolor", "mathbackground", "mathsize")
_OF_AN_OPERATOR = ("stretchy", "symmetric", "largeop", "movablelimits", "minsize", "maxsize")
_KEPT = {
    "mfrac": ("linethickness",),
    "mover": ("accent",),
    "munder": ("accentunder",),
    "munderover": ("accent", "accentunder"),
    "mstyle": ("displaystyle", "scriptlevel"),
    "mspace": ("width", "height", "depth"),
}
_PRIMES = ("′", "″", "‴")
_THICKNESS = "0.06em"
_LINE = f"{_THICKNESS} solid"
_STRIKE = (
    "linear-gradient(to {}, transparent calc(50% - 0.05em), currentColor 50%, "
    "transparent calc(50% + 0.05em))"
)
_STRIKES = {
    "updiagonalstrike": "bottom right",
    "updiagonalarrow": "bottom right",
    "northeastarrow": "bottom right",
    "downdiagonalstrike": "top right",
    "horizontalstrike": "bottom",
    "verticalstrike": "right",
}
_BORDERS = {
    "box": f"border: {_LINE}",
    "roundedbox": f"border: {_LINE}; border-radius: 0.3em",
    "circle": f"border: {_LINE}; border-radius: 50%",
    "actuarial": f"border-top: {_LINE}; border-right: {_LINE}",
    "longdiv": f"border-top: {_LINE}; border-left: {_LINE}",
    **{side: f"border-{side}: {_LINE}" for side in ("top", "bottom", "left", "right")},
}
# Unicode's names for the styles of letter, where they differ from MathJax's.
_STYLES = {
    "-tex-calligraphic": "script",
    "-tex-bold-calligraphic": "bold script",
    "bold-sans-serif": "sans-serif bold",
    "sans-serif-italic": "sans-serif italic",
    "sans-serif-bold-italic": "sans-serif bold italic",
    "bold-italic": "bold italic",
    "bold-script": "bold script",
    "bold-fraktur": "bold fraktur",
}
_TEXT_STYLES = {
    "bold": "font-weight: bold",
    "italic": "font-style: italic",
    "mathit": "font-style: italic",
    "monospace": "font-family: monospace",
    "sans-serif": "font-family: sans-serif",
}
# The characters that only MathJax's fonts draw well, or at all, and those that others have.
_CHARACTERS = str.maketrans(
    "\u2015\ue428\ue429\ue42a\ue42b\ue408\ue409\ue40a\ue410\ue411\ue412",
    "\u203e\u27f5\u27f6\u27f7\u21c4\u21cc\u21cc\u21cc\u2212\u003d\u2261",
)


def as_mathml(root: Node, displayed: bool) -> str:
    opening = '<math display="block">' if displayed else "<math>"
    return f"{opening}{_row(root.children)}</math>"


def _row(nodes: list[Node]) -> str:
    """These nodes side by side, with TeX's gaps. If there are line breaks, it is a table."""
    lines = [""]
    for node in nodes:
        if node.attributes.get("linebreak") == "newline":
            lines.append("")
            continue
        if node.space:
            lines[-1] += f'<mspace width="{_length(node.space)}"></mspace>'
        lines[-1] += _row(node.children) if node.kind == "inferredMrow" else _element(node)
    if len(lines) == 1:
        return lines[0]
    rows = "".join(f"<mtr><mtd>{line}</mtd></mtr>" for line in lines)
    return f'<mtable displaystyle="true">{rows}</mtable>'


def _element(node: Node) -> str:
    match node.kind:
        case "mi" | "mn" | "mo" | "mtext" | "ms":
            return _token(node)
        case "mtable":
            return _table(node)
        case "menclose":
            return _enclosed(node)
        case "mpadded":
            return _padded(node)
        case "mspace" if _length(node.attributes.get("width", "")).startswith("-"):
            return _tag("mspace", "", style=f"margin-left: {_length(node.attributes['width'])}")
        case "mover" | "munder" if _is_a_rule(node.children[1]):  # few fonts can stretch one
            side = "top" if node.kind == "mover" else "bottom"
            style = f"border-{side}: {_LINE}; padding-{side}: 0.1em"
            return _tag("mrow", _element(node.children[0]), node, style=style)
        case "msup" if node.children[1].text in _PRIMES:  # a font's prime is raised already
            return _tag("mrow", "".join(map(_element, node.children)), node)
        case "maction" | "semantics" | "MathChoice":
            return _element(node.children[0])
        case "none":
            return "<mrow></mrow>"
    is_a_row = node.kind in _ROWS or [child.kind for child in node.children] == ["inferredMrow"]
    content = _row(node.children) if is_a_row else "".join(map(_element, node.children))
    kept = _chosen(node, _KEPT.get(node.kind, ()))
    return _tag("mrow" if node.kind in _ROWS else node.kind, content, node, **kept)


def _is_a_rule(node: Node) -> bool:
    return node.text in ("\u2015", "\u203e", "_") and bool(node.attributes.get("stretchy"))


def _token(node: Node) -> str:
    variant = node.attributes.get("mathvariant", "normal")
    text = node.text.translate(_CHARACTERS)
    if node.kind == "mtext" or variant == "-tex-mathit" or text in _PRIMES:
        styles = [style for name, style in _TEXT_STYLES.items() if name in variant]
        return _tag("mtext", escape(text), node, style="; ".join(styles))
    attributes = {}
    if node.kind == "mo":
        attributes = {"lspace": "0", "rspace": "0"}  # the gaps are TeX's, and stand in the row
        attributes |= _chosen(node, (*_OF_AN_OPERATOR, "lspace", "rspace"))
    if node.kind == "mi" and len(text) == 1:
        if variant == "italic":  # as a browser sets it anyway
            return _tag("mi", escape(text), node)
        attributes = {"mathvariant": "normal"}
    styled = "".join(_styled(character, variant) for character in text)
    return _tag(node.kind, escape(styled), node, **attributes)


def _styled(character: str, variant: str) -> str:
    """Unicode's own character for a letter or digit in this style, if there is one."""
    style = _STYLES.get(variant, variant).upper()
    name = re.sub(r"^(LATIN|GREEK) |LETTER |LUNATE ", "", unicodedata.name(character, ""))
    # A few, such as ℝ, were in Unicode before the rest, and have shorter names.
    older_style = style.replace("FRAKTUR", "BLACK-LETTER")
    for candidate in (f"MATHEMATICAL {style} {name}", f"{older_style} {name}"):
        with suppress(KeyError):
            return unicodedata.lookup(candidate)
    return "ℎ" if (character, style) == ("h", "ITALIC") else character


def _table(table: Node) -> str:
    def nth(name: str, index: int) -> str:
        """The last value in such a list stands for all that follow it."""
        values = str(table.attributes[name]).split() or ["none"]
        return values[min(index, len(values) - 1)]

    columns = max((len(row.children) - _has_label(row) for row in table.children), default=0)
    rows = []
    for row_index, row in enumerate(table.children):
        has_label = _has_label(row)
        cells = []
        for column, cell in enumerate(row.children[has_label:]):
            side = str(cell.attributes["columnalign"]).split()[0]
            before = _length(nth("columnspacing", column - 1)) if column else "0em"
            after = _length(nth("columnspacing", column)) if column < columns - 1 else "0em"
            styles = [f"padding-inline: calc({before} / 2) calc({after} / 2)"]
            if side != "center":  # Chromium aligns formulas only by its own name for the side
                styles.append(f"text-align: {side}; text-align: -webkit-{side}")
            if column and (line := nth("columnlines", column - 1)) != "none":
                styles.append(f"border-left: {_THICKNESS} {line}")
            if row_index and (line := nth("rowlines", row_index - 1)) != "none":
                styles.append(f"border-top: {_THICKNESS} {line}")
            cells.append(_tag("mtd", _row(cell.children), cell, style="; ".join(styles)))
        if has_label:
            cells += ["<mtd></mtd>"] * (columns - len(cells))
            cells.append(_tag("mtd", _row(row.children[0].children), style="padding-left: 2em"))
        rows.append(_tag("mtr", "".join(cells)))
    frame = table.attributes["frame"]
    style = f"border: {_THICKNESS} {frame}" if frame in ("solid", "dashed") else ""
    return _tag("mtable", "".join(rows), table, style=style, **_chosen(table, ("displaystyle",)))


def _has_label(row: Node) -> bool:
    """If so, the label is its first child, although it is shown last."""
    return row.kind == "mlabeledtr"


def _enclosed(node: Node) -> str:
    notations = node.attributes.get("notation", "longdiv").split()
    styles = [_BORDERS[name] for name in notations if name in _BORDERS]
    if styles:
        styles.append("padding: 0.2em")
    if strikes := [_STRIKE.format(_STRIKES[name]) for name in notations if name in _STRIKES]:
        styles.append(f"background: {', '.join(strikes)}; print-color-adjust: exact")
    return _tag("mrow", _row(node.children), node, style="; ".join(styles))


def _padded(node: Node) -> str:
    """Core takes only plain lengths, and MathJax also has "+1em" and "-1width"."""
    content = _row(node.children)
    sizes = _chosen(node, ("width", "height", "depth", "lspace", "voffset"))
    if share := re.fullmatch(r"(-?[\d.]+)width", sizes.get("lspace", "")):
        content = _tag("mrow", content, style=f"translate: {float(share[1]):.0%}")
        del sizes["lspace"]
    styles = []
    for name, side in {"width": "right", "height": "top", "depth": "bottom"}.items():
        if sizes.get(name, "").startswith(("+", "-")):
            change = sizes.pop(name)
            styles.append(f"{'padding' if change[0] == '+' else 'margin'}-{side}: {change}")
    return _tag("mpadded", content, node, style="; ".join(styles), **sizes)


def _chosen(node: Node, names: tuple[str, ...]) -> dict[str, str]:
    """Those of these attributes that the node has, as they are written in MathML."""
    values = {name: node.attributes.get(name, "") for name in names}
    return {
        name: str(value).lower() if isinstance(value, bool) else _length(value)
        for name, value in values.items()
        if value not in ("", "infinity", None)
    }


def _length(value: Any) -> str:
    """CSS has neither TeX's unit mu, which is an eighteenth of an em, nor names for its spaces."""
    names = ["veryverythin", "verythin", "thin", "medium", "thick", "verythick", "veryverythick"]
    if named := re.fullmatch(r"(negative)?(\w+)mathspace", str(value)):
        value = f"{'-' if named[1] else ''}{names.index(named[2]) + 1}mu"
    return re.sub(r"([\d.]+)mu$", lambda mu: f"{float(mu[1]) / 18:.3f}em", str(value))


def _tag(name: str, content: str, node: Node | None = None, style: str = "", **more: str) -> str:
    """An element, with any colour, size or style that the author gave to `node`."""
    if node:
        more |= _chosen(node, _EVERYWHERE)
        style = "; ".join(filter(None, [style, node.attributes.get("style")]))
    attributes = more | ({"style": style} if style else {})
    written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    return f"<{name}{written}>{content}</{name}>"
