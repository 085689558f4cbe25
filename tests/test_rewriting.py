import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teachbs_lsp import InputError
from teachbs_lsp.prose.decoding import decode, read_file
from teachbs_lsp.workspace.rewriting import rewrite

UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
SAVED = [("utf-8", ""), ("cp1252", ""), *((name, "\ufeff") for name in UNICODE)]
WORDS = ["We", "paid", "£5", "at", "the", "café", "didn’t", "“naïve”", "**bold**", "$x_1$", "and", "left."]
LINES = st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=9, unique=True).map(" ".join), max_size=5)


def mend(path, encoding=None, word="received"):
    source = read_file(path, encoding)
    rewrite(path, source, source.text.replace("recieved", word))


def names(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != ".git")


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")), st.sampled_from(SAVED[:1] + SAVED[2:]))
def test_any_unicode_text_is_read_exactly_and_can_be_saved_again(text, saved):
    encoding, mark = saved
    source = decode(data := (mark + text).encode(encoding))
    assert (source.text, source.note, source.encode(text)) == (text, "", data)


@pytest.mark.parametrize("text", ["£5", "“Hi” — it’s…", "± 5 °C × ½ ©", "\\[ x^{2} \\] naïve", "«\xa0Été\xa0» à côté"])
def test_windows_1252_is_read_however_short_or_full_of_signs(text):
    assert decode(text.encode("cp1252")).text == decode(text.encode()).text == text


@given(LINES, st.sampled_from(SAVED), st.lists(st.sampled_from(["\n", "\r\n", "\r"]), min_size=1, max_size=2))
def test_only_the_mended_bytes_change(write, lines, saved, ends):
    encoding, mark = saved
    text = mark + "".join(line + ends[at % len(ends)] for at, line in enumerate(lines)) + "We recieved it."
    mend(path := write("a.md", text.encode(encoding)))
    assert path.read_bytes() == text.replace("recieved", "received").encode(encoding)
    before = path.stat()
    mend(path)
    assert (path.stat().st_ino, path.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


@pytest.mark.parametrize(
    ("named", "actual", "mark"),
    [("utf-16", "utf-16-be", "\ufeff"), ("UTF16", "utf-16-le", ""), ("utf-8-sig", "utf-8", ""), ("l1", "latin-1", "")],
)
def test_a_named_encoding_neither_adds_a_mark_nor_turns_the_bytes(write, named, actual, mark):
    mend(path := write("a.md", f"{mark}é recieved".encode(actual)), named)
    assert path.read_bytes() == f"{mark}é received".encode(actual)


def test_a_new_line_ends_like_the_others(write):
    mend(path := write("a.md", "We recieved it.\r\n"), word="have\nreceived")
    assert path.read_bytes() == b"We have\r\nreceived it.\r\n"


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links and modes")
@pytest.mark.parametrize("hard", [False, True])
def test_links_mode_and_owner_stay(write, project, hard):
    path = write("real.md", "We recieved it.")
    path.chmod(0o750)
    os.utime(path, (0, 0))
    if os.getuid() == 0:
        os.chown(path, 12, 34)
    before = path.stat()
    (link := project / "link.md").symlink_to("real.md")
    if hard:
        (project / "hard.md").hardlink_to(path)
    mend(link, word="got")
    after = path.stat()
    assert link.is_symlink()
    assert [(project / name).read_text() for name in names(project)] == ["We got it."] * (2 + hard)
    assert (after.st_mode, after.st_uid, after.st_gid) == (before.st_mode, before.st_uid, before.st_gid)
    assert after.st_mtime > 0


def test_a_file_that_changed_meanwhile_is_refused_even_at_the_same_size_and_time(write, project):
    source = read_file(path := write("a.md", "We recieved it."))
    before = path.stat()
    write("a.md", "He recieved it.")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(InputError, match="has changed since it was read"):
        rewrite(path, source, "We received it.")
    assert (path.read_text(), names(project)) == ("He recieved it.", ["a.md"])
    path.unlink()
    with pytest.raises(InputError, match="is gone"):
        rewrite(path, source, "We received it.")
    assert names(project) == []


@pytest.mark.parametrize(
    ("data", "encoding", "mode", "cause"),
    [
        (b"recieved", None, 0o444, "is read-only"),
        (b"caf\xe9 recieved", None, 0o644, "cp1252, which has no “→”"),
        (b"\x87\x90 recieved", "cp932", 0o644, "would not keep its other bytes"),
    ],
)
def test_a_refusal_names_its_cause(write, data, encoding, mode, cause):
    (path := write("a.md", data)).chmod(mode)
    with pytest.raises(InputError, match=cause):
        mend(path, encoding, "→")
    assert path.read_bytes() == data


@pytest.mark.parametrize(("hard", "failing"), [(False, {1}), (True, {1}), (True, {2}), (True, {2, 3})])
def test_a_full_disk_loses_nothing(write, project, monkeypatch, hard, failing):
    calls = iter(range(1, 9))

    def sync(_descriptor):
        if next(calls) in failing:
            raise OSError(28, "No space left on device")

    path = write("a.md", "We recieved it.")
    if hard:
        (project / "hard.md").hardlink_to(path)
    monkeypatch.setattr("os.fsync", sync)
    with pytest.raises(InputError, match="No space left") as raised:
        mend(path)
    copies = list(project.glob(".teachbs-*"))
    assert len(copies) == (3 in failing)
    assert all(copy.name in str(raised.value) for copy in copies)
    assert {file.read_text() for file in (path, *copies)} == {"We recieved it."}
