"""`reader`: KataGo's residual network, with heads that say who wins a fight and what kind it is."""

from collections import OrderedDict
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from boardlab.core.base.arrays import Arrays
from boardlab.core.base.errors import BoardlabError
from boardlab.core.training.learner import Batch, Learner
from boardlab.go.formats.kinds import KINDS
from boardlab.go.formats.point_flags import FLAGS, INSIDE, LAST_MOVE, MINE, THEIRS
from boardlab.go.models.pooling import masked_mean

HEAD = 32
POOLED = 32
SUMMARY = 64
FORGETS_LAST_MOVE = 0.3
_BOARD = {1: "rows", 2: "columns"}
_MAPS = ("flags", "policy", "owners", "later")


def _convolution(inputs: int, outputs: int, side: int) -> nn.Conv2d:
    return nn.Conv2d(inputs, outputs, side, padding=side // 2, bias=False)


class Activation(nn.Module):
    """A scale, a bias and a ReLU. Zeroing what lies outside makes padding change nothing."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.scale = nn.Parameter(torch.ones(channels))
        self.bias = nn.Parameter(torch.zeros(channels))

    def forward(self, x: Tensor, inside: Tensor) -> Tensor:
        return torch.addcmul(self.bias[:, None, None], x, self.scale[:, None, None]).relu() * inside


class Gathering(nn.Module):
    """A convolution at which every point also hears of the window as a whole."""

    def __init__(self, inputs: int, outputs: int, pooled: int, side: int) -> None:
        super().__init__()
        self.local, self.pooled = (_convolution(inputs, each, side) for each in (outputs, pooled))
        self.activate = Activation(pooled)
        self.spread = nn.Linear(3 * pooled, outputs, bias=False)

    def forward(self, x: Tensor, inside: Tensor) -> Tensor:
        y = self.activate(self.pooled(x), inside)
        area = inside.sum((2, 3))
        mean = y.sum((2, 3)) / area
        whole = torch.cat([mean, mean * (area.sqrt() - 14) / 10, y.amax((2, 3))], 1)
        return self.local(x) + self.spread(whole)[:, :, None, None]


class Pair(nn.Module):
    """Two layers with an activation between them: a head, or the body of a block."""

    def __init__(self, first: nn.Module, between: int, second: nn.Conv2d) -> None:
        super().__init__()
        self.first = first
        self.between = Activation(between)
        self.second = second

    def forward(self, x: Tensor, inside: Tensor) -> Tensor:
        y = self.first(x, inside) if isinstance(self.first, Gathering) else self.first(x)
        return self.second(self.between(y, inside))


class Block(Pair):
    def __init__(self, channels: int, gathers: bool) -> None:
        pooled = min(POOLED, channels // 3) * gathers
        kept = channels - pooled
        first = Gathering(channels, kept, pooled, 3) if gathers else _convolution(kept, kept, 3)
        super().__init__(first, kept, _convolution(kept, channels, 3))
        self.before = Activation(channels)

    def forward(self, x: Tensor, inside: Tensor) -> Tensor:
        return x + super().forward(self.before(x, inside), inside)


class ReaderNet(Learner):
    inputs = ("flags",)
    outputs = ("logits", "wins", "ownership", "outlook", "features", "summary")
    varying_axes = dict.fromkeys(("flags", "ownership", "outlook", "features"), _BOARD) | {
        "logits": {1: "points"}
    }

    def __init__(
        self,
        channels: int,
        blocks: int,
        ownership: float,
        kinds: float,
        gathering: Sequence[int] | None = None,
        eight_bits: bool = False,
    ) -> None:
        """`ownership` and `kinds` weigh those two losses against the policy's.

        `gathering` lists the blocks that pool over the window, counting from 0. By default they
        are the third and each second one on. With `eight_bits`, the exported blocks run in 8 bits.
        """
        super().__init__()
        gathering = range(2, blocks, 2) if gathering is None else gathering
        self.quantized = "blocks." if eight_bits else None
        self.ownership_weight = ownership
        self.kinds_weight = kinds
        self.stem = nn.Conv2d(FLAGS, channels, 5, padding=2)
        self.blocks = nn.ModuleList(Block(channels, at in gathering) for at in range(blocks))
        self.finish = Activation(channels)
        self.policy = Pair(Gathering(channels, HEAD, HEAD, 1), HEAD, _convolution(HEAD, 1, 1))
        self.ownership = Pair(_convolution(channels, HEAD, 1), HEAD, _convolution(HEAD, 1, 1))
        self.foresee = nn.Linear(channels, 2)
        self.summarise = nn.Linear(4 * channels, SUMMARY)
        self.judge = nn.Sequential(
            nn.Linear(5 * channels, SUMMARY), nn.ReLU(), nn.Linear(SUMMARY, 1)
        )
        self.classify = nn.Linear(SUMMARY, KINDS)
        for head in (self.foresee, self.judge[2], self.classify):  # so as to disturb no feature
            nn.init.zeros_(head.get_parameter("weight"))
        nn.init.constant_(self.foresee.bias, -4)
        self.to(memory_format=torch.channels_last)

    def start_from(self, memory: Arrays) -> bool:
        weights = OrderedDict((name, torch.tensor(array)) for name, array in memory.items())
        trunk = ("stem", "blocks")
        ours = {k: v.shape for k, v in self.state_dict().items() if k.startswith(trunk)}
        if weights and ours != {k: v.shape for k, v in weights.items() if k.startswith(trunk)}:
            wanted = ", ".join(f"{key}: {value}" for key, value in layout_of(memory).items())
            raise BoardlabError(f"to start from data.go.network, a reader's network needs {wanted}")
        self.load_state_dict(weights, strict=False)
        return bool(weights)

    def forward(self, flags: Tensor) -> tuple[Tensor, ...]:
        bits = 2 ** torch.arange(FLAGS, device=flags.device)
        planes = (flags.long()[..., None].div(bits, rounding_mode="trunc") % 2).float()
        planes = planes.permute(0, 3, 1, 2)  # (B, FLAGS, H, W)
        inside, mine, theirs = (planes[:, flag, None] for flag in (INSIDE, MINE, THEIRS))
        x = self.stem(planes)  # (B, C, H, W)
        for block in self.blocks:
            x = block(x, inside)
        x = self.finish(x, inside)
        empty = inside - mine - theirs
        logits = self.policy(x, inside).float().masked_fill(empty == 0, -1e4).flatten(1)
        key = logits.detach().softmax(1).view_as(inside)
        pooled = torch.cat([masked_mean(x, where) for where in (mine, theirs, empty, key)], 1)
        wins = self.judge(torch.cat([pooled, x.amax((2, 3))], 1))[:, 0].float()  # the mover's logit
        ownership = self.ownership(x, inside)[:, 0].float()  # before its tanh; + is the mover
        features = x.permute(0, 2, 3, 1)  # (B, H, W, C)
        return (
            logits,
            wins,
            ownership,
            self.foresee(features).float(),
            features,
            self.summarise(pooled),
        )

    def _varied(self, batch: Batch) -> list[Tensor]:
        """Return the maps less their padding; in training, turned, and some with no last move."""
        rows, columns = (int(batch["flags"].any(axis).sum(1).max()) for axis in (2, 1))
        maps = [batch[name][:, :rows, :columns] for name in _MAPS]
        if not self.training:
            return maps
        forgets = (torch.rand(len(maps[0]), 1, 1) < FORGETS_LAST_MOVE).to(maps[0])
        maps[0] = maps[0] & ~(forgets << LAST_MOVE)
        symmetry = int(torch.randint(8, ()))
        axes = [axis for axis in (1, 2) if symmetry & axis]
        return [(x.mT if symmetry & 4 else x).flip(axes).contiguous() for x in maps]

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        flags, moves, owners, later = self._varied(batch)
        logits, wins, ownership, outlook, _, summary = self(flags)
        moves = moves.flatten(1).float()
        policy = -(moves * logits.log_softmax(1)).sum(1).mean()
        top1 = (moves.gather(1, logits.argmax(1, keepdim=True)) > 0).sum() / moves.any(
            1
        ).sum().clamp(1)
        if not self.training:
            return {"top1": top1, "loss": policy}
        cross_entropy = functional.binary_cross_entropy_with_logits
        value = cross_entropy(
            wins, batch["wins"].clamp(min=0).float(), (batch["wins"] >= 0).float()
        )
        stones = (flags >> MINE | flags >> THEIRS) & 1
        weights = (owners != 0) * (0.5 + 1.5 * stones)
        owned = cross_entropy(2 * ownership, (owners / 127 + 1) / 2, weights)
        ahead = torch.stack([later & 1, later >> 1], -1).float()
        foresight = cross_entropy(
            outlook, ahead, ((flags > 0) & moves.any(1)[:, None, None])[..., None]
        )
        kinds = self.classify(summary.relu()).float()
        chapter = functional.cross_entropy(kinds, batch["kind"], ignore_index=-1, reduction="none")
        sides = self.ownership_weight * owned + self.kinds_weight * chapter.mean() + 3 * foresight
        return {"top1": top1, "value": value, "loss": policy + value + sides}


def layout_of(weights: Arrays) -> dict[str, Any]:
    """Return the settings that give a network the shape of a pretrained one."""
    blocks = sum(name.endswith("before.bias") for name in weights)
    gathering = [at for at in range(blocks) if f"blocks.{at}.first.pooled.weight" in weights]
    return {"channels": len(weights["stem.bias"]), "blocks": blocks, "gathering": gathering}
