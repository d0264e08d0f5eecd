"""A lesson in Firefox."""

import time

import pytest

from .. import course
from ..programs import need
from . import bare, firefox, lab

BOARD = ".ll-named-on_the_map"
RIGHT, HOME = "\ue014", "\ue011"


@pytest.fixture
def tab(tmp_path):
    """Lesson 02, run, with its map in view."""
    need(firefox.FIREFOX, "firefox-esr")
    (tmp_path / "profile").mkdir()
    with (
        lab.serve(["start"], tmp_path) as (address, token),
        firefox.launch(tmp_path / "profile") as tab,
    ):
        tab.go(f"{address}/lab/tree/{course.path_of('02').name}?token={token}")
        tab.wait("document.querySelector('#jp-main-statusbar').textContent.includes('| Idle')")
        tab.wait("!document.querySelector('#jupyterlab-splash')")
        tab.click(".lm-MenuBar-itemLabel", "Run")
        tab.click(".lm-Menu-item[data-command='runmenu:run-all']")
        tab.wait("document.querySelectorAll('.ll-caption:not(:empty)').length === 3")
        tab.wait("!document.querySelector('.jp-Notebook').textContent.includes('[*]')")
        tab.wait("!!document.querySelector('.jp-Cell.jp-mod-active')")  # as in lab.run_all
        for _ in range(4):  # the notebook settles its layout after a long jump
            tab.evaluate(f"document.querySelector('{BOARD}').scrollIntoView({{block: 'center'}})")
            time.sleep(0.5)
        yield tab


@pytest.mark.slow
def test_a_slider_a_preset_the_pointer_and_play(tab):
    def says(words):
        caption = f"document.querySelector('{BOARD} .ll-caption').textContent"
        assert tab.wait(f"{caption}.startsWith({words!r})")

    assert (
        tab.evaluate(
            "[...document.querySelectorAll('.ll-caption-still')].map((s) => s.offsetHeight)"
        )
        == [0] * 3
    )
    tab.click(f"{BOARD} button", "diverges")
    says(course.caption("02", "on_the_map", "diverges"))
    tab.evaluate(f"document.querySelector('{BOARD} [role=slider]').focus()")
    tab.press(RIGHT)
    says(course.caption("02", "on_the_map", rate=0.78))
    drawn = course.drawn(course.run("02")["on_the_map"])
    shown = tab.evaluate(f"({bare.PIXELS})(document.querySelector('{BOARD} canvas'))")
    assert bare.unlike(bare.picture(shown), bare.by_agg(drawn)) < 200

    tab.evaluate(f"document.querySelectorAll('{BOARD} [role=slider]')[1].focus()")
    tab.press(HOME)
    x, y = drawn.panels[1].transData.transform((6.5, 5.5)) / drawn.size
    tab.click(f"{BOARD} canvas", at=(x, 1 - y))
    says("At iteration 0, b = 6.")
    tab.click(f"{BOARD} button", "Play")
    says("At iteration 50,")
