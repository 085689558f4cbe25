"""Makes fragments and run-ons from correct sentences, and correct text that resembles them."""

import random
from dataclasses import replace

from teachbs_lsp.english.word_classes import ARTICLES, BE, SUBORDINATORS
from teachbs_lsp.models.tagging import FINITE_TAGS
from teachbs_lsp.prose.words import STAND_IN
from training.data.example import Example, Unit, as_correct, capitalised, uncapitalised

STOP = Unit(".", gap="")
_COMMA = Unit(",", gap="")
_SUBJECT_TAGS = ("DT", "PRP", "PRP$", "NN", "NNS", "NNP", "EX", "FUSED", "JJ", "CD")
_OPENERS = ("because", "because", "although", "even though", "while", "whereas", "if", "when", "since", "unless")


def finite_verbs(units: tuple[Unit, ...]) -> list[int]:
    return [at for at, unit in enumerate(units) if unit.tag in FINITE_TAGS]


def is_statement(example: Example) -> bool:
    """A main clause that starts with its subject and ends with a full stop."""
    units, verbs = example.units, finite_verbs(example.units)
    return (
        bool(verbs)
        and units[-1].text == "."
        and units[0].tag in _SUBJECT_TAGS
        and all(u.is_word or u.text in ",-" for u in units[:-1])
        and not any(u.tag in ("WDT", "WP", "WRB") or u.lower == "that" for u in units[: verbs[0]])
    )


def _words(phrase: str) -> tuple[Unit, ...]:
    return tuple(Unit(word) for word in phrase.split())


def _as_sentence(units: tuple[Unit, ...], example: Example, fragment: str) -> Example:
    return Example((capitalised(units[0]), *units[1:]), example.source, fragment)


def make_fragment(example: Example, rng: random.Random) -> Example:
    """`example` must be a statement."""
    units, verbs = example.units, finite_verbs(example.units)
    verb = verbs[0]
    options = []
    if _COMMA.text not in (unit.text for unit in units) and rng.random() < 0.6:
        opened = (*_words(rng.choice(_OPENERS)), uncapitalised(units[0]), *units[1:])
        options.append((opened, "dependent"))
    if units[verb].tag != "FUSED":
        if verb >= 4 and units[verb - 1].tag[:1] == "N":
            options += [((*units[:verb], STOP), "no-verb")] * 3
        if len(verbs) == 1 and units[verb].lower in BE and units[verb + 1].tag in ("JJ", "RB", "VBG", "IN", "DT"):
            options.append(((*units[:verb], *units[verb + 1 :]), "no-verb"))
        if len(verbs) == 1 and units[verb - 1].tag in ("NN", "NNS") and rng.random() < 0.4:
            options.append(((*units[:verb], Unit(rng.choice(("that", "which"))), *units[verb:]), "no-verb"))
        if len(units) - verb > 4 and (units[verb].tag in ("VBD", "MD") or units[verb].lower in BE):
            options.append((units[verb:], "no-subject"))
    for at in range(verb + 1, len(units) - 4):
        if _COMMA.text in (unit.text for unit in units[at:]):
            continue
        if units[at].lower in ("which", "because", "although", "whereas"):
            options.append((units[at:], "dependent"))
        elif at > verbs[-1] and units[at].lower in (*ARTICLES, "such") and rng.random() < 0.3:
            options.append((units[at:], "no-verb"))
    if not options:
        return example
    chosen, fragment = rng.choice(options)
    return _as_sentence(chosen, example, fragment)


def join(first: Example, second: Example, rng: random.Random) -> Example:
    """Two statements as one sentence: a run-on half of the time, so that length gives nothing away."""
    left, opening, right = first.units[:-1], uncapitalised(second.units[0]), second.units[1:]
    draw = rng.random()
    if draw < 0.5:
        units = (*left, *[_COMMA][: draw < 0.22], replace(opening, slip="run-on"), *right)
        correct = Example((*left, STOP, opening, *right), first.source).text
        return Example(units, first.source, "whole", correct)
    if draw < 0.7:
        opener = _words(rng.choice(_OPENERS))
        units = (*opener, uncapitalised(left[0]), *left[1:], *[_COMMA][: rng.random() < 0.8], opening, *right)
    else:
        links: list[tuple[Unit, ...]]
        links = [(Unit(";", gap=""),), (Unit(rng.choice(sorted(SUBORDINATORS))),), (Unit("and"),)]
        links += [(_COMMA, Unit(word)) for word in ("and", "but", "so")]
        units = (*left, *rng.choice(links), opening, *right)
    return as_correct(_as_sentence(units, first, "whole"))


def unlink(example: Example, rng: random.Random) -> Example:
    """Take the link from between two clauses that belong together, if there is one."""
    units = example.units
    for at in range(3, len(units) - 4):
        width = (
            1 if units[at].text == ";" else 2 * (units[at].text == "," and units[at + 1].lower in ("and", "but", "so"))
        )
        right = Example(units[at + width :], example.source)
        if width and finite_verbs(units[:at]) and is_statement(right) and finite_verbs(right.units)[0] <= 3:
            rest = (replace(right.units[0], slip="run-on"), *right.units[1:])
            correct = Example((*units[:at], STOP, *rest), example.source).text
            return replace(example, units=(*units[:at], *[_COMMA][: rng.random() < 0.4], *rest), correct=correct)
    return example


def restyle(example: Example, rng: random.Random) -> Example:
    """Now and then, make a correct sentence look unusual in a way that is still correct."""
    units, draw = example.units, rng.random()
    if draw < 0.05 and len(units) > 4:  # Half typed, or a list item.
        return Example(units[: rng.choice((len(units) - 1, rng.randrange(3, len(units))))], example.source)
    if draw < 0.07 and units[-1].text == ".":  # Dialogue.
        speaker = (Unit(rng.choice(("he", "she", "I", "they"))), Unit(rng.choice(("said", "replied", "whispered"))))
        quoted = (Unit('"'), replace(units[0], gap=""), *units[1:-1], _COMMA, Unit('"', gap=""))
        return replace(example, units=(*quoted, *speaker, STOP))
    if draw < 0.2 and units[-1].is_word and 2 < len(units) < 8:  # A heading, which may drop its articles.
        kept = tuple(unit for unit in units if unit.lower not in ARTICLES) or units
        titled = tuple(capitalised(u) if u.tag[:1] in "NJVR" else u for u in kept)
        return _as_sentence(titled if draw < 0.11 else kept, example, "")
    at = rng.randrange(len(units))
    is_name = units[at].tag in ("NNP", "CD") and not units[at].slip
    if draw < 0.45 and at and is_name and units[at - 1].lower not in ("a", "an"):
        return replace(example, units=(*units[:at], Unit(STAND_IN, gap=units[at].gap), *units[at + 1 :]))
    return example
