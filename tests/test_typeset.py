"""The one typesetter."""

import re

import pytest

from lessonkit.typeset import mathml_or_latex, typeset, typeset_cell


@pytest.mark.parametrize(
    ("markdown", "inline", "displayed"),
    [
        ("$a * b$ and $c * d$", 2, 0),
        ("$$\na_1\n\n+ b_1\n$$", 0, 1),
        (r"\\(a\\) and \\[b\\]", 1, 1),
        (r"\begin{align} a &= b \\ &= c \end{align}", 0, 1),
        (r"\$5 and \$6", 0, 0),
        (r"\\$5 and \\$6", 0, 0),
        ("`$a$` and\n\n```\n$b$\n```\n\n$c$", 1, 0),
        ("It costs $5.\n\nThat costs $6.", 0, 0),
        ("| a | b |\n|---|---|\n| $|x|$ | y |", 1, 0),
    ],
)
def test_formulas_are_found_as_jupyterlab_finds_them(markdown, inline, displayed):
    page = typeset(markdown)
    assert (page.count("<math>"), page.count('<math display="block"')) == (inline, displayed)
    assert "<em>" not in page and "\\" not in page


def test_html_is_text_except_in_a_cell(tmp_path):
    assert "&lt;b&gt;" in typeset("<b>bold</b>")
    assert "<b>bold</b>" in typeset_cell({"source": "<b>bold</b>"}, tmp_path)


def test_an_unknown_command_is_an_error_or_is_left_for_mathjax():
    with pytest.raises(ValueError, match="can't typeset"):
        typeset(r"$\wts < 1$")
    assert r"$\wts &lt; 1$" in typeset(r"$\wts < 1$", mathml_or_latex)


def test_a_heading_has_the_id_that_jupyterlab_gives_it(tmp_path):
    page = typeset_cell({"source": "## Newton's *method* & λ"}, tmp_path)
    assert 'id="Newton&#x27;s-method-&amp;-λ"' in page


def test_pictures_travel_inside_the_page(tmp_path):
    (tmp_path / "week").mkdir()
    (tmp_path / "my fit.png").write_bytes(b"file")
    (tmp_path / "marks.csv").write_bytes(b"secret")
    source = "![a](../my%20fit.png) <img src='../my fit.png'> ![b](attachment:my%20own.png)"
    source += " ![c](../marks.csv) ![d](https://example.org/d.png)"
    cell = {"source": source, "attachments": {"my own.png": {"image/png": "cGFzdGVk"}}}
    addresses = re.findall(r"""src=["']([^"']*)""", typeset_cell(cell, tmp_path / "week"))
    file, pasted = "data:image/png;base64,ZmlsZQ==", "data:image/png;base64,cGFzdGVk"
    assert addresses == [file, file, pasted, "../marks.csv", "https://example.org/d.png"]


def test_a_formula_in_a_pictures_description_leaves_its_tag_whole():
    assert 'alt="Plot of $x$."' in typeset("![Plot of $x$.](https://example.org/a.png)")
