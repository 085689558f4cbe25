"""A keystroke in a chapter of a LaTeX project, as a ratio to one in the same text with no project around it."""

import argparse
import statistics
import tempfile
from pathlib import Path

from benchmarks.client import Client
from benchmarks.editing import Typist, document


def _thesis(folder: Path, chapter: str, chapters: int) -> Path:
    names = ("".join(chr(ord("a") + int(digit)) for digit in str(number)) for number in range(300))
    preamble = "".join(f"\\newcommand{{\\my{name}}}[1]{{\\emph{{#1}}}}\n" for name in names)
    body = "".join(f"\\include{{parts/{number}}}\n" for number in range(chapters))
    (folder / "parts").mkdir()
    (folder / "main.tex").write_text(f"{preamble}\\begin{{document}}\n{body}\\end{{document}}\n")
    for number in range(chapters):
        (folder / "parts" / f"{number}.tex").write_text(chapter)
    return folder / "parts" / "0.tex"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chapters", type=int, default=100)
    parser.add_argument("--words", type=int, default=5000, help="in each chapter")
    parser.add_argument("--keystrokes", type=int, default=60)
    arguments = parser.parse_args()
    chapter = document(["We \\mya{measured} the flow at $t = 1$, as in~\\cite{lee}."], arguments.words)
    settings = {"cache": False}  # Otherwise the second server would find the results of the first.
    with tempfile.TemporaryDirectory() as name, Client(None, settings) as first, Client(None, settings) as second:
        in_project = Typist(first, chapter, _thesis(Path(name), chapter, arguments.chapters).as_uri(), "latex")
        alone = Typist(second, chapter, "untitled:chapter", "latex")
        pairs = [(in_project.keystroke(), alone.keystroke()) for _ in range(arguments.keystrokes)]
    within, without = (statistics.median(each) * 1000 for each in zip(*pairs, strict=True))
    print(f"in a project {within:.1f} ms, alone {without:.1f} ms, ratio {within / without:.2f}")


if __name__ == "__main__":
    main()
