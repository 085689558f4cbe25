"""Bytes to text and back."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.prose.decoding import BinaryError, decode

TEXT = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\ufeff"))


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), *(("\ufeff", f"utf-{kind}") for kind in ("8", "16-le", "16-be", "32-le", "32-be"))],
)
@given(TEXT)
@example("£5")
@example("Title — one\n===========\n")
def test_unicode_is_read_exactly_and_saved_as_it_was(mark, encoding, text):
    decoded = decode(data := (mark + text).encode(encoding))
    assert (decoded.text, decoded.note, decoded.encode(text)) == (text, "", data)


@pytest.mark.parametrize("text", ["It costs £5.", "The café didn’t open — “yet”.", "| naïve | 5 °C |\r\n|---|---|"])
def test_windows_1252_is_read_with_a_note(text):
    decoded = decode(text.encode("cp1252"))
    assert (decoded.text, "Windows-1252" in decoded.note) == (text, True)


@pytest.mark.parametrize("data", ["café ".encode() + b"\xe9", b"\xff\xfea"])
def test_a_damaged_file_gets_a_note_and_keeps_its_bytes(data):
    decoded = decode(data)
    assert (decoded.encode(decoded.text), "--encoding" in decoded.note) == (data, True)


@pytest.mark.parametrize(
    ("data", "kind"), [(b"\0\0\2", BinaryError), (b"It ends.\0", InputError), ("Café".encode("utf-16-be"), InputError)]
)
def test_what_is_binary_or_ambiguous_names_the_flag(data, kind):
    with pytest.raises(InputError, match="--encoding") as raised:
        decode(data)
    assert raised.type is kind
