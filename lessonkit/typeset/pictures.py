"""Put each picture into the HTML itself, whether it was pasted into a cell or is a file."""

import base64
import html
import mimetypes
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

_PICTURE = re.compile(
    r"""(?P<start><img\b[^>]*?\ssrc\s*=\s*)(?P<address>"[^"]*"|'[^']*'|[^\s>]+)""", re.IGNORECASE
)


def with_pictures(page: str, folder: Path, attachments: Mapping[str, Any]) -> str:
    """A picture that is not to hand keeps its address."""

    def embed(picture: re.Match[str]) -> str:
        address = html.unescape(picture["address"].strip("\"'"))
        content = _pasted(address, attachments) or _from_file(address, folder)
        return f'{picture["start"]}"{content}"' if content else picture[0]

    return _PICTURE.sub(embed, page)


def _pasted(address: str, attachments: Mapping[str, Any]) -> str | None:
    for name, versions in attachments.items():
        if unquote(address) == f"attachment:{unquote(name)}":
            for kind, content in versions.items():
                return html.escape(f"data:{kind};base64,{''.join(content)}")
    return None


def _from_file(address: str, folder: Path) -> str | None:
    if ":" in address or address.startswith("//"):
        return None
    path = folder / unquote(urlsplit(address).path)
    kind = "image/webp" if path.suffix == ".webp" else mimetypes.guess_type(path)[0] or ""
    if not kind.startswith("image/") or not path.is_file():
        return None
    return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"
