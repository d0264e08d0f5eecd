"""Hand over to a server: JupyterLab for `start`, Voilà for `present`."""

import os
import signal
import subprocess
import sys


def split_options(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Part the command's own arguments from the options that are meant for the server.

    A bare word after `--port` and the like is that option's value.
    """
    switches = ("--no-browser", "--allow-root", "--debug", "-y")
    ours: list[str] = []
    theirs: list[str] = []
    takes_value = False
    for word in arguments:
        option = word.startswith("-") and word not in ("-h", "--help")
        (theirs if option or takes_value else ours).append(word)
        takes_value = option and "=" not in word and word not in switches
    return ours, theirs


def serve(module: str, settings: dict[str, str], options: list[str]) -> None:
    """Become the server. An option that the user gave replaces our setting of the same name."""
    given = {option.partition("=")[0] for option in options}
    ours = [f"{name}={value}" for name, value in settings.items() if name not in given]
    command = [sys.executable, "-m", module, *ours, *options]
    if os.name == "nt":  # Windows has no true exec
        sys.exit(_wait_for(command))
    os.execv(sys.executable, command)


def _wait_for(command: list[str]) -> int:
    """Ctrl+C reaches the server too. If we took notice of it, we would kill it as it shut down."""
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)
