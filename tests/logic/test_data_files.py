"""Files that are mostly data, and never a false all-clear. The signs are those of `test_own_prose`."""

from email.message import EmailMessage

import pytest

from logic.scripted import script_the_commands
from logic.test_own_prose import filled, seen

BIB = """% We ¤ it.
@article{¤,
  author = {Ann ¤ and Bob}, title={What {DNA} we ¡ in 5% of caf\\'{e}s and ¡ again},
  journal = "We ¤ it", abstract = "We ¡ it, {"}all{"} of it.
    They ¡ it.",
  url = {we ¤ it}
}
@book{b, title = {We ¡ it
@book{c, editor = {We ¤ it}}
"""
PO = """msgid ""
msgstr ""
"Project-Id-Version: we ¤ it\\n"
"Language: LANGUAGE\\n"

#: we ¤ it
msgctxt "we ¤ it"
msgid "We have "
"¡ %(¤)s from \\"Ann\\".\\nThey ¡ {¤} too."
msgid_plural "We ¡ %d letters."
msgstr[0] "We SIGN it."

#~ msgid "We ¤ it."
"""
EML = """From: We ¤ it <a@example.org>
Subject: Re: We ¡
 what they ¡
Content-Type: multipart/mixed; boundary="b"

We ¤ it.
--b
Content-Type: text/plain

We ¡ it.

> They ¤ it.
--b
Content-Type: text/html

<p>We ¤ it.</p>
--b
Content-Disposition: attachment; filename="a.txt"

We ¤ it.
--b--
"""


@pytest.fixture(autouse=True)
def scripted(monkeypatch):
    script_the_commands(monkeypatch)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "sample"),
    [
        ("a.bib", BIB),
        ("a.po", PO.replace("LANGUAGE", "fr").replace("SIGN", "¤")),
        ("a.po", PO.replace("LANGUAGE", "en_GB").replace("SIGN", "§")),
        ("a.eml", EML),
        ("a.eml", "Content-Type: text/html\n\n<p id='we ¤ it'>We ¡ it.</p>"),
    ],
    ids=lambda value: value[:6],
)
def test_only_the_prose_is_read(name, sample, line_end):
    assert seen(sample.replace("\n", line_end), name) == sample.replace("\n", line_end)


def mail(text, **how):
    message = EmailMessage()
    message["Subject"] = "A café that we recieved"
    message.set_content(text, **how)
    return message.as_bytes()


@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
def test_a_quoted_printable_mail_is_read_across_its_soft_breaks(cli, write, charset):
    for shift in range(8):
        data = mail(f"{'é' * shift} café {'and so on, ' * 5}we recieved it.", cte="quoted-printable", charset=charset)
        subject, body = cli("check", "--format=json", write("a.eml", data)).flagged
        assert subject.startswith("A =?utf-8?")
        assert body.replace("=\n", "") == "recieved"


def test_a_mail_in_base64_is_refused_by_name(cli, write):
    data = mail("We recieved it.", cte="base64")
    result = cli("check", write("a.eml", data))
    assert (result.status, "a.eml" in result.err, "base64" in result.err) == (2, True, True)


def test_a_folder_brings_data_files_only_on_request(cli, write):
    write("a.bib", filled(BIB))
    assert cli("check", "--format=json", ".").files == []
    assert len(cli("check", "--format=json", "--code-comments", ".").flagged) == 5


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", ""),
        ("a.md", "```\nWe recieved it.\n```\n"),
        ("a.json", '{"a": "We recieved it."}'),
        ("a.txt", "Nous avons reçu votre lettre hier, et nous sommes très heureux."),
    ],
)
def test_a_file_without_prose_is_reported_as_that(cli, write, name, text):
    write(name, text), write("b.md", "It is fine.")
    result = cli("check", name)
    assert (result.status, result.out) == (0, "No prose found in 1 file, so nothing was checked.\n")
    assert f"{name}: no prose found" in result.err
    assert cli("check", name, "b.md").out == "No findings in 1 file; no prose found in 1 more.\n"
    assert [file["has_prose"] for file in cli("check", "--format=json", name, "b.md").files] == [False, True]
