"""Record the README's animation from a live demo: `python -m tools.record`. Needs Chromium."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests import course
from tests.browser import lab

with (
    tempfile.TemporaryDirectory() as home,
    lab.serve(["start"], Path(home)) as server,
    sync_playwright() as playwright,
):
    browser = playwright.chromium.launch(executable_path=lab.CHROMIUM, args=lab.CHROMIUM_FLAGS)
    page = browser.new_page(viewport={"width": 1500, "height": 1000})
    lab.open_lesson(page, server, course.path_of("08").name)
    lab.run_all(page, len(course.demos(course.run("08"))))
    shown, frames, share = lab.demo(page, "balance"), [], 50
    for wanted in [*range(50, 10, -4), *range(10, 0, -1)]:
        for _ in range(share - wanted):
            shown.get_by_role("slider").press("ArrowLeft")
        share = wanted
        expect(shown.get_by_role("status")).to_contain_text(f"With {10 * share} of")
        frames.append(Image.open(io.BytesIO(shown.screenshot())).convert("RGB"))

first, *rest = [frame.quantize(200) for frame in frames]
pauses = [1200, *[260] * (len(rest) - 1), 2500]
target = Path(__file__).parents[1] / "docs" / "class-balance.gif"
first.save(target, save_all=True, append_images=rest, duration=pauses, loop=0, optimize=True)
