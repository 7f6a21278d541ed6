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
from boardlab.core.base.files import write_text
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
        raise BoardlabError(f"conf/ cannot be composed: {cause}") from None


def composed(root: Path, overrides: Sequence[str] = ()) -> Params:
    with hydra_at(root):
        config = compose("config", list(overrides))
        return cast(Params, OmegaConf.to_container(config, resolve=True))


def validate(params: Params, root: Path) -> None:
    schema.validate(params)
    targets.validate(params, root)


def differences(old: Params, new: Params) -> dict[str, tuple[Any, Any]]:
    before, after = schema.flatten(old), schema.flatten(new)
    pairs = {key: (before.get(key, ABSENT), after.get(key, ABSENT)) for key in before | after}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def configure(root: Path, overrides: Sequence[str] = (), reset: bool = False) -> Params:
    """Save `overrides`, and write `params.yaml`. If the result is invalid, nothing changes."""
    local = root / LOCAL
    earlier = local.read_text(encoding="utf-8") if local.exists() else None
    try:
        if reset:
            _save(local, None)
        for override in overrides:
            _save(local, _amended(root, override))
        params = composed(root)
        validate(params, root)
    except BaseException:
        _save(local, earlier)
        raise
    code.drop_dead_links(root)
    write_text(root / "params.yaml", OmegaConf.to_yaml(params))
    return params


def _save(local: Path, text: str | None) -> None:
    if text is None:
        local.unlink(missing_ok=True)
    else:
        write_text(local, text)


def _amended(root: Path, override: str) -> str:
    """The local file with one more `key=value`, `+new.key=value` or `group=choice`, or without
    the one that `~key` names.
    """
    key, equals, text = override.partition("=")
    sign, key = key[:1], key.lstrip("+~")
    if not equals and sign != "~":
        raise BoardlabError(f"{override!r} is not KEY=VALUE")
    local = root / LOCAL
    saved = (yaml.safe_load(local.read_bytes()) if local.exists() else None) or {}
    entries = [entry for entry in saved.pop("defaults", []) if entry != "_self_"]
    choices = {name: choice for entry in entries for name, choice in entry.items()}
    is_group = (root / "conf" / key.partition("@")[0]).is_dir()
    if sign == "~":
        kept = {name: choice for name, choice in choices.items() if name.partition("/")[2] != key}
        if kept == choices and not drop(saved, key):
            raise BoardlabError(f"{key} is not among the overrides in {LOCAL}")
        choices = kept
    elif is_group:
        is_new = sign == "+" or f"/{key}" in choices
        choice = _value(key, text) if text.startswith("[") else text
        choices[f"/{key}" if is_new else f"override /{key}"] = choice
    else:
        known = list(schema.flatten(composed(root)))
        if sign != "+" and not any(f"{each}.".startswith(f"{key}.") for each in known):
            hint = ". Write + before a new argument of the Trainer" * key.startswith("trainer.")
            raise BoardlabError(schema.unknown_key(key, known) + hint)
        config = OmegaConf.create(saved)
        OmegaConf.update(config, key, _value(key, text))
        saved = OmegaConf.to_container(config)
    added, replaced = ([{k: v} for k, v in choices.items() if k[0] == first] for first in "/o")
    defaults = [*added, "_self_", *replaced]  # Hydra wants `override` entries last.
    return _HEADER + OmegaConf.to_yaml({"defaults": defaults} | cast(Params, saved))


def drop(tree: Any, key: str) -> bool:
    """Remove a dotted key, and any nest that this empties; False if it is not there."""
    head, _, rest = key.partition(".")
    if not isinstance(tree, dict) or head not in tree or (rest and not drop(tree[head], rest)):
        return False
    if not rest or not tree[head]:
        del tree[head]
    return True


def key_of(override: str) -> str:
    """The key that an override sets, such as `go.models.x` for `+go/models@go.models.x=y`."""
    return override.partition("=")[0].lstrip("+~").rpartition("@")[2]


def put(tree: Params, key: str, value: Any) -> None:
    """Set a dotted key, and make any nest that it needs."""
    *path, last = key.split(".")
    for name in path:
        tree = tree.setdefault(name, {})
    tree[last] = value


def _value(key: str, text: str) -> Any:
    """Paths become absolute, because a queued experiment runs in another folder."""
    if (key.endswith(".path") or key == "scrabble.words") and text not in ("null", "data/no-path"):
        path = Path(text).expanduser().resolve()
        if not path.exists():
            raise BoardlabError(f"{key}: {path} does not exist")
        return str(path)
    try:
        parsed: Any = OmegaConf.to_container(OmegaConf.from_dotlist([f"value={text}"]))
    except (yaml.YAMLError, OmegaConfBaseException):
        raise BoardlabError(f"{key}: {text!r} is not a YAML value") from None
    return parsed["value"]
