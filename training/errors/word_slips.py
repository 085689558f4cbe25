"""Puts a word-level slip into a correct sentence.

Each generator lists the edits of its kind that apply at one word, weighted by how surely the result
is wrong and how often writers make it.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from teachbs_lsp.english.forms import OTHER_NUMBER, inflect, lemmas, same_family, same_lemma
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.word_classes import (
    ARTICLES,
    AUXILIARIES,
    BE,
    CONFUSED_WITH,
    LINKING_ADVERBS,
    MASS_NOUNS,
    OPEN_OR_CLOSED,
    PREPOSITIONS,
    SUBORDINATORS,
    word_set,
)
from teachbs_lsp.models.changes import change
from teachbs_lsp.models.tagging import FINITE_TAGS
from teachbs_lsp.prose.words import STAND_IN, match_case
from teachbs_lsp.scoring.formulas import zipf
from training.data.example import Example, Unit, is_free, put
from training.errors.misspell import misspell

_EDGE = Unit(".")
_PLURAL_CUES = word_set("many several few these those both various all most number one two three four five ten")
_SINGULAR_CUES = word_set("a an each every another this one")
_MODIFIERS = ("JJ", "JJR", "JJS", "NN", "VBN")


@dataclass(frozen=True)
class Corruption:
    """Puts `words` in place of `length` units."""

    weight: float
    kind: str
    words: str
    length: int = 1


@dataclass(frozen=True)
class Position:
    units: tuple[Unit, ...]
    at: int
    rng: random.Random
    near: dict[str, list[str]]

    def __getitem__(self, step: int) -> Unit:
        return self.units[self.at + step] if 0 <= self.at + step < len(self.units) else _EDGE

    def form(self, *tags: str) -> str:
        return inflect(self[0].lower, self.rng.choice(tags)) or self[0].lower

    def head(self, step: int) -> Unit:
        """The noun of the phrase that starts `step` words on."""
        while self[step].tag in _MODIFIERS and self[step + 1].tag in (*_MODIFIERS, "NNS"):
            step += 1
        return self[step]

    def determiner(self) -> Unit:
        step = -1
        while self[step].tag in _MODIFIERS:
            step -= 1
        return self[step]


def _agreement(site: Position) -> Iterator[Corruption]:
    word, tag = site[0].lower, site[0].tag
    # Writers lose track of a subject across a phrase or a formula. After a formula alone, either number may be right.
    is_far = any(site[-step].tag == "IN" for step in range(2, 6)) and site[-1].tag != "PRP"
    far = 0 if site[-1].text == STAND_IN and site[-2].tag[:1] != "N" and not is_far else 3 if is_far else 1
    if word in OTHER_NUMBER and tag in FINITE_TAGS:
        yield Corruption(far, "agreement", OTHER_NUMBER[word])
    elif tag in ("VBZ", "VBP"):
        yield Corruption(1.6 * far, "agreement", site.form("VB" if tag == "VBZ" else "VBZ"))
    elif word in OTHER_NUMBER and tag == "DT" and site.head(1).tag in ("NN", "NNS"):
        yield Corruption(0.3, "agreement", OTHER_NUMBER[word])


def _verb_form(site: Position) -> Iterator[Corruption]:
    word, tag = site[0].lower, site[0].tag
    before = site[-2] if site[-1].tag in ("RB", "PRP") else site[-1]
    if tag == "VB" and site.at:
        yield Corruption(1, "verb-form", site.form("VBG", "VBZ", "VBD", "VBN"))
        if before.tag != "TO" and site[-1].is_word and site[-1].tag != "CC":
            yield Corruption(0.5 if before.tag == "MD" else 2, "extra-word", "to", 0)
    elif tag == "TO" and site[1].tag == "VB" and (gerund := inflect(site[1].lower, "VBG")):
        yield Corruption(0.3, "verb-form", gerund, 2)
    elif tag == "VBN":
        yield Corruption(1.5 if before.lower in AUXILIARIES else 0.4, "verb-form", site.form("VB", "VB", "VBG", "VBD"))
    elif tag == "VBG":
        yield Corruption(1.5 if before.tag == "IN" or before.lower in BE else 0.4, "verb-form", site.form("VB"))
        if before.tag == "IN" or (before.tag[:1] == "V" and before.lower not in BE):
            yield Corruption(0.3 if before.tag == "IN" else 4, "verb-form", "to " + site.form("VB"))
    elif tag in ("VBD", "VBP", "VBZ") and word not in AUXILIARIES:
        yield Corruption(0.3, "verb-form", site.form("VBG") if tag != "VBD" else site.form("VBN", "VBG"))
        be = {"VBD": "was", "VBZ": "is", "VBP": "am" if before.lower == "i" else "are"}[tag]
        yield Corruption(0.15, "extra-word", be, 0)


def _article(site: Position) -> Iterator[Corruption]:
    word = site[0].lower
    if word in ARTICLES and site[1].is_word:
        singular = site.head(1).tag == "NN"
        yield Corruption((0.5 if singular else 0.12) if word == "the" else 1.2, "article", "")
        if word != "the":
            yield Corruption(0.15 if word == "a" else 0.8, "article", "an" if word == "a" else "a")
        elif site.head(1).tag == "NNS" or site[1].tag == "JJS" or site[1].lower in ("same", "most", "first"):
            yield Corruption(0.15, "article", "an" if site[1].lower[0] in "aeiou" else "a")
    elif site[0].tag in ("NN", "NNS", "JJ", "NNP") and (site[-1].tag[:1] in ("V", "I") or not site.at):
        head = site.head(0)
        if head.tag in ("NN", "NNS"):
            yield Corruption(
                1.5 if head.lower in MASS_NOUNS else 0.2, "article", "an" if word[0] in "aeiou" else "a", 0
            )
        if head.tag in ("NN", "NNP"):
            yield Corruption(0.3, "article", "the", 0)


def _number(site: Position) -> Iterator[Corruption]:
    word, tag, cue = site[0].lower, site[0].tag, site.determiner()
    if tag == "NNS":
        one_of = any(site[-n].lower == "one" and site[1 - n].lower == "of" for n in range(2, 6))
        sure = one_of or cue.lower in _PLURAL_CUES or cue.tag == "CD"
        yield Corruption(3 if sure else 0.05 if cue.tag in ("DT", "PRP$") else 0.4, "number", site.form("NN"))
    elif tag == "NN" and site[1].tag not in ("NN", "NNS"):
        if word in MASS_NOUNS and word[-1] not in "sy":
            yield Corruption(3, "number", word + ("es" if word.endswith("ch") else "s"))
        elif cue.lower in _SINGULAR_CUES:
            yield Corruption(0.6, "number", site.form("NNS"))


def _confused(site: Position) -> Iterator[Corruption]:
    word = site[0].lower
    if word in CONFUSED_WITH and word not in ARTICLES:
        # Otherwise "to" and "of" would take all the examples.
        yield Corruption(
            min(3, 10 ** (0.7 * (5.9 - zipf(word)))), "confused-word", site.rng.choice(CONFUSED_WITH[word])
        )
    if word == "have" and site[-1].tag == "MD" and site[1].tag == "VBN":
        yield Corruption(5, "confused-word", "of")
    if word + site[1].lower in OPEN_OR_CLOSED and site[1].gap:
        yield Corruption(5, "confused-word", word + site[1].lower, 2)


def _word_order(site: Position) -> Iterator[Corruption]:
    a, b, c = site[0], site[1], site[2]
    if not (site.at and b.is_word and b.gap):
        return
    yield Corruption(
        0.5 if (a.tag, b.tag) in (("JJ", "NN"), ("JJ", "NNS")) else 0.06, "word-order", f"{b.text} {a.text}", 2
    )
    if (
        a.tag == "RB"
        and a.lower != "not"
        and b.tag[:1] == "V"
        and b.lower not in AUXILIARIES
        and c.tag in ("DT", "PRP$")
    ):
        yield Corruption(4, "word-order", f"{b.text} {a.text}", 2)
    if site[-1].tag in ("WRB", "WP") and site.at > 1:  # A question's order in an indirect question.
        size = next((n for n in (1, 2, 3) if site[n].tag in FINITE_TAGS), 0)
        if size and all(site[n].tag[:1] in ("D", "N", "P", "J") for n in range(size)):
            subject, verb = " ".join(site[n].text for n in range(size)), site[size]
            if verb.lower in BE or verb.tag == "MD":
                yield Corruption(15, "word-order", f"{verb.text} {subject}", size + 1)
            elif base := inflect(verb.lower, "VB"):
                yield Corruption(10, "word-order", f"{inflect('do', verb.tag)} {subject} {base}", size + 1)


def _missing(site: Position) -> Iterator[Corruption]:
    word, tag = site[0].lower, site[0].tag
    if not site[1].is_word:
        return
    if word in ("has", "have") and (site[1].lower == "been" or site[1].tag == "VBN"):
        yield Corruption(1.2 if site[1].lower == "been" else 0.1, "missing-word", "")
    elif word in BE:
        yield Corruption(1.2, "missing-word", "")
    elif tag == "TO" or (word in AUXILIARIES and (site[1].lower == "not" or site[1].tag == "PRP")):
        yield Corruption(0.7, "missing-word", "")
    elif tag in ("PRP", "EX", "WDT", "WP") and site[1].tag in FINITE_TAGS and site.at:
        yield Corruption(1.5 if word in ("it", "there") else 0.3, "missing-word", "")
    elif tag == "IN" and word in PREPOSITIONS:
        yield Corruption(0.7 if site[-1].tag[:1] in ("V", "J") else 0.2, "missing-word", "")


def _extra(site: Position) -> Iterator[Corruption]:
    tag, before = site[0].tag, site[-1]
    if tag in ("DT", "PRP$", "PRP") and before.tag[:1] == "V" and before.lower not in AUXILIARIES:
        yield Corruption(1, "extra-word", site.rng.choice(("about", "to", "of", "for", "with", "on", "in", "at")), 0)
    if tag == "DT" and before.lower in ("despite", "near", "like", "behind", "without", "during"):
        yield Corruption(3, "extra-word", "of", 0)
    if tag in ("VBZ", "VBP") and before.tag in ("NN", "NNS"):
        yield Corruption(0.4, "extra-word", "it" if tag == "VBZ" else "they", 0)
    if tag in ("JJR", "JJS") and site[0].lower not in ("more", "most", "less", "least"):
        yield Corruption(3, "extra-word", "more" if tag == "JJR" else "most", 0)
    yield Corruption(0.02, "extra-word", site.rng.choice(("the", "a", "is", "to", "of", "that", "be", "it", "in")), 0)


def _word_form(site: Position) -> Iterator[Corruption]:
    word = site[0].lower
    if site[0].tag in ("JJ", "RB") and (other := change("adverb" if site[0].tag == "JJ" else "adjective", word)):
        yield Corruption(0.3 if site[0].tag == "JJ" else 1.5, "word-form", other)
    if site[0].tag in ("JJ", "RB", "NN", "VB"):
        part = {"J": "ADJ", "R": "ADV", "N": "NOUN", "V": "VERB"}[site[0].tag[0]]
        for other in site.near.get(word, ())[:14]:
            is_other_part = lemmas(other) and part not in lemmas(other) and not other.endswith(("ing", "ed"))
            if is_other_part and same_family(word, other) and not same_lemma(word, other):
                yield Corruption(1 if part in ("ADJ", "ADV") else 0.3, "word-form", other)


def _choice(site: Position) -> Iterator[Corruption]:
    if site[0].misfits:
        is_preposition = site[0].tag == "IN"
        yield Corruption(
            0.8 if is_preposition else 1,
            "preposition" if is_preposition else "choice",
            site.rng.choice(site[0].misfits),
        )


def _spelling(site: Position) -> Iterator[Corruption]:
    word = site[0].lower
    if len(word) >= 3 and word.isalpha() and site[0].tag != "NNP" and familiarity(word) is Familiarity.COMMON:
        wrong = misspell(word, site.rng)
        if site.rng.random() < 0.1:
            wrong = misspell(wrong, site.rng)
        if familiarity(wrong) is not Familiarity.COMMON:
            yield Corruption(len(word) ** 1.5, "spelling", wrong)
        elif not same_lemma(word, wrong):
            yield Corruption(4 * len(word) ** 1.5, "confused-word", wrong)


def _marks(site: Position) -> Iterator[Corruption]:
    word, tag, before = site[0].lower, site[0].tag, site[-1]
    if word == "," and not any(unit.text == "," for unit in site.units[: site.at]):
        opener = site.units[0].lower
        if (opener in SUBORDINATORS and site.at > 4 and site[1].tag != "CC") or (
            opener in LINKING_ADVERBS and site.at == 1
        ):
            yield Corruption(1, "comma", "")
    elif (
        word == "-" and not site[0].gap and not site[1].gap and site[1].tag in ("VBN", "VBG") and site[2].tag[:1] == "N"
    ):
        yield Corruption(0.5, "hyphen", "")
    elif word == "'" and not site[0].gap and before.tag == "NNS" and site[1].tag[:1] in ("N", "J"):
        yield Corruption(4, "apostrophe", "")
    elif word.endswith("'s") and tag[:1] == "N":
        yield Corruption(3, "apostrophe", site[0].text[:-2] + site.rng.choice(("s", "s", "")))
    elif tag in ("NNS", "VBZ") and word.endswith("s") and word not in AUXILIARIES:
        yield Corruption(0.06, "apostrophe", site[0].text[:-1] + "'s")
    elif word in ("that", "if", "whether", "what", "how") and before.tag[:1] in ("V", "J"):
        yield Corruption(2, "comma", ",", 0)
    if tag in FINITE_TAGS and before.tag in ("NN", "NNS") and all(unit.is_word for unit in site.units[: site.at]):
        yield Corruption(0.3, "comma", ",", 0)
    if before.lower in ("although", "because", "that") and site[0].is_word:
        yield Corruption(0.2, "comma", ",", 0)


def _case(site: Position) -> Iterator[Corruption]:
    text = site[0].text
    if site.at and text.istitle() and site[-1].is_word and familiarity(text) is Familiarity.COMMON:
        if text == "I" or familiarity(text.lower()) is not Familiarity.COMMON or text in ("March", "May", "China"):
            yield Corruption(2, "case", text.lower())
    elif site.at and text.islower() and site[0].tag in ("NN", "NNS") and site.units[-1].text == ".":
        yield Corruption(0.03, "case", text.capitalize())


def _spacing(site: Position) -> Iterator[Corruption]:
    word = site[0].lower
    if site[0].text.islower():
        for cut in range(2, len(word) - 2):
            if min(zipf(word[:cut]), zipf(word[cut:])) > 4 and familiarity(word[cut:]) is Familiarity.COMMON:
                yield Corruption(1, "spacing", f"{word[:cut]} {word[cut:]}")
        if site[1].gap and site[1].text.islower() and not same_lemma(word, word + site[1].text):
            yield Corruption(0.03, "spacing", word + site[1].text, 2)


def _comparison(site: Position) -> Iterator[Corruption]:
    word, tag = site[0].lower, site[0].tag
    if tag in ("JJR", "JJS") and word not in ("more", "most", "less", "least"):
        yield Corruption(3, "comparison", f"{'more' if tag == 'JJR' else 'most'} {site.form('JJ')}")
        if site[1].lower == "than":
            yield Corruption(2, "comparison", site.form("JJ"))
    elif tag == "JJ" and site[-1].lower in ("as", "very"):
        yield Corruption(0.5, "comparison", site.form("JJR"))


# Each generator's share of the slips, before the weights of its edits in the sentence at hand.
_GENERATORS: dict[Callable[[Position], Iterator[Corruption]], float] = {
    _agreement: 1.1,
    _verb_form: 1.2,
    _article: 1.0,
    _number: 0.8,
    _confused: 0.9,
    _word_order: 0.35,
    _missing: 0.8,
    _extra: 0.5,
    _word_form: 0.6,
    _spelling: 0.45,
    _marks: 0.45,
    _case: 0.2,
    _spacing: 0.15,
    _comparison: 0.25,
}


def add_slip(example: Example, near: dict[str, list[str]], rng: random.Random) -> Example:
    units = example.units
    sites = [
        Position(units, at, rng, near)
        for at, unit in enumerate(units)
        if (unit.gap or not at or not unit.is_word) and is_free(example, at)
    ]
    first = [_choice] if rng.random() < 0.6 else []  # Few sentences have been given wrong words to choose from.
    for generate in first + rng.choices(list(_GENERATORS), list(_GENERATORS.values()), k=8):
        reach = [site for site in sites if site[0].is_word or generate is _marks]
        edits = [(s.at, e) for s in reach for e in generate(s) if e.words != s[0].text or not e.length]
        weights = [edit.weight for _, edit in edits]
        if rng.random() < sum(weights) ** 0.5 * (1 if generate is _choice else 0.5):
            at, edit = rng.choices(edits, weights)[0]
            words = edit.words.split()
            if len(words) == edit.length == 1 and edit.kind != "case":
                words = [match_case(words[0], units[at].text)]
            return put(example, at, edit.length, words, edit.kind)
    return example
