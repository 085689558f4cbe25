"""Measure TeachBS beside harper.js, the plain loop and its last release, in one run and with no stored results."""

import argparse
import json
import random
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path
from statistics import fmean, median, quantiles

from benchmarks import editing, products
from benchmarks.baselines import Transformers, processor
from benchmarks.contestants import install_harper
from benchmarks.corpus import CASES, rows, sentences
from teachbs_lsp import Settings, score
from teachbs_lsp.core.folders import cache_folder
from teachbs_lsp.prose.words import find_words
from training.data.corpora import read_lines

_RELEASE = "47e865c"
_PARTS = ("check", "essays", "score", "typing", "start", "error")
_STARTS_PER_ROUND, _KEYSTROKES_PER_ROUND = 3, 15


def _say(name: str, figure: str) -> None:
    print(f"{name:52} {figure}", flush=True)


def _in_turns(rounds: int, *contestants: Callable[[], float]) -> list[float]:
    """The median of each. They take turns, so that a machine whose speed wanders treats them alike."""
    return [median(each) for each in zip(*([run() for run in contestants] for _ in range(rounds)), strict=True)]


class Benchmark:
    def __init__(self, texts: list[str], flawed: list[str], arguments: argparse.Namespace, folder: Path) -> None:
        self._texts, self._flawed, self._folder = texts, flawed, folder
        self._rounds, self._scale = arguments.rounds, arguments.scale
        self._ours, self._release = products.checkout(), products.release(arguments.release, folder, arguments.cache)
        self._sample = folder / "sample.md"
        self._sample.write_text(editing.SAMPLE, encoding="utf-8")
        for product in (self._ours, self._release):
            product.prepare(self._sample)

    def _size(self, full: int) -> int:
        return max(round(full * self._scale), 2)

    @cached_property
    def _transformers(self) -> Transformers:
        return Transformers()

    def _plain_loop(self, *texts: str) -> float:
        losses, started = self._transformers.losses, time.perf_counter()
        for text in texts:
            losses(text)
        return time.perf_counter() - started

    @cached_property
    def _harper(self) -> list[str]:
        install_harper(self._folder)
        command = ["node", str(Path(__file__).with_name("harper.mjs")), str(self._folder)]
        products.seconds([*command, str(self._sample)])
        return command

    def _check(self, name: str, text: str) -> float:
        path, words = self._folder / "text.md", len(find_words(text))
        path.write_text(text, encoding="utf-8")
        ours, harper, release = _in_turns(
            self._rounds,
            partial(self._ours.check_seconds, path),
            partial(products.seconds, [*self._harper, str(path)]),
            partial(self._release.check_seconds, path),
        )
        _say(f"check, {words:,} words of {name}, with start-up", f"{words / ours:.0f} words/s")
        for other, theirs in (("harper.js", harper), ("the release", release)):
            _say(f"  speed against {other}", f"{theirs / ours:.2f} times its {words / theirs:.0f} words/s")
        return ours

    def check(self) -> None:
        ours = self._check("prose", text := editing.document(self._texts, self._size(20_000)))
        (server,) = _in_turns(self._rounds, partial(editing.first_check_seconds, self._ours, text))
        _say("  the server's first check of it, against check", f"{ours / server:.2f} times as fast")

    def essays(self) -> None:
        self._check("essays", editing.document(self._flawed, self._size(10_000)))

    def score(self) -> None:
        text = "\n\n".join(texts := self._texts[-self._size(24) :])
        ours, release, plain = _in_turns(
            self._rounds,
            partial(self._ours.score_seconds, text),
            partial(self._release.score_seconds, text),
            partial(self._plain_loop, *texts),
        )
        words = len(find_words(text))
        _say(f"score, {words:,} words", f"{words / ours:.0f} words/s")
        for name, theirs in (("the release", release), ("the plain loop", plain)):
            _say(f"  speed against {name}", f"{theirs / ours:.2f} times its {words / theirs:.0f} words/s")

    def typing(self) -> None:
        few, many, table_rows = self._size(10_000), self._size(100_000), self._size(20_000)
        paper, thesis = (editing.document(self._texts, words) for words in (few, many))
        opened = [
            (self._ours, paper),
            (self._release, paper),
            (self._ours, thesis),
            (self._ours, editing.table(table_rows)),
        ]
        with ExitStack() as servers:
            editors = [editing.Typist(servers.enter_context(product.server()), text) for product, text in opened]
            keystrokes = self._rounds * _KEYSTROKES_PER_ROUND
            ours, release, long, table = _in_turns(keystrokes, *(editor.keystroke for editor in editors))
            megabytes = editors[2].megabytes()
        (plain,) = _in_turns(self._rounds, partial(self._plain_loop, editing.SENTENCE))
        _say(f"Keystroke to final diagnostics, {few:,} words", f"{ours * 1000:.0f} ms")
        _say("  time against the release", f"{ours / release:.2f} times its {release * 1000:.0f} ms")
        _say("  time against the plain loop", f"1/{plain / ours:.1f} of its {plain * 1000:.0f} ms")
        for name, spent in ((f"{many:,} words", long), (f"a table of {table_rows:,} rows", table)):
            _say(f"The same in {name}", f"{spent * 1000:.0f} ms, {spent / ours:.2f} times that")
        _say(f"Server memory with {many:,} words open", f"{megabytes:.0f} MB")

    def start(self) -> None:
        starts = (partial(editing.first_diagnostic_seconds, product) for product in (self._ours, self._release))
        ours, release = _in_turns(self._rounds * _STARTS_PER_ROUND, *starts)
        _say("Warm start to first diagnostic", f"{ours:.2f} s")
        _say("  time against the release", f"{ours / release:.2f} times its {release:.2f} s")

    def error(self) -> None:
        sample = self._texts[-self._size(80) :]
        exact = [loss for each in sample for loss in self._transformers.losses(each, batched=True)]
        scored = score("\n\n".join(sample), settings=Settings(cache=False)).sentences
        errors = [abs(word.loss - loss) for word, loss in zip((w for s in scored for w in s.words), exact, strict=True)]
        high = quantiles(errors, n=100, method="inclusive")[-1]
        _say(f"Error in ℓ, over {len(errors):,} words", f"mean {fmean(errors):.3f}, 99th percentile {high:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="the folder that holds dev/ (default: test sentences)")
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    parser.add_argument("--release", default=_RELEASE, help="the release's commit, or a folder that holds it")
    parser.add_argument("--cache", type=Path, default=cache_folder() / "release", help="for the release's model")
    parser.add_argument("--rounds", type=int, default=2, help="how many turns each contestant takes")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every size; 0.01 is for a quick trial")
    arguments = parser.parse_args()
    arguments.cache = arguments.cache.absolute()
    texts, flawed = ([case[key] for case in rows(CASES / "slips.jsonl")] for key in ("fixed", "text"))
    if arguments.data:
        texts = sentences(*sorted((arguments.data / "dev" / "prose").glob("*.txt")))
        flawed = [json.loads(line)["text"] for line in read_lines(arguments.data / "dev" / "essays.jsonl.gz")]
    random.Random(0).shuffle(texts)
    _say("Processor", processor())
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(texts, flawed, arguments, Path(folder))
        for part in arguments.only:
            getattr(benchmark, part)()


if __name__ == "__main__":
    main()
