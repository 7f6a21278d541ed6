"""`reference`: the write-up's network, layer for layer."""

import torch
from torch import Tensor, nn

from boardlab.core.training.learner import Batch, Learner

SIDE = 11


class CornerCNN(Learner):
    inputs = ("corner",)
    outputs = ("logits", "embedding")

    def __init__(self, channels: tuple[int, int], embedding: int) -> None:
        super().__init__()
        self.first = nn.Conv2d(1, channels[0], 5, padding=2)
        self.second = nn.Conv2d(channels[0], channels[1], 3, padding=1)
        self.embed = nn.Linear(channels[1] * SIDE * SIDE, embedding)
        self.choose = nn.Linear(embedding, 16)
        for layer in (self.first, self.second, self.embed, self.choose):  # as Keras starts them
            nn.init.xavier_uniform_(layer.weight)
            nn.init.zeros_(layer.get_parameter("bias"))
        self.to(memory_format=torch.channels_last)

    def forward(self, corner: Tensor) -> tuple[Tensor, Tensor]:
        x = nn.functional.pad(corner.float(), (0, 3, 0, 3)).unsqueeze(1)  # (B, 1, 11, 11)
        x = self.first(x).relu()  # (B, 24, 11, 11)
        x = self.second(x).relu()  # (B, 12, 11, 11)
        embedding = self.embed(x.permute(0, 2, 3, 1).flatten(1))  # (B, 64)
        return self.choose(embedding.relu()), embedding  # (B, 16)

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        logits, _ = self(batch["corner"])
        return {
            "loss": nn.functional.cross_entropy(logits, batch["move"]),
            "top1": (logits.argmax(1) == batch["move"]).float().mean(),
        }
