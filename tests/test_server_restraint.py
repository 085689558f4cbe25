"""Fix All holds back where `fix --write` does, through a real server process."""

import pytest

from benchmarks.client import position

WRONG = "We recieved the letter.\n"
CAPABILITIES = {
    "workspace": {"applyEdit": True},
    "textDocument": {"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}},
}


@pytest.fixture
def client(start):
    return start(params={"capabilities": CAPABILITIES})


def opened(client, uri, language_id):
    client.open(uri, WRONG, language_id)
    assert len(client.diagnostics(uri)) == 1
    return uri


def fixes_on_save(client, uri):
    where, context = (
        {"start": position(0, 0), "end": position(0, 0)},
        {"diagnostics": [], "only": ["source.fixAll.teachbs"]},
    )
    return len(
        client.request("textDocument/codeAction", {"textDocument": {"uri": uri}, "range": where, "context": context})
    )


def refusal(client, uri):
    assert fixes_on_save(client, uri) == 0
    assert (
        client.request("workspace/executeCommand", {"command": "teachbs.fixAll", "arguments": [{"uri": uri}]})["edits"]
        == 0
    )
    assert not client.sent("workspace/applyEdit")
    return client.sent("window/showMessage")[-1]["message"]


def test_fix_all_refuses_until_a_broken_file_is_mended(client, write, uri):
    assert fixes_on_save(client, opened(client, uri, "markdown")) == 1
    write("teachbs.toml", 'exlude = ["draft.md"]')
    assert "nothing was fixed; mend this first" in refusal(client, uri)
    write("teachbs.toml", ""), write(".teachbs/dictionary.txt", "<<<<<<< HEAD\nrecieved\n")
    assert "merge conflict" in refusal(client, uri)
    write(".teachbs/dictionary.txt", "")
    assert fixes_on_save(client, uri) == 1


def test_fix_all_leaves_a_file_of_unknown_type_but_not_an_untitled_buffer(client, project):
    for name, language_id in (("a.csv", "plaintext"), ("b.tsv", "tsv")):
        assert "type is unknown" in refusal(client, opened(client, (project / name).as_uri(), language_id))
    assert fixes_on_save(client, opened(client, "untitled:Untitled-1", "plaintext")) == 1
    assert fixes_on_save(client, opened(client, (project / "c.zzz").as_uri(), "markdown")) == 1
