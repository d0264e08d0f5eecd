"""Drive a real JupyterLab, started the way a student starts it, in Chromium."""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request

import nbformat
from playwright.sync_api import expect

from .. import course

expect.set_options(timeout=60_000)

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def plain_jupyter(kind):
    """A command for `serve` that starts Jupyter with none of our options."""
    module = {"lab": "jupyterlab", "server": "jupyter_server"}[kind]
    return sys.executable, "-m", module, "--allow-root", "--ip=127.0.0.1"


@contextlib.contextmanager
def serve(
    arguments, home, command=(sys.executable, "-c", "from lecturelib.cli import main; main()")
):
    """Run `lecturelib ARGUMENTS` on a free loopback port, and yield its address and token."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token, address = secrets.token_hex(16), f"http://127.0.0.1:{port}"
    private = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "RUNTIME", "DATA")}
    with (home / "server.log").open("w") as log:
        server = subprocess.Popen(
            [*command, *map(str, arguments), "--no-browser", "--port", str(port)],
            env=os.environ | private | {"JUPYTER_TOKEN": token},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd=home,
        )
    try:
        for _ in range(600):
            assert server.poll() is None, (home / "server.log").read_text()
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.2)
        yield address, token
    finally:
        server.terminate()
        server.wait(60)


def call(server, method, path, body=None):
    """Jupyter's REST API."""
    address, token = server
    content = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(
        f"{address}/api/{path}", content, {"Authorization": f"token {token}"}, method=method
    )
    with urllib.request.urlopen(request) as reply:
        return json.loads(reply.read() or "null")


def stop_kernels(*server):
    for session in call(server, "GET", "sessions"):
        call(server, "DELETE", f"sessions/{session['id']}")


def upload(server, *sources):
    """Make a notebook of these cells, and return its name."""
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3 (ipykernel)"}
    name = f"{secrets.token_hex(4)}.ipynb"
    call(server, "PUT", f"contents/{name}", {"type": "notebook", "content": notebook})
    return name


def open_lesson(page, server, name):
    address, token = server
    page.goto(f"{address}/lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={token}")
    # The toolbar's indicator says idle even before there is a kernel, and Run All then is lost.
    expect(page.locator("#jp-main-statusbar").get_by_text("(ipykernel) | Idle")).to_be_visible()


def menu(page, heading, item):
    page.locator(".lm-MenuBar-itemLabel", has_text=heading).click()
    page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()


def run_all(page, demos):
    """Run every cell, and wait for this many live demos and pictures."""
    menu(page, "Run", "Run All Cells")
    expect(page.locator(".ll-demo .ll-caption:not(:empty)")).to_have_count(demos)
    expect(page.locator(".jp-InputPrompt", has_text="[*]")).to_have_count(0)
    # JupyterLab adds far-off cells when it has time, and grabs the focus when it adds this one.
    expect(page.locator(".jp-Cell.jp-mod-active")).to_be_attached()


def demo(page, name):
    """The live demo made by `def name`, scrolled into view."""
    found = page.locator(f".ll-named-{name}")
    for _ in range(2):  # the notebook settles its layout after a long jump
        found.evaluate("node => node.scrollIntoView({block: 'center'})")
        page.wait_for_timeout(400)
    return found


def drag_slider(page, handle, pixels):
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + pixels, y, steps=40)
    page.mouse.up()


def run_cell(page, holding, source=None):
    """Run the cell that has this text in it, first replacing its code if given some."""
    cell = page.locator(".jp-CodeCell").filter(has=page.locator(".jp-InputArea", has_text=holding))
    for _ in range(3):  # Run All may still be scrolling away
        cell.last.evaluate("node => node.scrollIntoView({block: 'center'})")
        page.wait_for_timeout(400)
    cell.last.locator(".cm-content").click()
    expect(cell.last.locator(".cm-content")).to_be_focused()
    if source is not None:
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(source)
    page.keyboard.press("Control+Enter")


def run_folded(page, title):
    """Open the folded cell that has this title, and run it."""
    page.locator(".jp-InputPlaceholder .jp-Placeholder-content", has_text=title).click()
    run_cell(page, title)


def on_screen(board, twin, spot, panel=0, narrow=False):
    """Where a place in the data is on the page. `twin` is the same demo, run in this process."""
    box, canvas = board.locator("canvas").bounding_box(), course.drawn(twin, narrow)
    x, y = canvas.panels[panel].transData.transform(spot) / canvas.size
    return box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]


def swipe(page, *places):
    """A finger lands at the first place, passes through the rest, and lifts."""
    touch = page.context.new_cdp_session(page)
    kinds = ["touchStart", *["touchMove"] * (len(places) - 1), "touchEnd"]
    for kind, fingers in zip(kinds, [*([{"x": x, "y": y}] for x, y in places), []]):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
