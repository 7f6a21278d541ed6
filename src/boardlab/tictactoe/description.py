"""All that shared code knows of tic-tac-toe."""

from dataclasses import replace

from boardlab.core.base import description as usual
from boardlab.core.base.description import Column, Game, Task

GAME = Game(
    name="tictactoe",
    title="Tic-tac-toe: who won?",
    stages=(
        usual.DOWNLOAD,
        usual.CLEAN,
        usual.ENCODE,
        replace(usual.TRAIN, makes=(*usual.TRAIN.makes, "outputs/tictactoe/margins/{model}")),
        usual.CALIBRATE,
        usual.PREDICT,
        usual.SUBMIT,
    ),
    headline="accuracy",
    columns=(
        Column("accuracy", "Accuracy", in_study="0.859"),
        Column("precision", "Precision", in_study="0.858"),
        Column("recall", "Recall", in_study="0.945"),
        Column("accuracy_twins_together", "Accuracy, twins together"),
    ),
    unit="boards",
    limits="It has seen only finished games with x first, and judges only whether x won.",
    settings="boardlab.tictactoe.settings",
    measures="boardlab.tictactoe.measures",
    report="boardlab.tictactoe.report",
    commands="boardlab.tictactoe.commands:group",
    packaging="boardlab.tictactoe.packaging",
    task=Task("x_wins", "margin", is_binary=True),
    has_synthetic_demo=False,
    examples=("judge xxxoobbbb",),
)
