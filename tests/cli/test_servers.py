"""The real servers behind `start` and `present`. tests/browser has what needs a browser."""

import os
import shlex
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from urllib.parse import urlsplit

import nbformat
import psutil
import pytest

from lecturelib.course import COURSE

from ..browser import lab

OURS = sys.executable, "-m", "lecturelib"

# Each address under which JupyterLab or Voilà lists, renders or sends files.
ROUTES = [
    *("", "files", "view", "lab/tree", "api/contents", "nbconvert/html", "static", "custom"),
    *("voila", "voila/files", "voila/render", "voila/tree", "voila/api/contents", "voila/static"),
    *("voila/templates/lab/static", "voila/labextensions", "lab/extensions"),
]


@pytest.mark.parametrize("arguments", [["start"], ["present", "00"]])
@pytest.mark.slow
def test_a_server_is_on_loopback_and_makes_its_own_token(arguments, tmp_path):
    """As a user runs it, with no token given, and a stand-in browser that notes what it is sent."""
    note = "import pathlib, sys; pathlib.Path('opened').write_text(sys.argv[1])"
    browser = f"{shlex.join([sys.executable, '-c', note])} %s"
    plainly = (
        "import os, sys; from lecturelib.cli import main; del os.environ['JUPYTER_TOKEN'];"
        f"os.environ['BROWSER'] = {browser!r}; sys.argv.remove('--no-browser'); main()"
    )
    before = set(psutil.Process().children())
    with lab.serve(arguments, tmp_path, (sys.executable, "-c", plainly)) as (address, _):
        (server,) = set(psutil.Process().children()) - before
        listening = [c.laddr for c in server.net_connections() if c.status == psutil.CONN_LISTEN]
        assert listening == [("127.0.0.1", urlsplit(address).port)]

        opened = tmp_path / "opened"
        for _ in range(300):
            if opened.exists() and opened.read_text():
                break
            time.sleep(0.2)
        link = opened.read_text()
        if link.startswith("file:"):  # JupyterLab opens a page that redirects
            link = urllib.request.urlopen(link).read().decode()
            assert COURSE.lessons()[0].name in link
        token = link.partition("?token=")[2].partition('"')[0]
        assert len(token) >= 32

        no_such_kernel = f"{address}/api/kernels/0-0-0-0-0"
        for query, status in (("", "403"), (f"?token={token}", "404")):
            with pytest.raises(urllib.error.HTTPError, match=status):
                urllib.request.urlopen(no_such_kernel + query)


def reply(url):
    try:
        with urllib.request.urlopen(url) as answer:
            return answer.read()
    except urllib.error.HTTPError as error:
        with error:
            return error.read()


@pytest.mark.parametrize(
    ("command", "arguments", "base", "with_token"),
    [
        (OURS, ["start", "."], "", "files/a.png"),
        (OURS, ["present", "a.ipynb"], "", ""),
        (lab.plain_jupyter("lab"), [], "", "voila/files/a.png"),
        (lab.plain_jupyter("server"), ["--ServerApp.base_url=/user/a"], "/user/a", "files/a.png"),
    ],
    ids=["start", "present", "plain JupyterLab", "as on a hub"],
)
@pytest.mark.slow
def test_nothing_in_the_folder_is_served_without_the_token(
    command, arguments, base, with_token, tmp_path
):
    names = ["a.png", "a.JPG", "a.svg", "a.gif", "a.csv", "a.py", "a.html", "week/a.png"]
    (tmp_path / "week").mkdir()
    for name in [*names, "confidential.ipynb"]:  # the last shows up in any listing
        (tmp_path / name).write_text("confidential")
    cell = nbformat.v4.new_markdown_cell("# confidential")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "a.ipynb")

    with lab.serve(arguments, tmp_path, command) as (address, token):
        address += base
        assert b"confidential" in reply(f"{address}/{with_token}?token={token}")
        paths = [
            f"{route}/{name}".lstrip("/") for route in ROUTES for name in ["", "a.ipynb", *names]
        ]
        asked = [f"{address}/{path}{query}" for path in paths for query in ("", "?token=wrong")]
        assert [url for url in asked if b"confidential" in reply(url)] == []


def test_where_there_is_no_exec_ctrl_c_lets_the_server_finish_shutting_down():
    """As on Windows, where Ctrl+C goes to every process of the terminal."""
    server = """import time
try:
    print("serving", flush=True)
    time.sleep(600)
except KeyboardInterrupt:
    time.sleep(1)
    print("shut down")"""
    waiter = "import sys, lessonkit.cli.server as s; sys.exit(s._wait_for(sys.argv[1:]))"
    command = [sys.executable, "-c", waiter, sys.executable, "-c", server]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, process_group=0) as ours:
        assert ours.stdout.readline() == "serving\n"
        os.killpg(ours.pid, signal.SIGINT)
        assert ours.stdout.read() == "shut down\n" and ours.wait() == 0
