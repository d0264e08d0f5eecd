"""Printing: output that may not be UTF-8, and commands for the user to paste."""

import io
import os
import re
import shlex
import sys
from pathlib import Path

_PLAIN = re.compile(r"[\w:\\/.-]+")  # what neither of Windows' shells needs quoted


def escape_output(handler: str) -> None:
    """Set how printing writes a character that it can't encode. `handler` is one of `codecs`'."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors=handler)


def own_command(package: str, *arguments: str | Path) -> str:
    """The course's command with these arguments, spelt so that it works even if not on the PATH."""
    program = Path(sys.argv[0])
    if program.stem == package:
        return command(program.absolute(), *arguments)
    return command(sys.executable, "-P", "-m", package, *arguments)


def command(*words: str | Path) -> str:
    """A command line, quoted for the user's shell."""
    texts = list(map(str, words))
    if sys.platform != "win32":
        return shlex.join(texts)
    if "PROMPT" in os.environ:  # which cmd.exe sets, and PowerShell does not
        return " ".join(text if _PLAIN.fullmatch(text) else f'"{text}"' for text in texts)
    quoted = [text if _PLAIN.fullmatch(text) else _for_powershell(text) for text in texts]
    return " ".join(quoted if quoted[0] == texts[0] else ["&", *quoted])


def _for_powershell(text: str) -> str:
    """In single quotes, where only a quotation mark, straight or curly, must be doubled."""
    return "'" + re.sub("['‘’]", r"\g<0>\g<0>", text) + "'"
