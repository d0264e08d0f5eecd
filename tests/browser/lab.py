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

from playwright.sync_api import expect

expect.set_options(timeout=60_000)

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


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


def stop_kernels(address, token):
    headers = {"Authorization": f"token {token}"}
    with urllib.request.urlopen(
        urllib.request.Request(f"{address}/api/sessions", None, headers)
    ) as reply:
        for session in json.load(reply):
            url = f"{address}/api/sessions/{session['id']}"
            urllib.request.urlopen(urllib.request.Request(url, None, headers, method="DELETE"))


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
