"""Fixing many findings at once, and seeing and undoing what is silenced, through a real server process."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from marked import span, underlined
from test_server_faults import FAILING, patched_server

from benchmarks.client import position
from teachbs_lsp import check
from teachbs_lsp.core.registry import CODES

CERTAIN = "[checks]\n" + "".join(f'{code} = "off"\n' for code in CODES if code not in ("spelling", "repeated-word"))


def announced(name):
    return json.loads((Path(__file__).parent / "clients" / f"{name}.json").read_text())["capabilities"]


class Editor:
    """One document, in an editor that announces what a real one does."""

    def __init__(self, start, path, name):
        self.client, self.path, self.uri = start(params={"capabilities": announced(name)}), path, path.as_uri()
        self.encoding = self.client.result["capabilities"]["positionEncoding"]

    def open(self, text):
        self.text, since = text, len(self.client.messages)
        self.path.write_bytes(text.encode())
        self.client.open(self.uri, text)
        self.client.status(self.uri, since=since)

    def shown(self):
        return self.client.sent("textDocument/publishDiagnostics")[-1]["diagnostics"]

    def flagged(self):
        return underlined(self.text, self.shown(), self.encoding)

    def actions(self, line, character, **context):
        where = {"start": position(line, character), "end": position(line, character)}
        params = {"textDocument": {"uri": self.uri}, "range": where, "context": {"diagnostics": [], **context}}
        return self.client.request("textDocument/codeAction", params)

    def action(self, line, character, title):
        (found,) = [each for each in self.actions(line, character) if each["title"].startswith(title)]
        return found

    def run(self, name, **arguments):
        command = {"command": f"teachbs.{name}", "arguments": [{"uri": self.uri, **arguments}]}
        return self.client.request("workspace/executeCommand", command)

    def flagged_after(self, change, *arguments, **more):
        since = len(self.client.messages)
        change(*arguments, **more)
        self.client.status(self.uri, since=since)
        return self.flagged()

    def take(self, line, character, title):
        command = self.action(line, character, title)["command"]
        return self.flagged_after(self.client.request, "workspace/executeCommand", command)

    def edited(self, edit):
        (changes,) = [each["edits"] for each in edit.get("documentChanges", ())] or edit["changes"].values()
        text = self.text
        for change in reversed(changes):
            start, end = span(self.text, change["range"], self.encoding)
            text = text[:start] + change["newText"] + text[end:]
        return text

    def last_message(self):
        return self.client.sent("window/showMessage")[-1]["message"]


@pytest.fixture
def editor(start, write):
    write("teachbs.toml", "# Ours\n" + CERTAIN)
    return lambda name: Editor(start, write("draft.md", ""), name)


def test_a_sentence_is_fixed_in_one_edit_and_its_title_has_no_markup(editor):
    vscode = editor("vscode")
    vscode.open("😀 My freind left. **We** recieved the\nthe `box` from my *freind*. It is the the end.\n")
    action = vscode.action(0, 28, "Fix this sentence")
    assert action["title"] == "Fix this sentence: “We received the … from my friend.”"
    assert " ".join(vscode.edited(action["edit"]).split()) == (
        "😀 My freind left. **We** received the `box` from my *friend*. It is the the end."
    )
    everything = vscode.client.code_actions(vscode.uri, {"start": position(0, 0), "end": position(2, 0)})
    assert sum(each["title"].startswith("Fix this sentence") for each in everything) == 3


def test_a_sentence_is_fixed_as_a_whole(start, write):
    vscode = Editor(start, write("draft.md", ""), "vscode")
    for text, word, never in (
        ("I want that you come.", "that", "to to"),
        ("He gave me a advices.", "advices", "a adv"),
    ):
        vscode.open(text)
        fixed = vscode.edited(vscode.action(0, text.index(word), "Fix this sentence")["edit"])
        assert fixed != text and never not in fixed
        vscode.open(fixed)
        assert vscode.flagged() == []


def test_a_long_sentence_is_previewed_by_its_changes(editor):
    vscode, middle = editor("vscode"), "came back from the long walk over the hills, and when the sun had set we"
    vscode.open(f"My freind {middle} recieved a box of books from the town.")
    title = vscode.action(0, 4, "Fix this sentence")["title"]
    assert title == "Fix this sentence: “My friend came back from … had set we received a box of …”"


def test_a_menu_does_not_wait_behind_a_check_and_a_fix_that_comes_too_late_says_so(start, uri):
    stuck = FAILING.replace("int(text)", "__import__('time').sleep(2)")
    client = start(command=patched_server(stuck), params={"capabilities": announced("vscode")})
    client.open(uri, "We recieved it.")
    (diagnostic,) = client.diagnostics(uri)
    client.open("untitled:stuck", "This is poison.")
    client.status("untitled:stuck", "checking")
    (later,) = [each for each in client.code_actions(uri, diagnostic["range"]) if each["title"] == "Fix this sentence"]
    client.request("workspace/executeCommand", later["command"])
    (made,) = client.sent("workspace/applyEdit")
    assert made["edit"]["documentChanges"][0]["edits"] == [{"range": diagnostic["range"], "newText": "received"}]

    since = len(client.messages)
    client.open(uri, "We recieved the poison.")
    client.status(uri, "checking", since=since)
    everything = client.begin("workspace/executeCommand", {"command": "teachbs.fixAll", "arguments": [{"uri": uri}]})
    client.code_actions(uri, diagnostic["range"])  # By its reply, the command is waiting for the check.
    client.edit(uri, (0, 0), (0, 0), "Now. ")
    for request in (everything, client.begin("workspace/executeCommand", later["command"])):
        assert "error" in client.reply(request)
    assert sum("text changed" in each["message"] for each in client.sent("window/showMessage")) == 2
    assert not client.sent("workspace/applyEdit", since)


def test_fix_all_like_this_takes_one_rule_and_spares_quotations(editor):
    vscode, text = editor("vscode"), "My freind left.\n\nIt is the the end.\n\nWe recieved it.\n\n> We recieved it.\n"
    vscode.open(text)
    assert not [each for each in vscode.actions(2, 7) if each["title"].startswith("Fix all like this")]
    vscode.client.request("workspace/executeCommand", vscode.action(0, 4, "Fix all like this")["command"])
    (made,) = vscode.client.sent("workspace/applyEdit")
    assert vscode.edited(made["edit"]) == text.replace("freind", "friend").replace("recieved", "received", 1)


def test_no_row_of_a_menu_is_there_twice(editor):
    vscode = editor("vscode")
    vscode.open("We recieved it and recieved the the box.")
    assert vscode.run("alternatives", position=position(0, 5))[0] == "received"
    rows = vscode.client.code_actions(vscode.uri, {"start": position(0, 5), "end": position(1, 0)})
    titles = [each["title"] for each in rows]
    assert len(titles) == len(set(titles))
    assert "Change to “received” (“recieved” at 1:20)" in titles


def test_fix_all_gives_the_text_that_the_command_line_writes(editor, cli):
    neovim, rng = editor("neovim"), random.Random(0)
    pieces = ["We recieved it.", "It is **the the the** end.", "😀 `the the`", "My freind left.", "\r\n\r\n- ", "Xqzv."]
    for _ in range(4):
        neovim.open(" ".join(["It is the the end.", *rng.choices(pieces, k=6)]))
        assert cli("fix", "--write", neovim.path).status == 0
        written = neovim.path.read_bytes().decode()
        assert written != neovim.text

        for wider in ("source.fixAll", "source"):  # As for a linter.
            assert neovim.actions(0, 0, only=[wider], triggerKind=2) == []
        assert neovim.actions(0, 0, only=["source.fixAll"], triggerKind=1) == []
        (on_save,) = neovim.actions(0, 0, only=["source.fixAll.teachbs"], triggerKind=2)
        assert (on_save["kind"], neovim.edited(on_save["edit"])) == ("source.fixAll.teachbs", written)
        since = len(neovim.client.messages)
        result = neovim.client.request("workspace/executeCommand", neovim.action(0, 0, "Fix all sure")["command"])
        assert [neovim.edited(each["edit"]) for each in neovim.client.sent("workspace/applyEdit", since)] == [written]

        neovim.client.change(neovim.uri, [{"text": written}])  # What follows must wait for the new text's check.
        assert neovim.actions(0, 0, only=["source.fixAll.teachbs"]) == []
        assert neovim.run("fixAll") == {"edits": 0, "left": result["left"]}
    neovim.run("pause")
    assert neovim.run("fixAll") == {"edits": 0, "left": 0}
    assert "not being checked" in neovim.last_message()

    neovim.client.open(neovim.uri, '{"cells": [', "jupyter")  # A text that cannot be read must not hold up saving.
    assert neovim.actions(0, 0, only=["source.fixAll.teachbs"]) == neovim.run("silenced") == []
    assert "not being checked" in neovim.last_message()


def test_what_is_silenced_is_listed_and_comes_back(editor, project, write):
    helix, all_three = editor("helix"), ["recieved", "the the", "freind"]
    helix.open("We recieved it.\n\nIt is the the end.\n\nMy freind left.\n")
    assert helix.take(2, 7, "Dismiss") == ["recieved", "freind"]
    record = json.loads((project / ".teachbs/dismissals.jsonl").read_text().splitlines()[1])
    assert (record["path"], record["words"]) == ("draft.md", "the the")
    assert not (project / ".teachbs/dismissed.json").exists()
    assert helix.take(4, 4, "Add “freind” to the user") == ["recieved"]
    listed = helix.run("silenced", ask=False)
    assert underlined(helix.text, listed, helix.encoding) == ["the the", "freind"]
    assert [entry["by"] for entry in listed] == ["dismissal", "dictionary"]
    assert helix.actions(2, 7, triggerKind=2) == []
    assert helix.take(2, 7, "Restore this finding") == ["recieved", "the the"]

    helix.client.request("workspace/executeCommand", helix.action(0, 0, "List what is silenced")["command"])
    assert [each["title"] for each in helix.actions(0, 0)] == ["Remove “freind” from the dictionary"]
    assert helix.take(4, 4, "Remove “freind” from the dictionary") == all_three

    assert helix.take(2, 7, "Turn off this rule") == ["recieved", "freind"]
    assert (project / "teachbs.toml").read_text().startswith("# Ours\n")
    assert "teachbs.toml" in helix.last_message()
    helix.run("silenced")
    assert helix.take(0, 0, "Turn on this rule") == all_three
    assert helix.take(2, 7, "Turn off this rule") == ["recieved", "freind"]
    assert [(entry["text"], entry["by"]) for entry in helix.run("silenced", ask=False)] == [("the the", "settings")]
    helix.run("turnOff", rule="no-such-rule")
    assert "no rule called" in helix.last_message()
    helix.client.settings = {"checks": {record["rule"]: "on"}}
    assert helix.flagged_after(helix.client.notify, "workspace/didChangeConfiguration", {"settings": None}) == all_three
    helix.run("turnOff", rule=record["rule"])
    assert "keeps it on" in helix.last_message()


def test_one_of_two_copies_is_dismissed_and_restored(editor):
    vscode = editor("vscode")
    vscode.open("We recieved it.\n\n" * 2)
    assert vscode.take(2, 4, "Dismiss") == ["recieved"]
    assert vscode.shown()[0]["range"]["start"] == position(0, 3)
    assert vscode.take(0, 4, "Dismiss") == []
    assert vscode.take(2, 4, "Restore this finding") == ["recieved"]
    assert vscode.shown()[0]["range"]["start"] == position(2, 3)


def test_released_dismissals_and_the_baseline(editor, write, cli):
    vscode, text = editor("vscode"), "We recieved it.\n\nMy freind left.\n"
    first, second = (finding.fingerprint for finding in check(text) if finding.code == "spelling")
    old = write(
        ".teachbs/dismissed.json", json.dumps({"format": "teachbs-dismissed", "version": 1, "findings": [first]})
    )
    stored = old.read_bytes()
    vscode.open("It rained.\n")
    vscode.run("dismiss", fingerprint=second)
    assert "nothing was dismissed" in vscode.last_message()
    assert not old.with_name("dismissals.jsonl").exists()
    vscode.open(text)
    assert vscode.flagged() == ["freind"]
    assert vscode.flagged_after(vscode.run, "dismiss", fingerprint=second) == []
    assert vscode.flagged_after(vscode.run, "silenced") == ["recieved"]  # The client picks the first of the list.
    (question,) = vscode.client.sent("window/showMessageRequest")
    assert [each["title"].partition(" (")[0] for each in question["actions"]] == [
        "Restore “recieved” at 1:4",
        "Restore “freind” at 3:4",
    ]
    assert old.read_bytes() == stored

    vscode.flagged_after(cli, "baseline", vscode.path)
    assert vscode.take(2, 4, "Restore this finding") == ["recieved", "freind"]
    assert [each["severity"] for each in vscode.shown()] == [4, 3]
    (entry,) = vscode.run("silenced", ask=False)
    vscode.client.request("workspace/executeCommand", entry["command"])
    assert (entry["by"], "baseline.jsonl" in vscode.last_message()) == ("baseline", True)


def test_initialize_does_not_wait_for_the_engine_to_be_imported():
    program = "import sys, teachbs_lsp.server.handlers; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
