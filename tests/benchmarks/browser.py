"""Key press to pixels, and frames in a drag, in JupyterLab and Chromium, beside the peers."""

import contextlib
import queue
import socket
import tempfile
import threading
import time
from pathlib import Path

import nbformat
import numpy as np
from playwright.sync_api import expect, sync_playwright

from .. import course
from ..browser import lab

SCENES = [("01", "learn_line", "rate"), ("03", "tame", "lam"), ("08", "balance", "share")]
WAYS = ["ours", "interact", "ipympl", "label"]

# Note the time of each key press, and of the animation frame after each new picture or label.
WATCH = """
window.painted = [];
const note = () => requestAnimationFrame(() => painted.push(performance.now()));
addEventListener("keydown", () => (window.pressed = performance.now()), true);
document.addEventListener("load", (event) => event.target.tagName === "IMG" && note(), true);
const pen = CanvasRenderingContext2D.prototype, draw = pen.drawImage;
pen.drawImage = function (image, ...rest) {
  draw.call(this, image, ...rest);
  if (image.tagName === "IMG") note();
};
window.watch = (node) => new MutationObserver(note).observe(node, {childList: true, subtree: true});
"""


@contextlib.contextmanager
def delayed(server, round_trip):
    """The same server, through a relay on loopback that holds every packet back."""
    address, token = server

    def read(source, packets):
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 20):
                packets.put((time.monotonic() + round_trip / 2, data))
        packets.put((0, b""))

    def write(packets, sink):
        with contextlib.suppress(OSError), sink:
            for due, data in iter(packets.get, (0, b"")):
                time.sleep(max(0, due - time.monotonic()))
                sink.sendall(data)

    def accept():
        with contextlib.suppress(OSError):
            while near := relay.accept()[0]:
                far = socket.create_connection(("127.0.0.1", int(address.rpartition(":")[2])))
                for source, sink in ((near, far), (far, near)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    packets = queue.Queue()
                    threading.Thread(target=read, args=(source, packets), daemon=True).start()
                    threading.Thread(target=write, args=(packets, sink), daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as relay:
        threading.Thread(target=accept, daemon=True).start()
        yield f"http://127.0.0.1:{relay.getsockname()[1]}", token


@contextlib.contextmanager
def scene_page(browser, server, folder, scene, density):
    """A page with the lesson's demo and its three peers, and nothing else."""
    number, name, control = scene
    sources = course.cells(number)
    last = next(k for k, source in enumerate(sources) if f"def {name}(" in source)
    peers = Path(__file__).with_name("peers.py").read_text()
    cells = [
        "%%capture\n" + "\n".join(sources[:last]),
        sources[last],
        f"{peers}\nshow({name}, {control!r}, {density})",
    ]
    notebook = nbformat.read(course.path_of(number), as_version=4)
    notebook.cells = [
        nbformat.v4.new_code_cell(c, metadata={"jupyter": {"source_hidden": True}}) for c in cells
    ]
    nbformat.write(notebook, folder / "scene.ipynb")
    with browser.new_context(
        viewport={"width": 1500, "height": 900}, device_scale_factor=density
    ) as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        lab.open_lesson(page, server, "scene.ipynb")
        lab.run_all(page, 1)
        page.locator(".floor").evaluate("node => watch(node)")
        yield page
    lab.stop_kernels(*server)


def handle_of(page, way):
    box = page.locator(f".way-{way}")
    box.evaluate("node => node.scrollIntoView({block: 'center'})")
    settle(page)
    return box.get_by_role("slider").first


def settle(page, quiet=700):
    page.wait_for_timeout(quiet)
    page.wait_for_function(f"performance.now() - (painted.at(-1) ?? 0) > {quiet}", polling=100)


def key_presses(page):
    waits = {way: [] for way in WAYS}
    for way in WAYS * 2:
        handle = handle_of(page, way)
        handle.focus()
        at_top = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
        for key in sorted(["ArrowLeft", "ArrowRight"] * 4, reverse=not at_top):
            page.evaluate("painted.length = 0")
            page.keyboard.press(key)
            page.wait_for_function("painted.length", polling=150)
            waits[way].append(page.evaluate("painted[0] - pressed"))
            page.wait_for_timeout(100)
    return [np.median(waits[way]) for way in WAYS]


def drags(page, scene):
    """Frames painted during a two-second sweep of the slider. Ours must end on the right one."""
    number, name, control = scene
    frames = {way: [] for way in WAYS}
    for way in WAYS * 2:
        handle = handle_of(page, way)
        handle.press("Home")
        settle(page)
        track = page.locator(f".way-{way} .noUi-base").first.bounding_box()
        x, y = track["x"], track["y"] + track["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        page.evaluate("painted.length = 0")
        start = time.monotonic()
        while (gone := (time.monotonic() - start) / 2) < 1:
            page.mouse.move(x + gone * track["width"], y)
        frames[way].append(page.evaluate("painted.length"))
        page.mouse.up()
        settle(page)
        if way == "ours":
            stops = course.run(number)[name]._inputs[control].options
            _, value = stops[round(float(handle.get_attribute("aria-valuenow")))]
            caption = course.caption(number, name, **{control: value})
            expect(page.locator(".way-ours .ll-caption")).to_have_text(caption, timeout=1)
    return [np.median(frames[way]) for way in WAYS]


def row(scene, measure, figures, ratios):
    shown = " | ".join(f"{figure:.0f}" for figure in figures)
    print(f"| {scene[0]} {scene[1]} | {measure} | {shown} | {ratios} |", flush=True)


def main():
    print("| Demo | Measure | Ours | interact | ipympl | Label | Ratios |\n|" + "---|" * 7)
    with (
        tempfile.TemporaryDirectory() as home,
        lab.serve(["start", home], Path(home)) as server,
        delayed(server, 0.080) as distant,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=lab.CHROMIUM, args=lab.CHROMIUM_FLAGS)
        for scene in SCENES:
            for way_in, density in [(server, 1), (server, 2), (distant, 1)]:
                with scene_page(browser, way_in, Path(home), scene, density) as page:
                    if way_in is server:
                        ours, new, same, floor = waits = key_presses(page)
                        ratios = f"{new / ours:.1f}, {same / ours:.1f}, {ours / floor:.1f}"
                        row(scene, f"key press, density {density}, ms", waits, ratios)
                    if density == 1:
                        counts = drags(page, scene)
                        where = "loopback" if way_in is server else "80 ms"
                        row(scene, f"drag, {where}, frames", counts, f"{counts[0] / counts[1]:.1f}")
    print()


if __name__ == "__main__":
    main()
