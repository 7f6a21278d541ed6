"""The problems that may be served, with a vector for each in every view.

`problems.json` holds the format version and a row for each problem, and `vectors.safetensors`
the blocks that the views are mixed from, in the same order.
"""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from boardlab.core.base.arrays import Array
from boardlab.core.base.errors import Damaged
from boardlab.core.base.files import atomic_folder
from boardlab.core.base.layout import Layout
from boardlab.core.base.packaged import packaged_folder
from boardlab.core.io import migrations
from boardlab.core.io.inference import FORMAT_VERSION, require_file, require_format

PACKAGED = packaged_folder("go") / "index"


def index_path(workspace: Path) -> Path:
    return Layout("go", workspace).outputs / "index"


def own_index(workspace: Path) -> Path | None:
    """Return where the workspace has an index: as a run leaves it, or as DVC fetches it."""
    fetched = workspace / "index"
    if index_path(workspace).exists():
        return index_path(workspace)
    return fetched if (fetched / "vectors.safetensors").exists() else None


@dataclass(frozen=True)
class Index:
    model: str
    profile: str
    """The data profile that the problems came from."""
    problems: list[dict[str, Any]]
    blocks: dict[str, Array]
    adapter: Array | None = None
    """What the votes taught: a matrix for the default view."""
    digest: str = ""
    """The digest of the model that made the blocks."""

    def only(self, places: list[int]) -> "Index":
        blocks = {name: block[places] for name, block in self.blocks.items()}
        return replace(self, problems=[self.problems[at] for at in places], blocks=blocks)

    def joined(self, other: "Index") -> "Index":
        blocks = {name: np.vstack([own, other.blocks[name]]) for name, own in self.blocks.items()}
        return replace(self, problems=self.problems + other.problems, blocks=blocks)

    def save(self, folder: Path) -> None:
        version = {"format_version": FORMAT_VERSION}
        about: dict[str, Any] = version | {
            "model": self.model,
            "digest": self.digest,
            "profile": self.profile,
        }
        about |= {"problems": self.problems}
        halves = {name: block.astype(np.float16) for name, block in self.blocks.items()}
        if self.adapter is not None:
            halves["adapter"] = self.adapter
        with atomic_folder(folder) as scratch:
            (scratch / "problems.json").write_text(json.dumps(about, allow_nan=False))
            vectors = save(halves, {"format_version": str(FORMAT_VERSION)})
            (scratch / "vectors.safetensors").write_bytes(vectors)

    @classmethod
    def load(cls, folder: Path) -> "Index":
        try:
            about = json.loads(require_file(folder / "problems.json").read_bytes())
            require_format(folder, about.pop("format_version", None))
            halves = load_file(require_file(folder / "vectors.safetensors"))
        except (ValueError, SafetensorError):
            raise Damaged(folder) from None
        adapter = halves.pop("adapter", None)
        blocks = {name: half.astype(np.float32) for name, half in halves.items()}
        return cls(**migrations.index(about, folder), blocks=blocks, adapter=adapter)
