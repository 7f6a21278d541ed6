"""Each fuzzing harness still runs on its own good inputs."""

import pytest

from tests.fuzz import core, go, scrabble, tictactoe

READERS = core.READERS | go.READERS | scrabble.READERS | tictactoe.READERS


@pytest.mark.parametrize("name", READERS)
def test_no_seed_is_refused(name):
    read, seeds = READERS[name]
    assert seeds
    for seed in seeds:
        read(seed)
