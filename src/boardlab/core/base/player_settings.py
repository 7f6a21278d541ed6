"""A player's own settings, kept in their config folder so that they hold in every folder."""

import json
import os
from pathlib import Path

from platformdirs import user_config_path

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import write_json


def path() -> Path:
    return Path(os.environ.get("BOARDLAB_CONFIG") or user_config_path("boardlab")) / "settings.json"


def load() -> dict[str, str]:
    if not path().exists():
        return {}
    try:
        saved = json.loads(path().read_bytes())
    except ValueError as error:
        raise BoardlabError(f"{path()} is not JSON: {error}. Mend it, or delete it.") from None
    if not isinstance(saved, dict) or not all(isinstance(each, str) for each in saved.values()):
        raise BoardlabError(f"{path()} must map names to text. Mend it, or delete it.")
    return saved


def save(settings: dict[str, str]) -> None:
    write_json(path(), settings)
