"""A trained model's verdict on boards."""

from collections.abc import Sequence
from dataclasses import dataclass

from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.stats import logistic
from boardlab.tictactoe import board_files, encoding, rules


@dataclass(frozen=True)
class Judgement:
    """The models have seen only endings, so any other board gets a `reason` and no verdict."""

    board: str
    x_wins: bool | None
    probability: float | None
    status: str = "finished"
    reason: str | None = None


class Judge:
    def __init__(self, folder: ModelFolder) -> None:
        self._network = folder.predictor()
        self._calibration = folder.calibration

    def judge(self, texts: Sequence[str]) -> list[Judgement]:
        parsed = [board_files.parse(text) for text in texts]
        if not parsed:
            return []
        margins = self._network(encoding.encode(parsed))["margin"]
        chances = logistic.probability(margins, self._calibration["margin"])
        return [
            Judgement(board, None, None, *fault)
            if (fault := rules.fault(board))
            else Judgement(board, bool(margin > 0), float(chance))
            for board, margin, chance in zip(parsed, margins, chances, strict=True)
        ]
