"""The loop. Its steps meet only through files, and a step whose file is there is not run again.

A round's folder holds `lines/` from the search, `lessons/` from the labelling, `network/` from the
training, and `gate.json`. Its folder `control/` holds the last two for a network that has trained
as long on the books alone. Round 0 has no lines and no control.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from pydantic import TypeAdapter
from safetensors.numpy import load_file

from boardlab.core.base import processes
from boardlab.core.base.arrays import Arrays
from boardlab.core.base.console import note
from boardlab.core.base.files import atomic, atomic_folder, read_json, write_json
from boardlab.core.base.stage import Params, build
from boardlab.core.io import tensors
from boardlab.core.io.inference import MAIN, Network
from boardlab.core.stats.splits import TRAIN, VALIDATION
from boardlab.core.training import hardware
from boardlab.core.training.data import ArrayData
from boardlab.core.training.export import export, save_weights
from boardlab.core.training.fitting import Fit
from boardlab.core.training.learner import Learner
from boardlab.go.encodings.protocols import Rows
from boardlab.go.encodings.reading import examples
from boardlab.go.encodings.reading.windows import HEIGHT
from boardlab.go.learning import batches, gate, labels, lines

SHARD = 500
"""The lines in one file. A search that is stopped loses at most one file for each core."""
GAME_SHARE = 0.05
DECIDES = "visits_on_right_moves"
CONTROL = "without_lessons"
"""The same share, for the round's control."""
_LINES = TypeAdapter(list[lines.Line])
Row = Mapping[str, Any]
Task = tuple[Row, list[int]]
"""A problem or a game, and the seed that draws a start from it."""


def _with_teacher(function: Callable[..., Any], networks: list[Network], *arguments: Any) -> Any:
    network, *teacher = networks
    return function(network, next(iter(teacher), None), *arguments)


def _search_shard(
    folders: list[Path], device: str, visits: int, shard: tuple[Path, Sequence[Task]]
) -> None:
    path, tasks = shard
    found = batches.mapped(
        lambda networks, task: _with_teacher(lines.read, networks, *task, visits),
        tasks,
        folders,
        device,
    )
    with atomic(path) as scratch:
        scratch.write_bytes(_LINES.dump_json(list(filter(None, found))))


def _score_part(folders: list[Path], device: str, visits: int, rows: Rows) -> list[gate.Score]:
    return batches.mapped(
        lambda networks, row: _with_teacher(gate.score, networks, row, visits),
        rows,
        folders,
        device,
    )


class Loop:
    def __init__(
        self, params: Params, folder: Path, games: Rows, problems: Rows, pretrained: Arrays
    ) -> None:
        self.settings: Params = params["go"]["learn"]
        self.trainer = {key: params["trainer"][key] for key in ("accelerator", "precision")}
        self.device = hardware.accelerator(self.trainer["accelerator"])
        self.folder = folder.resolve()
        self.games = games
        self.problems = problems
        self.pretrained = pretrained
        self.kept: list[Path] = []
        """The folders of the rounds that passed the gate. The last has the best network."""

    def run(self) -> list[dict[str, Any]]:
        """Return each round's figures."""
        figures = []
        best = -np.inf
        for number in range(self.settings["rounds"] + 1):
            folder = self.folder / f"round-{number}"
            scores = self._later_round(folder, number) if number else self._first_round(folder)
            if is_kept := not number or scores[DECIDES] > max(best, scores[CONTROL]):
                best = scores[DECIDES]
                self.kept.append(folder)
            figures.append({"round": number, **scores, "kept": int(is_kept)})
            note(
                f"go: round {number} gives {scores[DECIDES]:.1%} of its visits to right moves on "
                f"validation, and is {'kept' if is_kept else 'not kept'}"
            )
        return figures

    def _first_round(self, folder: Path) -> dict[str, float]:
        """The books alone train this round, so it is its own control."""
        self.train(folder, 0, [], self.settings["first"], 0)
        scores = self.gate(folder)
        return scores | {CONTROL: scores[DECIDES]}

    def _later_round(self, folder: Path, number: int) -> dict[str, float]:
        """More training helps by itself, so the lessons are judged against as much of the books."""
        self.search(folder, number)
        self.label(folder)
        from_books, from_lessons = self.settings["positions"], self.settings["learned"]
        self.train(folder, number, [*self.kept[1:], folder], from_books, from_lessons)
        self.train(folder / "control", number, [], from_books + from_lessons, 0)
        return self.gate(folder) | {CONTROL: self.gate(folder / "control")[DECIDES]}

    def search(self, folder: Path, number: int) -> None:
        """Read out starts from the training problems and games, with the best network so far."""
        count = self.settings["lines"]
        seed = self.settings["train"]["seed"]
        rng = np.random.default_rng([seed, number])
        small = [row for row in self.games if row["split"] == TRAIN and row["size"] <= HEIGHT]
        from_games = int(GAME_SHARE * count) if self.pretrained and small else 0
        rows = [
            source[at]
            for source, wanted in ((self._problems(TRAIN), count - from_games), (small, from_games))
            for at in np.resize(rng.permutation(len(source)), wanted)
        ]
        tasks = [(row, [seed, number, at]) for at, row in enumerate(rows)]
        total = -(-count // SHARD)
        shards = [(folder / f"lines/{at:04}.json", tasks[at::total]) for at in range(total)]
        missing = [shard for shard in shards if not shard[0].exists()]
        folders = self._networks(self.kept[-1])
        read = partial(_search_shard, folders, self.device, self.settings["visits"])
        processes.each(read, missing, f"round {number}: searching")

    def label(self, folder: Path) -> None:
        if (folder / "lessons").exists():
            return
        paths = sorted(folder.glob("lines/[0-9]*.json"))
        found = [line for path in paths for line in _LINES.validate_json(path.read_bytes())]
        unjudged = examples.encoded(labels.examples, found)
        lessons = examples.judged(unjudged, self.pretrained, self.device)
        tensors.save(folder / "lessons", tensors.Encoded(lessons, {}))

    def train(
        self, folder: Path, number: int, rounds: Sequence[Path], from_books: int, from_lessons: int
    ) -> None:
        """Go on from the best network so far, with so many rows of the books and of `rounds`."""
        if (folder / "network").exists():
            return
        recipe = self.settings["train"] | {"seed": self.settings["train"]["seed"] + number}
        learned = [tensors.load(each / "lessons").arrays for each in rounds]
        start = self.pretrained
        if number:
            start = load_file(self.kept[-1] / f"network/{MAIN}.safetensors")
        arrays, rows, _ = examples.epoch(
            self._books, learned, from_books, from_lessons, recipe["seed"]
        )
        torch.manual_seed(recipe["seed"])
        module: Learner = build(self.settings["network"])
        module.start_from(start)
        seed = recipe["seed"] if recipe["shuffle"] else None
        data = ArrayData(arrays, rows[TRAIN], None, recipe["batch_size"], seed)
        checkpoint = folder / "checkpoint.safetensors"
        label = f"go {folder.relative_to(self.folder)}"
        Fit(label, recipe, self.trainer, self.device, checkpoint).run(module, data)
        self._store(module, folder / "network")

    def gate(self, folder: Path) -> dict[str, float]:
        if not (path := folder / "gate.json").exists():
            rows = self._problems(VALIDATION)
            parts = [rows[at :: processes.count()] for at in range(processes.count())]
            visits = self.settings["gate_visits"]
            score = partial(_score_part, self._networks(folder), self.device, visits)
            scores = [each for part in processes.each(score, parts, "gating") for each in part]
            means = np.mean(scores, axis=0).tolist()
            write_json(path, dict(zip(gate.Score._fields, means, strict=True)), decimals=4)
        return read_json(path)

    def _problems(self, split: str) -> list[Row]:
        return list({row["id"]: row for row in self.problems if row["split"] == split}.values())

    @cached_property
    def _books(self) -> tensors.Encoded:
        if not (folder := self.folder / "books").exists():
            later = self.settings["positions"] + self.settings["learned"]
            most = max(self.settings["first"], later)
            books = examples.of_books(self.games, self.problems, most, self.pretrained, self.device)
            tensors.save(folder, books)
        return tensors.load(folder)

    def _networks(self, folder: Path) -> list[Path]:
        """Return the folder of a round's network, and then the pretrained one's if there is one."""
        if not self.pretrained:
            return [folder / "network"]
        if not (teacher := self.folder / "teacher").exists():
            module: Learner = build(self.settings["network"])
            module.start_from(self.pretrained)
            self._store(module, teacher)
        return [folder / "network", teacher]

    def _store(self, module: Learner, folder: Path) -> None:
        """Only a search on the CPU needs the network in ONNX."""
        with atomic_folder(folder) as scratch:
            if self.device == "cpu":
                export(module, self._books.arrays, scratch, MAIN)
            else:
                save_weights(module, scratch, MAIN)
