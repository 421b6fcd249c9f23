"""Call the user's Python function within a time limit, and write its value as text."""

import ctypes
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Mapping
from itertools import count

from queenly.board import Board
from queenly.grading.outcome import Outcome, Trouble

_POLL_SECONDS = 0.05  # Windows can't interrupt a wait


class _Stopped(BaseException):
    """Raised inside a function that has run out of time."""


class _Flooded(Exception):
    pass


def run(function: Callable[[int], object], n: int, timeout: float, limit: int) -> Outcome:
    outcomes: list[Outcome] = []
    began = time.perf_counter()

    def call() -> None:
        output, errors, trouble = "", "", None
        try:
            output = _text(function(n), limit)
        except _Stopped:
            return
        except _Flooded:
            trouble = Trouble("flood", "it returned far more than any right answer holds")
        except BaseException as error:
            trace = error.__traceback__ and error.__traceback__.tb_next
            errors = "".join(traceback.format_exception(type(error), error, trace))
            trouble = Trouble("crash", f"it raised {type(error).__name__}")
        outcomes.append(Outcome(n, time.perf_counter() - began, output, errors, trouble))

    thread = threading.Thread(target=call, name="queenly", daemon=True)
    thread.start()
    try:
        while thread.is_alive() and time.perf_counter() - began < timeout:
            thread.join(_POLL_SECONDS)
        late = Trouble("timeout", f"it was still running after {timeout:g} s")
        return outcomes[0] if outcomes else Outcome(n, timeout, trouble=late)
    finally:
        if not outcomes and thread.ident:
            stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
            stop(ctypes.c_ulong(thread.ident), ctypes.py_object(_Stopped))
            thread.join(_POLL_SECONDS)


def _text(value: object, limit: int) -> str:
    """Like `print`, but nothing is left out of a long array, and a generator is run."""
    items = count()

    def written(value: object) -> str:
        if next(items) > limit // 4:
            raise _Flooded
        if isinstance(value, Board):
            value = value.rows()
        if hasattr(value, "tolist"):
            value = value.tolist()
        if isinstance(value, Mapping):
            value = value.items()
        if isinstance(value, Iterable) and not isinstance(value, str):
            brackets = "()" if isinstance(value, tuple) else "[]"
            return ", ".join(map(written, value)).join(brackets)
        return repr(value)

    return value if isinstance(value, str) else written(value)
