"""`best`: a small residual network that reads a fight of any size and says where to play."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from boardlab.core.training.learner import Batch, Learner
from boardlab.go.formats import point_codes
from boardlab.go.formats.kinds import KINDS
from boardlab.go.formats.point_codes import CODES, EMPTY, MINE, OUTSIDE, THEIRS
from boardlab.go.models.pooling import masked_mean

_BOARD = {1: "rows", 2: "columns"}


class Block(nn.Module):
    """A residual block of two convolutions.

    With `gathers`, every point also hears of the stones as a whole.
    """

    def __init__(self, channels: int, gathers: bool) -> None:
        super().__init__()
        self.first, self.second = (
            nn.Sequential(
                nn.Conv2d(channels, channels, 3, padding=1, bias=False), nn.BatchNorm2d(channels)
            )
            for _ in range(2)
        )
        self.gather = nn.Linear(channels, channels) if gathers else None
        nn.init.constant_(self.second[1].get_parameter("weight"), 0.3)

    def forward(self, x: Tensor, inside: Tensor, stones: Tensor) -> Tensor:
        y = self.first(x)
        if self.gather is not None:
            y = y + self.gather(masked_mean(x, stones))[:, :, None, None]
        # Zeroing what lies outside makes the result independent of how a crop is padded.
        return (x + self.second(y.relu() * inside)).relu() * inside


class FightNet(Learner):
    inputs = ("codes",)
    outputs = ("logits", "outlook", "features", "summary")
    varying_axes = {  # noqa: RUF012
        "codes": _BOARD,
        "logits": {1: "points"},
        "outlook": _BOARD,
        "features": _BOARD,
    }

    def __init__(self, channels: int, blocks: int, summary: int, side_tasks: float) -> None:
        super().__init__()
        self.side_tasks = side_tasks
        self.stem = nn.Embedding(CODES, channels, padding_idx=0)
        self.blocks = nn.ModuleList(Block(channels, index % 2 == 1) for index in range(blocks))
        self.heads = nn.Linear(channels, 4)
        self.summarise = nn.Linear(3 * channels, summary)
        self.classify = nn.Linear(summary, KINDS)
        self.to(memory_format=torch.channels_last)

    def forward(self, codes: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        index = codes.long()  # (B, H, W)
        content = point_codes.content(index).unsqueeze(1)
        inside = (content != OUTSIDE).float()
        stones = (content >= MINE).float()
        x = self.stem(index).permute(0, 3, 1, 2)  # (B, C, H, W)
        for block in self.blocks:
            x = block(x, inside, stones)
        features = x.permute(0, 2, 3, 1)  # (B, H, W, C)
        heads = self.heads(features).float()  # to play now; ours later, theirs later, taken
        logits = heads[..., 0].masked_fill(content[:, 0] != EMPTY, -1e4).flatten(1)  # (B, H * W)
        theirs = (content >= THEIRS).float()
        pooled = [masked_mean(x, where) for where in (stones - theirs, theirs, inside - stones)]
        return logits, heads[..., 1:], features, self.summarise(torch.cat(pooled, 1))

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        codes = batch["codes"]
        targets = batch["targets"]
        if self.training:  # one of the board's eight symmetries for the whole batch
            symmetry = int(torch.randint(8, ()))
            axes = [axis for axis in (1, 2) if symmetry & axis]
            codes, targets = (
                (x.mT if symmetry & 4 else x).flip(axes).contiguous() for x in (codes, targets)
            )
        logits, outlook, _, summary = self(codes)
        good = (targets & 1).flatten(1).bool()
        policy = (logits.logsumexp(1) - logits.masked_fill(~good, -1e4).logsumexp(1)).mean()
        metrics = {"top1": good.gather(1, logits.argmax(1, keepdim=True)).float().mean()}
        if not self.training:
            return metrics | {"loss": policy}
        ahead = torch.stack([targets >> bit & 1 for bit in (1, 2, 3)], -1).float()
        foresight = functional.binary_cross_entropy_with_logits(
            outlook, ahead, (codes > 0)[..., None]
        )
        kinds = self.classify(summary.relu()).float()
        chapter = functional.cross_entropy(kinds, batch["kind"], ignore_index=-1, reduction="none")
        return metrics | {"loss": policy + self.side_tasks * (10 * foresight + chapter.mean())}
