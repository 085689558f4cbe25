"""Print the accuracy figures of TeachBS or of Harper. docs/accuracy.md has the method."""

import argparse
import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from statistics import correlation
from typing import Any

from benchmarks.contestants import Contestant, Prediction, harper, teachbs
from benchmarks.corpus import CASES, paragraphs, rows
from benchmarks.metrics import Tally, overlapping, share
from teachbs_lsp import Settings, score
from teachbs_lsp.prose.formats import find_format
from training.data.corpora import is_for_tuning, read_lines, scanned

Figures = Iterator[tuple[str, str]]
_PARAGRAPHS_IN_A_FILE = 100
_KINDS_SHOWN = 14
_HALVES: dict[str, Callable[[str], bool]] = {
    "": lambda _: True,
    ", untuned half": lambda key: not is_for_tuning(str(key)),
}


def _format(file_name: str) -> str:
    return find_format(None, file_name) or "plaintext"


def _span(case: Any) -> tuple[int, int]:
    match = re.search(rf"(?<!\w){re.escape(case['span'])}(?!\w)", case["text"])
    assert match, case
    return match.span()


class Measurement:
    def __init__(self, data: Path, contestant: Contestant) -> None:
        self._dev, self._check = data / "dev", contestant

    def _corpus(self, texts: Sequence[str]) -> list[list[Prediction]]:
        """Each text is a paragraph of its own. They have many writers, so `consistency` is not counted."""
        files = [texts[at : at + _PARAGRAPHS_IN_A_FILE] for at in range(0, len(texts), _PARAGRAPHS_IN_A_FILE)]
        results: list[list[Prediction]] = []
        for parts, findings in zip(
            files, self._check([("\n\n".join(parts), "plaintext") for parts in files]), strict=True
        ):
            starts, own = [0, *accumulate(len(part) + 2 for part in parts)], [list[Prediction]() for _ in parts]
            for found in (found for found in findings if found.code != "consistency"):
                at = bisect_right(starts, found.start) - 1
                own[at].append(found._replace(start=found.start - starts[at], end=found.end - starts[at]))
            results += own
        return results

    def revisions(self) -> Figures:
        cases = [json.loads(line) for line in read_lines(self._dev / "revisions.jsonl.gz")]
        results, tallies = self._corpus([case["text"] for case in cases]), {half: Tally() for half in _HALVES}
        for case, found in zip(cases, results, strict=True):
            for half, belongs in _HALVES.items():
                if belongs(f"{case['commit']} {case['path']}"):
                    tallies[half].add(case["text"], case["errors"], found)
        yield from ((f"Revisions{half}: caught, mended, right", str(tally)) for half, tally in tallies.items())
        for kind, count in tallies[""].errors.most_common(_KINDS_SHOWN):
            yield f"  {kind} ({count}): caught, mended", tallies[""].of_kind(kind)

    def essays(self) -> Figures:
        cases = [json.loads(line) for line in read_lines(self._dev / "essays.jsonl.gz")]
        results, tallies = self._corpus([case["text"] for case in cases]), {half: Tally() for half in _HALVES}
        for half, belongs in _HALVES.items():
            for case, found in zip(cases, results, strict=True):
                if belongs(case["essay"]):
                    tallies[half].add(case["text"], case["errors"], found)
            yield f"Essays{half}: caught, mended, right", str(tallies[half])
        yield "Essays: findings with no suggestion, %", share(tallies[""].without_suggestion, tallies[""].findings)
        for kind, count in tallies[""].errors.most_common(_KINDS_SHOWN):
            yield f"  {kind} ({count}): caught, mended", tallies[""].of_kind(kind)

    def tokens(self) -> Figures:
        cases, hits, flagged, errors = rows(self._dev / "realec.jsonl"), 0, 0, 0
        for case, found in zip(cases, self._corpus([case["text"] for case in cases]), strict=True):
            for start, end, is_error in case["tokens"]:
                is_flagged = bool(overlapping(found, start, end))
                hits, flagged, errors = (hits + (is_flagged and is_error), flagged + is_flagged, errors + is_error)
        figures = (share(1.25 * hits, 0.25 * errors + flagged), share(hits, flagged), share(hits, errors))
        yield "Essay tokens: F0.5, precision, recall", ", ".join(figures)

    def _drafts(self, name: str, file_name: str) -> Figures:
        cases, tally, on_flawless = rows(CASES / file_name), Tally(), []
        for case, found in zip(cases, self._check([(c["text"], _format(c["file_name"])) for c in cases]), strict=True):
            if case["errors"]:
                tally.add(case["text"], case["errors"], found)
            else:
                on_flawless.append(len(found))
        yield f"{name}: caught, mended, right", str(tally)
        yield f"{name}: findings with no suggestion, %", share(tally.without_suggestion, tally.findings)
        yield f"{name}: findings on flawless ones", f"{sum(on_flawless)} in {len(on_flawless)}"

    def writers(self) -> Figures:
        return self._drafts("Writers' drafts", "writers.jsonl")

    def fresh(self) -> Figures:
        return self._drafts("Fresh drafts", "fresh_drafts.jsonl")

    def documents(self) -> Figures:
        paths = sorted(self._dev.glob("documents/*.jsonl.gz"))
        files = [json.loads(line) for path in paths for line in read_lines(path)]
        sizes = [sum(len(s.words) for s in sentences) for path in paths for _, sentences in scanned(path)]
        results = list(zip(files, sizes, self._check([(f["text"], _format(f["path"])) for f in files]), strict=True))
        new = {json.loads(line)["path"] for line in read_lines(self._dev / "documents" / "other-sources.jsonl.gz")}
        parts: dict[str, Callable[[str], bool]] = {
            "Documents of new sources": lambda path: path in new,
            "Documents of new sources, untuned half": lambda path: path in new and not is_for_tuning(path),
            "Documents of new sources, Markdown only": lambda path: path in new and _format(path) == "markdown",
            "Documents of sources in training": lambda path: path not in new,
        }
        for name, belongs in parts.items():
            own = [(size, len(found)) for file, size, found in results if belongs(file["path"])]
            yield f"{name}: findings per 1,000 words", share(10 * sum(n for _, n in own), sum(s for s, _ in own))
        sure = sum(found.is_sure for _, _, each in results for found in each)
        yield "Documents: sure edits per 1,000 words", share(10 * sure, sum(sizes))

    def web(self) -> Figures:
        texts = [text for name in "gs" for text in paragraphs(self._dev / f"cweb-{name}-clean.txt")]
        results = list(zip(texts, self._corpus(texts), strict=True))
        for half, belongs in _HALVES.items():
            own = [(len(text.split()), len(found)) for text, found in results if belongs(text)]
            yield (
                f"Web text{half}: false alarms per 1,000 words",
                share(10 * sum(n for _, n in own), sum(w for w, _ in own)),
            )

    def slips(self) -> Figures:
        cases = rows(CASES / "slips.jsonl")
        results = zip(cases, self._corpus([case["text"] for case in cases]), strict=True)
        caught = [case for case, found in results if overlapping(found, *_span(case))]
        choices = [sum(case["kind"] == "word-choice" for case in each) for each in (caught, cases)]
        yield "Slips caught; those of word choice, %", f"{share(len(caught), len(cases))}; {share(*choices)}"
        yield (
            "Their fixed sentences flagged, %",
            share(sum(map(bool, self._corpus([c["fixed"] for c in cases]))), len(cases)),
        )

    def jargon(self) -> Figures:
        cases, tally = rows(CASES / "drafts.jsonl"), Tally()
        for case, found in zip(cases, self._check([(case["text"], "plaintext") for case in cases]), strict=True):
            tally.add(case["text"], [{"start": a, "end": b, "fix": None, "kind": ""} for a, b in case["slips"]], found)
        yield "Jargon and literary drafts: false findings", str(tally.findings - tally.right)
        yield "Jargon and literary drafts: slips caught", f"{tally.caught.total()} of {tally.errors.total()}"

    def ratings(self) -> Figures:
        rated = [(row["rating"], score(row["text"])) for row in rows(self._dev / "gug.jsonl")]
        for name in ("overall", "fluency"):
            pairs = [(rating, value) for rating, result in rated if (value := getattr(result, name)) is not None]
            yield f"Rating correlation of {name}", f"{correlation([a for a, _ in pairs], [b for _, b in pairs]):.3f}"


_PARTS = ("revisions", "essays", "tokens", "writers", "fresh", "documents", "web", "slips", "jargon", "ratings")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds dev/")
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    parser.add_argument("--sensitivity", default="normal")
    parser.add_argument("--harper", action="store_true", help="measure harper.js instead; it needs npm")
    arguments = parser.parse_args()
    contestant = harper() if arguments.harper else teachbs(Settings(sensitivity=arguments.sensitivity))
    measurement = Measurement(arguments.data, contestant)
    for part in (part for part in arguments.only if not (arguments.harper and part == "ratings")):
        for name, value in getattr(measurement, part)():
            print(f"{name:70}{value:>18}", flush=True)


if __name__ == "__main__":
    main()
