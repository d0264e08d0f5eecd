"""A script that judges answers with only what a browser has: numpy, and the current folder.

It is given the folder that numpy is in. It reads a list of requests, and prints their verdicts.
"""

import json
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder


class OnlyNumpy:
    """Finds numpy, and none of the packages that are installed beside it."""

    @staticmethod
    def find_spec(name: str, path: object, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [sys.argv[1]]) if name == "numpy" else None


if __name__ == "__main__":
    sys.meta_path.append(OnlyNumpy)
    sys.path.insert(0, os.getcwd())
    from lessonkit.publish.site.in_browser import answer

    verdicts = [json.loads(answer(json.dumps(request))) for request in json.load(sys.stdin)]
    print(f"\n{json.dumps(verdicts)}")
