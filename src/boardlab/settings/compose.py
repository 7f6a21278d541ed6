"""Composes `conf/` as `dvc exp run` does, and keeps the user's overrides in `conf/local/`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

import yaml
from hydra import compose, initialize_config_dir
from hydra.errors import HydraException
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import atomic, write_text
from boardlab.core.base.games import GAMES
from boardlab.core.base.layout import NO_PATH
from boardlab.core.base.stage import Params
from boardlab.settings import code, schema, targets

LOCAL = Path("conf/local/overrides.yaml")
ABSENT = "absent"
"""What `differences` gives as the value of a key that one side lacks."""
_HEADER = "# @package _global_\n# Written by `boardlab configure`. Git ignores this folder.\n"
_HEADER += "# After an edit by hand, run `boardlab configure`.\n"


@contextmanager
def hydra_at(root: Path) -> Iterator[None]:
    try:
        with initialize_config_dir(str(root.resolve() / "conf"), version_base=None):
            yield
    except (HydraException, OmegaConfBaseException, yaml.YAMLError) as error:
        cause = str(error).partition("Config search path")[0].strip()
        cause = cause.replace("No match in the defaults list.", "To add it, write + before it.")
        raise BoardlabError(f"conf/ cannot be composed: {cause}") from None


def composed(root: Path, overrides: Sequence[str] = ()) -> Params:
    with hydra_at(root):
        config = compose("config", list(overrides))
        return cast(Params, OmegaConf.to_container(config, resolve=True))


def validate(params: Params, root: Path) -> None:
    schema.validate(params)
    targets.validate(params, root)


def differences(old: Params, new: Params) -> dict[str, tuple[Any, Any]]:
    before = schema.flatten(old)
    after = schema.flatten(new)
    pairs = {key: (before.get(key, ABSENT), after.get(key, ABSENT)) for key in before | after}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def configure(root: Path, overrides: Sequence[str] = (), reset: bool = False) -> Params:
    """Save `overrides`, and write `params.yaml`. If the result is invalid, nothing changes."""
    with all_or_nothing(root):
        if reset:
            (root / LOCAL).unlink(missing_ok=True)
        for override in overrides:
            write_text(root / LOCAL, _amended(root, override))
        params = composed(root)
        validate(params, root)
        targets.validate_installed(params, root)
    code.drop_dead_links(root)
    write_text(root / "params.yaml", OmegaConf.to_yaml(params))
    return params


@contextmanager
def all_or_nothing(root: Path) -> Iterator[None]:
    """Put `conf/`, `params.yaml` and `params.lock` back as they were, if the block fails."""

    def files() -> dict[Path, bytes]:
        patterns = ("conf/**/*.yaml", "params.yaml", "params.lock")
        return {path: path.read_bytes() for each in patterns for path in root.glob(each)}

    before = files()
    try:
        yield
    except BaseException:
        after = files()
        for path in after.keys() - before.keys():
            path.unlink()
        for path, data in before.items() - after.items():
            with atomic(path) as scratch:
                scratch.write_bytes(data)
        raise


def _amended(root: Path, override: str) -> str:
    """Return the text of the local file, after one more override.

    `key=value` and `+new.key=value` set a value, `group=choice` chooses a file of `conf/`, and
    `~key` takes back an earlier override of either sort.
    """
    signed_key, equals, text = override.partition("=")
    key = signed_key.lstrip("+~")
    is_added = override.startswith("+")
    values, choices = _saved(root / LOCAL)
    if override.startswith("~"):
        kept = {name: choice for name, choice in choices.items() if name.partition("/")[2] != key}
        if kept == choices and not drop(values, key):
            raise BoardlabError(f"{key} is not among the overrides in {LOCAL}")
        choices = kept
    elif not equals:
        raise BoardlabError(f"{override!r} is not KEY=VALUE")
    elif (root / "conf" / key.partition("@")[0]).is_dir():
        entry = f"/{key}" if is_added or f"/{key}" in choices else f"override /{key}"
        is_a_name = text != "null" and not text.startswith("[")
        choices[entry] = text if is_a_name else _value(key, text)
    else:
        if not is_added:
            _require_known(root, key)
        config = OmegaConf.create(values)
        OmegaConf.update(config, key, _value(key, text))
        values = cast(Params, OmegaConf.to_container(config))
    added = [{name: choice} for name, choice in choices.items() if name.startswith("/")]
    replaced = [{name: choice} for name, choice in choices.items() if not name.startswith("/")]
    defaults = [*added, "_self_", *replaced]  # Hydra wants the `override` entries last.
    return _HEADER + OmegaConf.to_yaml({"defaults": defaults} | values)


def _saved(local: Path) -> tuple[Params, Params]:
    """Return the values in the local file, and the choices in its list of defaults."""
    values = (yaml.safe_load(local.read_bytes()) if local.exists() else None) or {}
    entries = [entry for entry in values.pop("defaults", []) if entry != "_self_"]
    return values, {name: choice for entry in entries for name, choice in entry.items()}


def _require_known(root: Path, key: str) -> None:
    known = list(schema.flatten(composed(root)))
    if not any(f"{each}.".startswith(f"{key}.") for each in known):
        message = schema.unknown_key(key, known)
        if key.startswith("trainer."):
            message += ". Write + before a new argument of the Trainer"
        raise BoardlabError(message)


def drop(tree: Any, key: str) -> bool:
    """Remove a dotted key, and any nest that this empties; False if it is not there."""
    head, _, rest = key.partition(".")
    if not isinstance(tree, dict) or head not in tree or (rest and not drop(tree[head], rest)):
        return False
    if not rest or not tree[head]:
        del tree[head]
    return True


def key_of(override: str) -> str:
    """Return the key that an override sets, such as `a.models.x` for `+a/models@a.models.x=y`."""
    return override.partition("=")[0].lstrip("+~").rpartition("@")[2]


def _value(key: str, text: str) -> Any:
    """Paths become absolute, because a queued experiment runs in another folder."""
    paths = {f"{game.name}.{name}" for game in GAMES.values() for name in game.path_settings}
    if (key.endswith(".path") or key in paths) and text not in ("null", NO_PATH):
        path = Path(text).expanduser().resolve()
        if not path.exists():
            raise BoardlabError(f"{key}: {path} does not exist")
        return str(path)
    try:
        parsed: Any = OmegaConf.to_container(OmegaConf.from_dotlist([f"value={text}"]))
    except (yaml.YAMLError, OmegaConfBaseException):
        raise BoardlabError(f"{key}: {text!r} is not a YAML value") from None
    return parsed["value"]
