"""A table in a text file, which is searched where it lies and so takes no time to load."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path


class SortedTable:
    """Each line is a key, a tab and a value. The lines are in the order of their keys' bytes."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def _data(self) -> bytes:
        return self._path.read_bytes()

    def _key_around(self, at: int) -> bytes:
        start = self._data.rfind(b"\n", 0, at) + 1
        return self._data[start : self._data.index(b"\t", start)]

    def get(self, key: str) -> str:
        """Empty for a key that is not there."""
        data, wanted = self._data, key.encode(errors="replace")
        start = bisect_left(range(len(data)), wanted, key=self._key_around)
        if start == len(data) or self._key_around(start) != wanted:
            return ""
        return data[start + len(wanted) : data.index(b"\n", start)].decode().strip()

    def write(self, rows: Mapping[str, str]) -> None:
        self._path.write_bytes("".join(f"{key}\t{rows[key]}\n" for key in sorted(rows, key=str.encode)).encode())
