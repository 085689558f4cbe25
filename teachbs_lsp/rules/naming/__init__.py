"""What `sharpening` needs of the tagger's naming."""

from teachbs_lsp.rules.grammar.naming import Change, name

__all__ = ["Change", "name"]
