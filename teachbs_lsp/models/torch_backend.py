"""The reference backend: any masked LM that transformers can load, in float32, on any torch device."""

from typing import Any

import torch

from teachbs_lsp.models.backend import FILLERS, Floats, Ids


class TorchBackend:
    def __init__(self, model: Any) -> None:
        self._model = model
        self._table = model.get_input_embeddings().weight
        self._centre = self._table.mean(dim=0)

    def _tensor(self, array: Ids) -> torch.Tensor:
        return torch.from_numpy(array).to(self._model.device)

    @torch.inference_mode()
    def predict(self, ids: Ids, picks: Ids, targets: Ids) -> tuple[Floats, Floats, Ids]:
        # One row at a time: a float product's rounding varies with the size of its batch.
        length = ids.shape[1]
        rows = [
            self._model(input_ids=self._tensor(row[None])).logits[
                0, self._tensor(picks[picks // length == at] % length)
            ]
            for at, row in enumerate(ids)
        ]
        scores = torch.cat(rows).log_softmax(dim=1)
        top = scores.topk(min(FILLERS, scores.shape[1]))
        chosen = scores.gather(1, self._tensor(targets[:, None]))[:, 0]
        return chosen.cpu().numpy(), top.values.cpu().numpy(), top.indices.cpu().numpy()

    def embeddings(self, ids: Ids) -> Floats:
        centred: Floats = (self._table[self._tensor(ids)] - self._centre).cpu().numpy()
        return centred
