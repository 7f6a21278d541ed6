import re
from itertools import islice

import pytest

from boardlab.scrabble.formats import competition
from boardlab.scrabble.game import BOT, replay
from tests.scrabble import gcg_text
from tests.workspaces import DEMO


@pytest.fixture(scope="module")
def records():
    source = islice(competition.read_path(DEMO["scrabble"] / "competition.zip"), 2, 6)
    return [
        re.sub(r"sim\d+|(?<=[> ])NA\b(?=[: ]|$)", "Ann_Lee", gcg_text.write(g, replay(g)))
        for *_, g in source
    ]


@pytest.fixture
def folder(records, tmp_path):
    """Three of Ann's games, a copy of one, one under another spelling and a broken file."""
    (folder := tmp_path / "games").mkdir()
    for name, record in zip(("round 2", "round 10", "round 1"), records, strict=False):
        (folder / f"{name}.gcg").write_text(record)
    (folder / "round 2b.gcg").write_text(records[0].replace(BOT, "bot"))
    (folder / "typo.gcg").write_text(records[3].replace("Ann_Lee", "Anne_Lee"))
    (folder / "broken.gcg").write_text(">ann: ABC 1A CAB +7")
    return folder
