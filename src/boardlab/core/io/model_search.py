"""The one rule for which model answers a player.

1. The one that is named: by its name in the workspace or the package, or by its folder.
2. Else a finished one of that game in the workspace, or fetched into it, if its data was real.
3. Else the packaged one.
"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from boardlab.core.base import profiles
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import read_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.packaged import packaged_folder
from boardlab.core.io.model_folder import ModelFolder

PACKAGED = "packaged"
"""The name that asks for the packaged model, whatever the workspace holds."""


def is_real(profile: str) -> bool:
    return profile not in ("demo", profiles.UNKNOWN)


def find(
    game: str,
    workspace: Path,
    model: str | None = None,
    preferred: Sequence[str] = ("best",),
    suits: Callable[[ModelFolder], bool] = lambda _: True,
) -> ModelFolder:
    """Return the model that answers.

    Among the models that `suits` accepts, the `preferred` names come first, in order.
    """

    def rank(folder: ModelFolder) -> int:
        return preferred.index(folder.name) if folder.name in preferred else len(preferred)

    if model not in (None, PACKAGED):
        return _named(game, workspace, str(model))
    if model is None and _is_model(workspace):  # A workspace that is one model names that model.
        return ModelFolder(game, workspace, workspace)
    own = [] if model else [each for each in _own(game, workspace) if _is_usable(each)]
    packaged = _within(packaged_folder(game), game, workspace)
    for folder in (*sorted(own, key=rank), *sorted(packaged, key=rank)):
        if suits(folder):
            return folder
    raise BoardlabError(f"this copy of boardlab has no packaged model of {game}. Install it again.")


def _named(game: str, workspace: Path, model: str) -> ModelFolder:
    usual = Layout(game, workspace).model(model)
    places = [usual, workspace / model, Path(model), workspace]
    if not usual.exists():
        places.append(packaged_folder(game) / model)
    found = [ModelFolder(game, path, workspace) for path in places if _is_model(path)]
    if found:  # If none is of this game, opening the first says so.
        return next((each for each in found if _game_of(each.path) in (game, None)), found[0])
    if usual.exists():  # Opening it names the file that it lacks.
        return ModelFolder(game, usual, workspace)
    known = (*_own(game, workspace), *_within(packaged_folder(game), game, workspace))
    names = sorted({each.name for each in known} | {PACKAGED})
    raise BoardlabError(f"{game} has no model {model!r}; it has {', '.join(names)}")


def _own(game: str, workspace: Path) -> Iterator[ModelFolder]:
    """Yield the workspace's models, and then those that `dvc artifacts get` put in it."""
    yield from _within(Layout(game, workspace).models, game, workspace)
    fetched = _within(workspace, game, workspace)
    yield from (each for each in fetched if _game_of(each.path) == game)


def _within(parent: Path, game: str, workspace: Path) -> list[ModelFolder]:
    patterns = (f"[!.]*/network/model.{suffix}" for suffix in ("onnx", "skops"))
    networks = sorted(path for pattern in patterns for path in parent.glob(pattern))
    return [ModelFolder(game, path.parents[1], workspace) for path in networks]


def _is_model(path: Path) -> bool:
    """A folder may be named `network` for another reason, so it must hold a network's files."""
    return any(any(path.glob(f"network/*.{each}")) for each in ("onnx", "safetensors", "skops"))


def _game_of(path: Path) -> str | None:
    """Return the game that a folder says it is of. Not every model's says."""
    calibration = path / "calibration.json"
    about = read_json(calibration) if calibration.exists() else None
    return about.get("game") if isinstance(about, dict) else None


def _is_usable(folder: ModelFolder) -> bool:
    """While a run is under way, its new network has no calibration of its own yet."""
    has_calibration = (folder.path / "calibration.json").exists()
    return is_real(folder.profile) and has_calibration and folder.is_calibrated
