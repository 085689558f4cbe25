"""A program from each release, and a project's stored files in every released format."""

import shutil
import subprocess
import sys

from benchmarks.corpus import CASES


def test_the_programs_run_and_the_stored_files_silence_what_they_did(project):
    shutil.copytree(CASES / "released", project / "released")
    programs = [project / "released" / name for name in ("first_program.py", "program.py")]
    in_turn = "import runpy, sys\nfor each in sys.argv[1:]: runpy.run_path(each)"  # So that torch loads once.
    done = subprocess.run([sys.executable, "-c", in_turn, *programs], capture_output=True, text=True)
    assert (done.returncode, done.stdout.count("The program runs")) == (0, len(programs)), done.stderr
