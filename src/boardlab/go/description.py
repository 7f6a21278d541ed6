"""All that shared code knows of Go."""

from dataclasses import replace

from boardlab.core.base import description as usual
from boardlab.core.base.description import Column, Game, Stage

GAME = Game(
    name="go",
    title="Go: which problems are alike?",
    stages=(
        usual.DOWNLOAD,
        usual.CLEAN,
        Stage("learn", ("data/go/lessons",)),
        usual.ENCODE,
        replace(usual.TRAIN, is_launched=True),
        replace(usual.CALIBRATE, builds="encoding"),
        replace(usual.PREDICT, builds="encoding"),
        Stage("collect", ("outputs/go/mined/{model}",), per_model=True, feeds_metrics=False),
        Stage("adapt", ("outputs/go/adapted",), builds="encoding", feeds_metrics=False),
        Stage("submit", ("outputs/go/index",), builds="encoding", feeds_metrics=False),
    ),
    headline="precision_at_5",
    columns=(
        # One model picks among 16 corner points, and another among all, so neither beats the other.
        Column("top1", "Top-1 in games", better=None),
        Column("precision_at_5", "Precision@5"),
        Column("precision_at_5_position_only", "From the position alone"),
        Column("first_move", "First move right"),
        Column("first_move_searched", "With a short search"),
        Column("buhlmann_k", "Bühlmann's k", "lower", in_study="below random"),
    ),
    unit="problems",
    limits="It reads local fights on boards up to 19x19. Only the reader searches, and it proves "
    "only small enclosed groups. The chances of two problems being of one kind hold within a book.",
    settings="boardlab.go.settings",
    measures="boardlab.go.evaluation.measures",
    report="boardlab.go.report",
    commands="boardlab.go.commands.group:group",
    packaging="boardlab.go.packaging",
    app="boardlab.go.study.app:GoStudy",
    encodings={
        "corner": "boardlab.go.encodings.corner.Corner",
        "fight": "boardlab.go.encodings.fight.encoding.Fight",
        "reading": "boardlab.go.encodings.reading.encoding.Reading",
    },
    empty_files=("data/go-votes.jsonl",),
    examples=("similar {demo}/sample.sgf", "solve {demo}/sample.sgf", "study"),
)
