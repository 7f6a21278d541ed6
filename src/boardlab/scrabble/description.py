"""All that shared code knows of Scrabble."""

from dataclasses import replace

from boardlab.core.base import description as usual
from boardlab.core.base.description import Column, Game, PlayerSetting, Stage, Task

GAME = Game(
    name="scrabble",
    title="Scrabble: how many points will this turn score?",
    stages=(
        usual.DOWNLOAD,
        usual.CLEAN,
        Stage("leaves", ("data/scrabble/leaves",)),
        usual.ENCODE,
        replace(usual.TRAIN, is_launched=True),
        usual.CALIBRATE,
        usual.PREDICT,
        usual.SUBMIT,
    ),
    headline="rmse",
    columns=(
        Column("rmse", "RMSE, every turn", "lower", in_study="(15.35)"),
        Column("rmse_people", "RMSE, people", "lower"),
        Column("rmse_turn20", "RMSE, turn 20", "lower"),
        Column("coverage80", "Coverage of the 80% range", "nearer 0.8"),
    ),
    unit="turns",
    limits="English Scrabble on the standard board only. Without the game's own word list, "
    "validity is approximate. It reflects the few players that it was trained on.",
    settings="boardlab.scrabble.settings",
    measures="boardlab.scrabble.evaluation.measures",
    report="boardlab.scrabble.report",
    commands="boardlab.scrabble.commands.group:group",
    packaging="boardlab.scrabble.packaging",
    app="boardlab.scrabble.study.app:ScrabbleStudy",
    encodings={
        "choices": "boardlab.scrabble.encodings.choices.encoding.encode",
        "rack": "boardlab.scrabble.encodings.rack.encode",
        "writeup": "boardlab.scrabble.encodings.writeup.encode",
    },
    task=Task("target", "points", hidden=("bingo", "chosen")),
    decimals=2,
    path_settings=("words",),
    player_settings=(
        PlayerSetting(
            "lexicon",
            "Scrabble's lexicon, such as NWL23, for the games that name none",
            "boardlab.scrabble.commands.saved:lexicon",
        ),
        PlayerSetting(
            "words",
            "the file of your own Scrabble word list",
            "boardlab.scrabble.commands.saved:word_list",
        ),
    ),
    examples=("review {demo}/sample.gcg",),
)
