"""What the server agrees with an editor. Little here needs the model."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.client import SERVER, position
from teachbs_lsp import Settings
from teachbs_lsp.prose.lines import Lines
from teachbs_lsp.workspace.configuration import Layer, needs_trust

WORD = {"start": position(0, 3), "end": position(0, 11)}


def with_future_values(value, key=""):
    """Every list of enum values gains one from a later LSP, and every single one is replaced by one."""
    if isinstance(value, dict):
        return {name: with_future_values(each, name) for name, each in value.items()}
    if isinstance(value, list) and value and isinstance(value[0], int | str):
        return [999 if isinstance(value[0], int) else "future", *value]
    return {"trace": "future", "failureHandling": "future", "insertTextMode": 999}.get(key, value)


def test_enum_values_from_a_later_protocol_are_passed_over(start, project, uri):
    params = json.loads((Path(__file__).parent / "clients/vscode.json").read_text())
    client = start(params={"capabilities": with_future_values(params["capabilities"]), "trace": "future"})
    assert client.result["capabilities"]["positionEncoding"] == "utf-16"
    client.open(uri, "We recieved it.", "future")
    (diagnostic,) = client.diagnostics(uri)
    assert client.hover(uri, 0, 5)["contents"]["kind"] == "markdown"
    context = {"diagnostics": [{**diagnostic, "severity": 9, "tags": [9]}], "triggerKind": 9, "only": ["x", "quickfix"]}
    fix, *_ = client.request(
        "textDocument/codeAction", {"textDocument": {"uri": uri}, "range": WORD, "context": context}
    )
    assert (fix["title"], fix["isPreferred"]) == ("Change to “received”", True)


def test_an_editor_without_action_literals_fixes_through_a_command(start, uri):
    client = start(params={"capabilities": {"workspace": {"applyEdit": True}, "textDocument": {"codeAction": {}}}})
    assert client.result["capabilities"]["codeActionProvider"] is True
    client.open(uri, "We recieved it.")
    client.status(uri)
    commands = client.code_actions(uri, WORD)
    assert {tuple(sorted(command)) for command in commands} == {("arguments", "command", "title")}
    client.request("workspace/executeCommand", commands[0])
    assert client.sent("workspace/applyEdit") == [
        {"edit": {"changes": {uri: [{"range": WORD, "newText": "received"}]}}}
    ]
    client.edit(uri, (0, 0), (0, 0), "Now. ")
    assert client.reply(client.begin("workspace/executeCommand", commands[0]))["error"]["code"] == -32801


def test_an_editor_is_asked_nothing_that_it_did_not_announce(start, uri):
    client = start(params={"capabilities": {"window": {"showMessage": {}}}})
    client.open(uri, "We recieved it in a big box.")
    client.status(uri)
    assert "isPreferred" not in client.code_actions(uri, WORD)[0]
    assert client.hover(uri, 0, 5)["contents"]["kind"] == "plaintext"
    arguments = [{"uri": uri, "position": position(0, 21)}]
    assert client.request("workspace/executeCommand", {"command": "teachbs.alternatives", "arguments": arguments})
    since = len(client.messages)
    client.notify("workspace/didChangeConfiguration", {"settings": {"inlayHints": True}})
    client.status(uri, since=since)
    assert [message["method"] for message in client.messages if {"id", "method"} <= message.keys()] == []


def test_a_lone_cr_ends_a_line_only_in_a_document_without_lf(start, uri):
    client = start()
    client.open(uri, "It rained.\r\rWe recieved it.\r")
    assert [d["range"]["start"] for d in client.diagnostics(uri)] == [position(2, 3)]
    client.edit(uri, (2, 0), (2, 0), "It snowed.\r")
    assert [d["range"]["start"] for d in client.diagnostics(uri)] == [position(3, 3)]
    client.edit(uri, (4, 0), (4, 0), "\n")
    assert [d["range"]["start"] for d in client.diagnostics(uri)] == [position(0, 26)]


@given(*[st.text("a😀\r\n", max_size=6)] * 4)
def test_lines_after_an_edit_are_those_of_the_new_text(before, removed, after, inserted):
    lines = Lines(before + removed + after, "utf-16").replaced(len(before), len(before + removed), inserted)
    text = before + inserted + after
    line_end = "\n" if "\n" in text else "\r"
    assert lines.text == text
    for offset in range(len(text) + 1):
        head = text[:offset]
        assert lines.position(offset) == (
            head.count(line_end),
            len(head.rpartition(line_end)[2].encode("utf-16-le")) // 2,
        )


def test_nothing_but_the_protocol_can_read_standard_input(start):
    program = (
        "import os\nfrom teachbs_lsp.server import handlers, main\n"
        "handlers.__version__ = 'unset'\nserve = handlers.serve\n"
        "def probe(*streams):\n"
        "    handlers.__version__ = str(os.path.samestat(os.fstat(0), os.stat(os.devnull)))\n"
        "    return serve(*streams)\n"
        "handlers.serve = probe\nmain.main()"
    )
    assert start(command=[sys.executable, "-c", program]).result["serverInfo"]["version"] == "True"


@pytest.mark.skipif(os.name != "posix", reason="needs a shell that can close descriptors")
@pytest.mark.parametrize("closed", ["<&-", ">&-", "<&- >&- 2>&-"])
def test_closed_streams_end_the_server_quietly(closed):
    done = subprocess.run(["sh", "-c", f'"$0" {closed}', SERVER], stdin=subprocess.DEVNULL, capture_output=True)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize(
    "key", ["model", "Model", "teachbs.model", "tagger_model", "taggerModel", "tagger-model", "backend", "device"]
)
def test_an_untrusted_file_chooses_nothing_to_load(key):
    for values in ({key: "torch"}, {"overrides": [{"files": "*", key: "torch"}]}):
        problems = []
        layer = Layer("file", {**values, "severity": "hint"}, trusted=False)
        assert layer.apply(Settings(), "a.md", problems.append) == Settings(severity="hint")
        assert ["until you trust" in problem for problem in problems] == [True]


def test_every_setting_that_selects_a_model_needs_trust():
    class Names:
        def __getattr__(self, name):
            return name

    assert {name for name in Settings.model_key.fget(Names()) if not needs_trust(name)} == {"thread_count", "cache"}


@pytest.mark.parametrize(("name", "table"), [("teachbs.toml", ""), ("pyproject.toml", "[tool.teachbs]\n")])
def test_an_untrusted_workspace_is_checked_with_the_users_model(start, write, uri, monkeypatch, name, table):
    monkeypatch.chdir("..")  # The extension does not start the server in the workspace either.
    write(name, f'{table}model = "theirs"\nseverity = "hint"')
    write("theirs/config.json", "")
    write(f"{Settings().model}/config.json", "")
    options = {"untrustedWorkspace": True, "model": Settings().model}
    client = start(environment={"HF_HUB_OFFLINE": "1"}, params={"initializationOptions": options})
    client.open(uri, "We recieved it.")
    assert [diagnostic["severity"] for diagnostic in client.diagnostics(uri)] == [4]
    assert ["model is ignored" in message["message"] for message in client.sent("window/showMessage")] == [True]
