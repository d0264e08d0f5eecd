"""Links that open each lesson on Binder, or on a JupyterHub that has nbgitpuller."""

import re
from functools import partial
from pathlib import Path
from urllib.parse import SplitResult, quote, unquote, urlencode, urlsplit

from lessonkit.course.definition import Course
from lessonkit.course.lesson import title


def table_of_links(course: Course, repository: str, hub: str | None = None) -> str:
    """A Markdown table with a row for each lesson, and a column for each place to open it."""
    places = {"Binder": partial(binder_link, course, repository)}
    if hub is not None:
        places["JupyterHub"] = partial(_hub_link, course, hub, repository)
    rows = [["Lesson", *places], ["---"] * (1 + len(places))]
    for lesson in course.lessons():
        links = [f"[Open]({link_to(lesson)})" for link_to in places.values()]
        rows.append([title(lesson).replace("|", r"\|"), *links])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _path_in_jupyter(course: Course, lesson: Path, clone: str = "") -> str:
    """A module's lessons are not all in its repository, so our server extension opens those."""
    parts = [course.package, "open", clone] if course.module else ["lab/tree", clone, "notebooks"]
    return quote("/".join([*filter(None, parts), lesson.name]))


def binder_link(course: Course, repository: str, lesson: Path) -> str:
    address = _checked_address(repository, "the repository")
    path = address.path.removesuffix(".git").strip("/")
    on_github = address.hostname in ("github.com", "www.github.com")
    is_a_page_of_it = "/-/" in path or (on_github and path.count("/") != 1)
    if not path or is_a_page_of_it:
        raise ValueError(f"{repository} is not a repository: give the address you would clone.")
    source = f"gh/{path}" if on_github else f"git/{quote(address.geturl(), safe='')}"
    return (
        f"https://mybinder.org/v2/{source}/HEAD?urlpath={quote(_path_in_jupyter(course, lesson))}"
    )


def _hub_link(course: Course, hub: str, repository: str, lesson: Path) -> str:
    """A link that clones the repository into a student's home, and then opens the lesson."""
    source = _checked_address(repository, "the repository")
    # Left to itself, nbgitpuller names the folder as the address ends, with any ".git" or "%20".
    folder = unquote(source.path.removesuffix(".git").strip("/").rpartition("/")[2])
    query = {
        "repo": source.geturl(),
        "targetPath": folder,
        "urlpath": _path_in_jupyter(course, lesson, folder),
    }

    # An address copied from the browser goes on to the hub's own pages, or to a user's.
    address = _checked_address(hub, "the hub")
    root = address._replace(path=re.sub(r"/(hub|user)(/.*)?$", "", address.path))
    return f"{root.geturl()}/hub/user-redirect/git-pull?{urlencode(query, safe='/')}"


def _checked_address(url: str, what: str) -> SplitResult:
    """The parts of an address that is safe to hand out. `what` names it in any error."""
    parts = urlsplit(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError(f"the address of {what} must start with https:// or http://.")
    if "@" in parts.netloc:
        raise ValueError(f"take the login out of the address of {what}: students would see it.")
    return parts._replace(path=quote(parts.path.rstrip("/"), safe="/%"), query="", fragment="")
