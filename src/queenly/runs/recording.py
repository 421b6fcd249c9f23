"""Write a checkpoint. There is one writer, and it commits twice a second."""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from queenly.errors import InvalidCheckpoint, QueenlyError
from queenly.runs import plan
from queenly.runs.checkpoint import SCHEMA, Record, checksum, connect, explained, load

_COMMIT_SECONDS = 0.5
_LAST_COMMIT_TRIES = 60  # while a reader holds the file


class Recorder:
    """It stays inside a write transaction, which keeps other writers out and lets readers in."""

    def __init__(self, database: sqlite3.Connection, path: Path, n: int) -> None:
        self._database, self._path, self._n = database, path, n
        self._lock, self._dirty = threading.Lock(), False
        self._failure: QueenlyError | None = None
        self.found: dict[int, Record] = {}

    def add(self, records: Iterable[tuple[int, Record]]) -> None:
        rows = [
            (task, str(subtotal), checksum(self._n, task, subtotal), finished)
            for task, (subtotal, finished) in records
        ]
        with self._writing():
            self._database.executemany("INSERT INTO results VALUES (?, ?, ?, ?)", rows)
            self._dirty = True

    def begin(self, shard: tuple[int, int]) -> None:
        with self._writing():
            self._database.execute("PRAGMA synchronous = FULL")
            self._database.execute("BEGIN IMMEDIATE")
            contents = load(self._database, self._path)
            if contents is None:
                tasks = len(plan.plan_for(self._n).tasks)
                for statement in SCHEMA:
                    self._database.execute(statement)
                header = self._n, plan.VERSION, tasks, checksum(self._n, tasks)
                self._database.execute("INSERT INTO run VALUES (?, ?, ?, ?, 0, 1, NULL)", header)
            elif contents.n != self._n:
                raise InvalidCheckpoint(f"{self._path} is for n = {contents.n}, not {self._n}")
            else:
                contents.require_sound()
                self.found = contents.records
            if any(task not in self.found for task in plan.plan_for(self._n).shard(*shard)):
                update = "UPDATE run SET shard = ?, shards = ?, started = ?"
                self._database.execute(update, (*shard, time.time()))
            self._dirty = contents is None or self._database.total_changes > 0

    def commit(self, tries: int = 1) -> None:
        """A reader can hold up a commit. Its records then wait for the next one."""
        with self._writing():
            while self._dirty and (tries := tries - 1) >= 0:
                try:
                    self._database.execute("COMMIT")
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                        raise
                else:
                    self._dirty = False
                    self._database.execute("BEGIN IMMEDIATE")

    def commit_until(self, done: threading.Event) -> None:
        try:
            while not done.wait(_COMMIT_SECONDS):
                self.commit()
        except QueenlyError:
            pass  # the next `add` or `commit` raises it again, on the caller's thread

    def finish(self) -> None:
        self.commit(_LAST_COMMIT_TRIES)
        if self._dirty:
            logging.getLogger("queenly").info(f"a reader kept the last results from {self._path}")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._lock:
            if self._failure:
                raise self._failure
            try:
                with explained(self._path):
                    yield
            except QueenlyError as error:
                self._failure = error
                raise


@contextmanager
def recording(path: Path, n: int, shard: tuple[int, int] = (0, 1)) -> Iterator[Recorder]:
    """Open or create a checkpoint. However the block ends, what was added is committed."""
    with explained(path), closing(connect(path, "rwc", timeout=0)) as database:
        recorder, done = Recorder(database, path, n), threading.Event()
        recorder.begin(shard)
        database.execute(f"PRAGMA busy_timeout = {_COMMIT_SECONDS * 1000:.0f}")
        recorder.commit()
        committer = threading.Thread(target=recorder.commit_until, args=[done], daemon=True)
        committer.start()
        try:
            yield recorder
        finally:
            done.set()
            committer.join()
            recorder.finish()
