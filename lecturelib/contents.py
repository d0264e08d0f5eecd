"""Which files make up the distribution, and the version that they amount to.

The build runs this file by itself, so it imports nothing but the standard library.
"""

import hashlib
import re
from pathlib import Path

RELEASE = "0.3.0"

# Only what matches is packed, so a file of marks or a "-Copy1" in a checkout is never published.
_IN_NOTEBOOKS = [
    r"(\d\d_\w+|glossary)\.ipynb",
    r"checks/(\d\d_\w+|_cases|_working)\.py",
]
_IN_LECTURELIB = [
    r"(?!notebooks/)(\w+/)*\w+\.(py|typed)",
    r"datasets/(cars|diabetes|digits|penguins)\.csv",
    r"datasets/SOURCES\.md",
    r"jupyter/(lab_defaults|notebook_config|server_config)\.json",
    r"releases\.json",
]
_IN_LESSONKIT = [
    r"(\w+/)*\w+\.(py|typed|js|css|html|html\.j2)",
    r"notebook/lab/package\.json",
]


def files(root: Path, notebooks: Path) -> dict[str, Path]:
    """Every file, by its path once installed. `root` is the folder that holds both packages."""
    return (
        _matching(root / "lecturelib", _IN_LECTURELIB, installed_in="lecturelib")
        | _matching(notebooks, _IN_NOTEBOOKS, installed_in="lecturelib/notebooks")
        | _matching(root / "lessonkit", _IN_LESSONKIT, installed_in="lessonkit")
    )


def version(root: Path, notebooks: Path) -> str:
    """The release and a hash of its files. pip installs an upgrade only if the version differs."""
    digest = hashlib.sha256()
    for name, path in files(root, notebooks).items():
        content = path.read_bytes().replace(b"\r\n", b"\n")  # git on Windows changes line ends
        digest.update(f"{name} {len(content)} ".encode() + content)
    return f"{RELEASE}+h{digest.hexdigest()[:10]}"  # without a letter, pip would drop leading zeros


def _matching(folder: Path, patterns: list[str], installed_in: str) -> dict[str, Path]:
    wanted = re.compile("|".join(patterns))
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    names = sorted(name for name in paths if wanted.fullmatch(name))
    return {f"{installed_in}/{name}": paths[name] for name in names}
