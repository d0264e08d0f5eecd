import pytest

from lecturelib.live import table


def test_a_cell_stays_text(monkeypatch):
    shown = []
    monkeypatch.setattr("lessonkit.demos.table.display", shown.append)
    table(["<b>name", "share"], [["$a$ & <i>", 0.5]])
    html = shown[0]._repr_html_()
    assert "<th>&lt;b&gt;name</th>" in html and "<td>$a$ &amp; &lt;i&gt;</td><td>0.5</td>" in html
    assert "mathjax_ignore" in html and repr(shown[0]) == "<b>name | share\n$a$ & <i> | 0.5"


def test_a_short_row_is_named():
    with pytest.raises(ValueError, match="Row 2 has 1 cells, for 2 headings"):
        table("ab", [(1, 2), (3,)])
