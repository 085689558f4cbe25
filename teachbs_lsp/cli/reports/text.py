"""Reports for a terminal."""

from collections.abc import Iterable

from rich.cells import cell_len

from teachbs_lsp.cli.reports import Checked, Measured, Scored, weakest
from teachbs_lsp.cli.run import InputFile
from teachbs_lsp.cli.terminal import counted, shown_path, styled, visible
from teachbs_lsp.core.results import DocumentScore, Finding, SentenceScore
from teachbs_lsp.core.wording import advice
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.scoring.formulas import Likelihood

_CONTEXT = 60  # Characters shown on each side of a finding.
_COLOURS = {"error": "red", "warning": "yellow", "information": "cyan", "hint": "blue"}


def print_finding(document: InputFile, finding: Finding) -> None:
    line, column = document.position(finding.start)
    start, end = document.lines.span(line - 1)
    left, stop = max(start, finding.start - _CONTEXT), min(finding.end, end)
    right = min(end, stop + _CONTEXT)
    before = "…" * (left > start) + visible(document.text[left : finding.start])
    flagged, after = (
        visible(document.text[finding.start : stop]),
        visible(document.text[stop:right]) + "…" * (right < end),
    )
    colour, margin = _COLOURS[finding.severity], " " * len(str(line))
    place = styled(f"{shown_path(document.name)}:{line}:{column}:", "bold")
    cell = f" (cell {finding.cell}, line {finding.cell_line})" if finding.cell else ""
    message = visible(finding.message) + cell + (styled(" (sure fix)", "green") if finding.is_sure else "")
    print(place, styled(f"{finding.code}:", colour), message, styled(f"[{finding.rule}]", "dim"))
    print(styled(f" {line} |", "dim"), before + styled(flagged, colour, "underline") + after)
    marks = " " * cell_len(before) + styled("^" * max(cell_len(flagged.rstrip()), 1), colour)
    print(styled(f" {margin} |", "dim"), f"{marks} {styled(visible(advice(finding)), 'green')}".rstrip(), end="\n\n")


def print_total(finding_count: int, file_count: int, without_prose: int) -> None:
    if without_prose == file_count > 0:
        print(f"No prose found in {counted(file_count, 'file')}, so nothing was checked.")
        return
    found = counted(finding_count, "finding") if finding_count else "No findings"
    others = f"; no prose found in {without_prose:,} more" if without_prose else ""
    print(f"{found} in {counted(file_count - without_prose, 'file')}{others}.")


def findings(files: Iterable[Checked]) -> None:
    file_count = finding_count = without_prose = 0
    for document, found, has_prose in files:
        file_count, finding_count = file_count + 1, finding_count + len(found)
        without_prose += not has_prose
        for finding in found:
            print_finding(document, finding)
    print_total(finding_count, file_count, without_prose)


def _summary(score: DocumentScore | SentenceScore) -> str:
    named = {"overall": score.overall, "fluency": score.fluency, "structure": score.structure}
    return ", ".join(f"{name} {value:.1f}" for name, value in named.items() if value is not None) or "no prose"


def _heading(document: InputFile, sentence: SentenceScore) -> str:
    line, column = document.position(sentence.start)
    place = styled(f"{shown_path(document.name)}:{line}:{column}:", "bold")
    return f"{place} {visible(sentence.prose.replace(STAND_IN, '▢'))}"


def _print_words(document: InputFile, sentence: SentenceScore) -> None:
    print(_heading(document, sentence))
    print(f"  {_summary(sentence)}, mean adjusted loss {sentence.mean_adjusted_loss:.2f}")
    print(styled(f"  {'ℓ':>7} {'rarity':>7} {'adjusted':>9}  word", "dim"))
    for word in sentence.words:
        print(f"  {word.loss:7.2f} {word.rarity:7.2f} {word.adjusted_loss:9.2f}  {visible(word.text)}")


def scores(files: Iterable[Scored]) -> None:
    """Every file's scores come before any file's words, which run to many screens."""
    scored: list[Scored] = []
    for file in files:
        if scored:
            print()
        scored.append(file)
        print(styled(f"{shown_path(file.document.name)}: {_summary(file.score)}", "bold"))
        if file.score.sentences:
            print(styled("Weakest sentences", "dim"))
        for sentence in weakest(file.score):
            print(f"{sentence.overall:7.1f}  {_heading(file.document, sentence)}")
    if any(file.score.sentences for file in scored):
        print("\n" + styled("Every sentence, word by word", "bold"))
    for document, score in scored:
        for sentence in score.sentences:
            print()
            _print_words(document, sentence)


def _figures(result: Likelihood) -> str:
    cross_entropy, perplexity = result.cross_entropy or 0, result.perplexity or 0
    return f"{result.tokens:8} {result.log_probability:12.2f} {cross_entropy:14.3f} {perplexity:18.1f}"


def perplexities(files: Iterable[Measured]) -> None:
    for document, result in files:
        measure = "pseudo-perplexity" if result.kind == "masked" else "perplexity"
        title = f"{shown_path(document.name)}: {visible(result.model)} ({result.kind})"
        if not result.tokens:
            print(f"{title}: no prose\n")
            continue
        print(styled(title, "bold"))
        print(styled(f"{'tokens':>8} {'log P':>12} {'cross-entropy':>14} {measure:>18}", "dim"))
        for sentence in result.sentences:
            shown = visible(" ".join(sentence.text.split()))
            print(_figures(sentence), f" {shown[:60]}{'…' * (len(shown) > 60)}")
        print(styled(f"{_figures(result)}  whole file", "bold"))
        print(f"{result.vocabulary:55.1f}  uniform baseline (the size of the vocabulary)")
        if result.unigram_perplexity is not None:
            print(f"{result.unigram_perplexity:55.1f}  unigram baseline")
        print()
    print("Cross-entropy is in nats per predicted token. Perplexities over different vocabularies do not compare.")
