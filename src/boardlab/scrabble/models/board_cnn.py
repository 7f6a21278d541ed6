"""`reference`: the winning network of the Kaggle competition, layer for layer."""

import torch
from torch import Tensor, nn

from boardlab.core.training.learner import Batch, Learner
from boardlab.scrabble import rules

FEATURES = 67
PLANES = 31


class Planes(nn.Module):
    """It expands (B, 225) bytes to (B, 31, 15, 15) with one look-up, on whatever device it is on.

    The planes: 26 letters, blank, occupied, the tile's value, and the letter and word bonuses still
    on offer.
    """

    table: Tensor
    empty: Tensor

    def __init__(self) -> None:
        super().__init__()
        table = torch.zeros(128, PLANES)  # a row for each byte
        for letter in range(26):
            upper = ord("A") + letter
            lower = ord("a") + letter
            table[[upper, lower], letter] = table[lower, 26] = table[[upper, lower], 27] = 1
            table[upper, 28] = rules.BYTE_VALUES[upper]
        # An empty square takes a row below any letter's, by its bonuses.
        bonuses = torch.tensor([rules.LETTER_BONUS, rules.WORD_BONUS]).T
        empty = 4 * bonuses[:, 0] + bonuses[:, 1]
        table[empty, 29:] = (bonuses * (bonuses > 1)).float()
        self.register_buffer("table", table, persistent=False)
        self.register_buffer("empty", empty.int(), persistent=False)

    def forward(self, board: Tensor) -> Tensor:
        rows = self.table.index_select(0, torch.maximum(board.int(), self.empty).flatten())
        return rows.view(-1, rules.SIZE, rules.SIZE, PLANES).permute(0, 3, 1, 2)


class BoardCNN(Learner):
    inputs = ("board", "rating", "features")
    outputs = ("points",)

    def __init__(self, channels: int, hidden: int) -> None:
        super().__init__()
        self.planes = Planes()
        self.conv = nn.Conv2d(PLANES, channels, 3)
        self.norm = nn.BatchNorm2d(channels)
        self.game = nn.Linear(FEATURES, FEATURES)
        self.hidden = nn.Linear(FEATURES + channels * 6 * 6, hidden)
        self.out = nn.Linear(hidden, 1)
        for layer in (self.conv, self.game, self.hidden, self.out):  # as Flux starts them
            nn.init.xavier_uniform_(layer.weight)
            nn.init.zeros_(layer.get_parameter("bias"))

    def forward(self, board: Tensor, rating: Tensor, features: Tensor) -> Tensor:
        return self.from_planes(
            self.planes(board), torch.cat([rating[:, None], features.float()], 1)
        )

    def from_planes(self, planes: Tensor, features: Tensor) -> Tensor:
        x = self.norm(self.conv(planes)).relu()  # (B, 16, 13, 13)
        x = nn.functional.max_pool2d(x, 2).flatten(1)  # (B, 576)
        x = torch.cat([self.game(features), x], 1)  # (B, 643)
        return self.out(self.hidden(x).relu()).squeeze(1)  # (B,)

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        points = self(batch["board"], batch["rating"], batch["features"])
        return {"loss": nn.functional.mse_loss(points.float(), batch["target"])}
