import shutil

import pytest

from tests.paths import ROOT
from tests.workspaces import Workspace


@pytest.fixture
def here(tmp_path):
    """The checkout's settings and source, composed, with no git and no DVC."""
    shutil.copytree(ROOT / "conf", tmp_path / "conf", ignore=shutil.ignore_patterns("local"))
    litter = shutil.ignore_patterns("demo", "__pycache__", ".outside")
    shutil.copytree(ROOT / "src", tmp_path / "src", ignore=litter)
    shutil.copyfile(ROOT / "dvc.yaml", tmp_path / "dvc.yaml")
    workspace = Workspace(tmp_path)
    workspace.configure()
    return workspace
