"""The default models."""

DEFAULT_MODEL = "distilbert/distilroberta-base"
DEFAULT_CAUSAL_MODEL = "distilbert/distilgpt2"

# The adapter fits this revision only.
REVISIONS = {DEFAULT_MODEL: "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b"}
# The published hash of model.safetensors at that revision.
WEIGHTS_SHA256 = {DEFAULT_MODEL: "2b11ca9cf3d2cbb44cc1a93ad96aedc2894231ae6e33e2d2268c3d7b1ff97663"}
