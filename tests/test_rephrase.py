"""Rephrasing from the command line and in editors, with the real models and a stand-in for the user's server."""

import io
import json

import pytest
from chat_server import ChatServer
from test_server_actions import announced

from benchmarks.client import position

OLD = "For us it was not possible to make the measure of the effect."
NEW = "It was not possible for us to measure the effect."
DRIFTED = "It was possible for us to measure the effect."
TEXT = f"# A note on the results\n\nThe weather is nice today. {OLD}\n"
KEEP = "Keep my sentence"


@pytest.fixture
def server():
    with ChatServer(DRIFTED, NEW, "It was not possible for us to measures the effect.") as server:
        yield server


def test_the_command_offers_what_is_faithful_and_better(cli, write, server, monkeypatch):
    path = write("a.md", TEXT)
    result = cli("rephrase", "a.md", "--rephrase-url", server.url, "--format", "json")
    weak, fine = result.files[0]["sentences"]
    assert (result.status, weak["text"], weak["line"], fine["rewrites"]) == (0, OLD, 3, [])
    (offer,) = weak["rewrites"]
    assert TEXT[: offer["start"]] + offer["text"] + TEXT[offer["end"] :] == TEXT.replace(OLD, NEW)
    assert offer["overall"] > weak["overall"] and path.read_text() == TEXT

    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode())))
    cli("rephrase", "-", "--rephrase-url", server.url, "--count", 1, "--output", "out.txt")
    report = path.with_name("out.txt").read_text(encoding="utf-8")
    assert f"{weak['overall']:.0f} → {offer['overall']:.0f}  ⟦It⟧ was not possible ⟦for us⟧ to" in report
    assert report.endswith("Rewrites for 1 of 1 sentence. No file was changed.\n")
    assert [file["path"] for file in cli("check", ".", "--format", "json").files] == ["a.md"]


def test_only_the_command_asks_and_it_names_a_failure(cli, write, server):
    write("a.md", TEXT)
    cli("check", "a.md", "--rephrase-url", server.url)
    assert not server.requests
    result = cli("rephrase", "a.md")
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1) and "Install Ollama" in result.err
    result = cli("rephrase", "a.md", write("b.md", TEXT), "--format", "json")
    assert (result.status, result.files, result.err.count("\n")) == (2, [], 1)
    server.replies = [NEW, NEW, NEW, b""]
    result = cli("rephrase", "a.md", "--rephrase-url", server.url, "--format", "json")
    assert result.status == 2 and "broke off" in result.err
    assert [each["text"] for each in result.files[0]["sentences"]] == [OLD]


def editor(start, uri, name, **settings):
    client = start(settings, params={"capabilities": announced(name)})
    usual = client.answer
    client.answer = lambda r: r["params"]["actions"][-1] if r["method"] == "window/showMessageRequest" else usual(r)
    client.open(uri, TEXT)
    client.status(uri)
    return client


def menu(client, uri, line=2):
    return client.code_actions(uri, {"start": position(line, 30), "end": position(line, 30)})


def choose(client, uri, title):
    (action,) = [each for each in menu(client, uri) if title in each["title"]]
    since = len(client.messages)
    client.request("workspace/executeCommand", {key: action["command"][key] for key in ("command", "arguments")})
    return since


def sent(client, method, since, holding=""):
    return client.wait(lambda m: m.get("method") == method and holding in json.dumps(m), since)["params"]


def edit_of(client, since):
    (edit,) = sent(client, "workspace/applyEdit", since)["edit"]["documentChanges"][0]["edits"]
    return edit["range"]["start"], edit["newText"]


def test_a_slow_server_holds_up_nothing_and_can_be_stopped(start, uri, server):
    client = editor(start, uri, "vscode", rephraseUrl=server.url)
    assert not any("Rephrase" in each["title"] for each in menu(client, uri, line=0)) and not server.requests
    server.may_answer.clear()

    def begin():
        server.asked.clear()
        server.hung_up.clear()
        since = choose(client, uri, "Rephrase this sentence")
        progress = sent(client, "$/progress", since, '"begin"')
        assert progress["value"]["cancellable"] and server.asked.wait(60)
        return since, progress["token"]

    for stop in (
        lambda token: client.notify("window/workDoneProgress/cancel", {"token": token}),
        lambda _: choose(client, uri, "Stop rephrasing"),
    ):
        since, token = begin()
        stop(token)
        assert server.hung_up.wait(60) and sent(client, "$/progress", since, '"end"')["token"] == token
    assert not client.sent("window/showMessage")

    since, _ = begin()
    client.edit(uri, (2, 0), (2, 0), "We recieved it.\n\n")
    assert any("received" in each["message"] for each in client.diagnostics(uri, since))
    server.may_answer.set()
    keep, offer = (each["title"] for each in sent(client, "window/showMessageRequest", since)["actions"])
    assert keep == KEEP and "→" in offer and "⟦for us⟧" in offer
    assert edit_of(client, since) == (position(4, 27), NEW)

    client.edit(uri, (2, 0), (4, 0), "")
    client.status(uri)
    server.may_answer.clear()
    since, _ = begin()
    client.edit(uri, (2, 31), (2, 33), "me")
    server.may_answer.set()
    assert "changed meanwhile" in sent(client, "window/showMessage", since)["message"]
    assert not client.sent("workspace/applyEdit", since)

    server.may_answer.clear()
    begin()
    client.notify("exit")
    assert server.hung_up.wait(60) and client.process.wait(60) == 1


def test_helix_is_told_how_to_get_a_server_and_then_chooses_from_the_menu(start, uri, server):
    client = editor(start, uri, "helix")
    since = choose(client, uri, "Rephrase this sentence")
    assert "Install Ollama" in sent(client, "window/showMessage", since)["message"]
    client.settings, since = {"rephrase_url": server.url}, len(client.messages)
    client.notify("workspace/didChangeConfiguration", {"settings": None})
    client.status(uri, since=since)
    sent(client, "window/showMessage", choose(client, uri, "Rephrase this sentence"), "Open the code actions again")
    assert not client.sent("workspace/applyEdit")
    assert edit_of(client, choose(client, uri, "⟦for us⟧")) == (position(2, 27), NEW)
