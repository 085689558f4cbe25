import random
import subprocess
import sys
import weakref

import pytest

from benchmarks.client import Client, position
from teachbs_lsp.server.check_job import CheckJob

PUBLISH = "textDocument/publishDiagnostics"


def patched_server(patch):
    return [sys.executable, "-c", f"{patch}\nfrom teachbs_lsp.server.main import main\nmain()"]


def test_every_request_gets_a_reply(start, uri):
    client = start()
    for body, code in (
        (b"{nope", -32700),
        (b"\xff\xfe", -32700),
        (b"[1]", -32600),
        (b'{"jsonrpc": "2.0", "id": [], "method": "x"}', -32600),
    ):
        since = len(client.messages)
        client.send_bytes(body)
        assert client.reply(None, since)["error"]["code"] == code
    client.open(uri, "We recieved it.")
    requests = [
        ("nope", None, -32601),
        ("teachbs/nope", {"class": 1}, -32601),
        (7, None, -32600),
        ("initialize", {}, -32600),
        ("textDocument/hover", None, -32602),
        ("textDocument/hover", {"textDocument": {"uri": uri}, "position": position(-1, 0)}, -32602),
        ("textDocument/codeAction", [], -32602),
        ("teachbs/scores", {"uri": 1}, -32602),
        ("teachbs/scores", {"uri": uri, "range": {}}, -32602),
        ("workspace/executeCommand", {"command": "rm"}, -32602),
        ("workspace/executeCommand", {"command": "teachbs.addWord", "arguments": [{"uri": uri}]}, -32602),
    ]
    assert [client.reply(client.begin(method, params))["error"]["code"] for method, params, _ in requests] == [
        code for *_, code in requests
    ]
    client.notify("textDocument/didChange", {"textDocument": 5})
    client.versions["file:///unknown.md"] = 1
    client.edit("file:///unknown.md", (0, 0), (0, 0), "x")
    client.close("file:///unknown.md")
    assert client.hover("file:///unknown.md", 0, 0) is None
    client.edit(uri, (0, 999), (999, 0), " My freind left.\ud83d")
    assert len(client.diagnostics(uri)) == 2
    assert {published["uri"] for published in client.sent(PUBLISH)} == {uri}


def test_requests_out_of_turn_and_exit_without_shutdown():
    with Client() as client:
        assert client.reply(client.begin("shutdown"))["error"]["code"] == -32002
        client.initialize()
        client.notify("exit")
        assert client.process.wait(30) == 1


def test_stray_output_does_not_reach_the_protocol(start, uri):
    patch = (
        "import os, teachbs_lsp.prose.lines as m\nspan = m.Lines.position\n"
        "m.Lines.position = lambda *a: (os.write(1, b'noise'), span(*a))[1]"
    )
    client = start(command=patched_server(patch))
    client.open(uri, "We recieved it.")
    assert len(client.diagnostics(uri)) == 1


FAILING = """
from teachbs_lsp.models.tagger import Tagger
read = Tagger.read
Tagger.read = lambda self, texts: [int(text) for text in texts if "poison" in text] or read(self, texts)
"""


def test_a_model_error_on_one_sentence_spares_the_rest(start, uri, write, capfd):
    client, text = start(command=patched_server(FAILING)), "This is poison. We recieved it."
    client.open(uri, text)
    assert len(client.diagnostics(uri)) == 1
    assert ["failed on one sentence" in message["message"] for message in client.sent("window/showMessage")] == [True]
    assert "poison" not in capfd.readouterr().err
    program = f"{FAILING}\nfrom teachbs_lsp.cli.main import main\nraise SystemExit(main())"
    path = write("a.md", text + " It rained. It rained all day long.")  # Enough to be checked side by side.
    done = subprocess.run([sys.executable, "-c", program, "check", "--threads=2", path], capture_output=True, text=True)
    assert (done.returncode, "misspelled" in done.stdout, done.stderr.count("\n")) == (2, True, 1)


def test_flagged_hovers_and_code_actions_do_not_wait_for_the_model(start, uri):
    client = start(command=patched_server(FAILING.replace("int(text)", "__import__('time').sleep(9999)")))
    client.open(uri, "We recieved it.")
    (diagnostic,) = client.diagnostics(uri)
    client.open("untitled:stuck", "This is poison.")
    client.status("untitled:stuck", "checking")
    assert "misspelled" in client.hover(uri, 0, 5)["contents"]["value"]
    assert client.code_actions(uri, diagnostic["range"])[0]["title"] == "Change to “received”"
    client.process.stdin.close()
    assert client.process.wait(30) == 1


def test_many_documents_and_a_storm_leave_nothing_stale(start, project):
    client, rng = start(), random.Random(0)
    uris = [(project / f"{number}.md").as_uri() for number in range(60)]
    wrong, requests = dict.fromkeys(uris, True), []
    for number, uri in enumerate(uris):
        client.open(uri, f"We recieved {number + 2} letters.")
    for _ in range(300):
        uri, draw = rng.choice(list(wrong)[:20]), rng.random()
        if draw < 0.05:
            client.close(uri)
            del wrong[uri]
        elif draw < 0.4:
            params = {"uri": uri, "textDocument": {"uri": uri}, "position": position(0, 1)}
            requests.append(client.begin(rng.choice(("textDocument/hover", "teachbs/scores")), params))
            client.notify("$/cancelRequest", {"id": rng.choice(requests)})
        else:
            wrong[uri] = not wrong[uri]
            client.edit(uri, (0, 3), (0, 12), "recieved " if wrong[uri] else "received ")
    assert {uri: bool(client.diagnostics(uri)) for uri in wrong} == wrong
    for request in requests:
        assert client.reply(request).get("error", {"code": -32800})["code"] in (-32800, -32801)
    last = {published["uri"]: published["diagnostics"] for published in client.sent(PUBLISH)}
    assert all(last[uri] == [] for uri in uris if uri not in wrong)


def test_the_server_ends_with_the_editor_even_if_the_pipe_stays_open(start):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        client = start(params={"processId": editor.pid})
        editor.kill()
        assert client.process.wait(30) == 1


def test_a_document_past_the_limit_is_refused_until_it_shrinks(start, uri):
    client = start()
    client.open(uri, "a " * 2_600_000)
    assert "limit is 5,000,000" in client.status(uri, "error")["params"]["message"]
    client.change(uri, [{"text": "We recieved it."}])
    assert len(client.diagnostics(uri)) == 1


def test_diagnostics_are_capped_and_the_writer_is_told(start, uri):
    client = start()
    client.open(uri, "We recieved it.\n\n" * 2100)
    assert len(client.diagnostics(uri)) == 2000
    assert client.status(uri)["params"]["findings"] == 2100
    assert "first 2,000" in client.sent("window/showMessage")[0]["message"]


@pytest.mark.parametrize(
    ("name", "unit", "repeats", "status"),
    [
        ("huge.md", "a ", 15_000_000, 2),
        ("deep.tex", "\\footnote{", 50_000, 0),
        ("deep.typ", "#f[", 50_000, 0),
        ("deep.md", ">", 50_000, 0),
        ("word.txt", "a", 1_000_000, 0),
    ],
)
@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on data size")
def test_limits_hold_under_a_memory_cap(write, name, unit, repeats, status):
    program = "import resource; resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9)); import teachbs_lsp.__main__"
    write(name, unit * repeats)
    done = subprocess.run([sys.executable, "-c", program, "check", name], capture_output=True, text=True)
    assert (done.returncode, "limit" in done.stderr) == (status, bool(status))


def test_a_cancelled_check_frees_its_text_without_the_garbage_collector():
    check = CheckJob(None, None, None, print, print)
    job, alive = check.job, weakref.ref(check)
    job.cancel()
    del check
    assert alive() is None
