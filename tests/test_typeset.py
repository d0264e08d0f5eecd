"""The one typesetter."""

import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from lessonkit.typeset import (
    mathml,
    mathml_or_latex,
    typeset,
    typeset_cell,
    typeset_output,
    use_macros_of,
)

COMMANDS = Path(__file__).with_name("mathjax_commands.txt").read_text().splitlines()
# The elements that browsers lay out.
MATHML_CORE = (
    "math|mfrac|mi|mmultiscripts|mn|mo|mover|mpadded|mphantom|mprescripts|mroot|mrow|mspace|msqrt"
    "|mstyle|msub|msubsup|msup|mtable|mtd|mtext|mtr|munder|munderover"
)


@pytest.fixture(autouse=True)
def no_macros():
    use_macros_of([])
    yield
    use_macros_of([])


def symbols(page):
    return "".join(BeautifulSoup(page, "html.parser").text.split()).replace("\u2061", "")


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


@pytest.mark.parametrize("latex", COMMANDS)
def test_what_mathjax_knows_becomes_what_a_browser_knows(latex):
    formula = BeautifulSoup(mathml(latex, True), "html.parser")
    assert {element.name for element in formula()} <= set(MATHML_CORE.split("|"))
    assert {element["mathvariant"] for element in formula(mathvariant=True)} <= {"normal"}
    assert formula.text and not re.search(r"[\\\ue000-\uf8ff]|mathspace|\dmu", str(formula))


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        (r"$\newcommand{\wts}{\mathbf{w}}$ $\wts^2$", "𝐰2"),
        (r"$\renewcommand{\vec}[1]{\boldsymbol{#1}}$ $\vec\theta$", "𝜽"),
        (r"$\def\a{1}\a$ $\def\a{2}$ $\a$", "12"),
        (r"$\DeclareMathOperator{\tr}{tr}$ $\tr \mathbb{R} \mathcal{L} \mathfrak{R}$", "trℝℒℜ"),
        (r"\begin{align} a &= b \end{align}", "a=b"),  # JupyterLab numbers no line by itself
        (r"$$a \tag{7} \label{it}$$ By \eqref{it}", "a(7)By(7)"),
        (r"$\def\a{}\text{<b>}$", "<b>"),
        ("    $indented$\n\n<code>$x$</code>", "$indented$$x$"),
    ],
)
def test_formulas_say_what_they_say_in_jupyterlab(tmp_path, markdown, expected):
    assert symbols(typeset_cell({"source": markdown}, tmp_path)) == expected


def test_macros_last_for_one_notebook():
    cell = {"cell_type": "markdown", "source": r"$\let\old\alpha \renewcommand{\alpha}{\old_1}$"}
    for _ in range(2):
        use_macros_of([cell])
        assert symbols(typeset(r"$\alpha$")) == "α1"
    use_macros_of([])
    assert symbols(typeset(r"$\alpha$")) == "α"


def test_a_macro_that_never_ends_is_an_error():
    with pytest.raises(ValueError, match="can't typeset"):
        typeset(r"$\def\again{\again}\again$")


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ({"text/latex": r"$\displaystyle \alpha$"}, "α"),
        ({"text/latex": r"*So* <b> \(\beta\) costs \$5"}, "*So*<b>βcosts$5"),
        ({"text/markdown": r"*So* $\beta$"}, "Soβ"),
        ({"text/html": r"<th>$\beta$</th><td>$5 % {$</td><pre>$a$</pre>"}, "β5$a$"),
        ({"text/html": r"<td>$\nonsense$</td>"}, r"$\nonsense$"),
    ],
)
def test_outputs_have_formulas_too(tmp_path, data, expected):
    assert symbols(typeset_output(data, tmp_path)) == expected


@pytest.mark.parametrize("name", ["my fit.png", "my%20fit.png"])
@pytest.mark.parametrize("written", ["my fit.png", "my%20fit.png"])
def test_a_pasted_pictures_name_may_have_a_space(tmp_path, name, written):
    cell = {"source": f"![a](attachment:{written})", "attachments": {name: {"image/png": "AA=="}}}
    assert 'src="data:image/png;base64,AA=="' in typeset_cell(cell, tmp_path)


@pytest.mark.parametrize(
    ("source", "in_notebook", "on_website"),
    [
        (
            'A <span class="notebook-only">**drag** $x$</span><!-- website: *b* $y$ -->',
            "Adragx",
            "Aby",
        ),
        ('<div class="notebook-only">\n\n- <div>a</div>\n\n</div>\n\nb', "ab", "b"),
        ("<!-- website:\n- a\n- b\n-->", "", "ab"),
        ("`<!-- website: a -->`", "<!--website:a-->", "<!--website:a-->"),
        ("<!-- a note -->b", "b", "b"),
    ],
)
def test_a_sentence_for_each_medium(tmp_path, source, in_notebook, on_website):
    assert symbols(typeset_cell({"source": source}, tmp_path)) == in_notebook
    assert symbols(typeset_cell({"source": source}, tmp_path, on_website=True)) == on_website


def test_a_notebook_only_item_leaves_no_bullet(tmp_path):
    cell = {"source": '- a\n- <span class="notebook-only">b</span>'}
    assert typeset_cell(cell, tmp_path, on_website=True).count("<li>") == 1


def test_a_linked_file_travels_inside_a_talk_or_a_problem(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in {"marks.csv": "61", ".env": "61", "film.mp4": "6" * 2_000_000}.items():
        (tmp_path / name).write_text(content)
    source = "[a](marks.csv) [b](.env) [c](film.mp4) [d](#part)"
    for page in (typeset(source), typeset_cell({"source": source}, tmp_path)):
        marks, *others = BeautifulSoup(page, "html.parser")("a")
        assert marks["download"] == "marks.csv" and marks["href"].endswith(";base64,NjE=")
        assert [link["href"] for link in others] == [".env", "film.mp4", "#part"]
