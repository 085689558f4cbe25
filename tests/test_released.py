"""A program and a project's stored files, as the first release left them."""

import shutil
import subprocess
import sys

from benchmarks.corpus import CASES


def test_the_program_runs_and_the_stored_files_silence_what_they_did(project):
    shutil.copytree(CASES / "released", project / "released")
    done = subprocess.run([sys.executable, project / "released/program.py"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
