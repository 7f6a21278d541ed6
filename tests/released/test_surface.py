"""A program that follows the docs must keep working, so the names that they show must last.

Add a line to `surface.txt` for each name that the docs come to show. A line goes only with an
upgrade step in CHANGELOG.md.
"""

from pathlib import Path

from hydra.utils import get_object

from tests.released import surface

LISTED = set((Path(__file__).parent / "surface.txt").read_text().splitlines())


def test_every_listed_name_is_on_offer(tmp_path):
    offered = {
        *surface.commands(),
        *surface.api_names(),
        *surface.learner_names(),
        *surface.stage_programs(),
        *surface.settings(tmp_path),
        *surface.routes(),
    }
    assert LISTED - offered == set()


def test_every_listed_target_can_be_imported():
    targets = {line.partition("_target_=")[2] for line in LISTED} - {""}
    assert targets and all(callable(get_object(target)) for target in targets)
