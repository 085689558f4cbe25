"""A LaTeX chapter in an editor is read with the macros of its project."""

import sys

from marked import underlined

CHAPTER = "The log shows \\cmd{recieved} and we \\rev{definately} agree.\n"
AS_TEXT, AS_CODE = "\\newcommand{\\rev}[1]{\\emph{#1}}\n", "\\newcommand{\\cmd}[1]{\\texttt{#1}}\n"
SWAPPED = "\\newcommand{\\rev}[1]{\\texttt{#1}}\n\\newcommand{\\cmd}[1]{\\emph{#1}}\n"
MAIN = "\\documentclass{book}\n\\usepackage{mine}\n\\begin{document}\n\\include{parts/one}\n\\end{document}\n"


def misspelt(client, uri, since=0):
    return underlined(CHAPTER, [each for each in client.diagnostics(uri, since) if each["code"] == "spelling"])


def test_a_chapter_follows_its_preamble_on_disk_and_in_the_editor(start, write):
    main, package = write("main.tex", MAIN), write("mine.sty", AS_TEXT + AS_CODE)
    client, uri = start(), write("parts/one.tex", CHAPTER).as_uri()
    client.open(uri, CHAPTER, "latex")
    assert misspelt(client, uri) == ["definately"]

    since = len(client.messages)
    package.write_text(SWAPPED + "% Changed by another program.\n")
    assert misspelt(client, uri, since) == ["recieved"]

    client.open(main.as_uri(), MAIN, "latex")
    client.diagnostics(main.as_uri())
    since = len(client.messages)
    client.edit(main.as_uri(), (2, 0), (2, 0), AS_TEXT.replace("new", "renew"))
    assert misspelt(client, uri, since) == ["recieved", "definately"]

    since = len(client.messages)
    client.close(main.as_uri())  # Without saving.
    assert misspelt(client, uri, since) == ["recieved"]
    assert client.sent("window/showMessage") == []


def test_a_keystroke_in_a_chapter_reads_no_other_file(start, write, tmp_path):
    write("main.tex", MAIN)
    write("mine.sty", AS_TEXT + AS_CODE)
    log = tmp_path / "opened"
    spy = (
        f"import sys; log = open({str(log)!r}, 'w', buffering=1)\n"
        "sys.addaudithook(lambda event, what: event in ('open', 'os.scandir') and print(what[0], file=log))\n"
        "from teachbs_lsp.server.main import main; main()"
    )
    client, path = start(command=[sys.executable, "-c", spy]), write("parts/one.tex", CHAPTER)
    uri, project = path.as_uri(), str(path.parent.parent)
    client.open(uri, CHAPTER, "latex")
    client.diagnostics(uri)
    before = log.read_text()
    assert "mine.sty" in before
    client.edit(uri, (1, 0), (1, 0), "\\input{nowhere}\n")
    assert misspelt(client, uri) == ["definately"]
    assert client.sent("window/showMessage") == []

    client.notify("textDocument/didSave", {"textDocument": {"uri": uri}})
    note = client.wait(lambda message: message.get("method") == "window/showMessage")
    assert "one.tex:2: nowhere was not found" in note["params"]["message"]
    assert project not in log.read_text().removeprefix(before)
