"""Send a player the frame that it needs now, and then, when idle, those that it may need."""

import _thread
import asyncio
import hashlib
import json
import signal
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from IPython import get_ipython
from IPython.utils.capture import capture_output

from lessonkit.demos.scene import Frame, Scene, State

_INTERRUPTED = "This frame was interrupted. To try it again, run the demo’s cell."
_BREATH = 0.002  # seconds between frames, in which the kernel reads its messages
_PAUSE = 0.1  # after a frame that is needed now, so that it has the machine to itself
_PATIENCE = 0.15  # seconds for a frame that nobody has asked to see
_MOST_GIVEN_UP = 3  # for one request: after that, the demo is slow or the machine is busy
_MOST_LETTERS = 4e6  # sent ahead for one request, which is half of what a player keeps


def pack(frame: Frame, sent: set[str]) -> bytes:
    """The frame, with its parts named by their hashes, then the parts that are new to `sent`."""
    named = [
        (hashlib.blake2b(part.encode(), digest_size=7).hexdigest(), part) for part in frame.parts
    ]
    new = {name: part for name, part in named if name not in sent}
    sent.update(new)
    head = vars(frame) | {"parts": [name for name, _ in named], "new": list(new)}
    return zlib.compress("\n".join([json.dumps(head), *new.values()]).encode())


class FrameSender:
    """Remembers what one player has. The player takes a new name when it forgets, to bound both."""

    def __init__(self, scene: Scene, send: Callable[..., None]) -> None:
        self._scene, self._send = scene, send
        self._ahead: list[State] = []
        self._letters = self._given_up = 0
        self._timer: asyncio.TimerHandle | None = None
        self.narrow = False
        self.forget()

    def forget(self, player: str | None = None) -> None:
        self.rest()
        self._player = player
        self._sent: set[str] = set()
        self._captions: dict[str, str] = {}

    def caption(self, state: State) -> str | None:
        """What the player was told, which a second drawing with random numbers might not repeat."""
        return self._captions.get(json.dumps([state, self.narrow]))

    def answer(self, request: dict[str, Any]) -> None:
        """Send the state that the player needs `now`, if any, and start on those `ahead`."""
        if request["player"] != self._player:
            self.forget(request["player"])
        self.rest()
        self.narrow, now = request["narrow"], request["now"]
        new = now is not None and self.caption(now) is None
        try:
            frame = self._scene.frame(now, self.narrow) if new else None
        except KeyboardInterrupt:  # with no answer, the player would wait for ever
            frame = Frame(now, self.narrow, _INTERRUPTED, [])
        self._deliver(frame, answers=request["id"])
        if request["ahead"]:
            self._ahead, self._letters, self._given_up = request["ahead"][::-1], 0, 0
            wait = _PAUSE if new else _BREATH
            self._timer = asyncio.get_running_loop().call_later(wait, self._look_ahead)
            get_ipython().events.register("pre_run_cell", self.rest)

    def rest(self, *_: Any) -> None:
        """Stop looking ahead. Any cell that starts to run calls this."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
            get_ipython().events.unregister("pre_run_cell", self.rest)

    def _look_ahead(self) -> None:
        """Make one frame, at values that the student never chose: so quietly, and not for ever."""
        while self._ahead and self.caption(self._ahead[-1]) is not None:
            self._ahead.pop()
        if not self._ahead or self._letters > _MOST_LETTERS or self._given_up == _MOST_GIVEN_UP:
            return self.rest()
        try:
            with capture_output(), _deadline(_PATIENCE):
                frame = self._scene.frame(self._ahead.pop(), self.narrow)
            self._letters += sum(map(len, frame.parts[2:]))
            self._deliver(frame)
        except KeyboardInterrupt:
            self._given_up += 1
        self._timer = asyncio.get_running_loop().call_later(_BREATH, self._look_ahead)

    def _deliver(self, frame: Frame | None, answers: int | None = None) -> None:
        if frame:
            self._captions[json.dumps([frame.state, frame.narrow])] = frame.caption
        packets = [pack(frame, self._sent)] if frame else []
        self._send({"player": self._player, "answers": answers}, packets)


@contextmanager
def _deadline(seconds: float) -> Iterator[None]:
    """Interrupt the block, as the stop button would: an idle kernel ignores the button itself."""
    timer = threading.Timer(seconds, _thread.interrupt_main)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        timer.start()
        yield
    finally:
        signal.signal(signal.SIGINT, before)
        timer.cancel()
