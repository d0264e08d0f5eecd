"""Mark a typed answer with the one implementation, which is JavaScript, by way of Node."""

import json
import shutil
import subprocess
from functools import cache
from pathlib import Path

from lessonkit.exercises.authoring.scheme import mark_scheme

from ..programs import need


@cache
def _node():
    need(node := shutil.which("node"), "node")
    script = Path(__file__).with_suffix(".js")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([node, script], encoding="utf-8", **pipes)


def mark(worked, typed):
    """The status, which is "right", "wrong" or else empty, and the explanation."""
    node = _node()
    print(json.dumps([mark_scheme(worked), typed]), file=node.stdin, flush=True)
    result = json.loads(node.stdout.readline())
    return result["status"], result["explanation"]
