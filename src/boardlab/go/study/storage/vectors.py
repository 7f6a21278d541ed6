"""An imported problem's embedding, as the database holds it."""

import json
from collections.abc import Sequence

import numpy as np
from safetensors.numpy import load, save

from boardlab.core.base.arrays import Array
from boardlab.go.formats import columns
from boardlab.go.similarity.embedder import Embedder
from boardlab.go.study.uploads.contents import NewProblem


def packed(embedder: Embedder, details: Sequence[str]) -> list[bytes]:
    records = [columns.problem(json.loads(each)) for each in details]
    blocks = embedder.blocks(records) if records else {}
    return [
        save({name: block[at].astype(np.float16) for name, block in blocks.items()})
        for at in range(len(records))
    ]


def unpacked(blobs: Sequence[bytes]) -> dict[str, Array]:
    loaded = list(map(load, blobs))
    return {name: np.array([each[name] for each in loaded], np.float32) for name in loaded[0]}


def embedded(embedder: Embedder, problems: Sequence[NewProblem]) -> list[NewProblem]:
    blobs = packed(embedder, [problem.details for problem in problems])
    return [
        problem._replace(model=embedder.digest, blocks=blob)
        for problem, blob in zip(problems, blobs, strict=True)
    ]
