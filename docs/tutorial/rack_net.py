"""A network that sees the reference's features, but not the rating or the board."""

from torch import Tensor, nn

from boardlab.core.training.learner import Batch, Learner


class RackNet(Learner):
    inputs = ("features",)
    outputs = ("points",)

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(66, hidden), nn.ReLU(), nn.Linear(hidden, 1))

    def forward(self, features: Tensor) -> Tensor:
        return 30 + 20 * self.layers(features.float()).squeeze(1)

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        return {"loss": nn.functional.mse_loss(self(batch["features"]), batch["target"])}
