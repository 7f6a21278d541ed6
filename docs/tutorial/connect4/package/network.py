"""Small filters look for lines of four, and the strongest response of each decides."""

from torch import Tensor, nn

from boardlab.core.training.learner import Batch, Learner


class LineNet(Learner):
    inputs = ("board",)
    outputs = ("margin",)

    def __init__(self, filters: int) -> None:
        super().__init__()
        self.detect = nn.Conv2d(1, filters, 4, padding=3)
        self.decide = nn.Linear(filters, 1)

    def forward(self, board: Tensor) -> Tensor:
        found = self.detect(board.unsqueeze(1)).relu().amax((2, 3))  # (B, filters)
        return self.decide(found).squeeze(1)  # (B,)

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        margin = self(batch["board"])
        return {"loss": nn.functional.binary_cross_entropy_with_logits(margin, batch["red_wins"])}
