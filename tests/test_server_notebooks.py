"""Notebook cells through a real server process."""

import json
from pathlib import Path

from marked import underlined

from benchmarks.client import position

MARKUP, CODE = 1, 2
SLIP = "We **recieved** it from my freind. `teh`"
VS_CODE = json.loads((Path(__file__).parent / "clients/vscode.json").read_text())["capabilities"]


def test_markdown_cells_are_checked_with_the_settings_of_their_file(start, write, project):
    write("notes/teachbs.toml", 'code_comments = true\n[[overrides]]\nfiles = ["*.ipynb"]\nseverity = "warning"')
    write("notes/.teachbs/dictionary.txt", "freind\n")
    client, notebook = start(params={"capabilities": VS_CODE}), (project / "notes/a.ipynb").as_uri()
    assert client.result["capabilities"]["notebookDocumentSync"]["notebookSelector"] == [
        {"notebook": "*", "cells": [{"language": "markdown"}]}
    ]
    first, code, raw, added = (f"vscode-notebook-cell://elsewhere/{number}/a.ipynb" for number in range(4))

    def described(*cells):
        client.versions |= {uri: 1 for uri, *_ in cells}
        items = [{"uri": uri, "languageId": language, "version": 1, "text": SLIP} for uri, _, language in cells]
        return [{"kind": kind, "document": uri} for uri, kind, _ in cells], items

    def change(**cells):
        target = {"uri": notebook, "version": 2}
        client.notify("notebookDocument/didChange", {"notebookDocument": target, "change": {"cells": cells}})

    def command(name, **arguments):
        return client.request("workspace/executeCommand", {"command": f"teachbs.{name}", "arguments": [arguments]})

    cells, items = described((first, MARKUP, "markdown"), (code, CODE, "python"), (raw, CODE, "markdown"))
    whole = {"uri": notebook, "notebookType": "jupyter-notebook", "version": 1, "cells": cells}
    client.notify("notebookDocument/didOpen", {"notebookDocument": whole, "cellTextDocuments": items})
    (diagnostic,) = client.diagnostics(first)
    assert (underlined(SLIP, [diagnostic], "utf-16"), diagnostic["severity"]) == (["recieved"], 2)
    assert "misspelled" in client.hover(first, 0, 7)["contents"]["value"]
    (fix,) = client.code_actions(first, diagnostic["range"])[0]["edit"]["documentChanges"]
    assert fix["textDocument"] == {"uri": first, "version": 1}

    client.versions[first] = 2
    changes = [{"range": edit["range"], "text": edit["newText"]} for edit in fix["edits"]]
    change(textContent=[{"document": {"uri": first, "version": 2}, "changes": changes}])
    assert client.diagnostics(first) == []

    command("pause", uri=first)
    cells, items = described((added, MARKUP, "markdown"))
    change(structure={"array": {"start": 3, "deleteCount": 0, "cells": cells}, "didOpen": items})
    assert client.status(added)["params"]["reason"] == "paused"
    since = len(client.messages)
    command("pause", uri=first)
    assert [each["range"]["start"] for each in client.diagnostics(added, since)] == [position(0, 5)]

    changes = [{"text": "It is the the end."}]
    change(textContent=[{"document": {"uri": uri, "version": 3}, "changes": changes} for uri in (first, added)])
    command("fixAll", uri=first)
    (applied,) = client.sent("workspace/applyEdit")
    assert [each["textDocument"]["uri"] for each in applied["edit"]["documentChanges"]] == [first, added]

    change(structure={"array": {"start": 0, "deleteCount": 1}, "didClose": [{"uri": first}]})
    assert client.hover(first, 0, 7) is None
    client.notify("notebookDocument/didClose", {"notebookDocument": {"uri": notebook}, "cellTextDocuments": []})
    assert client.hover(added, 0, 7) is None
    published = client.sent("textDocument/publishDiagnostics")
    assert {each["uri"]: each["diagnostics"] for each in published} == {first: [], added: []}
