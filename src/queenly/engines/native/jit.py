"""The `kernel` decorator: compile with Numba, release the GIL, and cache safely."""

import hashlib
import inspect
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile, NullCache
from numba.core.runtime import rtsys
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile an entry point that Python calls.

    It may call code from its own folder and from this one: the cache is keyed on both.
    """
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    try:
        compiled._cache = _Cache(function)
    except RuntimeError:  # nowhere to write
        compiled._cache = _NoCache()
    return cast(Function, compiled)


def helper(function: Function) -> Function:
    """Compile a function into the kernels that call it. From Python it stays plain Python."""
    return cast(Function, register_jitable(error_model="numpy")(function))


def lean(function: Function) -> Function:
    """A `helper` that allocates nothing, and so is compiled without reference counting.

    Numba otherwise counts references, atomically, each time that an inner loop passes an array.
    """
    return cast(
        Function, register_jitable(error_model="numpy", _nrt=False, forceinline=True)(function)
    )


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, which alone would miss an edit to a callee in another file."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        folders = Path(inspect.getfile(function)).parent, Path(__file__).parent
        stamp = tuple(map(_digest, folders))
        self._cache_file = _LabelledFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # The base class would first import all that Numba needs to compile, which takes
            # a quarter of the start-up. Compiled kernels need only its allocator.
            rtsys.initialize(context)
            loaded = self._load_overload(signature, context)
        except Exception:  # a damaged cache file is only a miss
            loaded = None
            with suppress(OSError):
                self.flush()
        if loaded is None:
            _say_once("compiling for this processor; later runs skip this")
        return loaded

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # a full disk must not cost the answer
            super().save_overload(signature, compiled)


class _LabelledFiles(IndexDataCacheFile):  # type: ignore[misc]
    """Each file says what code it holds.

    Numba reuses file names and writes its index first. After a full disk, or with several
    processes compiling at once, the index can name older code or another processor's.
    """

    def save(self, key: Any, code: Any) -> None:
        super().save(key, (self._version, self._source_stamp, key, code))

    def load(self, key: Any) -> Any:
        found = super().load(key)
        return found[3] if found and found[:3] == (self._version, self._source_stamp, key) else None


class _NoCache(NullCache):  # type: ignore[misc]
    def load_overload(self, signature: Any, context: Any) -> None:
        _say_once(
            "compiling for this processor; set NUMBA_CACHE_DIR to a folder to keep the result"
        )


@cache
def _say_once(note: str) -> None:
    logging.getLogger("queenly").info(note)


@cache
def _digest(folder: Path) -> bytes:
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(folder.glob("*.py"))))).digest()
