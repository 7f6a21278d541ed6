"""`reference`: the write-up's perceptron. Nine integer weights, no bias, no gradients."""

import torch
from torch import Tensor

from boardlab.core.training.learner import Batch, Learner


class Perceptron(Learner):
    inputs = ("board",)
    outputs = ("margin",)
    has_gradients = False
    weights: Tensor

    def __init__(self, start: list[int] | None) -> None:
        """With no `start`, each weight is drawn from 0 to 5."""
        super().__init__()
        self.automatic_optimization = False
        weights = torch.randint(0, 6, (9,)) if start is None else torch.tensor(start)
        self.register_buffer("weights", weights.float())

    def forward(self, board: Tensor) -> Tensor:
        return (board * self.weights).sum(-1)

    def training_step(self, batch: Batch, batch_idx: int = 0) -> dict[str, Tensor]:
        """Apply the update rule board by board, so that batch size changes only speed."""
        mistakes = []
        for board, x_wins in zip(batch["board"], batch["x_wins"], strict=True):
            error = x_wins - (self(board) > 0).float()
            self.weights += error * board
            mistakes.append(error.abs())
        return {"loss": torch.stack(mistakes).mean()}

    def configure_optimizers(self) -> None:
        return None
