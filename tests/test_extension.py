"""How the VS Code extension finds and installs a server, in Node alone."""

import json
import os
import re
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from test_editors import EXTENSION, need, small_wheel, until
from test_packaging import PROJECT

LINUX, WINDOWS = ({"platform": name, "release": "10.0", "arch": "x64"} for name in ("linux", "win32"))


def mac(darwin, arch):
    return {"platform": "darwin", "release": f"{darwin}.1.0", "arch": arch}


def bundled(name, folder):
    """JavaScript that loads one of the extension's modules that need no VS Code."""
    esbuild, module = need(EXTENSION / "node_modules/.bin/esbuild"), folder / f"{name}.cjs"
    flags = ["--bundle", "--platform=node", f"--outfile={module}"]
    subprocess.run([esbuild, EXTENSION / f"src/{name}.ts", *flags], check=True)
    return f"require({json.dumps(str(module))})"


def script(path, body):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


class Window:
    """An extension host, which stays open and runs the JavaScript that it is sent."""

    def __init__(self, module, folder):
        program = f"""
        const {{ OwnServer, explainFailure }} = {module};
        const own = new OwnServer(`${{process.cwd()}}/storage`, `${{process.cwd()}}/dist`);
        const install = (python) => own.install(python, () => {{}}).then(() => "done", explainFailure);
        require("readline").createInterface(process.stdin).on("line", async (line) => {{
            console.log(JSON.stringify((await eval(line)) ?? null));
        }});
        """
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen([need("node"), "-e", program], cwd=folder, text=True, **pipes)

    def send(self, code):
        print(code, file=self.process.stdin, flush=True)

    def result(self):
        return json.loads(self.process.stdout.readline())

    def run(self, code):
        self.send(code)
        return self.result()

    def install(self, python):
        return self.run(f"install({json.dumps(str(python))})")

    def start_server(self):
        """As the extension does it. Returns the server's folder."""
        return Path(self.run("own.use(found = own.find()); own.tidy().then(() => found.folder)"))

    def close(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture
def window(project, tmp_path):
    module, windows = bundled("install", tmp_path), []
    (project / "dist").mkdir()
    yield lambda: windows.append(Window(module, project)) or windows[-1]
    for each in windows:
        if each.process.returncode is None:
            each.close()


def servers(project):
    return {path for path in (project / "storage").iterdir() if path.is_dir()}


def test_a_server_that_was_installed_as_slim_is_upgraded(window, project, write, tmp_path):
    old = [write(f"storage/server-old/{name}", "") for name in ("installed-from", "bin/python", "bin/teachbs-lsp")]
    small_wheel(project / "dist/teachbs_lsp-0.2.0-py3-none-any.whl", tmp_path)
    first = window()
    assert (first.start_server(), first.run("own.find().isCurrent")) == (old[0].parent, False)
    assert first.install(sys.executable) == "done"
    assert old[0].exists()  # It is still running.
    new = first.start_server()
    assert (servers(project), first.run("own.find().isCurrent")) == ({new}, True)
    assert subprocess.check_output([new / "bin/teachbs", "--version"]).startswith(b"teachbs ")


def test_an_update_without_a_network_says_so_and_keeps_the_old_server(window, project, write, tmp_path, monkeypatch):
    old = [write(f"storage/old/{name}", "") for name in ("installed-from", "bin/python")]
    with zipfile.ZipFile(project / "dist/teachbs_lsp-1-py3-none-any.whl", "w") as wheel:
        files = {"METADATA": "Name: teachbs-lsp\nVersion: 1\nRequires-Dist: numpy\n", "WHEEL": "Wheel-Version: 1.0\n"}
        for name, content in files.items():
            wheel.writestr(f"teachbs_lsp-1.dist-info/{name}", content)
    for name in [name for name in os.environ if name.startswith("PIP_") or name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_RETRIES", "1")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        first = window()
        cause = first.install(sys.executable)
    assert cause == "The Python package index cannot be reached. Connect to the network, and try again."
    assert list((project / "storage").iterdir()) == [old[0].parent]
    assert first.start_server() == old[0].parent


@pytest.fixture
def quick_python(write, project):
    """Makes an environment at once. Its pip ends when the project has a file named `go`."""
    write("dist/a.whl", "")

    def quick_python(go="dist"):
        wait = f'until [ -e "{project / go}" ]; do sleep 0.05; done; test -e "$0"'
        venv = 'mkdir -p "$5/bin" && cp "$0" "$5/bin/python"'
        return script(project / f"python-{go}", f'if [ "$4" = venv ]; then {venv}; else {wait}; fi')

    return quick_python


def test_two_windows_that_install_at_once_both_keep_their_server(window, project, write, quick_python):
    slow, fast = window(), window()
    slow.send(f"install({json.dumps(str(quick_python('go')))})")
    until(lambda: list(project.glob("storage/*/bin/python")), str)
    assert fast.install(quick_python()) == "done"
    running = fast.start_server()
    write("go", "")
    assert slow.result() == "done"
    newest = slow.start_server()
    assert servers(project) == {running, newest} and running != newest
    fast.close(), slow.close()
    assert window().start_server() == newest
    assert (servers(project), len(list(project.glob("storage/*")))) == ({newest}, 2)


def test_what_a_closed_window_left_half_installed_is_deleted(window, project, write, quick_python):
    closed = window()
    closed.send(f"install({json.dumps(str(quick_python('go')))})")
    until(lambda: list(project.glob("storage/*/bin/python")), str)
    closed.close()
    write("go", "")
    other = window()
    assert other.install(quick_python()) == "done"
    assert servers(project) == {other.start_server()}


def fake_python(path, version, machine="x86_64"):
    return script(path, f"echo '{json.dumps([str(path), version, machine])}'")


@pytest.fixture
def python(tmp_path):
    module = bundled("python", tmp_path)

    def call(function, *arguments):
        program = f"Promise.resolve({module}.{function}(...{json.dumps(arguments)}))"
        printed = f"{program}.then((result) => console.log(JSON.stringify(result ?? null)))"
        return json.loads(subprocess.check_output([need("node"), "-e", printed]))

    return call


@pytest.mark.parametrize(
    ("system", "version", "machine", "is_taken"),
    [
        (LINUX, "3.10", "x86_64", False),
        (LINUX, "3.14", "x86_64", True),
        (LINUX, "3.15", "x86_64", False),
        (mac(21, "arm64"), "3.13", "arm64", False),
        (mac(22, "arm64"), "3.13", "arm64", True),
        (mac(22, "arm64"), "3.14", "arm64", False),
        (mac(23, "arm64"), "3.14", "arm64", True),
        (mac(23, "arm64"), "3.14", "x86_64", False),
    ],
)
def test_only_a_python_with_every_wheel_is_taken(python, project, system, version, machine, is_taken):
    path = fake_python(project / "python3", version, machine)
    assert python("findPython", {"PATH": str(project)}, system) == (str(path) if is_taken else None)


def test_the_launcher_is_asked_for_a_supported_python(python, project):
    newest, wanted = fake_python(project / "python", "3.15"), fake_python(project / "hidden/python", "3.12")
    script(project / "py", f'case $1 in -3.12) "{wanted}";; -3.*) exit 103;; *) "{newest}";; esac')
    assert python("findPython", {"PATH": str(project)}, WINDOWS) == str(wanted)


def test_a_real_python_is_found(python, project):
    (project / "python3").symlink_to(Path(sys.executable).resolve())
    assert python("findPython", {"PATH": str(project)}) == str(project / "python3")


def test_the_writer_is_told_which_python_to_get(python):
    oldest, too_new = re.fullmatch(r">=(3\.\d+),<3\.(\d+)", PROJECT["requires-python"]).groups()
    assert f"Python {oldest} to 3.{int(too_new) - 1}." in python("pythonNeeded", WINDOWS)["message"]
    assert "Python 3.11 to 3.13." in python("pythonNeeded", mac(24, "x64"))["message"]
    too_old = python("pythonNeeded", mac(21, "arm64"))
    assert too_old == {"message": "the server needs macOS 13 or later.", "canInstall": False}


def test_the_extension_finds_the_server(write, tmp_path):
    module = bundled("locate", tmp_path)
    on_path, from_pipx, _ = programs = [
        write(name, "") for name in ("path/teachbs-lsp", "home/.local/bin/teachbs-lsp", "teachbs-lsp")
    ]
    for program in programs:
        program.chmod(0o755)

    def locate(configured, path):
        arguments = json.dumps([configured, {"PATH": str(path)}, str(from_pipx.parents[2])])
        return subprocess.check_output(
            [need("node"), "-p", f"{module}.locateServer(...{arguments})"], text=True
        ).strip()

    assert locate("", on_path.parent) == str(on_path)
    assert locate("~/.local/bin/teachbs-lsp", on_path.parent) == locate("", ".") == str(from_pipx)
    assert locate("./teachbs-lsp", on_path.parent) == "undefined"
