"""`best`: one small network looks at all eight views of a board, and the strongest view decides."""

import torch
from torch import Tensor, nn

from boardlab.core.training.learner import Batch, Learner
from boardlab.tictactoe.symmetry import PERMUTATIONS


class SymmetricNet(Learner):
    inputs = ("board",)
    outputs = ("margin",)
    views: Tensor

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.register_buffer("views", torch.tensor(PERMUTATIONS), persistent=False)
        self.detect = nn.Linear(9, hidden)
        self.decide = nn.Linear(hidden, 1)

    def forward(self, board: Tensor) -> Tensor:
        views = board[:, self.views]  # (B, 8, 9)
        found = self.detect(views).relu().amax(1)  # (B, hidden)
        return self.decide(found).squeeze(1)  # (B,)

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        margin = self(batch["board"])
        return {"loss": nn.functional.binary_cross_entropy_with_logits(margin, batch["x_wins"])}
