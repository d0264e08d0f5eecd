"""The player on a page of its own, with no Jupyter, and how far its pictures are from Agg's."""

import base64
import io
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from PIL import Image, ImageChops, ImageFilter

import lessonkit
from lessonkit.demos.frame_sender import pack
from lessonkit.demos.marks import rendered

FOLDER = Path(lessonkit.__file__).parent
PAGE = """<link rel="stylesheet" href="demos/scripts/demo.css"><body style="margin: 0"><div></div>
<script type="module">
import { Player } from "./demos/scripts/player.js";
window.asked = [];
const source = { ask: (request) => asked.push(request), waiting: "Wait" };
window.player = new Player(document.querySelector("div"), source, [0]);
const bytes = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
window.give = (head, text) => player.receive(head, text ? [bytes(text)] : []);
</script>"""
PIXELS = """(canvas) => canvas.toDataURL().split(",")[1]"""


def open_page(browser, density=1):
    """No request leaves the browser: each is answered from the package's folder."""
    page = browser.new_page(viewport={"width": 1000, "height": 800}, device_scale_factor=density)
    page.route(
        "**/*.*s",
        lambda route: route.fulfill(
            path=FOLDER / route.request.url.removeprefix("http://localhost/")
        ),
    )
    page.route("**/bare", lambda route: route.fulfill(body=PAGE, content_type="text/html"))
    page.goto("http://localhost/bare")
    page.wait_for_function("window.player")
    return page


def give(page, frame, sent=None, **head):
    packet = frame and base64.b64encode(pack(frame, set() if sent is None else sent)).decode()
    page.evaluate("([head, text]) => give(head, text)", [head, packet])


def painted(page, frame):
    page.evaluate("() => { window.shown = new Promise((done) => (player.onshow = done)); }")
    give(page, frame, anew=True)
    page.evaluate("shown")
    return picture(page.locator("canvas").evaluate(PIXELS))


def picture(text):
    image = Image.open(io.BytesIO(base64.b64decode(text))).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def by_agg(canvas, density=1):
    """matplotlib's own picture, with letters in their true shapes and not bent to the pixels."""
    with canvas.style.applied(), rc_context({"text.hinting": "no_hinting"}):
        return rendered(canvas.figure, canvas.figure, density).convert("RGB")


def unlike(ours, theirs, density=1):
    """The CSS pixels whose colour the other picture has nowhere near, even between two of its own.

    Agg moves letters and dots on to whole pixels, so a shift of a pixel or so is no difference.
    """
    assert ours.size == theirs.size
    ours, theirs = (
        image.reduce(density).filter(ImageFilter.BoxBlur(1)) for image in (ours, theirs)
    )
    worst = 0
    for one, other in ((ours, theirs), (theirs, ours)):
        darker = ImageChops.subtract(_spread(other, ImageChops.darker), one)
        lighter = ImageChops.subtract(one, _spread(other, ImageChops.lighter))
        worst = np.maximum(worst, np.max(ImageChops.lighter(darker, lighter), axis=2))
    return int(np.count_nonzero(worst > 12))


def _spread(image, choose):
    """The darkest or lightest of each pixel's neighbours."""
    for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        image = choose(image, ImageChops.offset(image, across, down))
    return image
