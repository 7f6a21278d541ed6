"""Brings what an earlier release stored up to date, in memory, as it is opened.

The files themselves are never changed. Two sorts of data have their migrations elsewhere: a
Scrabble model's word lists in `scrabble/prediction/migration.py`, since they need the game's code,
and the web app's database in `core/web/storage/schema.py`.

| format | what it added |
|---|---|
| 2 | A model's folder holds all that it needs. An index has the digest of its model. |
| 3 | A Go model moves fights from small boards. A Scrabble model has strict word lists. |
| 4 | A model names each of boardlab's encodings by a name that lasts, and not by its module. |
| 5 | Go's chances also weigh the neighbours' chapters, and the ownership where a line ends. |
"""

import hashlib
from pathlib import Path
from typing import Any

from boardlab.core.base import profiles
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import read_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import load_params
from boardlab.core.io.inference import PRETRAINED

Document = dict[str, Any]

_ENCODINGS = {
    "boardlab.go.encodings.corner.Corner": "corner",
    "boardlab.go.encodings.fight.encoding.Fight": "fight",
    "boardlab.go.encodings.reading.encoding.Reading": "reading",
    "boardlab.scrabble.encodings.choices.encoding.encode": "choices",
    "boardlab.scrabble.encodings.writeup.encode": "writeup",
}
"""Where the encodings were until format 4. This stays as it is when a module moves."""


def training(stored: Document, layout: Layout) -> Document:
    """Format 1 does not say what a network was trained on, but its workspace's metrics do."""
    if "profile" in stored:
        return stored
    metrics = read_json(layout.metrics) if layout.metrics.exists() else {}
    return stored | {"profile": metrics.get("data", profiles.UNKNOWN)}


def calibration(stored: Document, model: Path, layout: Layout, network_digest: str) -> Document:
    """Return a model's calibration with today's keys, and the version that it was stored in."""
    version = int(stored["format_version"])
    found: Document = {"game": layout.game, "network": network_digest} | stored
    if version < 2 and found["game"] == "scrabble":
        found["encoding"] = _scrabble_encoding(model, layout.root)
    if version < 3 and "reading" in found:
        was_pretrained = (model / f"network/{PRETRAINED}.onnx").exists()
        found["reading"] = {"knows_ownership": was_pretrained} | found["reading"]
    if version < 4 and "same_kind" in found:
        found.setdefault("same_kind_fragments", found["same_kind"])
        found["moves_fights"] = version >= 3
    if version < 5 and "same_kind" in found:
        found["same_kind_by_chapter"] = {}
    if version < 5 and "reading" in found:
        reading = found["reading"]
        answer = {visits: [*weights, 0.0] for visits, weights in reading["answer"].items()}
        found["reading"] = reading | {"answer": answer, "verdict": [*reading["verdict"], 0.0]}
    if version < 4 and isinstance(found.get("encoding"), dict):
        options = dict(found["encoding"])
        if name := _ENCODINGS.get(str(options.pop("_target_", None))):
            found["encoding"] = {"_name_": name} | options
    return found


def _scrabble_encoding(model: Path, workspace: Path) -> Document:
    """Format 1 left the encoding to the settings of the workspace."""
    name = model.resolve().name
    if name == "best":
        return {"_name_": "choices"}
    models = load_params(workspace)["scrabble"]["models"]
    if name not in models:
        raise BoardlabError(f"{model} is in format 1, and params.yaml lacks it")
    return dict(models[name]["encoding"])


def index(stored: Document, folder: Path) -> Document:
    """Format 1 knows its model by name alone: one of its workspace, or one fetched beside it."""
    if stored.get("digest"):
        return stored
    for models in (folder.resolve().parent, folder.resolve() / "../../../models/go"):
        files = [
            models / stored["model"] / name
            for name in ("network/model.onnx", "projection.safetensors")
        ]
        if all(map(Path.exists, files)):
            digest = hashlib.sha256(b"".join(map(Path.read_bytes, files)))
            return stored | {"digest": digest.hexdigest()}
    return stored | {"digest": ""}
