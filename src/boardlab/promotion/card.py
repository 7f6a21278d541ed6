"""A packaged model's card: the run's card, with where the copy came from and how it scores."""

from typing import Any

from boardlab.core.base import git
from boardlab.core.base.files import read_json, sha256, write_json
from boardlab.core.base.layout import Layout
from boardlab.core.io.model_folder import ModelFolder
from boardlab.experiments import runs


def write(
    copy: ModelFolder, layout: Layout, figures: dict[str, Any], unsettled: str, limits: str
) -> None:
    """Files and chapters may be named after people, so the card leaves their names out."""
    card = read_json(layout.card(copy.name))
    card["limits"] = f"{card['limits']} {limits}".strip()
    card["data"] = {
        name: source | {"sha256": list(source["sha256"].values())}
        for name, source in card["data"].items()
    }
    card["unsettled_terms"] = unsettled
    card["metrics"].pop("slices", None)
    card["promoted"] = _origin(layout) | figures
    files = sorted(path for path in copy.path.rglob("*") if path.is_file())
    card["sha256"] = {path.relative_to(copy.path).as_posix(): sha256(path) for path in files}
    write_json(copy.path / "card.json", card)


def _origin(layout: Layout) -> dict[str, Any]:
    recipe = ("src", "conf", "dvc.yaml", ":(exclude,glob)src/boardlab/*/packaged/**")
    edits = git.ask(layout.root, "status", "--porcelain", "--", *recipe)
    commit = git.ask(layout.root, "rev-parse", "HEAD")
    return {
        "commit": commit and commit.strip(),
        "has_uncommitted_edits": edits != "",
        "lock": _lock_digests(layout),
    }


def _lock_digests(layout: Layout) -> dict[str, str]:
    """Return DVC's digest of each output of the stages that the game has in this run."""
    stages = runs.Run(layout.root, runs.WORKSPACE, None).stages(layout.game)
    return {out["path"]: out["md5"] for stage in stages.values() for out in stage["outs"]}
