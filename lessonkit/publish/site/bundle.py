"""A zip of a lecturer's notebook, with just the files that it needs beyond the installed course."""

import os
from pathlib import Path

from lessonkit.publish.site.folder import zipped
from lessonkit.publish.site.own_files import OwnFiles
from lessonkit.publish.site.page import Page


def for_page(page: Page, own: OwnFiles) -> bytes | None:
    """The archive, or None if the notebook needs nothing or its checks can't be published."""
    if own.checks is None or not (own.checks or own.needed):
        return None
    files = {path: path.read_bytes() for path in own.needed}
    files |= {own.folder / "checks" / name: text.encode() for name, text in own.checks.items()}
    files[own.folder / page.path.name] = page.notebook_to_download(may_fail=own.unsupplied)
    # With a picture in ../images, the notebook must go one folder down.
    top = Path(os.path.commonpath([own.folder, *files]))
    return zipped({path.relative_to(top).as_posix(): content for path, content in files.items()})
