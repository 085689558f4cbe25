"""Finds wrong word choices to train on: related words that a masked LM clearly rejects in a slot.

It must not be the one that checking asks, or the judge would learn to trust that model's own dislikes.
"""

import random
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import torch
from tokenizers import Tokenizer

from teachbs_lsp.english.forms import inflect, same_family, same_lemma
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.word_classes import AUXILIARIES, FUNCTION_WORDS, PREPOSITIONS
from teachbs_lsp.scoring.formulas import frequency, zipf
from training.data.example import Example, Unit
from training.errors.unpadded import Encoded, batched, ids_of

_NEIGHBOURS = 48
_LEAST_LOG_PROBABILITY = -3.0  # Below this the context does not call for the written word.
_LEAST_MARGIN = 4.0


class Neighbours:
    """Common whole words that lie near each other in the model's embedding space."""

    def __init__(self, model: Any, tokenizer: Tokenizer) -> None:
        self.ids = {
            word: index
            for token, index in sorted(tokenizer.get_vocab().items())
            if token[0] == "Ġ" and (word := token[1:]).isalpha() and word.islower()
            if familiarity(word) is Familiarity.COMMON and zipf(word) > 3
        }
        words = list(self.ids)
        embeddings = model.get_input_embeddings().weight.detach().float()
        vectors = torch.nn.functional.normalize((embeddings - embeddings.mean(0))[list(self.ids.values())])
        nearest = torch.cat([(part @ vectors.T).topk(_NEIGHBOURS).indices for part in vectors.split(1000)])
        self.near = {word: [words[i] for i in row[1:]] for word, row in zip(words, nearest.tolist(), strict=True)}

    def rivals(self, unit: Unit) -> dict[str, float]:
        """Words that could take this one's place grammatically, weighted by how tempting they are."""
        if unit.tag == "IN" and unit.text in PREPOSITIONS:
            return {word: frequency(word) ** 0.7 for word in sorted(PREPOSITIONS - {unit.text})}
        rivals: dict[str, float] = {}
        for rank, word in enumerate(self.near[unit.text]):
            form = inflect(word, unit.tag)
            related = same_lemma(word, unit.text) or same_family(word, unit.text)
            if form and form in self.ids and not related and word not in FUNCTION_WORDS:
                rivals.setdefault(form, frequency(word) ** 0.5 / (rank + 8))
        if unit.tag[0] == "V":
            # Learners reach for a light verb where English has a fixed one.
            for verb in ("make", "do", "take", "get", "give", "put", "say"):
                if (form := inflect(verb, unit.tag)) in self.ids and not same_lemma(verb, unit.text):
                    rivals.setdefault(str(form), 0.0002)
        return rivals


def _slots(encoded: Encoded, neighbours: Neighbours, rng: random.Random) -> list[tuple[int, int]]:
    """A few well-separated words to mask together, as (unit, token position)."""
    options = []
    for index, group in zip(encoded.words, encoded.groups, strict=True):
        unit = encoded.example.units[index]
        is_content = unit.tag[0] in "VNJR" and unit.text not in FUNCTION_WORDS | AUXILIARIES
        is_preposition = unit.tag == "IN" and unit.text in PREPOSITIONS
        if len(group) == 1 and not unit.slip and unit.text in neighbours.ids and (is_content or is_preposition):
            options.append((rng.random() * (0.5 if unit.tag[0] == "V" else 1), index, group.start))
    chosen: list[tuple[int, int]] = []
    for _, index, position in sorted(options):
        if all(abs(index - other) > 4 for other, _ in chosen):
            chosen.append((index, position))
    return chosen


@torch.no_grad()
def add_misfits(
    model: Any, tokenizer: Tokenizer, neighbours: Neighbours, examples: list[Example], rng: random.Random
) -> Iterator[Example]:
    mask_id = tokenizer.get_vocab()["<mask>"]
    for batch in batched(tokenizer, examples, rng):
        slots = [(row, *slot) for row, encoded in enumerate(batch) for slot in _slots(encoded, neighbours, rng)]
        units = [list(encoded.example.units) for encoded in batch]
        if slots:
            where = ([row for row, _, _ in slots], [position for _, _, position in slots])
            ids = ids_of(batch)
            ids[where] = mask_id
            states = model.base_model(input_ids=ids).last_hidden_state[where]
            all_scores = model.lm_head(states).float().log_softmax(1).cpu().numpy()
            for (row, index, _), scores in zip(slots, all_scores, strict=True):
                unit = units[row][index]
                written = scores[neighbours.ids[unit.text]]
                if written < _LEAST_LOG_PROBABILITY:
                    continue
                rivals = neighbours.rivals(unit)
                rejected = [word for word in rivals if scores[neighbours.ids[word]] < written - _LEAST_MARGIN]
                if rejected:
                    misfits = rng.choices(rejected, [rivals[word] for word in rejected], k=6)
                    units[row][index] = replace(unit, misfits=tuple(misfits))
        for encoded, changed in zip(batch, units, strict=True):
            yield replace(encoded.example, units=tuple(changed))
