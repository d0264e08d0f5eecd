"""The server extension that `server_config.json` and `notebook_config.json` switch on."""

from typing import Any

from lessonkit.cli.extension import extend_server

from ..course import COURSE


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    extend_server(COURSE, server)


load_jupyter_server_extension = _load_jupyter_server_extension  # as Notebook 6 calls it
