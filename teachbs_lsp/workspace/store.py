"""Results by the question that they answer: bounded in memory, and bounded and disposable on disk.

A row's key is a hash of its question, which includes the sentence, and its value is scrambled with a
second hash. So the file tells nothing to someone who does not have the sentence already.
"""

import contextlib
import hashlib
import sqlite3
import time
import zlib
from collections import OrderedDict
from collections.abc import Callable, Iterator
from pathlib import Path

from teachbs_lsp.core.folders import cache_folder
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.checker import Checker

_MEMORY_BYTES = 6_000_000
_ENTRY_OVERHEAD = 200
_DISK_BYTES = 200_000_000
_BATCH = 500
_PAUSE_SECONDS = 10  # After a failure, so that a locked file slows nothing down.


def _scramble(secret: bytes, data: bytes) -> bytes:
    stream = hashlib.shake_128(secret).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))


def _checksum(value: bytes) -> bytes:
    return zlib.crc32(value).to_bytes(4)


class SqliteStore:
    """For one thread at a time. Without `path` it keeps nothing on disk."""

    def __init__(self, path: Path | None, disk_bytes: int = _DISK_BYTES) -> None:
        self._path, self._disk_bytes = path, disk_bytes
        self._memory: OrderedDict[bytes, bytes] = OrderedDict()
        self._memory_bytes = 0
        self._unwritten: list[tuple[bytes, bytes]] = []
        self._connection: sqlite3.Connection | None = None
        self._paused_until = 0.0

    @staticmethod
    def _digest(question: str) -> bytes:
        return hashlib.blake2b(question.encode(), digest_size=32).digest()

    def get(self, question: str) -> bytes | None:
        digest = self._digest(question)
        if (value := self._memory.get(digest)) is not None:
            self._memory.move_to_end(digest)
            return value
        row = None
        with self._database() as database:
            if database:
                row = database.execute("SELECT value FROM results WHERE key = ?", (digest[:16],)).fetchone()
        if row is None or not isinstance(row[0], bytes):
            return None
        sealed = _scramble(digest[16:], row[0])
        if _checksum(value := sealed[4:]) != sealed[:4]:
            return None
        self._remember(digest, value)
        return value

    def put(self, question: str, value: bytes) -> None:
        digest = self._digest(question)
        self._remember(digest, value)
        if self._path:
            self._unwritten.append((digest[:16], _scramble(digest[16:], _checksum(value) + value)))
            if len(self._unwritten) >= _BATCH:
                self.flush()

    def _remember(self, digest: bytes, value: bytes) -> None:
        if digest not in self._memory:
            self._memory[digest] = value
            self._memory_bytes += len(value) + _ENTRY_OVERHEAD
        while self._memory_bytes > _MEMORY_BYTES:
            self._memory_bytes -= len(self._memory.popitem(last=False)[1]) + _ENTRY_OVERHEAD

    def flush(self) -> None:
        rows, self._unwritten = self._unwritten, []
        if not rows:
            return
        with self._database() as database:
            if database:
                with database:
                    database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?)", rows)
                    self._trim(database)

    def _trim(self, database: sqlite3.Connection) -> None:
        """Past the bound, drop the oldest quarter. SQLite reuses the pages."""
        pages, free, size = (
            database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "freelist_count", "page_size")
        )
        if (pages - free) * size > self._disk_bytes:
            database.execute(
                "DELETE FROM results WHERE rowid <= (SELECT (3 * min(rowid) + max(rowid)) / 4 FROM results)"
            )

    @contextlib.contextmanager
    def _database(self) -> Iterator[sqlite3.Connection | None]:
        """The connection, or None. Whatever goes wrong with the file, checking goes on without it."""
        if self._connection is None and self._path and time.monotonic() >= self._paused_until:
            try:
                self._connection = self._connect(self._path)
            except (sqlite3.Error, OSError) as error:
                self._give_up(error)
        try:
            yield self._connection
        except sqlite3.Error as error:
            self._give_up(error)

    @staticmethod
    def _connect(path: Path) -> sqlite3.Connection:
        path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(path, timeout=0.2, check_same_thread=False)
        try:
            connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
                "CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, value BLOB NOT NULL)"
            )
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _give_up(self, error: Exception) -> None:
        if self._connection:
            self._connection.close()
        self._connection, pause = None, _PAUSE_SECONDS
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            with contextlib.suppress(OSError):
                for suffix in ("-wal", "-shm", ""):
                    Path(f"{self._path}{suffix}").unlink(missing_ok=True)
                pause = 0
        self._paused_until = time.monotonic() + pause


def open_checker(
    settings: Settings, progress: Callable[[str], None] = lambda _: None, before_run: Callable[[], None] = lambda: None
) -> Checker:
    return Checker(
        settings, SqliteStore(cache_folder() / "results.sqlite3" if settings.cache else None), progress, before_run
    )
