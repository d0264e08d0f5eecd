"""Installing: the README's command, the wheel and the sdist, and the environment for Binder."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
import tomllib
import urllib.request
import zipfile
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet
from uv import find_uv_bin

from lecturelib import contents
from lecturelib.course import COURSE

from .browser import lab

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PYTHONS = list(SpecifierSet(PROJECT["requires-python"]).filter(f"3.{n}" for n in range(30)))
PLATFORMS = [
    f"{processor}-{system}"
    for system in ("pc-windows-msvc", "apple-darwin", "unknown-linux-gnu")
    for processor in ("x86_64", "aarch64")
]
NO_WHEELS = ("3.11", "aarch64-pc-windows-msvc")  # PyYAML, which Jupyter needs, has none
STRAYS = [
    "marks.csv",
    "notes/exam.md",
    "docs/exam.md",
    "notebooks/marks.csv",
    "notebooks/01_marks.csv",
    "notebooks/Untitled.ipynb",
    "notebooks/untitled.py",
    "notebooks/00_start_here-Copy1.ipynb",
    "notebooks/.ipynb_checkpoints/00_start_here-checkpoint.ipynb",
    "notebooks/checks/00_start_here-Copy1.py",
    "notebooks/checks/exam.py",
    "notebooks/checks/__pycache__/_cases.cpython-311.pyc",
    "lecturelib/marks.json",
    "lessonkit/marks.json",
    "lecturelib/datasets/marks.csv",
    "lecturelib/losses-Copy1.py",
    "lecturelib/.ipynb_checkpoints/losses.py",
]


def run(folder, *command):
    return subprocess.check_output(command, cwd=folder, text=True)


def uv(folder, *arguments):
    return run(folder, find_uv_bin(), *arguments, "--quiet", "--python", sys.executable)


def download(folder):
    """What a build reads of the checkout, as a zip download has it: with no .git and no lock."""
    for name in ("lecturelib", "lessonkit", "notebooks"):
        shutil.copytree(
            ROOT / name, folder / name, ignore=shutil.ignore_patterns(".*", "__pycache__")
        )
    for name in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    return folder


def test_binder_has_a_real_copy_of_the_environment():
    copy = ROOT / "binder/environment.yml"
    assert not copy.is_symlink() and copy.read_bytes() == (ROOT / "environment.yml").read_bytes()


def test_the_environment_lists_what_the_package_needs():
    """postBuild installs the package without its dependencies."""
    listed = re.findall(r"^ +- (\S+)", (ROOT / "environment.yml").read_text(), re.M)
    needed = [line.partition(";")[0] for line in PROJECT["dependencies"]]
    assert set(needed) <= {name.replace("matplotlib-base", "matplotlib") for name in listed}


def test_the_readme_installs_uv_where_pip_defaults_to_user(tmp_path, monkeypatch):
    pages = [ROOT / "README.md", ROOT / ".ci/run", *(ROOT / "docs").glob("*.md")]
    words = "".join(page.read_text(encoding="utf-8") for page in pages)
    (everywhere,) = set(re.findall(r"-m pip install .*?\.uv uv", words))
    monkeypatch.setenv("PIP_USER", "1")
    run(tmp_path, sys.executable, *shlex.split(everywhere))
    assert run(tmp_path, tmp_path / ".uv/bin/uv", "--version").startswith("uv ")


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    """A file of every release that `uv run` would install, on any machine, with any group."""
    folder = download(tmp_path_factory.mktemp("locked"))
    uv(folder, "export", "--all-groups", "--no-emit-project", "--no-hashes", "-o", "locked.txt")
    return folder / "locked.txt"


@pytest.mark.parametrize(
    ("python", "platform"),
    [(one, other) for one in PYTHONS for other in PLATFORMS if (one, other) != NO_WHEELS],
)
@pytest.mark.slow
def test_all_that_the_readme_installs_has_wheels(locked, python, platform):
    """Of the locked releases: left to choose, the resolver would find older ones with wheels."""
    machine = ["--python-version", python, "--python-platform", platform]
    only_wheels = ["--no-config", "--no-deps", "--only-binary", ":all:"]
    uv(locked.parent, "pip", "compile", locked, *machine, *only_wheels)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A checkout littered with strays, and in dist/ its sdist, the wheel of that, and its own."""
    folder = download(tmp_path_factory.mktemp("built"))
    for name in STRAYS:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("stray")
    uv(folder, "build")
    uv(folder, "build", "--wheel", "--out-dir", "dist/direct")
    return folder


def test_the_archives_hold_the_course_and_nothing_else(built):
    code = [path for path in built.glob("le[cs]*/**/*") if path.is_file()]
    code = [path for path in code if path.name != "README.md"]  # those are for contributors
    code = {path.relative_to(built).as_posix() for path in code} - set(STRAYS)
    checks = (ROOT / "notebooks/checks").glob("*.py")
    code = {name for name in code if "__pycache__" not in name}  # which the build itself may write
    course = {path.relative_to(ROOT).as_posix() for path in [*COURSE.handed_out(), *checks]}

    (sdist,) = built.glob("dist/*.tar.gz")
    with tarfile.open(sdist) as archive:
        packed = {name.partition("/")[2] for name in archive.getnames()}
    assert packed - code - course == {
        *("LICENSE", "PKG-INFO", "README.md", "hatch_build.py", "pyproject.toml")
    }
    (wheel,), (direct,) = built.glob("dist/*.whl"), built.glob("dist/direct/*.whl")
    assert wheel.name == direct.name
    for path in (wheel, direct):
        with zipfile.ZipFile(path) as archive:
            packed = {name for name in archive.namelist() if not name.startswith("lecturelib-")}
        assert packed == code | {f"lecturelib/{name}" for name in course}


def test_an_installed_wheel_works_away_from_the_checkout(built, tmp_path, monkeypatch):
    site, (wheel,) = tmp_path / "site", built.glob("dist/*.whl")
    uv(tmp_path, "pip", "install", "--no-deps", "--target", site, wheel)
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    command = site / "bin/lecturelib"
    assert run(tmp_path, command, "--version") == f"lecturelib {wheel.name.split('-')[1]}\n"

    script = (
        "from lecturelib import course, datasets as d, exercises as e; import numpy as np;"
        "import lessonkit; print(course.COURSE.notebooks); print(lessonkit.__file__);"
        "print(*(len(load().y) > 300 for load in (d.penguins, d.cars, d.diabetes, d.digits)));"
        "from lecturelib.activations import sigmoid;"
        "print(e.check('sigmoid', sigmoid).status, e.check('sigmoid', np.tanh).status)"
    )
    (tmp_path / "empty").mkdir()
    found, kit, loaded, verdicts = run(
        tmp_path / "empty", sys.executable, "-c", script
    ).splitlines()
    assert Path(found).is_relative_to(site) and loaded == "True True True True"
    assert Path(kit).is_relative_to(site)
    assert verdicts == "right wrong"

    with lab.serve(["start"], tmp_path, [command]) as (address, token):
        for lesson in COURSE.handed_out():
            with urllib.request.urlopen(f"{address}/files/{lesson.name}?token={token}") as reply:
                assert json.load(reply)["cells"] == json.loads(lesson.read_bytes())["cells"]
    assert sorted(os.listdir(tmp_path / "my-lessons")) == [
        lesson.name for lesson in COURSE.handed_out()
    ]


def test_the_version_follows_each_kind_of_file_but_not_its_line_ends(tmp_path):
    def version():
        return contents.version(tmp_path, tmp_path / "notebooks")

    download(tmp_path)
    seen = [version()]
    for pattern in ("lecturelib/*.py", "**/*.js", "**/*.csv", "*/00_*.ipynb", "*/checks/00_*.py"):
        path = min(tmp_path.glob(pattern))
        path.write_bytes(path.read_bytes().replace(b"\r", b"").replace(b"\n", b"\r\n"))
        assert version() == seen[-1]
        path.write_bytes(path.read_bytes() + b" ")
        seen.append(version())
        path.rename(path.with_stem(f"{path.stem}_2"))
        seen.append(version())
    assert len(set(seen)) == len(seen)


@pytest.mark.skipif(not shutil.which("git"), reason="pip needs git for a git address")
@pytest.mark.slow
def test_a_pip_upgrade_from_git_installs_the_new_code(tmp_path):
    source = download(tmp_path / "course")
    uv(tmp_path, "venv", "student")
    identity = "-c user.name=test -c user.email=test@example.org -c commit.gpgsign=false"
    pip = [sys.executable, "-m", "pip", "--python", "student", "install", "-qU", "--no-deps"]
    for line in ("first = 1\n", "second = 2\n"):
        (source / "lecturelib/added.py").write_text(line)
        for step in ("init -q", "add .", f"{identity} commit -qm Change"):
            run(source, "git", *step.split())
        run(tmp_path, *pip, f"git+{source.as_uri()}")
        (installed,) = tmp_path.glob("student/lib/*/site-packages/lecturelib/added.py")
        assert installed.read_text() == line


@pytest.mark.parametrize("version", ["today's", "0.9.0"])
@pytest.mark.slow
def test_uv_installs_a_clone_in_both_of_its_ways(tmp_path, version):
    program = [find_uv_bin()]
    if version != "today's":
        program += ["tool", "run", "-q", "--python", sys.executable, f"uv@{version}"]
    clone = download(tmp_path)
    run(clone, *program, "venv", "-q", "--python", sys.executable, "by-pip")
    run(clone, *program, "pip", "install", "-q", "--python", "by-pip", ".")
    expected = run(clone, "by-pip/bin/lecturelib", "--version")
    assert (
        run(clone, *program, "run", "-q", "-p", sys.executable, "lecturelib", "--version")
        == expected
    )


def test_the_readme_has_each_command_for_powershell_5_which_lacks_and_and():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    shell, powershell = (
        re.findall(rf"```{k}\n(.*?)\n```", readme, re.S) for k in ("sh", "powershell")
    )
    assert len(shell) == 2
    for line in shell:
        translated = line.replace("python3", "py").replace(" &&", ";").replace("/", "\\")
        assert translated in "\n".join(powershell).splitlines()
