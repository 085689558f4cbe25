"""The default models."""

DEFAULT_MODEL = "distilbert/distilroberta-base"
DEFAULT_CAUSAL_MODEL = "distilbert/distilgpt2"

# The adapter fits this revision only.
REVISIONS = {DEFAULT_MODEL: "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b"}
