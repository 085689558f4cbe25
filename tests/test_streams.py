"""The command as a process: its standard streams, and Ctrl-C."""

import os
import subprocess
import sys

import pytest

posix = pytest.mark.skipif(os.name == "nt", reason="needs sh and signals")
COMMAND = [sys.executable, "-m", "teachbs_lsp"]


def test_piped_output_is_utf_8_whatever_the_locale(write):
    write("a.md", "日本 We recieved it.")
    write("teachbs.toml", '"é日" = 1')
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}  # What Windows gives a pipe.
    done = subprocess.run([*COMMAND, "check", "a.md"], capture_output=True, env=environment)
    assert "日本 We" in done.stdout.decode()
    assert "“recieved”" in done.stdout.decode()
    assert "é日" in done.stderr.decode()


@posix
@pytest.mark.parametrize(
    ("rest", "out", "err"),
    [
        ("- <&-", "No findings in 0 files.\n", "teachbs: -: standard input is closed\n"),
        ("a.md >&-", "", "teachbs: standard output is closed, so the report cannot be written\n"),
        ("a.md 2>&-", "No findings in 0 files.\n", ""),
        ("a.md 2</dev/null", "No findings in 0 files.\n", ""),
        ("--help 1</dev/null", "", "teachbs: the report could not be written: Bad file descriptor\n"),
    ],
)
def test_a_closed_or_unwritable_stream_gets_no_traceback(monkeypatch, rest, out, err):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    done = subprocess.run(["sh", "-c", f'"$@" check {rest}', "sh", *COMMAND], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (2, out, err)


@posix
@pytest.mark.parametrize("module", ["argparse", "teachbs_lsp.cli.terminal", "numpy"])
def test_ctrl_c_during_start_up_is_quiet(write, module):
    program = (
        "import runpy, signal, sys\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"sys.addaudithook(lambda event, a: event == 'import' and a[0] == {module!r} and signal.raise_signal(2))\n"
        "runpy.run_module('teachbs_lsp', run_name='__main__')"
    )
    done = subprocess.run([sys.executable, "-c", program, "check", write("a.md", "It is.")], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")
