import json
import random
import re
import sys
from pathlib import Path

import psutil
import pytest
from marked import span, underlined, units

from benchmarks.client import position
from teachbs_lsp import check, score
from teachbs_lsp.scoring.formulas import heat

PUBLISH = "textDocument/publishDiagnostics"
TWO_SLIPS = "It is the the end. We recieved it."


def editor(name, project):
    text = (Path(__file__).parent / "clients" / f"{name}.json").read_text()
    return json.loads(text.replace("file:///project", project.as_uri()))


def long_document(sentences):
    return "\n\n".join(
        f"We recieved {number} letters." if number % 10 == 0 else f"We sent {number} letters."
        for number in range(2, sentences + 2)
    )


def misspelt(diagnostics):
    return [diagnostic for diagnostic in diagnostics if diagnostic["code"] == "spelling"]


@pytest.mark.parametrize(
    ("name", "encoding"), [("vscode", "utf-16"), ("neovim", "utf-8"), ("helix", "utf-8"), ("emacs", "utf-32")]
)
def test_each_editor_sees_hovers_and_fixes(start, project, uri, name, encoding):
    client, text = start(params=editor(name, project)), "# Café\n\n😀 Après lunch we recieved the parcel.\n"
    assert client.result["capabilities"]["positionEncoding"] == encoding
    client.open(uri, text, "text")
    (diagnostic,) = client.diagnostics(uri)
    assert underlined(text, [diagnostic], encoding) == ["recieved"]
    assert [diagnostic[key] for key in ("source", "code", "severity")] == ["teachbs", "spelling", 3]

    contents = client.hover(uri, **diagnostic["range"]["start"])["contents"]
    assert contents["kind"] == ("plaintext" if name == "emacs" else "markdown")
    assert re.match(
        r"“recieved” looks misspelled(?s:.*)\n\nLoss ℓ [\d.]+ · rarity [\d.]+ · adjusted loss", contents["value"]
    )

    edit = client.code_actions(uri, diagnostic["range"])[0]["edit"]
    (change,) = edit["documentChanges"][0]["edits"] if "documentChanges" in edit else edit["changes"][uri]
    assert change["newText"] == "received"
    client.change(uri, [{"range": change["range"], "text": change["newText"]}])
    assert client.diagnostics(uri) == []
    assert client.request("shutdown") is None
    client.notify("exit")
    assert client.process.wait(30) == 0


def test_hover_on_any_word_gives_the_numbers_of_score_and_later_the_sentence(start, uri):
    client, text = start(), "It is sunny outside. `code`"
    client.open(uri, text)
    word = score(text, language_id="markdown").sentences[0].words[2]
    numbers = f"Loss ℓ {word.loss:.2f} · rarity {word.rarity:.2f} · adjusted loss {word.adjusted_loss:.2f}"
    assert numbers in client.hover(uri, 0, 8)["contents"]["value"]
    assert client.hover(uri, 0, 24) is None
    overall = client.request("teachbs/scores", {"uri": uri})["overall"]
    assert f"Sentence score {overall:.0f} of 100" in client.hover(uri, 0, 8)["contents"]["value"]
    assert client.status(uri)["params"]["analysed"] == 1


def test_markup_inside_a_word_stays_text_in_a_hover(start, project, uri):
    client = start(params=editor("vscode", project))
    client.open(uri, "It is un<b>like</b>ly to rain.")
    assert r"un\<b\>like\</b\>ly" in client.hover(uri, 0, 7)["contents"]["value"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_after_random_edits_the_diagnostics_equal_a_fresh_check(start, uri, encoding):
    rng, text = random.Random(encoding), "My freind left. We recieved it.\r\n\r\n- It is the the end.\n"
    pieces = ["😀", "\r\n", "\n\n", "\f", "\u2028", "\r", "é ", " teh ", "`", "**", ". ", "He have a dog. ", "> ", ""]
    client = start(params={"capabilities": {"general": {"positionEncodings": [encoding]}}})
    client.open(uri, text)

    def place(offset):
        return text.count("\n", 0, offset), units(text[:offset].rpartition("\n")[2], encoding)

    for step in range(1, 41):
        offsets = [at for at in range(len(text) + 1) if text[max(at - 1, 0) : at + 1] != "\r\n"]
        first = rng.randrange(len(offsets))
        a, b, new = (
            offsets[first],
            offsets[min(first + rng.choice((0, 0, 1, 4)), len(offsets) - 1)],
            rng.choice(pieces),
        )
        client.edit(uri, place(a), place(b), new)
        text = text[:a] + new + text[b:]
        if step % 5 == 0:
            shown = [(*span(text, d["range"], encoding), d["code"]) for d in client.diagnostics(uri)]
            assert shown == [(f.start, f.end, f.code) for f in check(text, language_id="markdown")]


def test_a_long_document_fills_in_from_the_view_and_one_edit_analyses_one_sentence(start, uri):
    client, text = start({"exclude": ["*.md"]}), long_document(200)  # So that no check starts before the view is known.
    client.open(uri, text)
    client.notify("teachbs/visible", {"uri": uri, "range": {"start": position(300, 0), "end": position(340, 0)}})
    client.status(uri)
    client.settings, since = None, len(client.messages)
    client.notify("workspace/didChangeConfiguration", {"settings": None})
    before = client.diagnostics(uri, since)
    assert client.status(uri, since=since)["params"]["analysed"] == 200
    first = next(found for p in client.sent(PUBLISH) if (found := misspelt(p["diagnostics"])))
    assert len(first) < len(misspelt(before)) == 20
    assert any(300 <= d["range"]["start"]["line"] <= 340 for d in first)

    since = len(client.messages)
    client.edit(uri, (16, 0), (16, 0), "They came\nearly. ")
    assert client.status(uri)["params"]["analysed"] == 201
    edited = text.replace("We recieved 10 ", "They came\nearly. We recieved 10 ")
    assert {tuple(underlined(edited, misspelt(p["diagnostics"]))) for p in client.sent(PUBLISH, since)} == {
        ("recieved",) * 20
    }

    restarted = start()
    restarted.open(uri, text)
    assert restarted.diagnostics(uri) == before
    assert restarted.status(uri)["params"]["analysed"] == 0


STOPPED_CLOCK = """
import pathlib, types
from teachbs_lsp.server import document, main, publisher
publisher.WITHHOLD_SECONDS = 0.01
document.time = types.SimpleNamespace(monotonic=lambda: 0)
publisher.time = types.SimpleNamespace(monotonic=lambda: pathlib.Path("pause").exists())
main.main()
"""


def test_the_word_being_typed_is_withheld_until_a_boundary_or_a_pause(start, write, uri):
    client = start(command=[sys.executable, "-c", STOPPED_CLOCK])  # No time passes until there is a file named "pause".
    client.open(uri, "My freind left. I know we")
    client.status(uri)

    def after_typing(column, text):
        client.edit(uri, (0, column), (0, column), text)
        shown = client.wait(lambda m: m.get("method") == PUBLISH and m["params"]["version"] == client.versions[uri])
        return len(misspelt(shown["params"]["diagnostics"]))

    assert after_typing(25, " recieved") == 1
    assert after_typing(34, " ") == 2
    assert after_typing(35, "the adress") == 2
    write("pause", "")
    assert len(misspelt(client.diagnostics(uri))) == 3


@pytest.mark.skipif(sys.platform == "darwin", reason="psutil lists no mapped files there")
def test_a_warm_server_has_neither_torch_nor_sockets_and_logs_no_text(start, uri, capfd):
    client = start()
    client.open(uri, "We recieved the zeppelin.")
    client.status(uri)
    client.send({"id": "bad", "method": "textDocument/hover", "params": {"textDocument": "zeppelin"}})
    client.reply("bad")
    process = psutil.Process(client.process.pid)
    libraries = " ".join(region.path for region in process.memory_maps())
    assert "onnxruntime" in libraries
    assert "libtorch" not in libraries
    assert process.net_connections("inet") == []
    assert "zeppelin" not in capfd.readouterr().err


def run_action(client, uri, diagnostic, title):
    (action,) = [action for action in client.code_actions(uri, diagnostic["range"]) if title in action["title"]]
    return client.request("workspace/executeCommand", action["command"])


def test_silencing_lasts_and_is_shared_with_the_cli(start, cli, write, tmp_path):
    text = "We recieved it. My freind left. It is the the end. It is the the top.\n"
    path, client = write("draft.md", text), start()
    uri = path.as_uri()
    client.open(uri, text)
    for diagnostic, title in zip(
        client.diagnostics(uri), ("project dictionary", "user dictionary", "Dismiss"), strict=False
    ):
        since = len(client.messages)
        run_action(client, uri, diagnostic, title)
        client.status(uri, since=since)
    (left,) = [d["range"]["start"]["character"] for d in client.diagnostics(uri, since)]
    assert left > text.index("end")
    assert (path.parent / ".teachbs/dictionary.txt").read_text() == "recieved\n"
    assert (tmp_path / "config/dictionary.txt").read_text() == "freind\n"

    restarted = start()
    restarted.open(uri, "A new start.\n\n" + text)
    assert [d["range"]["start"] for d in restarted.diagnostics(uri)] == [position(2, left)]
    assert [finding["start"] for finding in cli("check", "--format=json", path).files[0]["findings"]] == [left]


@pytest.mark.parametrize("name", ["vscode", "helix"])
def test_alternatives_for_any_word(start, project, uri, name):
    client = start(params=editor(name, project))
    client.open(uri, "They live in a big house.")
    client.status(uri)
    word = {"range": {"start": position(0, 16), "end": position(0, 16)}}
    words = run_action(client, uri, word, "Show alternatives for “big”")
    assert words
    assert "big" not in words
    if name == "vscode":
        edit = client.wait(lambda message: message.get("method") == "workspace/applyEdit")["params"]["edit"]
    else:
        edit = client.code_actions(uri, word["range"])[0]["edit"]
    assert edit["documentChanges"][0]["edits"] == [
        {"range": {"start": position(0, 15), "end": position(0, 18)}, "newText": words[0]}
    ]


@pytest.mark.parametrize(
    "settings",
    [{"checks": {"spelling": "off"}}, {"teachbs": {"checks": {"spelling": False}}}, {"teachbs.checks.spelling": "off"}],
)
def test_editor_settings_apply_from_the_first_diagnostics(start, uri, settings):
    client = start(settings)
    client.open(uri, TWO_SLIPS)
    client.status(uri)
    assert {d["code"] for p in client.sent(PUBLISH) for d in p["diagnostics"]} == {"repeated-word"}


def test_settings_and_files_apply_without_a_restart(start, write, uri):
    client = start()
    client.open(uri, TWO_SLIPS)
    assert len(client.diagnostics(uri)) == 2

    def after(change, *arguments):
        since = len(client.messages)
        change(*arguments)
        return [(d["code"], d["severity"]) for d in client.diagnostics(uri, since)]

    assert after(write, "teachbs.toml", 'severity = "warning"\nalfa = 1') == [("repeated-word", 2), ("spelling", 2)]
    assert after(write, ".teachbs/dictionary.txt", "recieved") == [("repeated-word", 2)]
    client.settings = {"severity": "error"}
    assert after(client.notify, "workspace/didChangeConfiguration", {"settings": None}) == [("repeated-word", 1)]
    pause = {"command": "teachbs.pause", "arguments": [{"uri": uri}]}
    assert after(client.request, "workspace/executeCommand", pause) == []
    assert ["alfa" in message["message"] for message in client.sent("window/showMessage")] == [True]
    assert {"analysed": 2, "reason": "paused"}.items() <= client.sent("teachbs/status")[-1].items()


def test_each_workspace_folder_has_its_own_settings(start, tmp_path):
    folders = [{"uri": (tmp_path / name).as_uri(), "name": name} for name in "ab"]
    client = start(
        lambda scope: {"exclude": ["*.md"]} if scope == folders[0]["uri"] else None,
        params={"workspaceFolders": folders},
    )
    files = {
        f"{folders[0]['uri']}/x.md": "markdown",
        f"{folders[1]['uri']}/x.md": "markdown",
        f"{folders[1]['uri']}/x.py": "python",
        "file://": "text",
        "untitled:1": "plaintext",
    }
    for uri, language_id in files.items():
        client.open(uri, "# We recieved it.", language_id)
    assert [len(client.diagnostics(uri)) for uri in files] == [0, 1, 0, 1, 1]
    assert [client.status(uri)["params"].get("reason") for uri in files] == ["excluded", None, "code", None, None]


def test_scores_for_a_range_and_inlay_hints(start, uri):
    client, text = (start({"inlayHints": True}), "It is sunny outside.\n\nThe cat sat the quickly up apples banana.\n")
    client.open(uri, text)
    where = {"start": position(2, 0), "end": position(3, 0)}
    (sentence,) = client.request("teachbs/scores", {"uri": uri, "range": where})["sentences"]
    words = score(text, language_id="markdown").sentences[1].words
    assert underlined(text, sentence["words"]) == [word.text for word in words]
    assert [word["heat"] for word in sentence["words"]] == [heat(word.adjusted_loss) for word in words]
    (hint,) = client.request("textDocument/inlayHint", {"textDocument": {"uri": uri}, "range": where})
    assert (hint["label"], hint["position"]) == (f"{sentence['overall']:.0f}", position(2, 41))
