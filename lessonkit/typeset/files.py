"""Put pictures, and the small files that links lead to, into the HTML itself."""

import base64
import html
import mimetypes
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

_PICTURE = re.compile(
    r"""(?P<start><img\b[^>]*?\ssrc\s*=\s*)(?P<address>"[^"]*"|'[^']*'|[^\s>]+)""", re.IGNORECASE
)
_LINK = re.compile(r"""(?P<start><a\b[^>]*?\s)href=(?P<address>"[^"]*"|'[^']*')""", re.IGNORECASE)
_LARGEST_LINKED_FILE = 1_000_000  # bytes


def with_pictures(page: str, folder: Path, attachments: Mapping[str, Any]) -> str:
    """A picture that is not to hand keeps its address."""

    def embed(picture: re.Match[str]) -> str:
        address = html.unescape(picture["address"].strip("\"'"))
        content = _pasted(address, attachments) or _from_file(address, folder)
        return f'{picture["start"]}"{content}"' if content else picture[0]

    return _PICTURE.sub(embed, page)


def with_linked_files(page: str, folder: Path) -> str:
    """Each link to a small file in this folder becomes one that downloads a copy of it."""

    def embed(link: re.Match[str]) -> str:
        path = local_path(html.unescape(link["address"][1:-1]))
        file = folder / path
        if not may_be_published(path, folder) or file.stat().st_size > _LARGEST_LINKED_FILE:
            return link[0]
        address = _as_address(file, "application/octet-stream")
        return f'{link["start"]}download="{html.escape(file.name)}" href="{address}"'

    return _LINK.sub(embed, page)


def local_path(address: str) -> str:
    """The path in an address that leads to a file beside the notebook, and otherwise ""."""
    is_elsewhere = re.match(r"[A-Za-z][\w+.-]*:|//", address)
    return "" if is_elsewhere else unquote(urlsplit(address).path)


def may_be_published(path: str, folder: Path) -> bool:
    """Is this a file that a link may publish? A notebook or a checks file has its own rules."""
    is_private = is_hidden(path) or path.endswith(".ipynb") or Path(path).parent.name == "checks"
    return not is_private and not os.path.isabs(path) and os.path.isfile(folder / path)


def is_hidden(path: str) -> bool:
    return any(part.startswith(".") and part != ".." for part in Path(path).parts)


def _pasted(address: str, attachments: Mapping[str, Any]) -> str | None:
    for name, versions in attachments.items():
        if unquote(address) == f"attachment:{unquote(name)}":
            for kind, content in versions.items():
                return html.escape(f"data:{kind};base64,{''.join(content)}")
    return None


def _from_file(address: str, folder: Path) -> str | None:
    path = folder / local_path(address)
    kind = "image/webp" if path.suffix == ".webp" else mimetypes.guess_type(path)[0] or ""
    if not kind.startswith("image/") or not path.is_file():
        return None
    return _as_address(path, kind)


def _as_address(path: Path, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"
