import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec

import numpy as np
import psutil
import pytest
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from teachbs_lsp import Settings, masked_model, perplexity

TEXT = "the cat sat"
PROGRESS = {"capabilities": {"workspace": {"configuration": True}, "window": {"workDoneProgress": True}}}
QUESTIONS = {"capabilities": {"workspace": {"configuration": True}, "window": {"showMessage": {}}}}


def tiny_model(folder, kind="Bert"):
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", *TEXT.split()]
    config = getattr(transformers, f"{kind}Config")(
        vocab_size=len(words), hidden_size=32, num_hidden_layers=1, num_attention_heads=2, intermediate_size=64
    )
    getattr(transformers, f"{kind}ForMaskedLM")(config).save_pretrained(folder)
    tokenizer = Tokenizer(models.WordPiece({word: at for at, word in enumerate(words)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A stand-in for huggingface.co on loopback, with one tiny model, and empty caches."""
    files = {path.name: path.read_bytes() for path in tiny_model(tmp_path / "tiny").iterdir()}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append(self.path)
            server.tokens.add(token := self.headers.get("Authorization"))
            path = self.path.partition("?")[0]
            if token not in server.admitted:
                return self.send_error(401)
            if path.endswith(".safetensors") and server.blocks_storage and self.command == "GET":
                is_storage = self.headers["Host"].startswith("localhost")
                self.send_response(403 if is_storage else 302)
                self.send_header("Location", f"http://localhost:{server.server_port}{path}")
                return self.end_headers()
            listing = [
                {
                    "type": "file",
                    "path": name,
                    "rfilename": name,
                    "size": len(data),
                    "oid": hashlib.sha1(data).hexdigest(),
                }
                for name, data in files.items()
            ]
            info = listing if "/tree/" in path else {"id": "test/tiny", "sha": "a" * 40, "siblings": listing}
            body = json.dumps(info).encode() if path.startswith("/api/") else files.get(path.rpartition("/")[2], b"")
            resumed = int(self.headers.get("Range", "bytes=0-")[6:].partition("-")[0])
            self.send_response((206 if resumed else 200) if "test/tiny" in path and body else 404)
            for name, value in {
                "Content-Length": len(body) - resumed,
                "ETag": f'"{(hashlib.sha256 if path.endswith(".safetensors") else hashlib.sha1)(body).hexdigest()}"',
                "X-Repo-Commit": "a" * 40,
            }.items():
                self.send_header(name, str(value))
            self.end_headers()
            if self.command == "GET":
                body = body[resumed:]
                self.wfile.write(body[:100])
                if path.endswith(".safetensors") and server.stalls:
                    server.stalled.set()
                else:
                    return self.wfile.write(body[100:])
                server.released.wait(120)

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.requests, server.stalls, server.stalled, server.released = ([], False, threading.Event(), threading.Event())
    server.tokens, server.admitted, server.blocks_storage = set(), {None}, False
    threading.Thread(target=server.serve_forever, daemon=True).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("TEACHBS_CACHE_DIR", str(tmp_path / "empty"))
    yield server
    server.released.set()
    server.shutdown()
    server.server_close()


def prepare(*flags, prelude=""):
    program = f"{prelude}\nimport teachbs_lsp.__main__"
    return subprocess.Popen(
        [sys.executable, "-c", program, "prepare", *flags], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def finished(process):
    _, errors = process.communicate(timeout=180)
    return process.returncode, errors


def kill_and_expect_no_child(process):
    children = psutil.Process(process.pid).children(recursive=True)
    assert children
    process.kill()
    _, alive = psutil.wait_procs(children, timeout=5)
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []


def test_killed_in_mid_download(hub, start, uri, tmp_path):
    hub.stalls = True
    client = start({"model": "test/tiny"}, params=PROGRESS)
    client.open(uri, TEXT)
    assert hub.stalled.wait(120)
    client.status(uri, "loading")
    assert (
        "Downloading test/tiny" in client.wait(lambda m: m.get("method") == "$/progress")["params"]["value"]["message"]
    )
    kill_and_expect_no_child(client.process)
    assert list((tmp_path / "hub").rglob("*.incomplete"))
    hub.stalls = False
    again = start({"model": "test/tiny", "threshold": -100}, params=PROGRESS)
    again.open(uri, TEXT)
    assert len(again.diagnostics(uri)) == 3
    assert again.sent("$/progress")[-1]["value"] == {"kind": "end"}
    assert not list((tmp_path / "hub").rglob("*.incomplete"))


def test_a_killed_conversion_is_done_again_in_little_memory(cli, tmp_path, monkeypatch, write):
    monkeypatch.setenv("TEACHBS_CACHE_DIR", str(tmp_path / "empty"))
    with prepare() as process:
        assert any("Converting" in line for line in process.stderr)
        kill_and_expect_no_child(process)
    if sys.platform == "linux":
        peak = "resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss"
        status, errors = finished(
            prepare(prelude=f"import atexit, resource, sys; atexit.register(lambda: print({peak}, file=sys.stderr))")
        )
        assert (status, "Converting" in errors) == (0, True)
        assert 10**8 < int(errors.split()[-1]) * 1024 < 1.2e9
    assert cli("check", "--format=json", write("a.md", "We recieved it.")).flagged == ["recieved"]
    assert sum(path.is_dir() for path in (tmp_path / "empty/models").iterdir()) == 2


def test_two_first_starts_convert_once_and_a_warm_one_makes_no_request(hub):
    results = [finished(process) for process in [prepare("--model=test/tiny") for _ in range(2)]]
    assert [status for status, _ in results] == [0, 0]
    assert sum("Converting" in errors for _, errors in results) == 1
    assert hub.requests
    hub.requests.clear()
    assert finished(prepare("--model=test/tiny")) == (0, "")
    assert finished(prepare("--model=test/tiny", "--backend=torch"))[0] == 0
    assert hub.requests == []


@pytest.mark.parametrize("damage", ["truncated graph", "scrambled graph", "truncated download"])
def test_damaged_model_files_are_made_again(hub, cli, write, tmp_path, damage):
    arguments = ("score", "--model=test/tiny", "--no-cache", "--format=json", write("a.md", TEXT))
    before = cli(*arguments).files
    (graph,) = (tmp_path / "empty").rglob("model.onnx")
    graph.write_bytes(b"x" * (graph.stat().st_size if damage == "scrambled graph" else 10))
    if damage == "truncated download":
        os.truncate(next((tmp_path / "hub").rglob("model.safetensors")), 500)
    assert cli(*arguments).files == before


def scramble(file):
    """Change weights, but neither the file's structure, nor its size, nor its date."""
    before, data = file.stat(), file.read_bytes()
    with file.open("r+b") as opened:
        opened.seek(len(data) - 400)
        opened.write(bytes(byte ^ 1 for byte in data[-400:]))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    return data


def test_prepare_repairs_beside_files_in_use_and_forgets_what_the_damaged_model_said(hub, cli, write, tmp_path):
    arguments = ("score", "--model=test/tiny", "--format=json", write("a.md", TEXT))
    right = cli(*arguments, "--no-cache").files
    (table,) = (tmp_path / "empty").rglob("embeddings.npy")
    scramble(table)
    assert cli(*arguments).files != right
    in_use = masked_model(Settings(model="test/tiny", cache=False))
    mapped = np.load(table, mmap_mode="r")
    seen = mapped.tobytes()
    hub.requests.clear()
    assert "embeddings.npy is damaged" in cli("prepare", "--model=test/tiny").err
    assert hub.requests == []
    assert mapped.tobytes() == seen
    assert [manifest.parent == table.parent for manifest in (tmp_path / "empty").rglob("manifest.json")] == [False]
    assert cli(*arguments).files == right
    assert perplexity(TEXT, in_use).sentences  # It had not loaded the folder that is now gone.
    assert cli("prepare", "--model=test/tiny").err == ""


@pytest.mark.parametrize("links", [True, False])
def test_prepare_downloads_damaged_weights_again(hub, cli, tmp_path, links):
    assert cli("prepare", "--model=test/tiny").status == 0
    (weights,) = (tmp_path / "hub").rglob("model.safetensors")
    if links:  # Nothing but the published hash shows the damage.
        shutil.rmtree(tmp_path / "empty")
    else:  # As the cache is on Windows.
        weights.resolve().replace(weights)
    whole = scramble(weights)
    assert cli("prepare", "--model=test/tiny").status == 0
    assert weights.read_bytes() == whole


def test_damaged_weights_in_a_users_folder_are_named(cli, tmp_path):
    folder = tiny_model(tmp_path / "own")
    assert cli("prepare", "--model", folder).status == 0
    scramble(folder / "model.safetensors")
    result = cli("prepare", "--model", folder)
    assert (result.status, "model.safetensors is damaged" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("proxy", "endpoint", "cause"),
    [
        ("http", "http", "a proxy or firewall refused the request (HTTP 403)"),
        ("http", "https", "your proxy refused the connection"),
        ("socks5", "https", "needs the package socksio"),
        ("gopher", "https", "the proxy's address is not understood"),
    ],
)
def test_a_proxy_is_named_as_the_cause(cli, tmp_path, monkeypatch, proxy, endpoint, cause):
    if proxy == "socks5" and find_spec("socksio"):
        pytest.skip("socksio is installed")

    class Refuser(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_error(403)

        do_CONNECT = do_HEAD

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Refuser) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("ALL_PROXY", f"{proxy}://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_ENDPOINT", f"{endpoint}://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        result = cli("prepare", "--model=test/tiny")
        server.shutdown()
    assert result.status == 2
    assert cause in result.err


def test_the_host_that_large_files_come_from_is_named_when_it_is_blocked(hub, cli):
    hub.blocks_storage = True
    assert "(HTTP 403). Have localhost allowed" in cli("prepare", "--model=test/tiny").err


def test_a_public_model_is_downloaded_without_the_token(hub, cli, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "stale")
    assert (cli("prepare", "--model=test/tiny").status, hub.tokens) == (0, {None})


def test_a_private_model_gets_the_token_and_a_stale_one_is_named(hub, cli, monkeypatch):
    hub.admitted = {"Bearer good"}
    monkeypatch.setenv("HF_TOKEN", "stale")
    assert "renew HF_TOKEN" in cli("prepare", "--model=test/tiny").err
    monkeypatch.setenv("HF_TOKEN", "good")
    assert cli("prepare", "--model=test/tiny").status == 0


def test_an_editor_offers_to_retry_a_download_each_time_that_it_fails(hub, start, uri):
    hub.blocks_storage, questions = True, []
    client = start({"model": "test/tiny", "threshold": -100}, params=QUESTIONS)
    answer = client.answer

    def mend_at_the_second_question(request):
        if request["method"] == "window/showMessageRequest":
            questions.append(request["params"])
            hub.blocks_storage = len(questions) < 2
        return answer(request)

    client.answer = mend_at_the_second_question
    client.open(uri, TEXT)
    assert len(client.diagnostics(uri)) == 3
    assert [question["actions"] for question in questions] == [[{"title": "Retry"}]] * 2
    assert "Could not download" in questions[0]["message"] and "teachbs prepare" not in questions[0]["message"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits")
def test_a_full_disk_says_what_to_do_and_leaves_no_broken_model(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # Python would keep bytecode that the cap cut short.
    cap = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))"
    for model in ("test/tiny", tmp_path / "tiny"):
        status, errors = finished(prepare(f"--model={model}", prelude=cap))
        assert (status, "Free some space" in errors) == (2, True)
        assert finished(prepare(f"--model={model}"))[0] == 0


@pytest.mark.parametrize(
    ("model", "advice"), [("test/nope", "Correct the `model` setting"), ("test/tiny", "Connect to the network")]
)
def test_a_bad_name_or_no_network_gives_one_message_and_the_server_stays_up(hub, start, uri, tmp_path, model, advice):
    if model == "test/tiny":
        hub.shutdown()
        hub.server_close()
    client = start({"model": model}, params=PROGRESS)
    client.open(uri, TEXT)
    client.status(uri, "error")
    client.edit(uri, (0, 0), (0, 0), "a ")
    assert advice in client.status(uri, "error")["params"]["message"]
    assert client.hover(uri, 0, 0) is None
    assert [advice in message["message"] for message in client.sent("window/showMessage")] == [True]
    client.settings = {"model": str(tmp_path / "tiny"), "threshold": -100}
    client.notify("workspace/didChangeConfiguration", {"settings": None})
    assert len(client.diagnostics(uri)) == 4


def test_a_model_that_will_not_convert_runs_in_torch_and_says_so(cli, write, tmp_path):
    result = cli("score", "--format=json", "--model", tiny_model(tmp_path / "electra", "Electra"), write("a.md", TEXT))
    assert len(result.files[0]["sentences"][0]["words"]) == 3
    assert "runs in torch" in result.err


def test_an_unusable_device_is_named(cli, tmp_path):
    result = cli("prepare", "--backend=torch", "--device=abacus", "--model", tiny_model(tmp_path / "tiny"))
    assert (result.status, "device 'abacus' cannot be used" in result.err) == (2, True)


def test_a_projects_model_cannot_run_code(cli, write, project):
    folder = tiny_model(project / "model")
    config = {**json.loads((folder / "config.json").read_text()), "model_type": "own"}
    write(
        "model/config.json",
        json.dumps({**config, "auto_map": {"AutoConfig": "own.A", "AutoModelForMaskedLM": "own.B"}}),
    )
    for name in ("model/own.py", "numpy.py"):
        write(name, f"open({str(project / 'ran')!r}, 'w')")
    write("teachbs.toml", 'model = "model"')
    assert cli("check", write("a.md", TEXT)).status == 2
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    assert "no model.safetensors" in cli("check", "a.md").err
    assert not (project / "ran").exists()


def test_changing_threads_frees_the_model_that_is_no_longer_used(start, uri):
    client = start({"threads": 1, "cache": False}, params=PROGRESS)
    client.open(uri, "We recieved it.")
    client.diagnostics(uri)
    sizes = []
    for threads in range(2, 8):
        client.settings, since = {"threads": threads, "cache": False}, len(client.messages)
        client.notify("workspace/didChangeConfiguration", {"settings": None})
        loading = client.status(uri, "loading", since)
        client.status(uri, since=client.messages.index(loading))
        sizes.append(psutil.Process(client.process.pid).memory_info().rss)

    assert min(sizes[-2:]) - max(sizes[:2]) < 100e6  # Each model that stayed would add more than this.
