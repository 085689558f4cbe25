"""What a project's prose shows of its spelling and its terms, from counts alone."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA

from teachbs_lsp.core.settings import Settings
from teachbs_lsp.english.lexicon import Familiarity, familiarity, is_other_language
from teachbs_lsp.english.names import name_words
from teachbs_lsp.english.regional import regional_words
from teachbs_lsp.prose.blocks import Origin
from teachbs_lsp.prose.document import Prose
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.rules.consistency import regional, terms
from teachbs_lsp.rules.spelling.misspelling import is_likely_a_slip

_TWO_PARTS = re.compile(r"(?<![\w-])[A-Za-z][a-z]*+-[a-z]++(?![\w-])")
_LEAST_USES = 3  # What appears once or twice may be a slip.
_SHORTEST = 3
_FAR_COMMONER = 5  # A term that is this many times as frequent as its near twin is what the twin was meant to be.


def _is_own(sentence: Sentence, start: int, end: int) -> bool:
    return not sentence.origin(start, end) & ~Origin.DOUBTFUL


class Survey:
    def __init__(self) -> None:
        self.regional = Counter[str]()
        self._words = Counter[str]()  # Those that the everyday lexicon lacks, and names, as they are written.
        self._compounds = Counter[str]()
        self._hyphenated = Counter[str]()
        self._written: set[str] = set()  # The compounds again, but with their plurals' endings.

    def add(self, prose: Prose) -> None:
        for _, block in prose.blocks:
            if not is_other_language([word.text for sentence in block.sentences for word in sentence.words]):
                for sentence in block.sentences:
                    self._add(sentence)

    def _add(self, sentence: Sentence) -> None:
        self.regional.update(regional.words_in(sentence))
        self._compounds.update(forms := terms.summarise(sentence))
        for form in forms:
            self._written.update(re.findall(rf"\b{re.escape(form)}s?\b", sentence.text.lower()))
        own = [word for word in sentence.words if _is_own(sentence, word.start, word.end)]
        for text in (word.text.removesuffix("'s") for word in own if not sentence.text.startswith("-", word.end)):
            if text.isalpha() and familiarity(text.lower()) is not Familiarity.COMMON:
                self._words[text] += 1
        pairs = _TWO_PARTS.finditer(sentence.text) if "-" in sentence.text else ()
        self._hyphenated.update(pair[0].lower() for pair in pairs if _is_own(sentence, *pair.span()))

    def _spellings(self) -> dict[str, Counter[str]]:
        """How often each word has which capitals."""
        found = defaultdict[str, Counter[str]](Counter)
        for word, count in self._words.items():
            found[word.lower()][word] = count
        return dict(found)

    def dictionary(self) -> tuple[list[str], list[str]]:
        """The recurring words that look meant, and those that look misspelled."""
        spellings = self._spellings()
        uses = {word: each.total() for word, each in spellings.items() if each.total() >= _LEAST_USES}
        meant, doubtful = [], []
        for word in sorted(uses.keys() - {rare for rare, _ in self.variants()}):
            written = word if word in spellings[word] else spellings[word].most_common(1)[0][0]
            # A listed name would no longer be asked for its capital, nor a regional word for its variety.
            is_known = (
                familiarity(word.capitalize()) is Familiarity.COMMON or word in name_words() or word in regional_words()
            )
            if is_known or len(word) < _SHORTEST:
                continue
            near = process.extract(word, uses.keys(), scorer=OSA.distance, score_cutoff=1, limit=None)
            twins = (other for other, _, _ in near if len(word) > 5 and word not in (f"{other}s", other[:-1]))
            is_slip = any(uses[twin] >= _FAR_COMMONER * uses[word] for twin in twins)
            if is_slip or (written[1:].islower() and is_likely_a_slip(word)):
                doubtful.append(written)
            else:
                meant.append(written)
        listed = {word.lower() for word in meant}
        return [word for word in meant if word[-1] != "s" or word[:-1].lower() not in listed], doubtful

    def variants(self) -> list[tuple[str, str]]:
        """The rarer form of each term that is written in two ways, with the usual one."""
        pairs = dict(self._variants_of_own_terms())
        for rare, usual in terms.decide(self._compounds, Settings()).items():
            for ending in (each for each in ("", "s") if rare + each in self._written):
                pairs.pop(usual + ending, None)
                pairs[rare + ending] = usual + ending
        return sorted(pairs.items(), key=lambda pair: pair[0].lower())

    def _variants_of_own_terms(self) -> Iterator[tuple[str, str]]:
        spellings = self._spellings()
        for form, count in self._hyphenated.items():
            closed = form.replace("-", "")
            if (others := spellings.get(closed, Counter())[closed]) and form.removesuffix("s") not in self._compounds:
                if count <= others and not is_likely_a_slip(closed):
                    yield form, closed
                elif form.endswith(("ed", "ing")):  # The hyphen of "plain-text" is right only before a noun.
                    yield closed, form
        for each in spellings.values():  # In lower case or in capitals, it may be a name in code.
            mixed = [word for word, _ in each.most_common() if not (word.islower() or word.isupper())]
            if len(mixed) > 1 and each[mixed[0]] > each[mixed[1]]:
                is_a_name = not mixed[0].istitle() or mixed[0].lower() not in each
                yield from ((other, mixed[0]) for other in mixed[1:] if is_a_name and other[0].isupper())
