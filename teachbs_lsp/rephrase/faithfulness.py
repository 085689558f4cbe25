"""Whether a rewrite says what its sentence says. It errs on the side of no: even a synonym counts as a new claim."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import combinations, pairwise

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.engine.guard import is_misspelling_of, keeps_the_meaning
from teachbs_lsp.engine.revision import applied
from teachbs_lsp.english.forms import base_forms, inflect, lemmas, same_lemma
from teachbs_lsp.english.lexicon import are_antonyms
from teachbs_lsp.english.word_classes import ARTICLES, AUXILIARIES, BE, PREPOSITIONS, SUBJECT_PRONOUNS, word_set
from teachbs_lsp.prose.words import STAND_IN, WORD

_TOKEN = re.compile(rf"[^\W_]+(?:'[^\W_]+)*|{STAND_IN}")
# Words that hold a sentence together and claim nothing, so they may come and go.
_GLUE = (
    ARTICLES
    | AUXILIARIES
    | word_set("of in on at to for with by from about into as among during throughout within upon per")
    | word_set("and that which who whom whose it its there this these those")
)
# As in "make a decision". They may go, but not come.
_PADDING = word_set("make makes made making perform performs performed fact thing things really actually")
# Each line is the ways to say one thing. The first stands for the rest.
_SAME = """
not, no
can, could, possible, able, possibility, ability
may, might, maybe, perhaps, possibly
must, have to, has to, had to, need to, needs to
should, ought to
will, shall, going to
because, due to the fact that, because of, due to
so, therefore, thus, hence, that is why, consequently, as a result
but, however, although, even though, though, despite the fact that
also, too, as well, in addition, additionally, moreover, furthermore
all, every, each, entire, whole
many, much, a lot of, lots of, numerous
several, a few
some, a little
roughly, approximately, circa
example, instance
person, people, persons, peoples
big, large
kind, type, sort, kinds, types, sorts
to, in order to, so as to
i, me, my, mine, myself
we, us, our, ours, ourselves
you, your, yours, yourself, yourselves
he, him, his, himself
she, her, hers, herself
they, them, their, theirs, themselves
"""
_STANDS_FOR = {way: line.partition(",")[0] for line in _SAME.strip().splitlines() for way in line.split(", ")}
_WAY = re.compile(rf"\b(?:{'|'.join(sorted(_STANDS_FOR, key=len, reverse=True))})\b")
_SPELLED_OUT = {
    r"\bcan(?:'t|not)\b": "can not", r"\bwon't\b": "will not", r"n't\b": " not", r"'ll\b": " will", r"'d\b": " would",
    r"'re\b": " are", r"'ve\b": " have", r"'m\b": " am", r"\b(it|that|here|there|he|she|what|who)'s\b": r"\1 is",
    r"\bimpossible\b": "not possible", r"\bunable\b": "not able", r"\b(?:about|around)(?= \W?\d)": "roughly",
}  # fmt: skip
_ENDINGS = re.compile(r"(?:[ai]tion|s?ion|de|ment|[ae]nc[ey]|ness|ity|[ae]nt|al|ful|ive|ing|ed|ly|[eyi])$")
_SHORTEST_STEM = 4
_DIRECTION = re.compile(rf"\b(to|from|by|into) (?:\w+ly |the |an? )?([$€£]?\d[\d.,]*\d|{STAND_IN}|\w+)")
_MARKS = re.compile(r"[^\w\s.,;:'\-–—]|_|(?<!\w)'|'(?!\w)")
_JOINS = re.compile(r"\band\b|[.;] ")  # With a comma in the place of "and", other things may seem to be listed.
_CAPITALS = re.compile(r"\b\w+[A-Z]\w*?(?=s?\b)")  # As in "DNA" or "toString", whose case is part of the name.
_CONTRACTION = re.compile(r"\b\w+'\w+")
_UNIT = re.compile(r"\s*(?:\w+(?:[-'.,/]\w+)*|\S)")
_WORDS_APART = 2  # Changes that are closer are likely to need each other.
_REPEAT_REACH = 2  # In claims. Further on, a word that is said again has a role of its own.
_RELATIVES = word_set("that which who whom whose")
_PAST = word_set("was were did had")


def _spelled_out(text: str) -> str:
    for short, long in _SPELLED_OUT.items():
        text = re.sub(short, long, text, flags=re.IGNORECASE)
    return text


def without_new_contractions(sentence: str, rewrite: str) -> str:
    """Where the writer spells the words out, so does the rewrite."""

    def as_written(short: re.Match[str]) -> str:
        long = _spelled_out(short[0]).replace("can not", "cannot")
        is_new = short[0].lower() not in sentence.lower() and re.search(rf"(?i)\b{long}\b", sentence)
        return short[0][0] + long[1:] if is_new else short[0]

    return _CONTRACTION.sub(as_written, rewrite)


def _claims(text: str) -> list[str]:
    """The words that carry meaning, in order. Each stand-in is one of its own."""
    words = _TOKEN.findall(_WAY.sub(lambda way: _STANDS_FOR[way[0]], text.lower()))
    numbered = (f"{word}{words[:at].count(word)}" if word == STAND_IN else word for at, word in enumerate(words))
    return [word for word in numbered if word not in _GLUE]


def _stems(word: str) -> set[str]:
    roots = {*base_forms(word), *(lemma for group in lemmas(word).values() for lemma in group)}
    return {stem for root in roots for stem in (root, _ENDINGS.sub("", root)) if len(stem) >= _SHORTEST_STEM}


def _is_form_of(old: str, new: str) -> bool:
    """Such as "measure" and "measurements", or a misspelling and its word. "Good" and "best" are two claims."""
    if old == new or not (old.replace("'", "").isalpha() and new.replace("'", "").isalpha()):
        return old == new
    if are_antonyms(old, new) or _degree(old) != _degree(new):
        return False
    is_inflected = same_lemma(old, new) or not set(base_forms(old)).isdisjoint(base_forms(new))
    return is_inflected or not _stems(old).isdisjoint(_stems(new)) or is_misspelling_of(old, new)


def _degree(word: str) -> str | None:
    return next((tag for tag in ("JJR", "JJS") if inflect(word, tag) == word), None)


def _paired(old: list[str], new: list[str]) -> list[int] | None:
    """For each of the new claims, which old one it is. None if one was added or lost."""
    left, pairs = dict(enumerate(old)), list[int]()
    for word in new:
        forms = [at for at, each in left.items() if each == word] or [a for a in left if _is_form_of(left[a], word)]
        if forms:
            pairs.append(forms[0])
            del left[forms[0]]
        elif word in old and word in _STANDS_FOR:  # Such as "we" twice.
            pairs.append(old.index(word))
        else:
            return None
    lost = {at for at, word in left.items() if word not in _PADDING}

    def is_repeat(at: int) -> bool:
        """As in "old pumps and new pumps", or "because…, so…"."""
        reach = len(old) if old[at] in _STANDS_FOR else _REPEAT_REACH
        is_kept = any(old[other] == old[at] and abs(other - at) <= reach for other in pairs)
        return is_kept or (old[at] == "so" and "because" in new)

    # A repeated phrase says something new in its place.
    is_phrase = any(at + 1 in lost and _STANDS_FOR.keys().isdisjoint(old[at : at + 2]) for at in lost)
    return pairs if not is_phrase and all(map(is_repeat, lost)) else None


def _denied(claims: list[str]) -> list[str]:
    """The claim that follows each negation. In "not possible for us to go", as in "we cannot go", it is "go"."""
    rest = [word for word in claims if word not in _PADDING and word not in SUBJECT_PRONOUNS and word != "can"]
    return [following for word, following in pairwise([*rest, ""]) if word == "not"]


def _is_past(words: list[str], at: int) -> bool:
    word, before = words[at], words[max(at - 2, 0) : at]
    is_past_form = inflect(word, "VBD") == word != inflect(word, "VB")
    is_participle = not AUXILIARIES.isdisjoint(before) or not (ARTICLES | PREPOSITIONS).isdisjoint(before[-1:])
    return word in _PAST or (is_past_form and not is_participle)


def _keeps_the_time(old: list[str], new: list[str]) -> bool:
    """No verb leaves the past. One may join it, if another is there already."""
    was, now = (sum(_is_past(words, at) for at in range(len(words))) for words in (old, new))
    return now + new.count("could") - old.count("could") >= was if was else not now


def _agents(words: list[str]) -> int:
    """How many passives name who acts, as in "was seen by"."""
    places = (at for at, (verb, by) in enumerate(pairwise(words)) if by == "by" and inflect(verb, "VBN") == verb)
    return sum(not BE.isdisjoint(words[:at]) for at in places)


def _links(words: list[str]) -> Iterator[tuple[str, ...]]:
    """Such as ("owner", "of", "house")."""
    bare = [word if word in PREPOSITIONS else word.removesuffix("s") for word in words if word not in ARTICLES]
    return (link for link in zip(bare, bare[1:], bare[2:], strict=False) if link[1] in PREPOSITIONS)


def _keeps_the_roles(old: list[str], new: list[str], order: list[int]) -> bool:
    """A phrase may move. But two that change places around a third change who does what, unless the voice does too."""
    is_turned = any(a > b > c for a, b, c in combinations(order, 3))
    flipped = {link[::-1] for link in _links(old)} - set(_links(old))
    return is_turned == (_agents(old) != _agents(new)) and flipped.isdisjoint(_links(new))


def _keeps_the_directions(old: str, new: str) -> bool:
    """To fall to 5 is not to fall by 5."""
    before, after = _DIRECTION.findall(old), _DIRECTION.findall(new)
    both = {target for _, target in before} & {target for _, target in after}
    return [each for each in before if each[1] in both] == [each for each in after if each[1] in both]


def is_faithful(sentence: str, rewrite: str) -> bool:
    """Both are prose."""
    old, new = _spelled_out(sentence), _spelled_out(rewrite)
    old_claims, new_claims = _claims(old), _claims(new)
    if (order := _paired(old_claims, new_claims)) is None or sorted(_MARKS.findall(old)) != sorted(_MARKS.findall(new)):
        return False
    denied, old_words, new_words = _denied(old_claims), WORD.findall(old.lower()), WORD.findall(new.lower())
    return (
        keeps_the_meaning(old, Edit(0, len(old), new))
        and set(_CAPITALS.findall(old)) == set(_CAPITALS.findall(new))
        and len(denied) == len(_denied(new_claims))
        and all(map(_is_form_of, denied, _denied(new_claims)))
        and _keeps_the_time(old_words, new_words)
        and _keeps_the_roles(old_words, new_words, order)
        and _keeps_the_directions(old, new)
        and len(_JOINS.findall(new)) >= len(_JOINS.findall(old))
    )


def _changes(sentence: str, rewrite: str) -> Iterator[Edit]:
    old, new = _UNIT.findall(sentence), _UNIT.findall(rewrite)
    *blocks, end = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    a = b = 0
    for same in (*(each for each in blocks if each.size >= _WORDS_APART), end):
        if old[a : same.a] != new[b : same.b]:
            yield Edit(len("".join(old[:a])), len("".join(old[: same.a])), "".join(new[b : same.b]))
        a, b = same.a + same.size, same.b + same.size


def _ties(text: str) -> Counter[str]:
    """The words that tie one phrase to another. One relative pronoun is as good as the next."""
    words = ("that" if word in _RELATIVES else word for word in WORD.findall(text.lower()))
    return Counter(word for word in words if word in PREPOSITIONS or word in ("to", "that", "and"))


def stands_alone(sentence: str, changed: str) -> bool:
    """A new tie, or an infinitive that is undone, belongs to the rewrite's own build, which the sentence lacks."""
    old, new = _ties(sentence), _ties(changed)
    return new <= old and new["to"] == old["to"] and is_faithful(sentence, changed)


def faithful_part(sentence: str, rewrite: str) -> str | None:
    """The sentence with only those of the rewrite's changes that are faithful. None if there are none.

    A small model often mends two faults, and swaps a word or drops a phrase somewhere else.
    """
    if ("?" in sentence) != ("?" in rewrite):  # Its word order is that of another kind of sentence.
        return None
    changes = [each for each in _changes(sentence, rewrite) if stands_alone(sentence, each.apply(sentence))]
    text = applied(sentence, changes)
    return text if changes and is_faithful(sentence, text) else None
