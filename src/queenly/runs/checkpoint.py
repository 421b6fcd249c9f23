"""Read a checkpoint: an SQLite file with one record for each finished task.

docs/checkpoint-format.md describes it. Only SQLite ever opens the file: closing any other handle
to it would drop this process's locks.
"""

import hashlib
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from queenly.engines.subboards import MAX_SIZE
from queenly.errors import InvalidCheckpoint, InvalidOption, RunStopped, brief
from queenly.runs import plan

APPLICATION_ID = int.from_bytes(b"Qnly")
FORMAT_VERSION = 1
SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
    """CREATE TABLE run (
        n INTEGER NOT NULL, plan INTEGER NOT NULL, tasks INTEGER NOT NULL, checksum TEXT NOT NULL,
        shard INTEGER NOT NULL, shards INTEGER NOT NULL, started REAL)""",
    # A subtotal is text: SQLite's integers end at 2⁶³, and its sums turn to floats past that.
    """CREATE TABLE results (
        task INTEGER PRIMARY KEY, subtotal TEXT NOT NULL, checksum TEXT NOT NULL, finished REAL)""",
)

# The files that SQLite takes for its own beside a database, and how its own begin.
_COMPANIONS = {
    "-journal": (b"\xd9\xd5\x05\xf9", bytes(4)),
    "-wal": (b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83"),
}

FileName = str | os.PathLike[str]


class Record(NamedTuple):
    subtotal: int
    finished: float | None  # in seconds since 1970


@dataclass(frozen=True)
class Contents:
    path: Path
    n: int
    shard: tuple[int, int]  # of the latest start
    started: float | None
    records: dict[int, Record]
    damaged: list[int]  # tasks whose records fail their checksums

    def require_sound(self) -> None:
        if self.damaged:
            raise InvalidCheckpoint(
                f"{self.path} is damaged or was altered: the record of task {self.damaged[0]} "
                f"fails its checksum ({len(self.damaged):,} in all); "
                "`queenly run merge --salvage NEW FILE` copies the others"
            )


def checksum(n: int, *fields: object) -> str:
    text = " ".join(map(str, ("queenly", plan.VERSION, n, *fields)))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def as_path(name: FileName) -> Path:
    if not isinstance(name, str | os.PathLike) or not os.fspath(name):
        raise InvalidOption(f"a checkpoint is a file's name, not {brief(name)}")
    if os.path.exists(name) and not os.path.isfile(name):
        raise InvalidCheckpoint(f"{name} is not a file")
    for ending, openings in _COMPANIONS.items():
        with suppress(OSError), open(f"{os.fspath(name)}{ending}", "rb") as companion:
            if (opening := companion.read(4)) and opening not in openings:
                raise InvalidCheckpoint(
                    f"SQLite would delete {companion.name}: move it, or name another checkpoint"
                )
    return Path(name)


def connect(path: Path, mode: str, timeout: float) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?mode={mode}"
    database = sqlite3.connect(address, timeout, uri=True, check_same_thread=False)
    database.isolation_level = None  # transactions are begun by hand
    return database


def read(name: FileName) -> Contents:
    """What a checkpoint holds now. A run may be writing to it."""
    path = as_path(name)
    if not path.exists():
        raise InvalidCheckpoint(f"{path}: there is no such file")
    # Not read-only: after a crash, SQLite has to roll back the commit that was under way.
    with explained(path), closing(connect(path, "rw", timeout=10)) as database:
        database.execute("BEGIN")
        contents = load(database, path)
    if contents is None:
        raise InvalidCheckpoint(f"{path} is empty: it holds no run")
    return contents


def load(database: sqlite3.Connection, path: Path) -> Contents | None:
    """Check and read an open file, within a transaction. None if it has no bytes."""

    def pragma(name: str) -> object:
        return database.execute(f"PRAGMA {name}").fetchone()[0]

    application, size = pragma("application_id"), path.stat().st_size
    if size == 0:
        return None
    if application != APPLICATION_ID:
        raise InvalidCheckpoint(f"{path} is not a Queenly checkpoint")
    _check_version(path, "format", pragma("user_version"), FORMAT_VERSION)
    if size % int(str(pragma("page_size"))) or pragma("quick_check") != "ok":
        raise _damaged(path)
    runs = database.execute("SELECT n, plan, tasks, checksum, shard, shards, started FROM run")
    match runs.fetchall():
        case [
            (int(n), version, int(tasks), stored, int(shard), int(shards), float() | None as began)
        ]:
            _check_version(path, "plan", version, plan.VERSION)
        case _:
            raise _damaged(path)
    if stored != checksum(n, tasks) or not (0 <= n <= MAX_SIZE and 0 <= shard < shards):
        raise _damaged(path)
    records, damaged = {}, []
    rows = database.execute("SELECT task, subtotal, checksum, finished FROM results").fetchall()
    for task, subtotal, stored, finished in rows:
        sound = stored == checksum(n, task, subtotal) and str(subtotal).isdecimal()
        if sound and task in plan.plan_for(n).tasks and task not in records:
            records[task] = Record(int(subtotal), finished if isinstance(finished, float) else None)
        else:
            damaged.append(task)
    return Contents(path, n, (shard, shards), began, records, damaged)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into ones that name the cause."""
    try:
        yield
    except UnicodeDecodeError as error:  # SQLite quoted some of a damaged file
        raise _damaged(path) from error
    except sqlite3.Error as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_BUSY:
                raise InvalidCheckpoint(f"{path} is in use: another run is writing to it") from None
            case sqlite3.SQLITE_NOTADB:
                raise InvalidCheckpoint(f"{path} is not a Queenly checkpoint") from None
            case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                raise InvalidCheckpoint(
                    f"can't use {path}: check that its folder exists and may be written to"
                ) from error
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                raise RunStopped(
                    f"can't write to {path}: the disk is full or failing; what it holds is safe, "
                    "so make room and run the same command again"
                ) from error
        raise _damaged(path) from error


def _check_version(path: Path, kind: str, found: object, known: int) -> None:
    if isinstance(found, int) and found > known:
        raise InvalidCheckpoint(
            f"{path} has a newer {kind} (version {found}) than this Queenly knows "
            f"(version {known}): upgrade Queenly"
        )
    if found != known:
        raise _damaged(path)


def _damaged(path: Path) -> InvalidCheckpoint:
    return InvalidCheckpoint(f"{path} is damaged: it was cut short or altered")
