import pytest

from boardlab.core.training import checkpoints
from tests.core.training import toy


@pytest.fixture(autouse=True)
def toy_workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(checkpoints, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    toy.save_data()
