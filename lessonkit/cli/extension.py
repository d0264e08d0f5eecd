"""What installing a course adds to every Jupyter server of the environment."""

from importlib.util import find_spec
from typing import Any

from tornado.web import RedirectHandler

from lessonkit.course.definition import Course
from lessonkit.course.updating.by_link import OpenHandler


def extend_server(course: Course, server: Any) -> None:
    """Call this from a server extension whose module's name sorts before "nbgitpuller" and "voila".

    Jupyter loads extensions in the order of their names, and a request goes to the first handler
    that fits it. These handlers must come before those two packages' own.
    """
    application = server.web_app
    base = application.settings["base_url"].rstrip("/")
    # Voilà would send the folder's images to anyone. Jupyter's own /files asks for the login.
    to_files = {"url": f"{base}/files/{{0}}", "permanent": False}
    application.add_handlers(".*$", [(f"{base}/voila/files/(.*)", RedirectHandler, to_files)])
    opener = (f"{base}/{course.package}/open/(.+)", OpenHandler, {"course": course})
    application.add_handlers(".*$", [opener])
    if find_spec("nbgitpuller"):
        from lessonkit.course.updating.hub import PullHandler

        application.add_handlers(".*$", [(f"{base}/git-pull/api", PullHandler, {"course": course})])
