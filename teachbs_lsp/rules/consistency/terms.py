"""One term that is joined, hyphenated or spelled in two ways."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from teachbs_lsp.core.settings import Settings
from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.word_classes import word_set
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.prose.words import match_case
from teachbs_lsp.rules.checks import DocumentCheck, document_check
from teachbs_lsp.rules.consistency.own_words import is_own
from teachbs_lsp.rules.proposal import Proposal

# Nouns that mean the same whether they are written apart, with a hyphen or as one word.
_COMPOUNDS = word_set(
    "data+set data+base data+type data+frame data+store web+hook web+site web+page web+server file+name file+system "
    "host+name user+name path+name name+space white+space code+base tool+chain tool+kit tool+bar tool+tip "
    "time+stamp time+zone time+line time+frame life+cycle life+style life+span work+flow work+space work+place "
    "work+force work+load back+end front+end end+point check+box check+list change+log road+map screen+shot "
    "smart+phone cell+phone health+care child+care waste+water ground+water rain+forest wild+life base+line "
    "band+width wave+length bit+rate byte+code lock+file style+sheet spread+sheet text+book note+book home+page "
    "key+word pass+phrase meta+data mini+batch hyper+parameter back+propagation counter+example policy+maker "
    "stake+holder share+holder team+mate class+room air+flow data+point test+bed super+market video+game"
)
_FIRST_PARTS = frozenset(compound.partition("+")[0] for compound in _COMPOUNDS)
_CLOSED = frozenset(compound.replace("+", "") for compound in _COMPOUNDS)
_PREFIXED = re.compile(
    r"(?:non|pre|re|co|multi|sub|anti|semi|post|micro|macro|inter|intra|over|under|meta|pseudo|bi|de|mid|cyber|socio)"
    r"[a-z]{4}|e(?:mail|book|commerce|learning)|o(?:n|ff)(?:line|going|site)|tradeoff|plugin|worldwide"
)
# With a hyphen, these are other words.
_TWO_WORDS = re.compile(
    r"re(?:cover|creat|sign|form|sort|solv|cord|count|press|sent|serv|lease|treat|pair|place|present|collect|call|mark|store"
    r"|search|view|fus|prov|bound|act|fund|turn|mov|dress)|predat|preposition|coinci|overall|overtime|underway|degen"
)
_TWINS = (
    "adviser/advisor judgement/judgment ageing/aging acknowledgement/acknowledgment focussed/focused adaptor/adapter"
)
_SECOND_SPELLING = dict(pair.split("/") for pair in _TWINS.split())
_SPELLED_TWO_WAYS = frozenset(_SECOND_SPELLING) | frozenset(_SECOND_SPELLING.values())


def _singular(text: str) -> str:
    return text if text.endswith("ss") else text.removesuffix("s")


def _terms(sentence: Sentence) -> Iterator[tuple[str, int, int]]:
    """Each in lower case and without a plural's ending, with its span."""
    text, words = sentence.text, sentence.words
    for at, (start, end, word) in enumerate(words):
        form, last, gap = word.lower(), at, text[end : end + 1]
        if at + 1 < len(words) and words[at + 1].start == end + 1 and (gap == "-" or form in _FIRST_PARTS):
            second = words[at + 1].text.lower()
            is_compound = gap in " -" and f"{form}+{_singular(second)}" in _COMPOUNDS
            if is_compound or (gap == "-" and _PREFIXED.match(form + second)):
                form, last = form + gap + second, at + 1
        form = _singular(form.partition("'")[0])
        is_term = last > at or form in _CLOSED or form in _SPELLED_TWO_WAYS or _PREFIXED.match(form)
        # A compound that describes a noun gains a hyphen, so a part of a longer one says nothing.
        if is_term and "-" not in (text[start - 1 : start], text[words[last].end :][:1]) and is_own(sentence, at, last):
            yield form, start, start + len(form)


def summarise(sentence: Sentence) -> list[str]:
    return [form for form, _, _ in _terms(sentence)]


def decide(counts: Mapping[str, int], settings: Settings) -> dict[str, str]:
    """The usual form for each rarer one. On a tie the closed form stands."""
    groups = defaultdict(list)
    for form in counts:
        if not form.isalpha() or form in _SECOND_SPELLING:
            groups[_SECOND_SPELLING.get(form) or form.replace("-", "").replace(" ", "")].append(form)
    objections: dict[str, str] = {}
    for closed, others in groups.items():
        if closed in counts and not _TWO_WORDS.match(closed):  # "Back end" and "back-end" may both be right.
            usual = max([closed, *sorted(others)], key=counts.__getitem__)
            objections |= dict.fromkeys(others if usual == closed else [closed], usual)
    return objections


def propose(sentence: Sentence, objections: Mapping[str, str]) -> Iterator[Proposal]:
    for form, start, end in _terms(sentence):
        if usual := objections.get(form):
            plural = "s" * sentence.text.startswith("s", end)
            rule = "one-spelling" if form.isalpha() and usual.isalpha() else "one-compound-form"
            fix = match_case(usual, sentence.text[start:end]) + plural
            yield Proposal(rule, start, end + len(plural), f"Elsewhere this document has {quoted(usual)}.", (fix,))


document_check(DocumentCheck(summarise, decide, propose))
