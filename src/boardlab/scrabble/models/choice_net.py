"""`best`: a turn is a choice among the plays on a short list, or something that is not on it."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from boardlab.core.training.learner import Batch, Learner
from boardlab.scrabble.formats.play_features import Detail, Feature

FEATURES = len(Feature) + len(Detail)
CONTEXT = 83 + 20
"""These are the widths of the arrays `context` and `outlook`."""
POINTS = 256
BUMPS = 24


class Chooser(nn.Module):
    bumps: Tensor

    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.situation = nn.Sequential(nn.Linear(CONTEXT, hidden), nn.SiLU(), nn.Dropout(dropout))
        self.play = nn.Linear(FEATURES, width)
        self.tint = nn.Linear(hidden, width)
        self.look = nn.Linear(width, width)
        self.glance = nn.Linear(width, 1)
        self.reflect = nn.Sequential(nn.Linear(hidden + width + 1, hidden), nn.SiLU())
        self.weigh = nn.Linear(hidden, width)
        self.otherwise = nn.Linear(hidden, 2 + BUMPS)
        # Points off the list follow smooth bumps, and a spike at 0 for passes and exchanges.
        scale = torch.arange(POINTS).sqrt()
        bumps = -((scale - torch.linspace(1.5, 14, BUMPS - 1)[:, None]) ** 2) / 0.4
        self.register_buffer("bumps", torch.cat([torch.eye(1, POINTS), bumps.softmax(1)]), False)

    def forward(
        self, plays: Tensor, absent: Tensor, context: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Return the chance of each play, of each unlisted score, and of an unlisted bingo."""
        situation = self.situation(context)  # (B, hidden)
        x = functional.silu(self.play(plays) + self.tint(situation)[:, None])  # (B, K, width)
        x = functional.silu(self.look(x))
        appeal = (
            self.glance(x).squeeze(2).float() - 3 * plays[..., Feature.BELOW_BEST_OF_KIND] + absent
        )  # (B, K)
        field = (appeal.softmax(1)[:, None] @ x).squeeze(1)  # (B, width)
        overall = appeal.logsumexp(1, keepdim=True).clamp(min=-10)
        thought = self.reflect(torch.cat([situation, field, overall / 4], 1))
        appeal = appeal + (x @ self.weigh(thought)[:, :, None]).squeeze(2) / 4
        rest = self.otherwise(thought).float()
        chances = torch.cat([appeal.float(), rest[:, :1] + overall], 1).softmax(1)
        off_list = chances[:, -1:] * (rest[:, 2:].softmax(1)[:, :, None] * self.bumps).sum(1)
        return chances[:, :-1], off_list, chances[:, -1] * rest[:, 1].sigmoid()


class ChoiceNet(Learner):
    """Several choosers, trained side by side on their own losses, and averaged."""

    inputs = ("candidates", "details", "context", "outlook")
    outputs = ("points", "chances", "bingo", "plays")
    curve = "squared_error"
    scores: Tensor

    def __init__(
        self, members: int, width: int, hidden: int, dropout: float, squared: float
    ) -> None:
        super().__init__()
        self.squared = squared
        self.members = nn.ModuleList(Chooser(width, hidden, dropout) for _ in range(members))
        self.register_buffer("scores", torch.arange(POINTS).float(), persistent=False)

    def _each(
        self, candidates: Tensor, details: Tensor, context: Tensor, outlook: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        plays = torch.cat([candidates, details], 2).float() / 64  # (B, K, FEATURES)
        context = torch.cat([context, outlook], 1)  # (B, CONTEXT)
        absent = (plays[..., Feature.TILES] == 0) * -1e4
        results = [member(plays, absent, context) for member in self.members]
        listed, off_list, bingo = (torch.stack(parts) for parts in zip(*results, strict=True))
        return (
            listed,
            off_list,
            bingo + (listed * (plays[..., Feature.IS_BINGO] > 0)).sum(2),
        )  # each (M, B, ...)

    def forward(
        self, candidates: Tensor, details: Tensor, context: Tensor, outlook: Tensor
    ) -> tuple[Tensor, ...]:
        each = self._each(candidates, details, context, outlook)
        listed, off_list, bingo = (part.mean(0) for part in each)
        matches = (
            candidates[..., Feature.POINTS, None].float() == self.scores
        ).float()  # (B, K, 256)
        chances = off_list + (listed[:, None] @ matches).squeeze(1)
        return chances @ self.scores, chances, bingo, listed

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        listed, off_list, bingo = self._each(*(batch[name] for name in self.inputs))
        offered = batch["candidates"][..., Feature.POINTS].float()
        target = batch["target"]
        points = (listed * offered).sum(2) + (off_list * self.scores).sum(2)  # (M, B)
        scored = target.clamp(0, POINTS - 1)[:, None]
        # A play that only scores the same as a listed one is off the list.
        chosen = batch["chosen"]
        unlisted = (off_list * (self.scores == scored)).sum(2)
        likelihood = torch.where(chosen.any(1), (listed * chosen).sum(2), unlisted)
        cross_entropy = -(likelihood + 1e-7).log().mean()
        error = (points.mean(0) - target).square().mean()
        if not self.training:
            return {"loss": error, "squared_error": error, "cross_entropy": cross_entropy}
        bingo_cross_entropy = (
            -(torch.where(batch["bingo"] > 0, bingo, 1 - bingo).clamp(min=1e-6)).log().mean()
        )
        loss = (
            cross_entropy + bingo_cross_entropy + self.squared * (points - target).square().mean()
        )
        return {"loss": loss, "squared_error": error}
