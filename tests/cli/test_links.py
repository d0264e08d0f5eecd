"""`lecturelib links`."""

import json
import re
import shutil
import subprocess
import urllib.request
from urllib.parse import parse_qs, unquote, urlencode, urlsplit

import nbformat
import pytest

from lecturelib.cli import main
from lecturelib.course import COURSE
from lessonkit.course.updating.for_a_module import as_handed_out

from ..browser import lab


def links(capsys, *arguments):
    """Each lesson's row of the table, as its title and then its addresses."""
    main(["links", *arguments])
    rows = [line.strip("| ").split(" | ") for line in capsys.readouterr().out.splitlines()]
    assert len({len(row) for row in rows}) == 1 and set(rows[1]) == {"---"}
    return [[cell.removeprefix("[Open](").removesuffix(")") for cell in row] for row in rows[2:]]


@pytest.mark.parametrize("ending", ["", "/", ".git", "?tab=readme"])
def test_links_to_binder_from_github(capsys, ending):
    rows = links(capsys, f"https://github.com/OWNER/NAME{ending}")
    start = "https://mybinder.org/v2/gh/OWNER/NAME/HEAD?urlpath=lab/tree/notebooks"
    assert [row[1] for row in rows] == [f"{start}/{lesson.name}" for lesson in COURSE.lessons()]
    assert rows[0][0] == "00 · Start here"


@pytest.mark.parametrize("ending", ["", "/", "/hub/home", "/user/me/lab"])
def test_links_to_a_hub_from_another_host(capsys, ending):
    repository = "https://git.example.org/maths/year-1/course.git"
    _, binder, hub = links(capsys, repository, "--hub", f"https://hub.example.org/j{ending}")[1]
    provider, spec, ref = urlsplit(binder).path.split("/")[2:]
    assert (provider, unquote(spec), ref) == ("git", repository, "HEAD")
    assert hub.startswith("https://hub.example.org/j/hub/user-redirect/git-pull?")
    assert parse_qs(urlsplit(hub).query) == {
        "repo": [repository],
        "targetPath": ["course"],
        "urlpath": [f"lab/tree/course/notebooks/{COURSE.lessons()[1].name}"],
    }


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("git@example.org:maths/course.git", "repository must start with https://"),
        ("https://example.org", "not a repository"),
        ("https://github.com/OWNER/NAME/tree/main", "not a repository"),
        ("https://me:secret@example.org/course", "students would see it"),
        ("https://example.org/course --hub hub.example.org", "hub must start with https://"),
        ("https://example.org/course --port 1", "unrecognized arguments"),
    ],
)
def test_links_refuses_an_address_that_would_not_work(refusal, line, cause):
    assert cause in refusal("links", *line.split())


@pytest.mark.skipif(not shutil.which("git"), reason="nbgitpuller needs git")
@pytest.mark.slow
def test_nbgitpuller_puts_the_lesson_where_a_hub_link_opens_it(
    notebooks, tmp_path, monkeypatch, capsys
):
    identity = "-c user.name=test -c user.email=test@example.org -c commit.gpgsign=false"
    for step in ("init -q", "add notebooks", f"{identity} commit -qm Lessons"):
        subprocess.run(["git", *step.split()], cwd=tmp_path, check=True)
    names = ["plain", "course.git", "slash.git/", "year%201.git", "inner/.git"]
    repositories = [f"https://git.example.org/maths/{name}" for name in names]
    # git fetches each of those addresses from the folder, and is kept off the network.
    aliases = "".join(f"insteadOf = {url.rstrip('/')}\n" for url in repositories)
    (tmp_path / "gitconfig").write_text(f'[url "{tmp_path.as_uri()}"]\n{aliases}')
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")

    with lab.serve(["start", "home"], tmp_path) as (address, token):

        def get(path):
            request = urllib.request.Request(
                address + path, None, {"Authorization": f"token {token}"}
            )
            with urllib.request.urlopen(request) as reply:
                return reply.read().decode()

        for repository in repositories:
            link = links(capsys, repository, "--hub", address)[1][2]
            # The hub passes the link to the student's server, whose page pulls and then redirects.
            page = get(link.removeprefix(f"{address}/hub/user-redirect"))
            told = {key: unquote(value) for key, value in re.findall(r'data-(\w+)="(.*?)"', page)}
            events = get("/git-pull/api?" + urlencode({k: told[k] for k in ("repo", "targetpath")}))
            assert json.loads(events.rpartition("data: ")[2])["phase"] == "finished", events
            opened = get(told["path"].replace("lab/tree/", "/files/"))
            assert opened == as_handed_out(COURSE, COURSE.lessons()[1]).decode()


def test_a_title_cannot_break_the_table(notebooks, capsys):
    headed = [nbformat.v4.new_markdown_cell("# a | b\nWords")]
    nbformat.write(nbformat.v4.new_notebook(cells=headed), notebooks / "98_bayes.ipynb")
    nbformat.write(nbformat.v4.new_notebook(), notebooks / "99_empty.ipynb")
    titles = [row[0] for row in links(capsys, "https://example.org/course")]
    assert titles[-2:] == [r"a \| b", "99_empty"]
