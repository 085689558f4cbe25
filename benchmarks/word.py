"""The time to check and review a thesis in a Word file, as ratios to the time for its plain text.

python -m benchmarks.word DATA/train/prose [--words 100000]

The first rows use no stored result. The others use all, so that the models' time does not hide that of the format.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import docx

from benchmarks.corpus import paragraphs

_RUN_CHARACTERS = 40  # On average. Editing in Word cuts text into runs, often within a word.
_TRIES = 3


def _thesis(folder: Path, words: int) -> Iterator[str]:
    for paragraph in (each for path in sorted(folder.glob("*.txt")) for each in paragraphs(path)):
        yield " ".join(paragraph.split())
        if (words := words - len(paragraph.split())) <= 0:
            return


def _save_as_word(texts: list[str], path: Path) -> None:
    document, chance = docx.Document(), random.Random(0)
    for text in texts:
        paragraph, cuts = (
            document.add_paragraph(),
            sorted(chance.sample(range(len(text)), len(text) // _RUN_CHARACTERS)),
        )
        for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True):
            run = paragraph.add_run(text[start:end])
            run.font.name, run.italic = "Cambria", chance.random() < 0.1
    document.save(str(path))


def _seconds(*arguments: str | Path) -> float:
    started = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "teachbs_lsp", *arguments], stdout=subprocess.DEVNULL, check=False)
    if done.returncode not in (0, 1):
        raise RuntimeError(f"teachbs {arguments[0]} exited with {done.returncode}")
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.word", description=__doc__)
    parser.add_argument("prose", type=Path, help="a folder of .txt files, with blank lines between paragraphs")
    parser.add_argument("--words", type=int, default=100_000)
    parser.add_argument("--stored-only", action="store_true", help="leave out the slow runs without stored results")
    options = parser.parse_args()
    texts = list(_thesis(options.prose, options.words))
    print(f"{sum(len(text.split()) for text in texts):,} words, on {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        plain, word = Path(folder, "thesis.txt"), Path(folder, "thesis.docx")
        plain.write_text("\n\n".join(texts), encoding="utf-8")
        _save_as_word(texts, word)
        commands: dict[str, tuple[str | Path, ...]] = {
            "check .txt": ("check", plain),
            "check .docx": ("check", word),
            "review .docx": ("review", word, "--force"),
        }

        def report(title: str, tries: int, *flags: str) -> None:
            rounds = [[_seconds(*command, *flags) for command in commands.values()] for _ in range(tries)]
            best = [min(times) for times in zip(*rounds, strict=True)]
            for name, seconds in zip(commands, best, strict=True):
                print(f"{title:8}{name:14}{seconds:8.1f} s{seconds / best[0]:6.2f}", flush=True)

        if not options.stored_only:
            report("first", 1, "--no-cache")
        report("stored", _TRIES + 1)  # The first round fills the store.


if __name__ == "__main__":
    main()
