"""Makes the reader's training examples, and describes problems with its network."""

import numpy as np
from scipy.special import expit

from boardlab.core.base.arrays import Array
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import load_params
from boardlab.core.io import tensors
from boardlab.core.io.inference import Network
from boardlab.core.io.tensors import Encoded
from boardlab.go.encodings import planes
from boardlab.go.encodings.fight import codes
from boardlab.go.encodings.fight.contacts import CONTACTS, contacts
from boardlab.go.encodings.fight.encoding import Describer, Outputs, average
from boardlab.go.encodings.protocols import Rows
from boardlab.go.encodings.reading import flags
from boardlab.go.encodings.reading.lessons import Tree
from boardlab.go.encodings.reading.windows import Window
from boardlab.go.encodings.views import View, after
from boardlab.go.formats import katago_network
from boardlab.go.record import ROOT, Record
from boardlab.go.rules import points

_NAMES = ["logits", "ownership", "outlook", "features", "summary"]


def _maps(network: Network, view: View, window: Window, symmetry: int = 0) -> tuple[Array, Array]:
    """Return the logit, the ownership, two outlooks and the features of each point; and the
    summary.
    """
    seen = np.ascontiguousarray(planes.turned(flags.encode(view, window), symmetry))
    logits, ownership, outlook, features, summary = network.run({"flags": seen[None]}, _NAMES)
    parts = [
        logits.reshape(*seen.shape, 1),
        np.tanh(ownership[0, ..., None]),
        outlook[0],
        features[0],
    ]
    return planes.turned(np.concatenate(parts, -1), symmetry, back=True), summary[0]


class Reading(Describer):
    def __init__(self, positions: int, learned: int = 0, solution_moves: int = 0) -> None:
        """An epoch has `positions` from the books, and `learned` from the rounds of `go.learn`.

        The blocks `played` and `patterns` describe the solver's first `solution_moves` moves.
        """
        self.solution_moves = solution_moves
        self.positions = positions
        self.learned = learned

    def examples(self, games: Rows, problems: Rows) -> Encoded:
        from boardlab.core.training import hardware  # These need torch.
        from boardlab.go.encodings.reading import examples

        layout = Layout("go")
        pretrained = katago_network.among(layout.clean)
        device = hardware.accelerator(load_params()["trainer"]["accelerator"]) if pretrained else ""
        books = examples.of_books(games, problems, self.positions, pretrained, device)
        learned = [tensors.load(folder).arrays for folder in sorted(layout.lessons.glob("round-*"))]
        return examples.epoch(books, learned, self.positions, self.learned)

    def read(self, network: Network, record: Record) -> Outputs:
        """Run the network on a problem.

        `ending` is what it sees at the stakes, where the main solution ends.
        """
        view = View(record.start, record.to_play)
        window = Window.around(record.start.black | record.start.white, record.start.size)
        maps, summary = (
            np.mean(part, axis=0)
            for part in zip(*(_maps(network, view, window, s) for s in (0, 7)), strict=True)
        )
        policy = window.on_board(np.exp(maps[..., 0] - maps[..., 0].max()))
        ending = np.full(3 * maps[..., 1:].shape[-1], np.nan)
        if len(line := Tree(record).line(ROOT)) > 1:
            passed = _maps(network, after(view, None), window)[0]
            weights = ((maps[..., 1] + passed[..., 1]) / 2).clip(0) + 0.05
            last = _maps(network, line[-1]._replace(mover=line[1].mover), window)[0][..., 1:]
            stones = planes.stones(record)[window.slices]
            ending = np.concatenate([average(last, weights * (stones == s)) for s in (1, -1, 0)])
        blocks = {"ending": ending}
        if self.solution_moves:
            blocks |= self._of_moves(network, line, window, maps.shape[-1] - 4)
        return Outputs(
            codes.encode([view])[0],
            policy / policy.sum(),
            window.on_board(expit(maps[..., 2:4])),
            window.on_board(maps[..., 4:]),
            summary,
            blocks,
        )

    def _of_moves(
        self, network: Network, line: list[View], window: Window, channels: int
    ) -> dict[str, Array]:
        """Describe each of the solver's moves in its own position, since a tesuji may come late.

        `played` is the network's mean view of the stones just played, and `patterns` says which
        small patterns any of them was played into.
        """
        features = []
        patterns = []
        for before, then in list(zip(line[::2], line[1::2], strict=False))[: self.solution_moves]:
            for point in points(then.last & window.area):
                features.append(window.on_board(_maps(network, then, window)[0])[point][4:])
                patterns.append(contacts(codes.encode([before])[0], np.array([point]))[0])
        if not features:
            return {"played": np.full(channels, np.nan), "patterns": np.full(CONTACTS, np.nan)}
        return {"played": np.mean(features, axis=0), "patterns": np.max(patterns, axis=0)}
