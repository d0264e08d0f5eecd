"""What import-linter can't hold of how the two packages are put together."""

import ast
import shutil
import subprocess
from pathlib import Path

import pytest

from .programs import need

ROOT = Path(__file__).parents[1]
SOURCES = sorted([*ROOT.glob("lecturelib/**/*.py"), *ROOT.glob("lessonkit/**/*.py")])
KIT_FOLDERS = [path.parent for path in ROOT.glob("lessonkit/**/__init__.py")]


def test_the_subject_is_under_2000_lines():
    sources = [path for path in SOURCES if path.is_relative_to(ROOT / "lecturelib")]
    assert sum(len(path.read_bytes().splitlines()) for path in sources) < 2000


def test_no_folder_imports_the_private_names_of_another():
    found = []
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_bytes())):
            is_from_own_folder = getattr(node, "level", 0) == 1 and "." not in (node.module or "")
            if isinstance(node, ast.Import | ast.ImportFrom) and not is_from_own_folder:
                names = [getattr(node, "module", None) or "", *(each.name for each in node.names)]
                parts = {part for name in names for part in name.split(".")}
                is_ours = getattr(node, "level", 0) or parts & {"lecturelib", "lessonkit"}
                found += [f"{path}: {part}" for part in parts if is_ours and part.startswith("_")]
    assert found == []


@pytest.mark.parametrize("folder", KIT_FOLDERS, ids=lambda folder: folder.name)
def test_each_folders_map_names_all_that_is_in_it(folder):
    description = ast.get_docstring(ast.parse((folder / "__init__.py").read_bytes()))
    modules = [path.name for path in folder.glob("[!_]*.py")]
    folders = [f"{path.name}/" for path in folder.glob("[!_.]*") if path.is_dir()]
    assert [name for name in modules + folders if name not in description] == []


def test_the_bundles_are_made_from_todays_scripts(tmp_path):
    need(node := shutil.which("node"), "node")
    need((ROOT / "node_modules/esbuild").exists(), "esbuild (from `npm install`)")
    subprocess.run([node, "tools/bundle.js", tmp_path], cwd=ROOT, check=True)

    def scripts(folder):
        return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}

    assert scripts(tmp_path) == scripts(ROOT / "lessonkit/bundles"), "run `npm run bundle`"
