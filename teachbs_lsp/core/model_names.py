"""The default models, and what a model's name stands for."""

import os
from pathlib import Path
from typing import NamedTuple

DEFAULT_MODEL = "distilbert/distilroberta-base"
DEFAULT_TAGGER_MODEL = "FacebookAI/roberta-base"
DEFAULT_CAUSAL_MODEL = "distilbert/distilgpt2"
DEFAULT_MODELS = (DEFAULT_MODEL, DEFAULT_TAGGER_MODEL, DEFAULT_CAUSAL_MODEL)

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


class ModelSetting(NamedTuple):
    """The setting that chose a model, for the advice in an error."""

    name: str
    default: str


MODEL_SETTING = ModelSetting("model", DEFAULT_MODEL)
TAGGER_SETTING = ModelSetting("tagger_model", DEFAULT_TAGGER_MODEL)


def model_folder(name: str, start: Path) -> Path | None:
    """None for a name on the hub. No folder can take the place of a default model by having its name."""
    folder = start / os.path.expanduser(name)  # noqa: PTH111 - never raises.
    return folder if name not in DEFAULT_MODELS and os.path.isdir(folder) else None  # noqa: PTH112 - never raises.
