"""Voilà, set up for a lecture hall. The command `present` runs this."""

import threading
import webbrowser
from pathlib import Path
from typing import Any

from traitlets import List, Unicode
from traitlets.config import Config
from voila.app import Voila

from lessonkit.publish.talk.screens import cells_of_talk

_SCRIPT = Path(__file__).parents[2] / "bundles/talk.js"


class Talk(Voila):
    aliases = Voila.aliases | {"ip": "Voila.ip", "browser": "Voila.browser"}
    aliases |= {"then": "Talk.then"}
    then = List(Unicode(), help="The notebooks that follow the first.").tag(config=True)

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(Path(__file__).parent))

    def launch_browser(self) -> None:
        """Voilà's own opens the address without the token, and so lands on a login page."""
        url = f"{self.connection_url}?token={self.identity_provider.token}"
        opener = webbrowser.get(self.browser) if self.browser else webbrowser
        threading.Thread(target=opener.open, args=[url], daemon=True).start()


def _gather(request: Any, notebook: Any, cwd: str) -> None:
    """Voilà calls this as each page is requested. Put all the lessons into its one notebook."""
    request.xsrf_token  # noqa: B018  This sets the cookie that lets a closing page end its kernel.
    talk = Talk.instance()
    lessons = map(Path, [talk.notebook_path, *talk.then])
    notebook.cells = [cell for lesson in lessons for cell in cells_of_talk(lesson)]
    notebook.metadata["script"] = _SCRIPT.read_text(encoding="utf-8")


if __name__ == "__main__":
    settings = {
        "Voila": {"ip": "127.0.0.1", "auto_token": True},
        "VoilaExecutor": {"allow_errors": True},  # or a talk would end, unexplained, at that cell
        "VoilaConfiguration": {
            "prelaunch_hook": _gather,
            "show_tracebacks": True,
            "allow_template_override": "NO",
            "file_allowlist": [],  # Voilà would serve the folder's images with no token
        },
    }
    Talk.launch_instance(config=Config(settings))
