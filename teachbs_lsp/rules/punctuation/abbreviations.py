"""Dots in abbreviations. British guides leave out all the dots, so only a half-dotted form is wrong."""

from teachbs_lsp.rules.slips import Slip, watch_for

_WRITTEN = "This abbreviation is written “{new}”"

watch_for(
    Slip("abbreviation-dots", "g eg", r"(?<![\w.])(?P<e>[Ee])(?:\.g|g\.)(?=[ ,:])", r"\g<e>.g.", _WRITTEN),
    Slip("abbreviation-dots", "e ie", r"(?<![\w.])(?P<i>[Ii])(?:\.e|e\.)(?=[ ,:])", r"\g<i>.e.", _WRITTEN),
    Slip("abbreviation-dots", "al", r"\bet\. ?al\b\.?", "et al.", _WRITTEN),
    Slip("abbreviation-dots", "c", r"\be\.t\.c\b\.?", "etc.", _WRITTEN),
    Slip("abbreviation-dots", "etc", r"\betc(?:\.{3,}| \.\.\.)", "etc.", "“etc.” already says that the list goes on."),
    Slip("abbreviation-dots", "m", r"(?<=\d )(?P<half>[ap])\.m(?=[ ,?!])", r"\g<half>.m.", _WRITTEN),
    Slip("abbreviation-dots", "u", r"(?<![\w.])U\.(?:S\.A|S|K)(?=[ ,?!])", r"\g<0>.", _WRITTEN),
)
