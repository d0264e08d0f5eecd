"""Every demo's longest slider in JupyterLab and Chromium: key presses, a drag, and Play.

`python -m tests.benchmarks.browser [NUMBER ...]`, by default all.
"""

import sys

import numpy as np
from playwright.sync_api import expect

from lecturelib.live import Slider, Steps

from .. import course
from ..browser import lab
from .watching import APPROACH_MS, drag, key_presses, laboratory, watched

SETTINGS = [("loopback", 1), ("80 ms", 2)]


def at_once(page):
    """The percentage of the latest moves that were drawn along with their read-out."""
    return 100 * np.mean(page.evaluate("moves.splice(0)"))


def measure(page, demo):
    sliders = {key: c for key, c in demo.scene.controls.items() if isinstance(c, Slider)}
    key = max(sliders, key=lambda key: len(sliders[key].stops))
    board = lab.demo(page, demo.name)
    row = board.locator(".widget-hslider").nth(list(sliders).index(key))
    row.locator(".widget-readout").evaluate("node => { follow(node); moves.length = 0 }")
    row.get_by_role("slider").focus()
    page.wait_for_timeout(APPROACH_MS)
    wait, keys = key_presses(page, row.get_by_role("slider")), at_once(page)
    drag(page, row)
    dragged = at_once(page)

    stop = sliders[key].stops[
        round(float(row.get_by_role("slider").get_attribute("aria-valuenow")))
    ]
    demo.reset()
    demo.set(**{key: stop})
    expect(board.get_by_role("status")).to_have_text(demo.caption)
    return len(sliders[key].stops), wait, keys, dragged, played(page, board, sliders)


def played(page, board, sliders):
    """The percentage of Play's moves that are drawn, in its first second and a half."""
    places = [place for place, slider in enumerate(sliders.values()) if isinstance(slider, Steps)]
    if not places:
        return np.nan
    row, play = board.locator(".widget-hslider").nth(places[0]), board.locator(".ll-play")
    row.get_by_role("slider").press("End")
    page.wait_for_timeout(400)
    row.locator(".widget-readout").evaluate("""node => {
        window.steps = new Set();
        pictures = 0;
        new MutationObserver(() => steps.add(node.textContent)).observe(node, { childList: true });
    }""")
    play.click()
    page.wait_for_timeout(1500)
    play.click()
    page.wait_for_timeout(400)
    return page.evaluate("100 * Math.min(1, pictures / steps.size)")


def main(numbers):
    with laboratory() as (browser, _, links):
        for link, density in SETTINGS:
            print(f"\n{link}, density {density}\n")
            print(
                "| Demo | Stops | Key, ms | Keys at once, % | Drag, % | Play, % |\n|" + "---|" * 6
            )
            rows = {}
            for number in numbers:
                demos = course.demos(course.run(number))
                name = course.path_of(number).name
                with watched(browser, links[link], density, name, len(demos)) as page:
                    for name, demo in demos.items():
                        if any(isinstance(c, Slider) for c in demo.scene.controls.values()):
                            rows[f"{number} {name}"] = measure(page, demo)
            summarise(rows)


def summarise(rows):
    """Print each demo's figures, and then their range. A figure that doesn't apply is NaN."""
    table = np.ma.masked_invalid(list(rows.values()))
    summaries = {"least": np.ma.min, "median": np.ma.median, "most": np.ma.max}
    ranges = {f"{word} of {len(rows)}": f(table, 0).filled(np.nan) for word, f in summaries.items()}
    for label, figures in (rows | ranges).items():
        print(f"| {label} | {' | '.join(f'{figure:.0f}' for figure in figures)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or course.WITH_EXERCISES)
