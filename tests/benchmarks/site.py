"""The whole website: its build, its size, the first Check, and every demo's longest slider.

`python -m tests.benchmarks.site [FOLDER]` builds in FOLDER, by default a temporary one.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import expect, sync_playwright

from lecturelib import cli

from .. import course
from ..browser import lab
from ..site.tools import fetched, host, run
from .browser import at_once, summarise
from .watching import WATCH, key_presses, sweep

DESK = {"viewport": {"width": 1500, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 800}, "device_scale_factor": 2}
SETTINGS = [("Desk", DESK, 1), ("Phone", PHONE, 4)]
KILOBYTES = (
    "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0) / 1e3"
)
TIME_A_CHECK = """(exercise) => new Promise((resolve) => {
    const reply = exercise.querySelector(".reply"), start = performance.now();
    new MutationObserver(() => {
        if (reply.dataset.status === "right") resolve((performance.now() - start) / 1000);
    }).observe(reply, { childList: true });
    exercise.querySelector(".check").click();
})"""


def build(site):
    start = time.monotonic()
    cli.main(["site", str(site)])
    return time.monotonic() - start


def measure(page, demo):
    """A key's wait, and the percentages of keys and of a drag drawn in the read-out's frame."""
    demo.scroll_into_view_if_needed()
    expect(demo.locator("picture")).to_have_count(0, timeout=30_000)
    rows = demo.locator(".slider").all()
    row = max(rows, key=lambda row: int(row.locator("input").get_attribute("max")))
    slider = row.locator("input")
    row.locator(".readout").evaluate("node => follow(node, requestAnimationFrame)")
    slider.focus()
    wait, keys = key_presses(page, slider), at_once(page)
    slider.press("Home")
    track = slider.bounding_box()
    sweep(page, track["x"] + 8, track["x"] + track["width"], track["y"] + track["height"] / 2)
    return wait, keys, at_once(page)


def visit(browser, address, screen, slowdown):
    """The size of a page's first view, and each demo's figures."""
    with browser.new_context(**screen) as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.goto(address, wait_until="networkidle")
        size, figures = page.evaluate(KILOBYTES), {}
        for demo in page.locator(".demo:has(.slider)").all():
            name = demo.get_attribute("class").rpartition("ll-named-")[2]
            figures[name] = (size, *measure(page, demo))
        return figures


def checks(browser, address, typing_seconds):
    """How many seconds a new visitor's first and second Check take, after typing for so long."""
    with browser.new_context(**DESK) as context:
        page = context.new_page()
        page.goto(address)
        exercise, waits = page.locator(".exercise").first, []
        for body in ("w * x + b", "b + w * x"):
            exercise.locator("textarea").fill(f"def line(x, w, b):\n    return {body}")
            time.sleep(0 if waits else typing_seconds)
            waits.append(exercise.evaluate(TIME_A_CHECK))
            expect(exercise.locator(".reply")).to_contain_text("Right.")
        return waits


def first_checks(home):
    """This needs lesson 00 alone, with a copy of Pyodide."""
    run("site", home / "checks", "00", "--python", fetched("pyodide", home))
    with host(home / "checks") as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=lab.CHROMIUM, args=lab.CHROMIUM_FLAGS)
        print("\n| Typing, s | First Check, s | Second, s | Ratio |\n|" + "---|" * 4)
        for seconds in (0, 15):
            page = f"{address}/{course.path_of('00').stem}.html"
            first, second = np.median([checks(browser, page, seconds) for _ in range(3)], axis=0)
            print(f"| {seconds} | {first:.2g} | {second:.2g} | {first / second:.2g} |")


def main(site):
    first, again = build(site), build(site)
    size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
    print(f"\nBuilt in {first:.0f} s, and unchanged in {again / first:.3f} of that.")
    print(f"The site takes {size / 1e6:.0f} MB.")
    with host(site) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=lab.CHROMIUM, args=lab.CHROMIUM_FLAGS)
        for label, screen, slowdown in SETTINGS:
            print(f"\n{label}, with the processor slowed × {slowdown}\n")
            print("| Demo | First view, KB | Key, ms | Keys at once, % | Drag, % |\n|" + "---|" * 5)
            rows = {}
            for number in course.NUMBERS:
                page = f"{address}/{course.path_of(number).stem}.html"
                for name, figures in visit(browser, page, screen, slowdown).items():
                    rows[f"{number} {name}"] = figures
            summarise(rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        first_checks(Path(home))
        main(Path(sys.argv[1] if sys.argv[1:] else f"{home}/site"))
