"""Builds the tables of word forms from LemmInflect, which takes half a second and much memory to load its own."""

import lemminflect

from teachbs_lsp.english.forms import INFLECTIONS, LEMMAS


def build_forms() -> None:
    source = lemminflect.Lemmatizer()
    words = {word.lower() for word in (*source._getLemmaDict(), *source._getOverridesDict())}
    lemmas = {word: found for word in words if (found := lemminflect.getAllLemmas(word))}
    LEMMAS.write(
        {word: ";".join(",".join((part, *each)) for part, each in found.items()) for word, found in lemmas.items()}
    )
    roots = {(each[0], part) for found in lemmas.values() for part, each in found.items()}
    forms = {f"{root},{part}": lemminflect.getAllInflections(root, part) for root, part in roots}
    INFLECTIONS.write(
        {key: ";".join(f"{tag},{each[0]}" for tag, each in found.items()) for key, found in forms.items() if found}
    )
