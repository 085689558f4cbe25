"""Time `init` and `check --since` in a large project, each as a ratio to a plain `check` in the same run."""

import argparse
import contextlib
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks.corpus import paragraphs

_FILES_IN_A_FOLDER, _PARAGRAPHS_IN_A_FILE, _ROUNDS = 25, 5, 3


def _seconds(*arguments: str) -> float:
    started = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "teachbs_lsp", *arguments, "--no-cache"], capture_output=True)
    if done.returncode not in (0, 1):
        raise RuntimeError(done.stderr.decode())
    return time.perf_counter() - started


def _make_project(texts: list[str], count: int) -> Path:
    """A repository in the working folder, with one more sentence in the file that it returns."""
    supply = cycle(texts)
    for number in range(count):
        path = Path(f"part{number // _FILES_IN_A_FOLDER}", f"page{number}.md")
        path.parent.mkdir(exist_ok=True)
        path.write_text("\n\n".join(islice(supply, _PARAGRAPHS_IN_A_FILE)), encoding="utf-8")
    for command in ("init", "add .", "-c user.name=A -c user.email=a@example.org commit --no-gpg-sign -m Start"):
        subprocess.run(["git", *command.split()], check=True, capture_output=True)
    with path.open("a", encoding="utf-8") as file:
        file.write("\n\nWe recieved the new edition today.\n")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prose", type=Path, help="a folder of text files, such as DATA/train/prose")
    parser.add_argument("--files", type=int, default=1000)
    arguments = parser.parse_args()
    texts = [text for path in sorted(arguments.prose.glob("*.txt")) for text in paragraphs(path)]
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        changed = str(_make_project(texts, arguments.files))
        turns = [(_seconds("check", ".", "--since=HEAD"), _seconds("check", changed)) for _ in range(_ROUNDS)]
        since, one = map(median, zip(*turns, strict=True))
        print(f"check --since: {since:.1f} s, {since / one:.2f} times a check of the changed file (target: at most 2)")
        every, init = _seconds("check", "."), _seconds("init", "--yes")
        print(f"init: {init:.1f} s, {init / every:.2f} times a check of {arguments.files:,} files (target: at most 1)")


if __name__ == "__main__":
    main()
