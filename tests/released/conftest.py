"""What commit 1ff16f5 wrote, unpacked."""

import shutil
from pathlib import Path

import pytest

from tests.paths import ROOT
from tests.workspaces import Workspace

FIRST = Path(__file__).parent / "1"


@pytest.fixture
def trained(tmp_path):
    """Small Go and Scrabble models, with all that the release's commands read beside them."""
    shutil.unpack_archive(FIRST / "trained.tar.xz", tmp_path / "trained")
    return Workspace(tmp_path / "trained")


@pytest.fixture
def initialised(tmp_path):
    """What `boardlab init` and one `configure` made. The archive leaves out the demo's data."""
    folder = tmp_path / "initialised"
    shutil.unpack_archive(FIRST / "workspace.tar.xz", folder)
    for path in ROOT.glob("src/boardlab/*/demo/*.*"):
        if path.suffix != ".py":
            shutil.copyfile(path, folder / path.relative_to(ROOT))
    workspace = Workspace(folder)
    for command in (("init",), ("add", "--all"), ("commit", "-m", "Start")):
        assert workspace.shell("git", *command).status == 0
    return workspace
