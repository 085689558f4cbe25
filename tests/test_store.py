import sqlite3
from contextlib import closing

import pytest

from teachbs_lsp.workspace.store import SqliteStore


def filled(path, count=1, **limits):
    store = SqliteStore(path, **limits)
    for number in range(count):
        store.put(f"question {number}", b"answer" * 100)
    store.flush()
    return store


def test_stores_share_a_file(tmp_path):
    reader = SqliteStore(tmp_path / "db")
    assert reader.get("question 0") is None
    filled(tmp_path / "db")
    assert reader.get("question 0") == b"answer" * 100


def test_it_is_bounded_and_drops_the_oldest(tmp_path):
    filled(tmp_path / "db", 20_000, disk_bytes=2_000_000)
    assert (tmp_path / "db").stat().st_size < 4_000_000
    assert [SqliteStore(tmp_path / "db").get(f"question {number}") is None for number in (0, 19_999)] == [True, False]


def test_a_damaged_file_is_replaced(tmp_path):
    (tmp_path / "db").write_bytes(b"not a database" * 500)
    store = SqliteStore(tmp_path / "db")
    assert store.get("question 0") is None
    filled(tmp_path / "db")
    assert store.get("question 0")


def test_a_damaged_row_is_a_miss(tmp_path):
    filled(tmp_path / "db")
    with closing(sqlite3.connect(tmp_path / "db")) as database, database:
        database.execute("UPDATE results SET value = zeroblob(604)")
    assert SqliteStore(tmp_path / "db").get("question 0") is None


@pytest.mark.parametrize("fault", ["locked", "unwritable"])
def test_checking_goes_on_without_the_file(cli, write, tmp_path, fault):
    path = tmp_path / "cache" / "results.sqlite3"
    with closing(sqlite3.connect(path if fault == "locked" else ":memory:")) as database:
        database.execute("BEGIN EXCLUSIVE")
        if fault == "unwritable":
            path.mkdir()
        result = cli("check", "--format=json", write("a.md", "We recieved it."))
    assert (result.flagged, result.err) == (["recieved"], "")


def test_the_file_holds_none_of_the_text_and_no_cache_leaves_it_alone(cli, write, tmp_path):
    path = write("a.md", "We recieved the parcel.")
    cli("check", "--no-cache", path)
    assert not list((tmp_path / "cache").glob("results*"))
    cli("check", path)
    stored = b"".join(file.read_bytes() for file in (tmp_path / "cache").glob("results*"))
    assert stored
    assert not any(word in stored for word in (b"recieved", b"received", b"parcel"))
