"""Other words for the one at a position, as edits of the source."""

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.engine.analysis import Analysis
from teachbs_lsp.engine.guard import keeps_the_meaning
from teachbs_lsp.engine.positions import word_at
from teachbs_lsp.prose.rewriting import rewrite
from teachbs_lsp.rules.alternatives import alternatives

_MOST = 8


def alternatives_at(analysis: Analysis, position: int) -> list[Edit]:
    """Each edit replaces the whole word."""
    if (found := word_at(analysis.prose, position)) is None:
        return []
    (offset, sentence, index), snapshot = found, analysis.current
    evidence, source = snapshot.checker.evidence(sentence, snapshot.profile), snapshot.text
    start, end = (offset + at for at in sentence.source_span(*sentence.words[index][:2]))
    harmless = [
        edit for edit in alternatives(evidence, evidence.words[index]) if keeps_the_meaning(sentence.text, edit)
    ]
    ways = [way.edit for edit in harmless[:_MOST] if (way := rewrite(source, offset, sentence, edit))]
    return [Edit(start, end, source[start:a] + text + source[b:end]) for a, b, text in ways if start <= a and b <= end]
