"""Print the accuracy figures, for the default detector and for the plain threshold."""

import argparse
import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import correlation
from typing import Any

from benchmarks.corpus import CASES, paragraphs, rows, sentences, with_misspellings
from teachbs_lsp import Finding, Settings, check, score

Figures = Iterator[tuple[str, str]]


def overlapping(findings: list[Finding], start: int, end: int) -> list[Finding]:
    return [finding for finding in findings if finding.start < end and start < finding.end]


def _share(part: float, whole: float) -> str:
    return f"{100 * part / whole:.1f}" if whole else "-"


def _span(case: Any) -> tuple[int, int]:
    match = re.search(rf"(?<!\w){re.escape(case['span'])}(?!\w)", case["text"])
    assert match, case
    return match.span()


class Measurement:
    def __init__(self, data: Path, settings: Settings, every: int) -> None:
        self._dev, self._settings, self._every = data / "dev", settings, every

    def _check(self, text: str) -> list[Finding]:
        return check(text, settings=self._settings)

    def essays(self) -> Figures:
        hits = flagged = errors = 0
        for row in rows(self._dev / "realec.jsonl")[:: self._every]:
            findings = self._check(row["text"])
            for start, end, is_error in row["tokens"]:
                is_flagged = bool(overlapping(findings, start, end))
                hits, flagged, errors = (hits + (is_flagged and is_error), flagged + is_flagged, errors + is_error)
        yield "REALEC F0.5", _share(1.25 * hits, 0.25 * errors + flagged)
        yield "REALEC precision", _share(hits, flagged)
        yield "REALEC recall", _share(hits, errors)

    def false_alarms(self) -> Figures:
        texts = [text for name in "gs" for text in paragraphs(self._dev / f"cweb-{name}-clean.txt")][:: self._every]
        alarms, words = (sum(len(self._check(text)) for text in texts), sum(len(text.split()) for text in texts))
        yield "False alarms per 1,000 words", _share(10 * alarms, words)

    def slips(self) -> Figures:
        cases = rows(CASES / "slips.jsonl")
        catches = [(case, found) for case in cases if (found := overlapping(self._check(case["text"]), *_span(case)))]
        fixes = [
            (
                case["fixed"],
                [case["text"][: f.start] + text + case["text"][f.end :] for f in found for text in f.suggestions],
            )
            for case, found in catches
        ]
        offered = [fixed in results[:3] for fixed, results in fixes if results]
        choices = sum(case["kind"] == "word-choice" for case in cases)
        yield "Slips caught, %", _share(len(catches), len(cases))
        yield (
            "Word-choice slips caught, %",
            _share(sum(case["kind"] == "word-choice" for case, _ in catches), choices),
        )
        yield (
            "Fixed sentences flagged, %",
            _share(sum(bool(self._check(case["fixed"])) for case in cases), len(cases)),
        )
        yield "Catches with a suggestion, %", _share(len(offered), len(catches))
        yield "Fix accuracy, %", _share(sum(offered), len(offered))

    def misspellings(self) -> Figures:
        slips = with_misspellings(sentences(*sorted((self._dev / "prose").glob("*.txt"))), 500, random.Random(0))[
            :: self._every
        ]
        caught = sum(bool(overlapping(self._check(text), start, end)) for text, start, end in slips)
        yield "Misspellings caught, %", _share(caught, len(slips))

    def drafts(self) -> Figures:
        false = caught = total = 0
        for row in rows(CASES / "drafts.jsonl"):
            findings = self._check(row["text"])
            catches = [overlapping(findings, *slip) for slip in row["slips"]]
            false += sum(not any(finding in found for found in catches) for finding in findings)
            caught, total = caught + sum(map(bool, catches)), total + len(catches)
        yield "Drafts: false findings", str(false)
        yield "Drafts: slips caught", f"{caught} of {total}"

    def ratings(self) -> Figures:
        rated = [
            (row["rating"], score(row["text"], settings=self._settings))
            for row in rows(self._dev / "gug.jsonl")[:: self._every]
        ]
        for name in ("overall", "fluency"):
            pairs = [(rating, value) for rating, result in rated if (value := getattr(result, name)) is not None]
            yield (f"Rating correlation of {name}", f"{correlation([a for a, _ in pairs], [b for _, b in pairs]):.3f}")


_PARTS = ("essays", "false_alarms", "slips", "misspellings", "drafts", "ratings")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds dev/")
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    parser.add_argument("--sensitivity", default="normal")
    parser.add_argument(
        "--threshold-every",
        type=int,
        default=5,
        metavar="N",
        help="give the slow plain rule every Nth sentence of a corpus; 0 leaves it out",
    )
    arguments = parser.parse_args()
    columns = [Measurement(arguments.data, Settings(sensitivity=arguments.sensitivity), 1)]
    if arguments.threshold_every:
        columns.append(Measurement(arguments.data, Settings(detector="threshold"), arguments.threshold_every))
    print(f"{'':52}{'default':>10}{'threshold':>12}")
    for part in arguments.only:
        measures: list[Callable[[], Figures]] = [getattr(column, part) for column in columns]
        default, *plain = (dict(measure()) for measure in measures)
        for name, value in default.items():
            print(f"{name:52}{value:>10}{plain[0].get(name, '') if plain else '':>12}", flush=True)


if __name__ == "__main__":
    main()
