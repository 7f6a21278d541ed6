"""The models of a worker process, which loads each of them once."""

from functools import cache
from pathlib import Path

from boardlab.go.reader.reader import Reader
from boardlab.go.similarity.embedder import Embedder
from boardlab.go.similarity.library import Library


@cache
def embedder(workspace: Path, model: str | None) -> Embedder:
    return Library(workspace, model).embedder


@cache
def reader(workspace: Path, model: str | None) -> Reader:
    return Reader.beside(workspace, model)
