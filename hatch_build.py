"""Pack the files that `lecturelib/contents.py` names into the wheel and the sdist."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Contents(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # which uses the files where they lie
            return
        root = Path(self.root)
        contents = runpy.run_path(str(root / "lecturelib/contents.py"))
        for name, path in contents["files"](root, root / "notebooks").items():
            place = name if self.target_name == "wheel" else path.relative_to(root)
            build_data["force_include"][str(path)] = str(place)
