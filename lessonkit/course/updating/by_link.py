"""Open a module's lesson from a link, on Binder or a hub.

The module's repository has only the lecturer's own files. So before the lesson can be opened, the
student must be given their copies, as `start` and `update` would give them.
"""

import asyncio
from pathlib import Path
from urllib.parse import quote

from jupyter_server.base.handlers import JupyterHandler
from tornado import web

from lessonkit.course.definition import Course
from lessonkit.course.module_file import FILE_NAME, following_module_in
from lessonkit.course.safe_files import MY_LESSONS
from lessonkit.course.updating.hand_out import hand_out, update_copies


class OpenHandler(JupyterHandler):
    """Its address ends with the module's folder, if that is not the root, and a lesson's name."""

    def initialize(self, course: Course) -> None:
        self.course = course

    @web.authenticated
    async def get(self, address: str) -> None:
        root = Path(self.settings["server_root_dir"]).expanduser().resolve()
        try:
            copy = await asyncio.to_thread(self._provide, root, root / address)
        except (ValueError, OSError) as error:
            self.set_status(400)
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            await self.finish(f"The lesson can't be opened: {error}")
            return
        self.redirect(f"{self.base_url}lab/tree/{quote(copy.relative_to(root).as_posix())}")

    def _provide(self, root: Path, wanted: Path) -> Path:
        folder = wanted.parent.resolve()
        if not folder.is_relative_to(root) or not (folder / FILE_NAME).is_file():
            raise ValueError(f"there is no {FILE_NAME} in the folder that the link names.")
        copies = folder / MY_LESSONS
        if copies.is_symlink() or any(path.is_symlink() for path in copies.glob("*")):
            raise ValueError(f"{MY_LESSONS} is, or holds, a link to somewhere else.")
        course = following_module_in(folder, self.course)
        if wanted.name not in [lesson.name for lesson in course.lessons()]:
            raise ValueError(f"{wanted.name} is not one of the module's lessons.")
        hand_out(course, copies)
        update_copies(course, copies, overrule=False)  # since the student would not be told
        return copies / wanted.name
