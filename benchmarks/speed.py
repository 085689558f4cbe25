"""Measure TeachBS beside the plain loop and batched transformers, in one run and with no stored results."""

import argparse
import random
import shutil
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import fmean, median, quantiles

from benchmarks import editing
from benchmarks.baselines import Transformers, matrix_rate
from benchmarks.client import Client
from benchmarks.command import command_cost
from benchmarks.corpus import CASES, rows, sentences
from teachbs_lsp import Settings, check, score
from teachbs_lsp.prose.words import find_words

_SETTINGS = Settings(cache=False)
_ROUNDS = 4
_PARTS = ("throughput", "error", "start", "typing", "thesis", "scaling", "harper")
# Multiply-adds of the default model, times two: a token through one layer, and a pick through the head.
_LAYER_OPERATIONS = 2 * 12 * 768**2
_HEAD_OPERATIONS = 2 * 768 * (768 + 50265)


def _seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def _say(name: str, figure: str) -> None:
    print(f"{name:59} {figure}", flush=True)


class Benchmark:
    def __init__(self, texts: list[str]) -> None:
        self._texts, self._baseline = texts, Transformers()
        check("This sentense loads the model, and it also load the word lists. " * 20, settings=_SETTINGS)
        self._sentence_seconds = median(_seconds(self._baseline.losses, editing.SENTENCE) for _ in range(5))
        _say("Plain loop, the 20-word sentence", f"{self._sentence_seconds * 1000:.0f} ms")

    def throughput(self) -> None:
        """The contestants take turns, so that a machine whose speed wanders treats them alike."""
        sample, paragraphs = self._texts[-_ROUNDS * 12 :], editing.document(self._texts, 10_000).split("\n\n")
        seconds, rates = defaultdict[str, float](float), []
        for turn in range(_ROUNDS):
            few, many = sample[turn::_ROUNDS], "\n\n".join(paragraphs[turn::_ROUNDS])
            seconds["Plain loop"] += sum(_seconds(self._baseline.losses, each) for each in few)
            seconds["score"] += _seconds(score, "\n\n".join(few), settings=_SETTINGS)
            seconds["check"] += _seconds(check, many, settings=_SETTINGS)
            seconds["Batched transformers"] += sum(_seconds(self._baseline.losses, each, batched=True) for each in few)
            rates.append([matrix_rate(_SETTINGS.thread_count, int8) for int8 in (True, False)])
        words = sum(len(find_words(each)) for each in sample)
        plain, scoring = words / seconds["Plain loop"], words / seconds["score"]
        for name, spent in seconds.items():
            rate = (len(find_words(" ".join(paragraphs))) if name == "check" else words) / spent
            _say(name, f"{rate:.0f} words/s, {rate / plain:.1f} times the plain loop")
        # Five layers' worth for each token: the first query, key and value are shared, and the last layer's rest
        # runs only at the mask.
        tokens = sum(self._baseline.token_count(each) * len(find_words(each)) for each in sample) / words
        achieved = scoring * (tokens * 5 * _LAYER_OPERATIONS + 0.75 * _LAYER_OPERATIONS + _HEAD_OPERATIONS)
        int8, float32 = map(fmean, zip(*rates, strict=True))
        _say("Matrix-multiply rate", f"int8 {int8 / 1e9:.0f} GOP/s, float32 {float32 / 1e9:.0f} GFLOP/s")
        _say("score's rate", f"{achieved / 1e9:.0f} GOP/s, {achieved / int8:.0%} of the int8 rate")

    def error(self) -> None:
        sample = self._texts[-80:]
        exact = [loss for each in sample for loss in self._baseline.losses(each, batched=True)]
        ours = [word.loss for each in score("\n\n".join(sample), settings=_SETTINGS).sentences for word in each.words]
        errors = [abs(a - b) for a, b in zip(ours, exact, strict=True)]
        high = quantiles(errors, n=100)[-1]
        _say(f"Error in ℓ, over {len(errors):,} words", f"mean {fmean(errors):.3f}, 99th percentile {high:.2f}")

    def start(self) -> None:
        theirs = median(self._baseline.start_seconds() for _ in range(3))
        ours = median(editing.first_diagnostic_seconds() for _ in range(3))
        _say("Warm start to first diagnostic", f"{ours:.2f} s, {ours / theirs:.2f} of transformers' {theirs:.2f} s")
        with editing.empty_cache() as environment:
            text = editing.document(self._texts, 10_000)
            first, second = (editing.open_seconds(environment, text) for _ in range(2))
        for name, before, after in zip(("didOpen", "launch"), first, second, strict=True):
            _say(
                f"Reopening 10,000 words, from {name}",
                f"{after:.2f} s, {before / after:.1f} times faster than {before:.1f} s",
            )

    def _say_latencies(self, name: str, latencies: tuple[float, float]) -> None:
        middle, high = (f"{each * 1000:.0f} ms (1/{self._sentence_seconds / each:.1f})" for each in latencies)
        _say(name, f"median {middle}, 95th percentile {high}")

    def typing(self) -> None:
        with editing.empty_cache() as environment, Client(environment) as client:
            editor = editing.Editor(client, editing.document(self._texts, 10_000))
            client.status(editing.URI)
            self._say_latencies("Keystroke in 10,000 words", editor.latencies("idle"))
            _say("Memory with 10,000 words", f"{editing.megabytes(client):.0f} MB")

    def thesis(self, edits: int) -> None:
        with editing.empty_cache() as environment, Client(environment) as client:
            editor = editing.Editor(client, editing.document(self._texts, 100_000))
            time.sleep(10)
            hover, actions = editor.request_seconds()
            _say("While the worker is busy", f"hover {hover * 1000:.1f} ms, code actions {actions * 1000:.1f} ms")
            self._say_latencies("Keystroke in 100,000 words, during the first check", editor.latencies("checking"))
            before = client.status(editing.URI, timeout=3600)["params"]["analysed"]
            editor.keystroke("idle")
            _say(
                f"Sentences analysed by one edit among {before:,}",
                str(client.status(editing.URI)["params"]["analysed"] - before),
            )
            self._say_latencies("Keystroke in 100,000 words", editor.latencies("idle"))
            sizes = [editing.megabytes(client)]
            for _ in range(5):
                for _ in range(edits // 5):
                    editor.keystroke("idle")
                    client.messages.clear()
                sizes.append(editing.megabytes(client))
            _say(f"Memory with 100,000 words, over {edits:,} edits", f"{', '.join(f'{size:.0f}' for size in sizes)} MB")
            _say("Idle", f"{editing.idle_cpu_share(client):.2%} of one core")

    def scaling(self, most_words: int, line_bytes: int) -> None:
        line = " ".join(word.text.lower() for word in find_words(editing.document(self._texts, line_bytes // 5)))
        inputs = {f"{words:,} words": editing.document(self._texts, words) for words in (most_words // 10, most_words)}
        inputs |= {
            f"one line of {size:,} bytes, no punctuation": line[:size] for size in (line_bytes // 10, line_bytes)
        }
        for name, text in inputs.items():
            with tempfile.TemporaryDirectory() as folder:
                (path := Path(folder) / "text.md").write_text(text, encoding="utf-8")
                _say(f"teachbs check, {name}", command_cost("check", "--no-cache", str(path)))

    def harper(self) -> None:
        if not shutil.which("npm"):
            return _say("harper.js", "not measured: npm is not installed")
        text = editing.document(self._texts, 10_000)
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder) / "text.md").write_text(text, encoding="utf-8")
            subprocess.run(["npm", "install", "--silent", "--prefix", folder, "harper.js@2"], check=True)
            seconds = float(
                subprocess.check_output(["node", str(Path(__file__).with_name("harper.mjs")), folder, str(path)])
            )
        _say("harper.js, the text of check", f"{len(find_words(text)) / seconds:.0f} words/s")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="the folder that holds dev/prose (default: test sentences)")
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    parser.add_argument("--edits", type=int, default=5000, help="edits over which memory is watched")
    parser.add_argument("--words", type=int, default=50_000, help="the length of the larger document in scaling")
    parser.add_argument("--line-bytes", type=int, default=1_000_000, help="the length of the line without punctuation")
    arguments = parser.parse_args()
    texts = [case["fixed"] for case in rows(CASES / "slips.jsonl")]
    if arguments.data:
        texts = sentences(*sorted((arguments.data / "dev" / "prose").glob("*.txt")))
    random.Random(0).shuffle(texts)
    benchmark = Benchmark(texts)
    sizes = {"thesis": [arguments.edits], "scaling": [arguments.words, arguments.line_bytes]}
    for part in arguments.only:
        getattr(benchmark, part)(*sizes.get(part, ()))


if __name__ == "__main__":
    main()
