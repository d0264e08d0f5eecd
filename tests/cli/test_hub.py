"""Corrections through a hub's links, with a real Jupyter server, nbgitpuller and git."""

import json
import shutil
import subprocess
import urllib.error
import urllib.request
from urllib.parse import urlencode

import nbformat
import pytest

from lessonkit.course.notebook_file import as_bytes, load

from .. import course
from ..browser import lab
from .copies import answer, append, cell_of, code_cell, released_bytes, sources

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="nbgitpuller needs git")

LESSON = f"notebooks/{course.path_of('01').name}"
IDENTITY = "-c user.name=test -c user.email=test@example.org -c commit.gpgsign=false"


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    home = tmp_path_factory.mktemp("hub")
    with lab.serve([], home, lab.plain_jupyter("lab")) as server:
        yield home, server


class Module:
    """A lecturer's repository, and one student's clone of it."""

    def __init__(self, hub, repository):
        (home, self.server), self.repository = hub, repository
        self.clone = home / repository.name
        (repository / "notebooks").mkdir()
        self.git("init -q")

    def git(self, line):
        subprocess.run(["git", *line.split()], cwd=self.repository, check=True)

    def publish(self, name, content):
        (self.repository / name).write_bytes(content)
        self.git("add .")
        self.git(f"{IDENTITY} commit -qm Publish")

    def follow_the_link(self, token=None):
        asked = {"repo": self.repository.as_uri(), "targetpath": self.clone.name}
        query = urlencode(asked | {"token": token or self.server[1]})
        with urllib.request.urlopen(f"{self.server[0]}/git-pull/api?{query}") as reply:
            events = reply.read().decode()
        assert json.loads(events.rpartition("data: ")[2])["phase"] == "finished", events
        return events

    def run_and_save(self, name, edit):
        """Saving changes a line of every code cell, which is what hides a correction from git."""
        notebook = load(self.clone / name)
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                printed = {"output_type": "stream", "name": "stdout", "text": "ran"}
                cell |= {"execution_count": 99, "outputs": [printed]}
        edit(notebook)
        (self.clone / name).write_bytes(as_bytes(notebook))


@pytest.fixture
def module(hub, tmp_path):
    return Module(hub, tmp_path)


def test_each_correction_arrives_whole_even_in_a_clone_from_an_earlier_release(module):
    module.publish(LESSON, released_bytes("b81c7ef", "01"))
    module.git(f"clone -q --depth 1 {module.repository.as_uri()} {module.clone}")
    module.run_and_save(LESSON, lambda notebook: answer(cell_of(notebook, "01-11")))
    saved = (module.clone / LESSON).read_bytes()
    mine = cell_of(load(module.clone / LESSON), "01-11")["source"]

    def assert_up_to_date(lesson):
        cell_of(lesson, "01-11")["source"] = mine
        assert sources(load(module.clone / LESSON)) == sources(lesson)

    module.publish(LESSON, course.path_of("01").read_bytes())
    assert "before-update" in module.follow_the_link()
    assert_up_to_date(load(course.path_of("01")))
    (backup,) = module.clone.glob("notebooks/before-update/*")
    assert sources(load(backup)) == sources(json.loads(saved))

    # The lecturer adds a code cell and deletes another, and does not refresh the lesson.
    lesson = load(course.path_of("01"))
    code = [k for k, cell in enumerate(lesson["cells"]) if cell["cell_type"] == "code"]
    del lesson["cells"][code[-1]]
    lesson["cells"].insert(code[1], code_cell("added = 1"))
    module.publish(LESSON, as_bytes(lesson))
    module.follow_the_link()
    assert_up_to_date(lesson)

    (module.clone / LESSON).write_bytes(saved)  # from a tab that was left open
    module.follow_the_link()
    assert_up_to_date(lesson)
    assert "Updated" not in module.follow_the_link()


@pytest.mark.parametrize("has_ids", [True, False])
def test_a_lecturers_own_notebook_is_corrected_too(module, has_ids):
    def own(*lines):
        cells = [code_cell(line) | {"id": line[0]} for line in lines]
        if not has_ids:
            cells = [{key: cell[key] for key in cell if key != "id"} for cell in cells]
        return as_bytes(dict(nbformat.v4.new_notebook(), cells=cells))

    module.publish(LESSON, course.path_of("01").read_bytes())
    module.publish("week 3.ipynb", own("a = 1", "b = 2", "c = 3"))
    module.follow_the_link()
    module.git(f"-C {module.clone} checkout -qb my-work")
    module.run_and_save("week 3.ipynb", lambda notebook: append(notebook["cells"][0], "  # mine"))
    module.publish("week 3.ipynb", own("a = 1", "d = 4", "c = 30"))
    module.follow_the_link()
    assert sources(load(module.clone / "week 3.ipynb")) == ["a = 1  # mine", "d = 4", "c = 30"]


def test_another_course_is_left_to_nbgitpuller_and_a_stranger_is_refused(module):
    content = nbformat.writes(nbformat.v4.new_notebook()).encode()
    module.publish("chemistry.ipynb", content)
    for _ in range(2):
        module.follow_the_link()
    assert (module.clone / "chemistry.ipynb").read_bytes() == content
    assert not (module.clone / ".git/info/attributes").exists()
    with pytest.raises(urllib.error.HTTPError, match="403"):
        module.follow_the_link(token="wrong")
