"""Where training computes, and how precisely."""

import torch

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# Without its own instructions, bfloat16 is slower than float32.
PRECISION = torch.bfloat16 if DEVICE.type == "cuda" or torch.cpu._is_avx512_bf16_supported() else torch.float32
