"""Where the text may go, and what a server may answer."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from chat_server import ChatServer, completion
from hypothesis import given
from hypothesis import strategies as st

from teachbs_lsp.core.errors import RephraseError, SettingsError
from teachbs_lsp.core.settings import Settings, loopback
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.rephrase.chat import Chat
from teachbs_lsp.rephrase.prompt import ask, rewrites_in
from teachbs_lsp.workspace.configuration import Layer
from teachbs_lsp.workspace.project import Workspace

OLD, NEW = "It was by us measured.", "We measured it."


def asked(server, sentence=OLD, **settings):
    return ask(Chat(Settings(rephrase_url=server.url, **settings)), sentence, 0)


@pytest.mark.parametrize(
    "url",
    [
        *("http://example.invalid/v1", "http://192.0.2.1/v1", "http://0.0.0.0/v1", "http://[2001:db8::1]/v1"),
        *("http://localhost.invalid/v1", "http://127.0.0.1.invalid/v1", "http://localhost@example.invalid/v1"),
        *("localhost:1/v1", "file:///v1", "http://localhost:port/v1", "http://[::1/v1", "http://localhost/v1\n", 1),
    ],
)
def test_only_a_loopback_address_is_a_setting(url):
    with pytest.raises(SettingsError, match="on this machine"):
        Settings(rephrase_url=url)


def test_an_address_is_never_looked_up():
    assert loopback("http://LocalHost:8/v1/") == (("127.0.0.1", "::1"), 8, "/v1")
    assert loopback("http://[::1]:8") == (("::1",), 8, "/v1")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("teachbs.toml", 'rephrase_url = "http://localhost:2/v1"\nrephrase_model = "theirs"'),
        ("teachbs.toml", '[[overrides]]\nfiles = "*"\nrephraseUrl = "http://localhost:2/v1"\nrephrase-model = "a"'),
        ("pyproject.toml", '[tool.teachbs]\n"teachbs.rephrase_url" = "http://localhost:2/v1"\nRephrase_Model = "a"'),
    ],
)
def test_a_project_chooses_neither_server_nor_model(project, write, tmp_path, name, text):
    write(name, text)
    write(tmp_path / "config/teachbs.toml", 'rephrase_url = "http://localhost:1/v1"\nrephrase_model = "mine"')
    (tmp_path / "config/mine").mkdir()  # The name is the server's, and no folder's.
    profile = Workspace((told := []).append).profile(project / "a.md", project)
    assert (profile.settings.rephrase_url, profile.settings.rephrase_model) == ("http://localhost:1/v1", "mine")
    assert len(told) == 2 and all("only your own settings" in each for each in told) and not profile.faults
    flags = Layer("flags", {"rephrase_model": "other"})
    assert Workspace(print).profile(project / "a.md", project, [flags]).settings.rephrase_model == "other"


def test_no_proxy_or_redirect_gets_the_text(monkeypatch):
    with ChatServer(NEW) as elsewhere:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, elsewhere.url.removesuffix("/v1"))
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        moved = f"HTTP/1.0 307 Moved\r\nLocation: {elsewhere.url}/chat/completions\r\n\r\n".encode()
        with ChatServer(moved) as server, pytest.raises(RephraseError, match="redirects"):
            asked(server)
        assert (len(server.requests), elsewhere.requests) == (1, [])


def test_without_a_server_the_message_says_how_to_get_one():
    with pytest.raises(RephraseError, match=r"Install Ollama.*rephrase_url"):
        Chat(Settings())
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(RephraseError, match=r"is not running.*Install Ollama"):
            Chat(Settings(rephrase_url=f"http://127.0.0.1:{deaf.getsockname()[1]}/v1")).require_server()


def test_the_model_is_the_named_one_or_the_only_local_one():
    with ChatServer(NEW, models=("big:cloud", "small")) as server:
        assert asked(server) == asked(server, rephrase_model="named") == [NEW]
        assert [request["model"] for request in server.requests] == ["small", "named"]
        for server.models, message in ((("a", "b"), "set rephrase_model to one of them: a, b"), ((), "no local model")):
            with pytest.raises(RephraseError, match=message):
                asked(server)


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (b"", "broke off"),
        (b"SSH-2.0\r\n", "broke off"),
        (b'HTTP/1.0 200 OK\r\nContent-Length: 99\r\n\r\n{"choices": [', "cut off"),
        (b"HTTP/1.0 200 OK\r\n\r\n<html>\xff", "not in the OpenAI"),
        pytest.param(b"HTTP/1.0 200 OK\r\n\r\n" + b"[" * 2_000_000, "cut off", id="endless"),
        ({"choices": []}, "not in the OpenAI"),
        ({"choices": "text"}, "not in the OpenAI"),
        (b"HTTP/1.0 404 No\r\n\r\n", "ends in /v1"),
        (b'HTTP/1.0 404 No\r\n\r\n{"error": {"message": "no such model"}}', "404.: no such model"),
        ({"error": "\x1b[2J [press](command:x)"}, r": 2J  press \(command:x\)$"),
    ],
)
def test_a_faulty_reply_is_named(reply, message):
    with ChatServer(reply) as server, pytest.raises(RephraseError, match=message):
        asked(server)


@pytest.mark.parametrize(
    ("reply", "found"),
    [
        ("", []),
        (completion(None), []),
        (completion(NEW, "length"), []),
        (completion(NEW, reasoning_content="Hmm."), [NEW]),
        (f"<think>\nWe gauged it.\n</think>\n\n{NEW}", [NEW]),
        (f"We gauged it.\n</think>{NEW}", [NEW]),
        (f"<think>\n{NEW}", []),
        (f"Here is the rewritten sentence:\n\n“{NEW}”", [NEW]),
        (f"**Corrected:** {NEW}", [NEW]),
        (f"1. {NEW}\n2. **It was measured by us.**", [NEW, "It was measured by us."]),
        ("We \ud800 measured it.", []),
    ],
)
def test_the_rewrite_is_found_in_the_answer(reply, found):
    with ChatServer(reply) as server:
        assert asked(server) == found


def test_code_goes_as_placeholders_and_must_come_back_in_order():
    sentence = f"By {STAND_IN} the X1 reads {STAND_IN}."
    with ChatServer("With XX1, the X1 reads XX2.", "XX2 is read with XX1.", "It reads XX1.", "XX1 XX1 XX2") as server:
        found = [asked(server, sentence) for _ in server.replies]
    assert found == [[f"With {STAND_IN}, the X1 reads {STAND_IN}."], [], [], []]
    assert server.requests[0]["messages"][-1]["content"].endswith(": By XX1 the X1 reads XX2.")
    assert "ufffc" not in json.dumps(server.requests)


@given(st.lists(st.text() | st.sampled_from(["X1", " ", "\n", "</think>", STAND_IN, '"'])).map("".join))
def test_any_answer_gives_printable_lines_with_the_sentences_stand_ins(answer):
    for line in rewrites_in(f"{answer}\nX1 runs.", f"Runs {STAND_IN}."):
        assert line.isprintable() and line.count(STAND_IN) == 1


def test_closing_hangs_up_on_a_slow_server():
    with ThreadPoolExecutor() as threads, ChatServer(NEW) as server:
        server.may_answer.clear()
        asking = threads.submit(ask, chat := Chat(Settings(rephrase_url=server.url)), OLD, 0)
        assert server.asked.wait(60)
        chat.close()
        assert isinstance(asking.exception(60), RephraseError) and server.hung_up.wait(60)
