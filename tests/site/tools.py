"""What the site's tests and benchmark share: notebooks to build, a host, Pyodide and axe-core."""

import contextlib
import http.server
import re
import shutil
import subprocess
import sys
import tarfile
import threading
from functools import partial

import nbformat

from lessonkit.publish.site.build import PYODIDE_CDN

from ..programs import need

PACKAGES = {"pyodide": re.search(r"/v([\d.]+)/", PYODIDE_CDN)[1], "axe-core": "4.14.1"}
NUMPY = "--no-deps --pre --platform pyemscripten_2026_0_wasm32 --python-version 3.14"


def notebook(path, *sources):
    """A cell that starts with "# " is Markdown."""
    new = nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell
    cells = [new[not source.startswith("# ")](source.strip()) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return str(path)


def run(*arguments, **options):
    """Run our command in a process of its own, as one must while Playwright has the event loop."""
    subprocess.run([sys.executable, "-m", "lecturelib", *arguments], check=True, **options)


def fetched(name, cache):
    """The folder of this npm package. Pyodide's gets numpy too, as docs/website.md says."""
    folder = cache / f"{name}-{PACKAGES[name]}"
    if not (folder / "whole").exists():
        need(npm := shutil.which("npm"), "npm")
        folder.mkdir(exist_ok=True)
        subprocess.run(
            [npm, "pack", "--silent", f"{name}@{PACKAGES[name]}"], cwd=folder, check=True
        )
        with tarfile.open(folder / f"{folder.name}.tgz") as archive:
            archive.extractall(folder, filter="data")
        if name == "pyodide":
            pip = [sys.executable, "-m", "pip", "download", "-q", *NUMPY.split()]
            subprocess.run(
                [*pip, "--only-binary=:all:", "numpy"], cwd=folder / "package", check=True
            )
        (folder / "whole").touch()
    return folder / "package"


class _Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def host(site):
    """Serve the site as plain files, below the top of an address on loopback."""
    handler = partial(_Quiet, directory=site.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}"
        server.shutdown()
