"""The default models."""

DEFAULT_MODEL = "distilbert/distilroberta-base"
DEFAULT_TAGGER_MODEL = "FacebookAI/roberta-base"
DEFAULT_CAUSAL_MODEL = "distilbert/distilgpt2"

# The tagger's adapter and the judge fit these revisions only.
REVISIONS = {
    DEFAULT_MODEL: "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b",
    DEFAULT_TAGGER_MODEL: "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
}
# The published hash of model.safetensors at that revision.
WEIGHTS_SHA256 = {
    DEFAULT_MODEL: "2b11ca9cf3d2cbb44cc1a93ad96aedc2894231ae6e33e2d2268c3d7b1ff97663",
    DEFAULT_TAGGER_MODEL: "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
}
