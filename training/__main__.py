"""Rebuild the lexicon, the adapter and the calibration."""

import argparse
import random
import time
from pathlib import Path

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer

from teachbs_lsp.core.model_names import DEFAULT_MODEL
from teachbs_lsp.models.adapter import ADAPTER_FILE
from teachbs_lsp.models.digests import file_digest
from teachbs_lsp.models.hub import fetch
from teachbs_lsp.models.pretrained import load_pretrained
from teachbs_lsp.models.tokens import configure
from training.calibrate import calibrate
from training.fit import fit
from training.lexicon import build_lexicon
from training.mixture import prepare


def _seeded(seed: int) -> random.Random:
    torch.manual_seed(seed)
    return random.Random(seed)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds train/")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"), help="WordNet's data.* files")
    parser.add_argument("--word-lists", type=Path, default=Path("/usr/share/dict"), help="SCOWL's word lists")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()
    started = time.monotonic()

    build_lexicon(arguments.word_lists, arguments.wordnet)
    folder = fetch(DEFAULT_MODEL, print)
    model = load_pretrained(DEFAULT_MODEL, folder, False, "cpu", arguments.threads)
    if torch.cpu._is_avx512_bf16_supported():  # Without it bfloat16 is slower than float32.
        model = model.to(torch.bfloat16)
    tokenizer = configure(Tokenizer.from_file(str(folder / "tokenizer.json")))
    material = prepare(model, tokenizer, arguments.data / "train", arguments.wordnet, _seeded(arguments.seed))
    adapter = fit(model.base_model, tokenizer, material, arguments.epochs, _seeded(arguments.seed))
    metadata = {"base_model": DEFAULT_MODEL, "base_sha256": file_digest(folder / "model.safetensors")}
    save_file({name: value.half() for name, value in adapter.state_dict().items()}, ADAPTER_FILE, metadata)
    calibrate(arguments.data / "train", arguments.seed)
    print(f"Rebuilt {ADAPTER_FILE.parent} in {(time.monotonic() - started) / 60:.0f} minutes")


if __name__ == "__main__":
    main()
