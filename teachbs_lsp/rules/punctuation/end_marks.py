"""The mark at the end of a paragraph, and those around direct speech."""

from teachbs_lsp.models.tagging import FINITE_TAGS
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.slips import Found, Slip, either, watch_for

_SAID = either("said says replied added answered whispered explained asked shouted")
_SPEAKER = either("he she they I we")


def _ends_a_paragraph(evidence: Evidence, found: Found) -> bool:
    if evidence.kind is not Kind.PARAGRAPH or not evidence.place.after.endswith((".", "?", "!")):
        return False
    last = evidence.unit_at(found.start("at"))
    return evidence.tag(last) in ("NN", "NNS") and any(evidence.tag(at) in FINITE_TAGS for at in range(last))


watch_for(
    Slip(
        "speech-mark",
        '"',
        rf"""(?<![.A-Z])(?P<at>(?P<word>\b[A-Za-z][a-z']+)\.)" {_SPEAKER} {_SAID}[.,]""",
        r"\g<word>,",
        "The sentence goes on after the speech, so the speech ends in a comma.",
    ),
    Slip(
        "speech-mark",
        '"',
        rf"""(?:^|\s)"[A-Z][^"]* (?P<at>[a-z']+)" {_SPEAKER} {_SAID}[.,]""",
        r"\g<at>,",
        "A comma parts the speech from the words that report it.",
    ),
    Slip(
        "comma-before-speech",
        '"',
        rf"""^(?:I|He|She|They|We|[A-Z][a-z]+(?<!It)) (?P<at>{_SAID}) "[A-Z][^"]* [^"]*[.?!]"$""",
        r"\g<at>,",
        "A comma belongs between “{old}” and the words that are spoken.",
    ),
    Slip(
        "doubled-mark",
        '"',
        rf"""[a-z][?!]"(?P<at>,) {_SPEAKER} {_SAID}\b""",
        "",
        "The mark at the end of the speech is enough.",
    ),
    Slip(
        "missing-full-stop",
        "^i ^we ^it ^he ^she ^they ^you ^this ^the ^there ^my",
        r"^[A-Z][^:]{20,} (?P<at>[a-z]{3,})$(?<!following)(?<!example)(?<!command)",
        r"\g<at>.",
        "The paragraph's last sentence has no full stop.",
        _ends_a_paragraph,
    ),
)
