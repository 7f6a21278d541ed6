"""All that shared code knows of Connect Four."""

from boardlab.core.base import description as usual
from boardlab.core.base.description import Column, Game

GAME = Game(
    name="connect4",
    title="Connect Four: who won?",
    stages=(
        usual.DOWNLOAD,
        usual.CLEAN,
        usual.ENCODE,
        usual.TRAIN,
        usual.CALIBRATE,
        usual.PREDICT,
        usual.SUBMIT,
    ),
    headline="accuracy",
    columns=(Column("accuracy", "Accuracy"),),
    unit="games",
    limits="It has seen only random play. Whoever moved last won, so counting discs is enough.",
    settings="boardlab.connect4.settings",
    measures="boardlab.connect4.measures",
)
