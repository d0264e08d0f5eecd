"""Ours beside `interact`, ipympl and bqplot, in one notebook in JupyterLab."""

import itertools
from pathlib import Path

import nbformat
import numpy as np

from .. import course
from .watching import APPROACH_MS, drag, key_presses, laboratory, wait_for, watched

SLIDERS = [("01", "learn_line", "rate"), ("03", "tame", "lam"), ("08", "balance", "share")]
POINTERS = [
    ("02", "on_the_map"),
    ("05", "two_losses"),
    ("10", "muddles"),
    ("06", "playground"),
    ("09", "side_by_side"),
]
WAYS = ["ours", "interact", "ipympl", "bqplot"]
SETTINGS = [("loopback", 1), ("80 ms", 2)]


def cells_for(number, name):
    """The lesson up to this demo, unseen, and then the demo."""
    sources = course.cells(number)
    last = next(k for k, source in enumerate(sources) if f"def {name}(" in source)
    return [
        "%%capture\n" + "\n".join(sources[:last]),
        f"{sources[last]}\n{name}.widget.box.add_class('way-ours');",
    ]


def write(folder, cells):
    notebook = nbformat.read(course.path_of("00"), as_version=4)
    folded = {"jupyter": {"source_hidden": True}}
    notebook.cells = [nbformat.v4.new_code_cell(cell, metadata=folded) for cell in cells]
    nbformat.write(notebook, folder / "scene.ipynb")
    return "scene.ipynb"


def box_of(page, way):
    box = page.locator(f".way-{way}")
    for _ in range(2):
        box.evaluate("node => node.scrollIntoView({block: 'center'})")
        page.wait_for_timeout(300)
    page.wait_for_function("performance.now() - (painted.at(-1) ?? 0) > 500", polling=100)
    return box


def typical(waits):
    """The median of the gestures that changed the picture."""
    assert np.isnan(waits).mean() <= 0.5, waits
    return np.nanmedian(waits)


def unsent(page, way, hover):
    """The wait for a click on a far stop, so many milliseconds after the mouse gets there."""
    box, waits = box_of(page, way), []
    track = box.locator(".noUi-base").first.bounding_box()
    for share in (0.5, 0.95, 0.05, 0.6, 0.1, 0.9, 0.4, 0.85, 0.2):
        if way == "ours":  # make it forget what it has been sent
            box.dispatch_event("ll-found")
            page.wait_for_timeout(200)
        x, y = track["x"] + share * track["width"], track["y"] + track["height"] / 2
        page.mouse.move(x, y)
        page.wait_for_timeout(hover)
        waits.append(wait_for(page, lambda x=x, y=y: page.mouse.click(x, y)))
        page.mouse.move(0, 0)
        page.evaluate("document.activeElement.blur()")
        page.wait_for_timeout(300)
    return typical(waits)


def sliders(page):
    page.locator(".way-bqplot").evaluate(
        "node => new MutationObserver(note).observe(node, {subtree: true, attributeFilter: ['d']})"
    )
    waits, pictures = [], []
    for way in WAYS:
        row = box_of(page, way).locator(".widget-hslider").first
        row.get_by_role("slider").focus()
        page.wait_for_timeout(APPROACH_MS if way == "ours" else 0)
        waits.append(key_presses(page, row.get_by_role("slider"), pause=150))
        pictures.append(drag(page, row))
    return {
        "key, ms": waits,
        "pictures in a drag": pictures,
        "a stop not sent, ms": [unsent(page, way, 0) for way in WAYS[:1]],
        "a click 0.25 s after arriving, ms": [unsent(page, way, 250) for way in WAYS[:1]],
    }


def pointer(page, way):
    """The median wait for a move of the pointer, by keyboard."""
    box_of(page, way).get_by_role("application").focus()
    for key in ("n", "Enter"):
        page.keyboard.press(key)
    page.wait_for_timeout(500)
    waits = []
    for key in ["Shift+ArrowLeft", "Shift+ArrowUp"] * 3 + ["ArrowRight", "Shift+ArrowDown"] * 3:
        waits.append(wait_for(page, lambda key=key: page.keyboard.press(key)))
        page.wait_for_timeout(150)
    return typical(waits)


def show(*labels, figures):
    shown = [f"{figure:.0f}" for figure in figures] + [""] * (len(WAYS) - len(figures))
    print("|", " | ".join(map(str, [*labels, *shown])), "|", flush=True)


def main():
    print(f"| Demo | Link | Density | Measure | {' | '.join(WAYS)} |\n|" + "---|" * (4 + len(WAYS)))
    ways = Path(__file__).with_name("ways.py").read_text(encoding="utf-8")
    with laboratory() as (browser, folder, links):
        for (number, name, control), (link, density) in itertools.product(SLIDERS, SETTINGS):
            others = f"{ways}\nshow({name}, {control!r}, {density})"
            notebook = write(folder, [*cells_for(number, name), others])
            with watched(browser, links[link], density, notebook, 1) as page:
                for measure, figures in sliders(page).items():
                    show(f"{number} {name}", link, density, measure, figures=figures)
        for (number, name), (link, density) in itertools.product(POINTERS, SETTINGS):
            notebook = write(folder, cells_for(number, name))
            with watched(browser, links[link], density, notebook, 1) as page:
                waits = [pointer(page, way) for way in WAYS[:1]]
                show(f"{number} {name}", link, density, "the pointer, ms", figures=waits)


if __name__ == "__main__":
    main()
