"""Send a player the frame that it needs now, and then, when idle, those that it may need next."""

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

# Times, in seconds.
_GAP_BETWEEN_FRAMES = 0.002  # in which the kernel reads its messages
_WAIT_AFTER_NEEDED_FRAME = 0.1  # so that painting it has the machine to itself
_TIME_LIMIT_AHEAD = 0.15  # for a frame that nobody has yet asked to see

# Limits on looking ahead, for one request.
_MOST_TIMEOUTS = 3  # after which either the demo is slow or the machine is busy
_MOST_CHARACTERS = 4e6  # which is half of what a player keeps


def pack(frame: Frame, already_sent: set[str]) -> bytes:
    """The frame as compressed lines of JSON, for a player that has the parts `already_sent`.

    The first line is the frame, with each part named by its hash. The new parts follow, and their
    names are added to `already_sent`.
    """
    names = [hashlib.blake2b(part.encode(), digest_size=7).hexdigest() for part in frame.parts]
    new = {name: part for name, part in zip(names, frame.parts) if name not in already_sent}
    already_sent.update(new)
    first_line = json.dumps(vars(frame) | {"parts": names, "new": list(new)})
    return zlib.compress("\n".join([first_line, *new.values()]).encode())


class FrameSender:
    """Answers a player's requests, and remembers what that player has been sent.

    A player that has kept too much forgets it all and takes a new name. We then forget too.
    """

    def __init__(self, scene: Scene, send: Callable[..., None]) -> None:
        self._scene = scene
        self._send = send
        self.narrow = False  # whether the player is in a narrow window
        self._timer: asyncio.TimerHandle | None = None
        self._states_ahead: list[State] = []
        self._characters_ahead = 0
        self._timeouts = 0
        self.forget()

    def forget(self, new_player: str | None = None) -> None:
        self.stop_looking_ahead()
        self._player = new_player
        self._parts_sent: set[str] = set()
        self._captions_sent: dict[str, str] = {}

    def caption_sent(self, state: State) -> str | None:
        """What the player was told. A second drawing with random numbers might not repeat it."""
        return self._captions_sent.get(json.dumps([state, self.narrow]))

    def answer(self, request: dict[str, Any]) -> None:
        """Send the state that the player needs `now`, if any, and start on those `ahead`."""
        if request["player"] != self._player:
            self.forget(request["player"])
        self.stop_looking_ahead()
        self.narrow = request["narrow"]
        frame = self._frame_unless_sent(request["now"])
        self._deliver(frame, reply_to=request["id"])
        if request["ahead"]:
            self._states_ahead = list(request["ahead"])
            self._characters_ahead = 0
            self._timeouts = 0
            self._look_ahead_after(_WAIT_AFTER_NEEDED_FRAME if frame else _GAP_BETWEEN_FRAMES)
            get_ipython().events.register("pre_run_cell", self.stop_looking_ahead)

    def stop_looking_ahead(self, *_: Any) -> None:
        """Any cell that starts to run calls this."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
            get_ipython().events.unregister("pre_run_cell", self.stop_looking_ahead)

    def _frame_unless_sent(self, state: State | None) -> Frame | None:
        if state is None or self.caption_sent(state) is not None:
            return None
        try:
            return self._scene.frame(state, self.narrow)
        except KeyboardInterrupt:  # with no answer, the player would wait for ever
            return Frame(state, self.narrow, _INTERRUPTED, [])

    def _look_ahead_after(self, seconds: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, self._send_one_ahead)

    def _send_one_ahead(self) -> None:
        """The student never chose this state. So its frame prints nothing, and has a time limit."""
        while self._states_ahead and self.caption_sent(self._states_ahead[0]) is not None:
            del self._states_ahead[0]
        at_a_limit = self._characters_ahead > _MOST_CHARACTERS or self._timeouts == _MOST_TIMEOUTS
        if at_a_limit or not self._states_ahead:
            self.stop_looking_ahead()
            return
        try:
            with capture_output(), _time_limit(_TIME_LIMIT_AHEAD):
                frame = self._scene.frame(self._states_ahead.pop(0), self.narrow)
            foreground = frame.parts[2:]  # the first two parts seldom change, and are sent once
            self._characters_ahead += sum(map(len, foreground))
            self._deliver(frame)
        except KeyboardInterrupt:
            self._timeouts += 1
        self._look_ahead_after(_GAP_BETWEEN_FRAMES)

    def _deliver(self, frame: Frame | None, reply_to: int | None = None) -> None:
        """`reply_to` is the id of the request that this answers, if there is one."""
        packets = []
        if frame:
            self._captions_sent[json.dumps([frame.state, frame.narrow])] = frame.caption
            packets.append(pack(frame, self._parts_sent))
        self._send({"player": self._player, "answers": reply_to}, packets)


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Interrupt the block, as the stop button would. An idle kernel ignores the button itself."""
    timer = threading.Timer(seconds, _thread.interrupt_main)
    earlier_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        timer.start()
        yield
    finally:
        signal.signal(signal.SIGINT, earlier_handler)
        timer.cancel()
