"""`course.toml`, and the manual's page on running a module."""

import json
import re
import shlex
import shutil
import subprocess
import urllib.error
import urllib.request
import zipfile
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import nbformat
import pytest

from lecturelib.cli import main
from lecturelib.course import COURSE
from lecturelib.exercises import check, hint, solution
from lessonkit.course.notebook_file import as_bytes, load

from .. import course
from ..browser import lab
from ..site.tools import notebook
from .copies import append, cell_of, sources

MANUAL = (Path(__file__).parents[2] / "docs/module.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```(\w+)\n(.*?)```", MANUAL, re.S)
CHECKS, RAIN, HEADING, CODE, _, TOML = (text for _, text in BLOCKS[:6])
FIRST, SECOND = (course.path_of(number).name for number in ("00", "01"))
MINE = Path("my-lessons")


@pytest.fixture
def module(launch, monkeypatch, tmp_path):
    """The manual's module, in the current folder."""
    (tmp_path / "stat201/checks").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "stat201")
    Path("checks/week_3.py").write_text(CHECKS)
    Path("rain.csv").write_text(RAIN)
    notebook(Path("week_3.ipynb"), HEADING, CODE)
    Path("course.toml").write_text(TOML)


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), encoding="utf-8")


def prose(path):
    return "\n".join(sources(load(Path(path)), "markdown"))


def as_a_student(monkeypatch, call):
    with monkeypatch.context() as patch:
        patch.chdir(MINE)
        return call()


@pytest.mark.slow
def test_the_manual_block_by_block(module, launch, monkeypatch, capsys):
    said = {}
    for language, text in BLOCKS[4:]:
        if language == "toml":
            Path("course.toml").write_text(text)
            continue
        for line in text.strip().splitlines():
            _, name, *arguments = shlex.split(line)
            if name == "update":
                assert "not released" in as_a_student(monkeypatch, lambda: solution("wet_share"))
                edit(MINE / "week_3.ipynb", "return ...", "return np.mean(rain > 0)")
            if name == "report":
                main(["refresh", str(MINE / "week_3.ipynb")])
                with zipfile.ZipFile("../hand-in.zip", "w") as archive:
                    archive.write(MINE / "week_3.ipynb", "Ann Lee_1_assignsubmission_file/w.ipynb")
                    archive.write("week_3.ipynb", "Bo Ng_2_assignsubmission_file/w.ipynb")
            server = (launch if name in ("start", "present") else lambda *a: main(a))(
                name, *arguments
            )
            said[name] = capsys.readouterr().out + " ".join(server or [])

    assert "STAT201" in said["start"] and f"/lab/tree/{FIRST}" in said["start"]
    front, week = (Path(f"public/{name}.html").read_text("utf-8") for name in ("index", "week_3"))
    assert "<h1>STAT201: Linear models</h1>" in front and 'href="files/rain.csv"' in front
    assert "not released the solution" in week and "<summary>Solution" not in week
    second = Path("public", SECOND).with_suffix(".html").read_text("utf-8")
    assert 'rel="next" href="week_3.html"' in second and "<summary>Solution" in second
    assert "02_bias" not in second and "02_bias" not in prose(Path("public", SECOND))
    assert said["links"].count("urlpath=lecturelib/open/") == 3
    assert "week_3.ipynb" in said["present"]
    for made in (Path("sheet.html"), Path("../quiz.xml")):
        assert "STAT201" in made.read_text("utf-8") and "It rained" in made.read_text("utf-8")
    assert "np.mean(rain > 0)" in as_a_student(monkeypatch, lambda: solution("wet_share"))
    assert re.search(r"Ann Lee +1/1.*\nBo Ng +0/0", said["report"])
    assert "Ann Lee" in Path("../week-3.html").read_text("utf-8")


def test_students_get_the_listed_lessons_in_order_and_only_the_checks_that_those_use(
    module, launch
):
    Path("checks/exam.py").write_text("from .week_3 import wet_share\nPROBLEMS = []\n")
    Path("checks/_shared.py").write_text("TWO = 2\n")
    edit("checks/week_3.py", "import numpy as np", "import numpy as np\nfrom ._shared import TWO")
    edit("course.toml", '"00", "01", "week_3.ipynb"', '"01", "week_3.ipynb", "00"')
    assert f"--LabApp.default_url=/lab/tree/{SECOND}" in launch("start")
    given = {path.relative_to(MINE).as_posix() for path in MINE.rglob("[!.]*.*")}
    notebooks = {FIRST, SECOND, "week_3.ipynb", "glossary.ipynb"}
    assert given == notebooks | {"rain.csv", "checks/week_3.py", "checks/_shared.py"}
    assert prose(MINE / SECOND).endswith("\n**Next:** [Week 3: Rainfall](week_3.ipynb)")
    assert "The next lesson puts the bias back" not in prose(MINE / SECOND)
    assert prose(MINE / "week_3.ipynb").endswith(f"]({FIRST})")
    assert "**Next" not in prose(MINE / FIRST)
    for name in notebooks:
        nbformat.validate(nbformat.read(MINE / name, as_version=4))
        assert set(re.findall(r"\]\((\w+\.ipynb)", prose(MINE / name))) <= notebooks


def test_a_withheld_solution_is_neither_shown_nor_offered(module, launch, monkeypatch):
    edit("course.toml", 'withhold = ["week_3.ipynb"]', 'withhold = ["week_3.ipynb", 0]')
    launch("start")
    monkeypatch.chdir(MINE)
    for name in ("wet_share", "line"):
        assert "not released" in solution(name)
        offers = [check(name, lambda *_: ...).message, hint(name), hint(name)]
        assert not any("solution(" in offer for offer in offers)
    assert check("wet_share", lambda rain: (rain > 0).mean()).status == "right"
    assert solution("sigmoid").startswith("def sigmoid")


def test_corrections_reach_students_and_nothing_of_theirs_is_lost(module, launch, capsys):
    launch("start")
    edit(MINE / "week_3.ipynb", "return ...", "return 0  # my try")
    edit(MINE / "rain.csv", "12", "13")
    launch("start")
    assert "out of date" not in capsys.readouterr().out and "13" in (MINE / "rain.csv").read_text()

    edit("week_3.ipynb", "Rainfall", "Rain")
    edit("rain.csv", "4.5", "5.4")
    Path("checks/week_3.py").rename("checks/rain.py")
    edit("course.toml", '"01", "week_3.ipynb"', '"01", "week_3.ipynb", "05"')
    launch("start")
    said = capsys.readouterr().out
    assert "Your week_3.ipynb is out of date" in said and "Your rain.csv is out of date" in said
    assert [path.name for path in MINE.glob("checks/*.py")] == ["rain.py"]
    assert "[Week 3: Rain](" in prose(MINE / SECOND)

    (MINE / course.path_of("05").name).unlink()
    main(["update"])
    assert (MINE / course.path_of("05").name).exists()
    updated = "\n".join(sources(load(MINE / "week_3.ipynb")))
    assert "# Week 3: Rain\n" in updated and "# my try" in updated and "[05 ·" in updated
    assert "5.4" in (MINE / "rain.csv").read_text()
    assert "13" in next(MINE.glob("before-update/rain.*.csv")).read_text()
    before = {path: path.read_bytes() for path in MINE.rglob("*.*")}
    main(["update"])
    assert {path: path.read_bytes() for path in MINE.rglob("*.*")} == before


def test_a_lesson_in_a_folder_brings_its_files_and_leaves_the_lecturers_answers(module, launch):
    Path("weeks").mkdir()
    for name in ("checks", "rain.csv", "week_3.ipynb"):
        shutil.move(name, "weeks")
    Path("weeks/week_3.ipynb").rename(path := Path("weeks/Week 3.ipynb"))
    tried = load(path)
    record = {"lecturelib": {"kind": "practise", "name": "mean_rain", "status": "right"}}
    tried["cells"][1]["outputs"] = [{"output_type": "display_data", "data": {}, "metadata": record}]
    path.write_bytes(as_bytes(tried))
    text = "Lessons = 'weeks\\Week 3.ipynb'\r\nFILES = ['weeks/rain.csv']\r\n"
    Path("course.toml").write_text(text, encoding="utf-8-sig")
    assert "--LabApp.default_url=/lab/tree/Week%203.ipynb" in launch("start")
    assert (MINE / "rain.csv").exists() and (MINE / "checks/week_3.py").exists()
    assert load(MINE / "Week 3.ipynb")["cells"][1]["outputs"] == []
    assert f"--Voila.notebook_path={path.resolve()}" in launch("present", "Week 3.ipynb")


def test_a_student_in_their_own_folder_stays_in_the_module(
    module, launch, refusal, monkeypatch, capsys
):
    launch("start")
    edit("course.toml", "withhold", "# withhold")
    monkeypatch.chdir(MINE)
    main(["update"])
    assert "now up to date" in capsys.readouterr().out and "np.mean" in solution("wet_share")
    launch("start")
    assert not MINE.exists() and "week_3" in prose(SECOND)
    Path("../course.toml").unlink()
    assert "has a module's lessons" in refusal("update", ".")


def test_the_lecturers_own_files_are_never_taken_for_copies(module, launch, refusal):
    before = set(Path().rglob("*"))
    launch("start", ".")
    assert "the module's own files" in refusal("update", ".") and set(Path().rglob("*")) == before
    Path("checks/draft.py").write_text("def unfinished(")
    launch("start")
    edit("course.toml", '"01",', f'"my-lessons/{SECOND}",')
    assert "is a student's copy" in refusal("start")


def test_a_week_that_leaves_the_list_still_works_for_those_who_have_it(module, launch):
    launch("start")
    Path("course.toml").write_text("lessons = [0]")
    main(["update"])
    assert (MINE / "checks/week_3.py").exists() and (MINE / "rain.csv").exists()


@pytest.mark.skipif(not shutil.which("git"), reason="this needs git")
def test_answers_that_are_written_into_the_module_stay_out_of_its_repository(module):
    for _ in range(2):
        main(["quiz", "week_3", "--for", "moodle", "--output", "bank [1].xml"])
        main(["sheet", "week_3", "--exam"])
    main(["sheet", "week_3", "--answers"])
    main(["sheet", "week_3"])
    subprocess.run(["git", "init", "-q"], check=True)
    seen = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard"], text=True)
    assert re.findall(r".*\.(?:xml|html)", seen) == ["sheet-week_3-seed-1.html"]


def test_with_no_lessons_named_a_command_takes_the_modules(module, launch, refusal):
    main(["sheet", "--output", "all.html"])
    assert re.findall(r"<h2>(\w+)", Path("all.html").read_text("utf-8")) == ["01", "Week"]
    assert "no lesson or file matches '05'" in refusal("sheet", "05")
    Path("course.toml").unlink()
    assert "name at least one lesson" in refusal("present")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("leasons = []", "there is no key 'leasons'. The nearest is 'lessons'."),
        ("withold = []", "there is no key 'withold'. The nearest is 'withhold'."),
        ("[course]\ntitle = 'a'", "there is no key 'course'"),
        (
            "lessons = ['week3.ipynb']",
            "lessons has 'week3.ipynb', but there is no such notebook. The nearest is "
            "'week_3.ipynb'.",
        ),
        ("lessons = ['25']", "lessons has '25', which is no lesson's number. The nearest is '17'."),
        (
            "lessons = [01]",
            "line 1, column 13). Put each title, number and path in straight quotes",
        ),
        ("title = “Rain”", "straight quotes"),
        ("title = 3", "title must be some words"),
        ("lessons = []", "lessons is empty"),
        ("lessons = [1, '01']", "two notebooks called 01_"),
        ("lessons = [[1]]", "lessons must be a list"),
        (
            "files = ['Rain.cvs']",
            "files has 'Rain.cvs', but there is no such file. The nearest is 'rain.csv'.",
        ),
        ("files = ['..']", "files has '..', which is outside this folder"),
        ("files = ['.']", "which is everything"),
        (
            "lessons = [1]\nwithhold = ['02']",
            "withhold has '02', which is not in lessons. The nearest is '01'.",
        ),
    ],
)
def test_a_slip_is_named_with_its_key_and_the_nearest_valid_entry(module, refusal, text, words):
    Path("course.toml").write_text(text, encoding="utf-8")
    said = refusal("start")
    assert said.startswith("lecturelib: in course.toml, ") and words in said
    assert not MINE.exists()


@pytest.mark.slow
def test_a_link_gives_the_student_the_module_and_then_its_corrections(module, capsys, tmp_path):
    main(["links", "https://example.org/you/stat201", "--hub", "https://hub.example.org"])
    link = re.findall(r"\((https://hub.*?)\)", capsys.readouterr().out)[-1]
    (path,) = parse_qs(urlsplit(link).query)["urlpath"]
    Path("checks/week_3.py").write_text(f"open('ran', 'w')\n{CHECKS}")
    with lab.serve([], tmp_path, lab.plain_jupyter("lab")) as (address, token):

        def follow(path, token=token):
            headers = {"Authorization": f"token {token}"}
            request = urllib.request.Request(f"{address}/{path}", headers=headers)
            with urllib.request.urlopen(request) as reply:
                return reply.url.removeprefix(address)

        assert follow(path, token="wrong").startswith("/login") and not MINE.exists()
        assert follow(path) == "/lab/tree/stat201/my-lessons/week_3.ipynb"
        edit(MINE / "week_3.ipynb", "return ...", "return 0  # my try")
        edit("week_3.ipynb", "Rainfall", "Showers")
        follow(path)
        with pytest.raises(urllib.error.HTTPError, match="400"):
            follow("lecturelib/open/%2E%2E/week_3.ipynb")
    text = (MINE / "week_3.ipynb").read_text()
    assert "Showers" in text and "# my try" in text
    assert list(tmp_path.rglob("ran")) == []


@pytest.mark.skipif(not shutil.which("git"), reason="this needs git")
def test_two_refreshed_edits_to_one_lesson_merge_in_git(notebooks, tmp_path):
    assert not any("lecturelib" in load(path)["metadata"] for path in COURSE.handed_out())
    lesson = notebooks / FIRST
    base = shutil.copy(lesson, tmp_path / "base")
    first, second = [
        cell["id"] for cell in load(lesson)["cells"] if cell["cell_type"] == "markdown"
    ][:2]
    for name, cell_id in [("ours", first), ("theirs", second)]:
        edited = load(base)
        append(cell_of(edited, cell_id), f" An edit of {name}.")
        lesson.write_bytes(as_bytes(edited))
        main(["refresh", str(lesson)])
        shutil.copy(lesson, tmp_path / name)
    subprocess.run(["git", "merge-file", "ours", "base", "theirs"], cwd=tmp_path, check=True)
    merged = json.dumps(load(tmp_path / "ours"))
    assert "An edit of ours." in merged and "An edit of theirs." in merged
