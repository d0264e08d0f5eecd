"""Read the earlier releases from the repository's history.

Add each release's commit below, and run `python -m tools.releases`. That writes their stamps into
the package, by which `update` knows a copy that has lost its own.
"""

import json
import re
import subprocess
from collections import defaultdict
from functools import cache
from pathlib import Path

from lecturelib.course import COURSE
from lessonkit.course.notebook_file import parse
from lessonkit.course.stamps import fingerprint, loose_fingerprint, stamp

COMMITS = ["b81c7ef", "baab55e"]  # oldest first


def git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=Path(__file__).parents[1])


@cache
def are_in_history():
    """Can every release be read here?"""
    try:
        for commit in COMMITS:
            git("cat-file", "-e", commit)
    except (subprocess.CalledProcessError, FileNotFoundError):
        return False
    return True


def files(commit, pattern):
    """The content of each of a release's files whose path matches this regular expression."""
    paths = git("ls-tree", "-r", "--name-only", commit).decode().splitlines()
    return {path: git("show", f"{commit}:{path}") for path in paths if re.fullmatch(pattern, path)}


def notebooks(commit):
    """The content of each of a release's notebooks, by its name."""
    found = files(commit, r"notebooks/\w+\.ipynb")
    return {Path(path).name: content for path, content in found.items()}


def history():
    """For each notebook's name, the `ReleasedLesson` that `updating/history.py` describes."""
    lessons = defaultdict(lambda: {"stamps": [], "loose": defaultdict(list)})
    for commit in COMMITS:
        for name, content in notebooks(commit).items():
            notebook = parse(content)
            lessons[name]["stamps"].append(stamp(notebook))
            for cell in notebook["cells"]:
                exact_forms = lessons[name]["loose"][loose_fingerprint(cell)]
                if fingerprint(cell) not in exact_forms:
                    exact_forms.append(fingerprint(cell))
    return lessons


if __name__ == "__main__":
    lines = [f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in history().items()]
    COURSE.releases.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
