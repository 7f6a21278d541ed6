"""The files that Hydra merges into `params.yaml`, in order, and what each one sets."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from hydra.core.global_hydra import GlobalHydra
from hydra.types import RunMode
from omegaconf import OmegaConf

from boardlab.core.base.errors import BoardlabError
from boardlab.settings import compose, schema


class Layer(NamedTuple):
    path: Path
    """The file's path from the workspace's root."""
    prefix: str
    """Where the file's keys go: nothing, or a key and a dot."""
    values: dict[str, Any]
    """The file's values, by their whole keys."""


def read(root: Path, overrides: Sequence[str] = ()) -> list[Layer]:
    """A later layer overrides an earlier one."""
    with compose.hydra_at(root):
        loader = GlobalHydra.instance().config_loader()
        merged = loader.compute_defaults_list("config", list(overrides), RunMode.RUN).defaults
    found = []
    for each in merged:
        path = Path("conf", f"{str(each.config_path).removesuffix('.yaml')}.yaml")
        if (root / path).is_file():  # The others are Hydra's own.
            prefix = f"{each.package}." if each.package else ""
            tree: Any = OmegaConf.to_container(OmegaConf.load(root / path))
            tree.pop("defaults", None)
            found.append(Layer(path, prefix, schema.flatten(tree, prefix) if tree else {}))
    return found


def winner(layers: list[Layer], key: str) -> Layer | None:
    """Return the last layer that sets `key`, or replaces something that holds it."""
    holders = [key[:at] for at, letter in enumerate(key) if letter == "."]

    def sets(layer: Layer) -> bool:
        return key in layer.values or any(layer.values.get(each, {}) != {} for each in holders)

    return next(filter(sets, reversed(layers)), None)


def explain(root: Path, key: str) -> list[tuple[str, str, Any, bool]]:
    """Return each value that a file gives to a setting at or under `key`, and whether it wins."""
    layers = read(root)
    known = list(dict.fromkeys(name for layer in layers for name in layer.values))
    names = [name for name in known if f"{name}.".startswith(f"{key}.")]
    if not names:
        raise BoardlabError(schema.unknown_key(key, known))
    return [
        (name, layer.path.as_posix(), layer.values[name], layer is winner(layers, name))
        for name in names
        for layer in layers
        if name in layer.values
        # An empty nest that a later layer fills is no setting of its own.
        and not (layer.values[name] == {} and any(k.startswith(f"{name}.") for k in known))
    ]
