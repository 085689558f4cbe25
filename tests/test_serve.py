"""`teachbs serve` as a real process, with what each of LanguageTool's clients sends."""

import contextlib
import json
import os
import signal
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote, urlencode

import language_tool_python
import psutil
import pytest

from benchmarks.http_server import HttpServer
from teachbs_lsp.core.registry import notes, rules
from teachbs_lsp.languagetool import limits

TEXT = "We recieved the the letter on monday."
FORM = urlencode({"text": TEXT, "language": "en-US"}).encode()
ALL = ["recieved", "the the", "monday"]


@pytest.fixture(scope="module")
def server(tmp_path_factory, models):
    home = tmp_path_factory.mktemp("serve")
    (home / "models").symlink_to(models)
    with HttpServer(environment={**os.environ, "TEACHBS_CACHE_DIR": str(home), "TEACHBS_CONFIG_DIR": str(home)}) as one:
        one.home = home
        yield one


def flagged(reply, text=TEXT):
    units = text.encode("utf-16-le", "surrogatepass")
    return [units[2 * m["offset"] :][: 2 * m["length"]].decode("utf-16-le") for m in reply.json["matches"]]


def connect(server, body=None, length=None):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    if body is not None:
        head = f"POST /v2/check HTTP/1.1\r\nHost: localhost:{server.port}\r\nContent-length: {length or len(body)}"
        connection.sendall(head.encode() + b"\r\n\r\n" + body)
    return connection


def read_to_the_end(connection):
    with connection, connection.makefile("rb") as stream:
        return stream.read()


def test_language_tool_python(server, monkeypatch):
    """Without `remote_server` it would download LanguageTool, and a proxy would take the text elsewhere."""
    real_connect, reached = socket.socket.connect, []

    def only_our_server(self, address):
        assert address == ("127.0.0.1", server.port)
        reached.append(address)
        real_connect(self, address)

    monkeypatch.setattr(socket.socket, "connect", only_our_server)
    monkeypatch.setenv("no_proxy", "*")
    with language_tool_python.LanguageTool("en-US", remote_server=f"http://127.0.0.1:{server.port}") as tool:
        assert tool.correct(f"😀 {TEXT}") == "😀 We received the letter on Monday."
        assert [match.matched_text for match in tool.check(TEXT)] == ALL
        tool.disable_spellchecking()
        assert [match.category for match in tool.check(TEXT)] == ["GRAMMAR", "CASING"]
    assert reached


def test_a_reply_has_every_field_and_no_address_to_follow(server):
    reply = server.check(text=f"😀 Hello. {TEXT}")
    whole, rule = reply.json, rules()["ie-or-ei"]
    assert set(whole["software"]) == {"name", "version", "buildDate", "apiVersion", "premium", "status"}
    assert whole["warnings"] == {"incompleteResults": False}
    english = {"name": "English (US)", "code": "en-US"}
    assert whole["language"] == {**english, "detectedLanguage": {**english, "confidence": 1.0}}
    assert whole["sentenceRanges"] == [[3, 9], [10, 10 + len(TEXT)]]
    assert whole["matches"][0].pop("message").endswith(rule.lesson)
    assert whole["matches"][0] == {
        "shortMessage": rule.title,
        "offset": 13,
        "length": 8,
        "replacements": [{"value": "received"}],
        "sentence": TEXT,
        "context": {"text": f"😀 Hello. {TEXT}", "offset": 13, "length": 8},
        "type": {"typeName": "UnknownWord"},
        "rule": {
            "id": "MORFOLOGIK_RULE_EN_US",
            "description": rule.title,
            "issueType": "misspelling",
            "category": {"id": "TYPOS", "name": "Possible Typo"},
        },
        "ignoreForIncompleteSentence": False,
        "contextForSureMatch": 0,
    }
    assert b"http" not in reply.body


def test_the_other_paths(server):
    assert {"name": "English (US)", "code": "en", "longCode": "en-US"} in server.send(None, "/v2/languages").json
    assert server.send(None, "/v2/healthcheck").body == b"OK"
    assert flagged(server.send(None, f"/v2/check?{FORM.decode()}")) == ALL
    assert flagged(server.send(f"text={quote(TEXT)}".encode(), "/v2//check?language=en&apiKey=&c=1")) == ALL
    assert [server.send(b"", "/v2/words").status, server.send(b"", method="PUT").status] == [404, 405]


@pytest.mark.parametrize("text", ["", " \n", "\0", "1 2 3"])
def test_no_words_is_no_error(server, text):
    assert server.check(text=text).json["matches"] == []


def test_libreoffice_sends_its_text_unencoded(server):
    text = "Our C++ & Java teams recieved 100% of the café."
    assert "recieved" in flagged(server.send(f"text={text}&language=en-US".encode()), text)


@pytest.mark.parametrize("origin", ["moz-extension://1b2c-3d", "chrome-extension://abcdef", "app://obsidian.md"])
def test_an_add_on_asks_for_two_halves_across_origins(server, origin):
    asked = server.send(None, headers={"Origin": origin, "Access-Control-Request-Headers": "x-a"}, method="OPTIONS")
    assert (asked.status, asked.headers["Access-Control-Allow-Headers"]) == (200, "x-a")
    form = {"data": json.dumps({"text": TEXT, "metaData": {}}), "language": "auto", "preferredVariants": "de-DE,en-GB"}
    most, rest, wrong = (
        server.send(
            urlencode({**form, "mode": mode}).encode(), headers={"Origin": origin, "Sec-Fetch-Site": "cross-site"}
        )
        for mode in ("allButTextLevelOnly", "textLevelOnly", "neither")
    )
    assert (flagged(most), flagged(rest), rest.json["language"]["code"], wrong.status) == (ALL, [], "en-GB", 400)
    assert {reply.headers["Access-Control-Allow-Origin"] for reply in (asked, most, rest, wrong)} == {origin}


def test_zettlr_sends_annotations_without_a_content_type(server):
    annotation = [
        *({"markup": "<h1 title='😀 teh\ud83d'>"}, {"text": "The letter"}, {"markup": "</h1>", "interpretAs": "\n\n"}),
        *({"text": "We "}, {"markup": "**"}, {"text": "recieved"}, {"markup": "**"}, {"text": " the "}),
        *({"markup": "<i>"}, {"text": "the letter."}),
    ]
    source = "".join(entry.get("text") or entry["markup"] for entry in annotation)
    reply = server.check(data=json.dumps({"annotation": annotation}), language="auto")
    assert flagged(reply, source) == ["recieved", "the "]
    assert [match["replacements"] for match in reply.json["matches"]] == [[{"value": "received"}], [{"value": ""}]]


def test_texstudio_mislabels_its_form_and_searches_for_the_context(server):
    text = "It was a long, tiring day at work, and\nwe recieved the letter late\nin the evening, after dinner at home."
    body = f"text={quote(text)}&language=en-US\n".encode()
    (match,) = server.send(body, headers={"Content-Type": "text/json", "User-Agent": "texstudio"}).json["matches"]
    assert text.index(match["context"]["text"]) + match["context"]["offset"] == text.index("recieved")


def test_emacs_closes_its_half_and_waits_for_the_server_to_close(server):
    connection = connect(server, b"language=en-US&text=Emacs%20recieved%20it.")
    connection.shutdown(socket.SHUT_WR)
    head, _, body = read_to_the_end(connection).partition(b"\r\n\r\n")
    assert b"\r\nContent-Type: application/json\r\n" in head and b"chunked" not in head
    assert [match["offset"] for match in json.loads(body)["matches"]] == [6]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"disabledRules": "WORD_TWICE,WHITESPACE_RULE"}, ["recieved", "monday"]),
        ({"disabledRules": "MORFOLOGIK_RULE_EN_GB", "disabledCategories": "CASING"}, ["the the"]),
        ({"disabledCategories": "GRAMMAR,TYPOS", "enabledRules": "word-twice"}, ["the the", "monday"]),
        ({"enabledOnly": "true", "enabledCategories": "TYPOS"}, ["recieved"]),
        ({"enabledOnly": "false", "enabledRules": "", "level": "", "mode": "", "motherTongue": "", "data": ""}, ALL),
        ({"language": "de-DE"}, []),
    ],
)
def test_the_lists_of_rules_and_categories(server, fields, expected):
    assert flagged(server.check(text=TEXT, **fields)) == expected


def test_the_variant_the_level_and_the_mother_tongue(server):
    text = "We like the colour."
    assert [flagged(server.check(text=text, language=code), text) for code in ("en-us", "en-GB")] == [["colour"], []]
    wordy = rules()["wordy"].wrong
    assert server.check(text=wordy).json["matches"] == []
    (picky,) = (
        m["rule"] for m in server.check(text=wordy, level="picky").json["matches"] if m["rule"]["id"] == "WORDY"
    )
    assert (picky["issueType"], picky["category"]["id"], picky["tags"]) == ("style", "STYLE", ["picky"])
    plain, spanish = (server.check(text=TEXT, motherTongue=code).json["matches"][2] for code in ("", "es"))
    assert spanish["message"] == f"{plain['message']} {notes()['es'][plain['rule']['id'].lower().replace('_', '-')]}"


@pytest.mark.parametrize("language", ["auto", "en-US"])
def test_another_language_gets_no_matches(server, language):
    text = f"Wir haben den Brief gestern nicht bekommen.\n\nМы получили письмо вчера.\n\n{TEXT}"
    assert flagged(server.check(text=text, language=language), text) == ALL


def test_the_users_files_apply_as_soon_as_they_change(server):
    assert flagged(server.check(text=TEXT)) == ALL
    files = {server.home / "dictionary.txt": "recieved\n", server.home / "teachbs.toml": 'checks = {capital = "off"}'}
    try:
        for path, content in files.items():
            path.write_text(content)
        assert flagged(server.check(text=TEXT)) == ["the the"]
        assert flagged(server.check(text=TEXT, enabledCategories="CASING")) == ["the the", "monday"]
    finally:
        for path in files:
            path.unlink()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "site.example"},
        {"Host": "localhost.site.example:8081"},
        {"Origin": "https://site.example"},
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
        {"Origin": "file://"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Referer": "https://site.example/"},
    ],
    ids=str,
)
def test_a_web_page_is_refused(server, headers):
    for method, path in (("POST", "/v2/check"), ("OPTIONS", "/v2/check"), ("GET", "/v2/languages")):
        reply = server.send(FORM, path, headers, method)
        assert (reply.status, reply.body[:7], reply.headers["Access-Control-Allow-Origin"]) == (403, b"Error: ", None)


def test_it_listens_on_loopback_only(server):
    listening = {
        each.laddr.ip for each in psutil.Process(server.process.pid).net_connections() if each.status == "LISTEN"
    }
    assert {"127.0.0.1"} <= listening <= {"127.0.0.1", "::1"}


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"language=en", 400, "'text' or 'data'"),
        (b"text=a&data={}&language=en", 400, "'text' or 'data'"),
        (b"text=a", 400, "'language'"),
        (b"text=a&language=English", 400, "'English'"),
        (b"text=caf%E9&language=en", 400, "UTF-8"),
        (b"data={&language=en", 400, "JSON"),
        (b"language=en&data=" + b"[" * 100_000, 400, "JSON"),
        (b'data={"text":1}&language=en', 400, "string 'text'"),
        (b'data={"annotation":[{"text":"a","markup":"b"}]}&language=en', 400, "each entry"),
        (b"text=a&language=en&enabledOnly=true", 400, "needs"),
        (b"text=a&language=en&enabledOnly=true&enabledRules=A&disabledRules=B", 400, "cannot go with"),
        (b"a=&" * 1000, 400, "parameters"),
        (b"language=en&text=" + b"a" * (limits.MAX_TEXT_CHARACTERS + 1), 413, "100,000"),
        (b"a" * 5 * limits.MAX_BODY_BYTES, 413, "2,000,000"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_request_is_told_its_cause(server, body, status, cause):
    reply = server.send(body)
    assert (reply.status, reply.body[:7]) == (status, b"Error: ") and cause in reply.body.decode()


def test_a_long_body_is_refused_before_it_has_come_or_while_it_comes(server):
    with connect(server, b"text=", length=10**10) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"
    assert server.send(iter([b"a" * limits.MAX_BODY_BYTES, b"a"])).status == 413


def test_connections_are_limited_and_silent_ones_are_closed(server):
    with contextlib.ExitStack() as stack:
        silent = [stack.enter_context(connect(server)) for _ in range(limits.MAX_CONNECTIONS)]
        assert server.send(FORM).status == 503
        assert {connection.recv(1) for connection in silent} == {b""}
        assert flagged(server.send(FORM)) == ALL


def test_only_new_sentences_reach_a_model(server):
    def stored_after(text):
        """Each answer of a model is written to the store, and gets a new row even if it was there."""
        assert "recieved" in flagged(server.check(text=text), text)
        with contextlib.closing(sqlite3.connect(server.home / "results.sqlite3")) as store:
            return store.execute("SELECT max(rowid) FROM results").fetchone()[0]

    one, two = "My aunt recieved a parcel.", "It was full of books."
    first, second = stored_after(one), stored_after(f"{one} {two}")
    assert first < second == stored_after(f"{two} {one}") == stored_after(f"{two}\n\n{one} {two}")


def test_ten_clients_at_once_among_others_that_hang_up(server):
    texts = [f"{'😀' * count} They recieved {count + 2} letters." for count in range(10)]
    for count in range(limits.MAX_WAITING_REQUESTS + 10):
        connect(server, f"text=Nobody waits for answer {count % 3}. {' ' * count}&language=en".encode()).close()
        connect(server, b"text=Half of", length=100).close()
    with ThreadPoolExecutor(len(texts)) as pool:
        assert list(pool.map(lambda text: flagged(server.check(text=text), text), texts)) == [["recieved"]] * 10


def test_a_port_that_is_busy_or_impossible(server, cli):
    for port, cause in ((server.port, f"port {server.port} is already in use"), (70_000, "from 0 to 65535")):
        result = cli("serve", "--port", port)
        assert (result.status, result.err.count("\n")) == (2, 1) and cause in result.err


@pytest.mark.skipif(sys.platform == "win32", reason="a child cannot be sent Ctrl-C")
def test_it_knows_no_project_logs_nothing_and_stops_at_ctrl_c(write):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it, and so would its children.
    write(".teachbs/dictionary.txt", "recieved\n")
    with HttpServer("--checks", "capital=off") as server:
        assert flagged(server.send(None, f"/v2/check?{FORM.decode()}")) == ["recieved", "the the"]
        assert server.check(data=TEXT).status == 400
        with connect(server) as connection:
            connection.sendall(f"{TEXT}\r\n\r\n".encode())
            assert connection.recv(12) == b"HTTP/1.1 400"
        server.process.send_signal(signal.SIGINT)
        assert (server.process.communicate(timeout=30)[0], server.process.returncode) == ("", 130)
