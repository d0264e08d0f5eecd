"""What a class costs a server: `python -m tests.benchmarks.classroom [NUMBER ...]`.

Students are played over a real Jupyter server's websockets, as high-density screens. First each
lesson named (by default, all) is run alone. Then 1, 5 and 20 kernels at a time move the sliders
of the one that took most memory. It takes about ten minutes.
"""

import contextlib
import json
import os
import random
import sys
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import psutil
import websocket
from jupyter_client.jsonutil import json_default
from jupyter_client.session import Session
from jupyter_server.services.kernels.connection.base import deserialize_binary_message

from .. import course
from ..browser import lab

MOVES = 40
DENSITY = 2
MB = 1e6


class Student:
    """One kernel with a lesson run in it, and the messages that a browser would send."""

    def __init__(self, server, number, seed=0):
        address, token = server
        self._headers = {"Authorization": f"token {token}"}
        self._url = f"{address}/api/kernels"
        self._url += "/" + json.loads(self._request("POST", b"{}"))["id"]
        self._socket = websocket.create_connection(
            f"ws{self._url[4:]}/channels", header=self._headers, timeout=600
        )
        self._session, self._random = Session(), random.Random(seed)
        self._sliders, self._screens = {}, {}
        self.frame_bytes = []
        for source in course.cells(number):
            self._execute(source)
        self.process = psutil.Process(int(self._execute("import os; print(os.getpid())")))
        for screen, width in self._screens.items():
            self._update(screen, room={"narrow": False, "pixels": DENSITY * width})
        self.frame_bytes.clear()

    def move_sliders(self, pause=0):
        """Move each slider in turn to a new place. Return the seconds until each frame came."""
        waits = []
        time.sleep(self._random.uniform(0, pause))
        for move in range(MOVES):
            comm = list(self._sliders)[move % len(self._sliders)]
            state = self._sliders[comm]
            stops = len(state["_options_labels"])
            state["index"] = (state["index"] + self._random.randrange(1, stops)) % stops
            began, frames = time.perf_counter(), len(self.frame_bytes)
            self._update(comm, index=state["index"])
            waits.append(time.perf_counter() - began)
            assert len(self.frame_bytes) > frames, "a slider moved and no frame came"
            time.sleep(max(0, pause - waits[-1]))
        return waits

    def close(self):
        self._socket.close()
        self._request("DELETE")

    def _request(self, method, body=None):
        request = urllib.request.Request(self._url, body, self._headers, method=method)
        with urllib.request.urlopen(request) as reply:
            return reply.read()

    def _execute(self, code):
        return self._send("execute_request", code=code, silent=False)

    def _update(self, comm, **state):
        self._send("comm_msg", comm_id=comm, data={"method": "update", "state": state})

    def _send(self, kind, **content):
        """Wait until the kernel has dealt with the message, and return what it printed."""
        sent, printed = self._session.msg(kind, content), ""
        self._socket.send(json.dumps(sent | {"channel": "shell"}, default=json_default))
        while True:
            raw = self._socket.recv()
            reply = json.loads(raw) if isinstance(raw, str) else deserialize_binary_message(raw)
            if reply["parent_header"].get("msg_id") != sent["msg_id"]:
                continue
            content = reply["content"]
            assert reply["msg_type"] != "error", content
            if content.get("execution_state") == "idle":
                return printed
            printed += content.get("text", "")
            state = content.get("data", {}).get("state", {})
            if state.get("_model_name") == "SelectionSliderModel":
                self._sliders[content["comm_id"]] = state
            if state.get("frame"):
                self._screens[content["comm_id"]] = state["frame"]["size"][0]
                self.frame_bytes.append(len(raw))


def cpu(*processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def each_lesson(server, jupyter):
    print("\n| Lesson | Resident MB | Unshared MB | CPU s to run | CPU ms a frame | KB a frame |")
    print("|---" * 6 + "|")
    memory = {}
    for number in sys.argv[1:] or course.NUMBERS:
        with contextlib.closing(Student(server, number)) as student:
            running, before = cpu(student.process), cpu(student.process, jupyter)
            student.move_sliders()
            frame = (cpu(student.process, jupyter) - before) / MOVES
            held = student.process.memory_full_info()
        memory[number] = held.rss
        print(
            f"| {number} | {held.rss / MB:.0f} | {held.uss / MB:.0f} | {running:.1f} "
            f"| {1000 * frame:.0f} | {np.mean(student.frame_bytes) / 1000:.0f} |",
            flush=True,
        )
    print(f"\nThe Jupyter server: {jupyter.memory_info().rss / MB:.0f} MB resident.")
    return max(memory, key=memory.get)


def together(server, jupyter, number):
    print(f"\nLesson {number}. 'Other load' is the cores that other programs took meanwhile.\n")
    print("| Kernels | Moves | Median ms | × one kernel | 95% ms | CPU ms a frame | Other load |")
    print("|---" * 7 + "|")
    students, alone = [], {}
    for count in (1, 5, 20):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            students += pool.map(partial(Student, server, number), range(len(students), count))
        ours = [jupyter, *(student.process for student in students)]
        for pace, pause in (("one a second", 1), ("without pause", 0)):
            before, mine, began = cpu(*ours), time.process_time(), time.perf_counter()
            psutil.cpu_percent()
            with ThreadPoolExecutor(count) as pool:
                each = pool.map(Student.move_sliders, students, [pause] * count)
                waits = 1000 * np.ravel(list(each))
            busy, used = psutil.cpu_percent() / 100 * os.cpu_count(), cpu(*ours) - before
            other = busy - (used + time.process_time() - mine) / (time.perf_counter() - began)
            median, slow = np.percentile(waits, [50, 95])
            ratio = median / alone.setdefault(pace, median)
            print(
                f"| {count} | {pace} | {median:.0f} | {ratio:.1f} "
                f"| {slow:.0f} | {1000 * used / waits.size:.0f} | {max(other, 0):.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as docs/hosting.md sets it on a hub
    print(f"{os.cpu_count()} cores; load average {psutil.getloadavg()[0]:.1f} at the start.")
    # A student who is waiting for the others reads nothing, and so would miss the server's pings.
    start = ["start", "--ServerApp.tornado_settings={'ws_ping_interval': 0}"]
    with tempfile.TemporaryDirectory() as home, lab.serve(start, Path(home)) as server:
        (jupyter,) = psutil.Process().children()
        together(server, jupyter, each_lesson(server, jupyter))
