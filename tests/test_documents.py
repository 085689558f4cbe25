import unicodedata

import pytest
from marked import span
from real_models import listed

from benchmarks.corpus import CASES, rows

DOCUMENTS = [case for name in ("documents", "faults") for case in rows(CASES / f"{name}.jsonl")]
# Those in which the models decide. The others are about what is read as prose.
JUDGED = {case["id"]: case for case in DOCUMENTS if case["kind"].startswith(("miss", "false positive"))}


def faults(case, text, spans):
    def is_flagged(part):
        start = text.find(part)
        return start >= 0 and any(a < start + len(part) and start < b for a, b in spans)

    missed = [word for word in case["must_flag"] if not is_flagged(word)]
    return [(case["id"], part) for part in missed + [part for part in case["must_not_flag"] if is_flagged(part)]]


def test_cases_through_the_cli_and_the_server(cli, write, start):
    paths = [write(case["filename"], case["text"]) for case in DOCUMENTS]
    files = cli("check", "--no-cache", "--format", "json", *paths).files
    client, found = start({"codeComments": True}), []
    for case, path, file in zip(DOCUMENTS, paths, files, strict=True):
        text = case["text"].removeprefix("\ufeff")
        spans = [(finding["start"], finding["end"]) for finding in file["findings"]]
        found += [] if case["id"] in JUDGED else faults(case, text, spans)
        client.open(path.as_uri(), case["text"], case["language_id"])
        shift = len(case["text"]) - len(text)
        assert [span(case["text"], d["range"]) for d in client.diagnostics(path.as_uri())] == [
            (a + shift, b + shift) for a, b in spans
        ]
    assert found == []


@pytest.mark.parametrize(("name", "case"), listed("documents", JUDGED))
def test_a_case_that_the_models_decide(name, case, compare):
    def observe(check):
        findings = check(case["text"], language_id=case["language_id"])
        return faults(case, case["text"], [(finding.start, finding.end) for finding in findings])

    compare(observe, [])


CLEAN = 'The office café didn\'t open.\nWe recieved the first "red"\nletter, and saw the the school.\n'
SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16-be": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "windows-1252": CLEAN.replace("'", "’").encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "lone-cr": CLEAN.replace("\n", "\r"),
    "no-last-newline": CLEAN.strip(),
    "tabs": CLEAN.replace(" ", "\t"),
    "no-break-spaces": CLEAN.replace(" ", "\u00a0"),
    "curly": CLEAN.replace('"r', "“r").replace('"', "”").replace("'", "’"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "ligatures": CLEAN.replace("ffi", "ﬃ").replace("fi", "ﬁ"),
    "invisible": CLEAN.replace("ffi", "f\u00adfi").replace("sch", "s\u200bch"),
    "emoji": CLEAN.replace("open.", "open 😀."),
}


def test_a_file_as_people_save_it_gives_the_findings_of_a_clean_one(cli, write):
    paths = [write(f"{name}.md", content) for name, content in {"clean": CLEAN, **SAVED}.items()]
    result = cli("check", "--format", "json", *paths)
    found = {
        file["path"]: [(" ".join(f["text"].split()), f["line"], f["column"], f["loss"]) for f in file["findings"]]
        for file in result.files
    }
    clean = found[str(paths[0])]
    assert [finding[:3] for finding in clean] == [("recieved", 2, 4), ("the the", 3, 17)]
    assert found == dict.fromkeys(map(str, paths), clean)
    assert result.err.count("\n") == 1
    assert "read as Windows-1252" in result.err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        ("Hello there.".encode("utf-16-le"), "UTF-16 without a byte order mark"),
        ("Привет, как дела".encode("cp1251"), "not valid UTF-8"),
        (b"a " * 2_600_000, "limit is 5,000,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_line_and_the_others_are_checked(cli, write, content, cause):
    result = cli("check", "--format", "json", write("bad.txt", content), write("good.txt", "We recieved it."))
    assert (result.status, result.flagged, result.err.count("\n")) == (2, ["recieved"], 1)
    assert "bad.txt" in result.err
    assert cause in result.err


def test_an_encoding_can_be_named(cli, write):
    assert cli(
        "check", "--format=json", "--encoding=utf-16-le", write("a.txt", "We recieved it.".encode("utf-16-le"))
    ).flagged == ["recieved"]
