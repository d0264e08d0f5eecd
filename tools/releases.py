"""Write the earlier releases' stamps into the package: `python -m tools.releases`.

`update` knows a copy that has lost its own stamp by these. Add each release's commit below.
"""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

from lecturelib.course import COURSE
from lessonkit.course.notebook_file import parse
from lessonkit.course.stamps import fingerprint, loose_fingerprint, stamp

COMMITS = ["b81c7ef", "baab55e"]


def git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=Path(__file__).parents[1])


def notebooks(commit):
    """The content of each of that release's notebooks, by its name."""
    paths = git("ls-tree", "--name-only", commit, "notebooks/").decode().split()
    return {
        Path(path).name: git("show", f"{commit}:{path}")
        for path in paths
        if re.fullmatch(r"notebooks/\w+\.ipynb", path)
    }


def history():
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
