"""Run the user's program within a time and an output limit, and end all that it started."""

import ctypes
import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from queenly.errors import InvalidOption
from queenly.grading.outcome import Outcome, Trouble
from queenly.grading.phrases import NO_SOLUTION

_ERRORS_KEPT = 4096  # bytes, from the end
_POLL_SECONDS = 0.05
_DRAIN_SECONDS = 1.0
_PR_SET_CHILD_SUBREAPER = 36


class _Capture(threading.Thread):
    """Reads a pipe to its end. It keeps at most `limit` bytes, the latest."""

    def __init__(self, pipe: IO[bytes] | None, limit: int) -> None:
        super().__init__(daemon=True)
        self._pipe, self._limit = pipe, limit
        self.data, self.overflowed = bytearray(), False
        self.start()

    def run(self) -> None:
        assert self._pipe
        with self._pipe:
            while block := self._pipe.read(65_536):
                self.data += block
                if len(self.data) > self._limit:
                    self.overflowed = True
                    del self.data[: -self._limit]


def run(command: Sequence[str], n: int, timeout: float, limit: int) -> Outcome:
    with _adopting_orphans() as spared:
        began = time.perf_counter()
        process = _start(command, n)
        try:
            output, errors = _Capture(process.stdout, limit), _Capture(process.stderr, _ERRORS_KEPT)
            waiting = threading.Thread(target=process.wait, daemon=True)  # notices the end at once
            waiting.start()
            while waiting.is_alive() and not output.overflowed:
                if time.perf_counter() - began > timeout:
                    break
                waiting.join(_POLL_SECONDS)
            seconds, code = time.perf_counter() - began, process.returncode
        finally:
            left_processes = _end_all(process, spared) and process.returncode == 0
    for capture in output, errors:
        capture.join(_DRAIN_SECONDS)

    text, complaints = (bytes(c.data).decode(errors="backslashreplace") for c in (output, errors))
    trouble: Trouble | None
    if output.overflowed:
        trouble = Trouble("flood", f"it printed more than {limit // 10**6} MB, and was stopped")
    elif code is None:
        trouble = Trouble("timeout", f"it was still running after {timeout:g} s, and was stopped")
    else:
        trouble = _crash(code, text, complaints) or _bad_encoding(bytes(output.data))
    return Outcome(n, seconds, text, complaints, trouble, left_processes)


def _start(command: Sequence[str], n: int) -> "subprocess.Popen[bytes]":
    words = [word.replace("{n}", str(n)) for word in command]
    try:
        process = subprocess.Popen(
            words,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={"PYTHONIOENCODING": "utf-8", **os.environ},
            start_new_session=True,
        )
    except OSError as error:
        hint = " (there is no shell: give each word separately)" if " " in words[0] else ""
        raise InvalidOption(f"can't run {words[0]!r}: {error.strerror}{hint}") from None
    assert process.stdin
    with suppress(OSError), process.stdin:  # it may have ended without reading
        if words == list(command):
            process.stdin.write(b"%d\n" % n)
    return process


def _crash(code: int, output: str, errors: str) -> Trouble | None:
    says_no = NO_SOLUTION.search(output[-_ERRORS_KEPT:] + errors)
    if code == 0 or (code == 1 and says_no and not re.search("Error|Exception|panic", errors)):
        return None
    if code < 0:
        return Trouble("crash", f"it crashed: {signal.strsignal(-code) or f'signal {-code}'}")
    return Trouble("crash", f"it crashed, with exit code {code}")


def _bad_encoding(data: bytes) -> Trouble | None:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        return Trouble("encoding", f"its output is not valid UTF-8, from byte {error.start + 1}")
    return None


def _end_all(process: "subprocess.Popen[bytes]", spared: set[int]) -> bool:
    """End the program and its descendants. Was any of them still there?"""
    found = False
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
        process.kill()
        process.wait()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
            found = True
        process.wait()
        while orphans := _children() - spared:  # ending one hands its own children to us
            found = True
            for pid in orphans:
                spared.add(pid)
                with suppress(OSError):
                    os.kill(pid, signal.SIGKILL)
                    os.waitpid(pid, 0)
    return found


@contextmanager
def _adopting_orphans() -> Iterator[set[int]]:
    """On Linux, become the parent of descendants that leave the program's process group.

    Yields the children that this process had already, which are none of the program's.
    """
    if sys.platform != "linux":
        yield set()
        return
    prctl = ctypes.CDLL(None).prctl
    prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        yield _children()
    finally:
        prctl(_PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)


def _children() -> set[int]:
    """This process's children, on Linux."""
    children = set()
    for stat in Path("/proc").glob("[0-9]*/stat") if sys.platform == "linux" else ():
        with suppress(OSError, IndexError):
            if int(stat.read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                children.add(int(stat.parent.name))
    return children
