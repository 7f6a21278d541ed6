"""What `boardlab promote` copies of Go, and how it scores the copy."""

import filecmp
import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from boardlab.core.base import processes
from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.files import write_json
from boardlab.core.base.layout import Layout
from boardlab.core.base.stage import Params
from boardlab.core.io import first_use
from boardlab.core.io.model_folder import ModelFolder
from boardlab.core.io.stored import read_table
from boardlab.go import carry_over
from boardlab.go.evaluation import grouping, reading
from boardlab.go.formats import columns
from boardlab.go.formats.problem_tables import cleaned_and_mined
from boardlab.go.reader.reader import NAME, Reader, is_reader
from boardlab.go.record import Record
from boardlab.go.similarity import maps
from boardlab.go.similarity.embedder import PROJECTION, Embedder
from boardlab.go.similarity.index import Index
from boardlab.go.similarity.library import Library

MEASURES = ("precision_at_5", "first_move", "first_move_searched", "first_move_full_search")
TOLERANCE = 0.01
UNSETTLED = (
    "None of these terms mentions trained weights. WeiqiHub does not say where its problems come "
    "from, and 16 of its 21 books are modern; they were trained on, and none is packaged. The "
    "games' repository says MIT in its README, but has no licence file. The reader starts from "
    "KataGo's g170 network, which others report to be CC0. Nothing was trained on Go Game Guru's "
    "problems, whose terms are non-commercial."
)
LIMITS = "The packaged problems are found, checked and graded by the model, and not by people."
_MODELS = (NAME, "best")
_OWN_SOURCES = ("mined", "generated")
_DOWNLOADED = ("books", "gogameguru")


def copy_models(layout: Layout, params: Params, target: Path) -> list[ModelFolder]:
    names = [name for name in _MODELS if name in params["go"]["models"]]
    if NAME not in names:
        raise BoardlabError(f"go.models has no {NAME}, which the players' commands need")
    for name in names:
        ModelFolder("go", layout.model(name)).copy_for_players(target / name)
        shutil.copyfile(layout.model(name) / PROJECTION, target / name / PROJECTION)
    return [ModelFolder("go", target / name) for name in names]


def add_extras(layout: Layout, params: Params, target: Path, replaced: Path) -> None:
    """Add the index of the problems that boardlab made, and the list of books to download.

    A packaged model that the run did not train stays as it is.
    """
    for name in _MODELS:
        if (replaced / name).exists() and not (target / name).exists():
            shutil.copytree(replaced / name, target / name)
    index = Library(layout.root, NAME).index
    known = cleaned_and_mined(layout)
    is_own = known.source.isin(_OWN_SOURCES) & ~known.terms.str.contains(first_use.OWN_FILES)
    own_ids = set(known.id[is_own]) - set(known.id[~is_own])
    kept = [at for at, row in enumerate(index.problems) if row["id"] in own_ids]
    if len(kept) < 2:
        raise BoardlabError("the run's index has no problems that may be packaged")
    folder = ModelFolder("go", target / NAME)
    index = index.only(kept)
    if (replaced / "index").exists():
        index = carry_over.merged(index, Index.load(replaced / "index"), Reader(folder))
    embedder = Embedder(folder)
    points = maps.tsne(embedder.mix(index.blocks))
    places = zip(points.astype(float).round(4), maps.regions(points).tolist(), strict=True)
    rows = [
        row | {"x": x, "y": y, "region": region}
        for row, ((x, y), region) in zip(index.problems, places, strict=True)
    ]
    replace(index, problems=rows, digest=embedder.digest).save(target / "index")
    sources = first_use.pinned(params["data"]["go"], _DOWNLOADED)
    write_json(target / first_use.FILE, {"sources": sources, "serve": params["go"]["serve"]})


def predictions(folder: ModelFolder, layout: Layout, split: str) -> dict[str, pd.DataFrame]:
    """A reader searches as it does in `predict`.

    That takes long, so an exact copy of the run's reader gets the run's own rows.
    """
    if _is_the_runs_reader(folder, layout):
        rows = read_table(layout.predictions / f"{NAME}.parquet")
        return {"packaged": rows[rows.split == split].reset_index(drop=True)}
    problems = read_table(layout.clean / "problems.parquet")
    rows = problems[problems.split == split].reset_index(drop=True)
    records = [columns.problem(row) for row in rows.to_dict("records")]
    vectors = np.concatenate(processes.by_parts(Embedder(folder).embed, records, "embedding"))
    chapters = rows.chapter.to_numpy(str)
    precision = np.zeros(len(rows))
    for _, of_book in grouping.by_book(rows.book.to_numpy(str)):
        precision[of_book] = grouping.precision(vectors[of_book], chapters[of_book])
    rows["precision_at_5"] = precision
    if is_reader(folder):
        reader = Reader(folder)
        results = processes.mapped(partial(_first_moves, reader), records, "solving problems")
        rows[["first_move", "first_move_searched"]] = np.array(results, float)
        if split == "test":
            rows["first_move_full_search"] = reading.after_full_search(reader, records)
    return {"packaged": rows}


def _is_the_runs_reader(folder: ModelFolder, layout: Layout) -> bool:
    files = ["network/model.onnx", "calibration.json", PROJECTION]
    same, _, _ = filecmp.cmpfiles(folder.path, layout.model(NAME), files, shallow=False)
    return same == files


def _first_moves(reader: Reader, record: Record) -> tuple[bool, bool]:
    """Say whether the first move is right without a search, and with one."""
    fight = reader.fight(record)
    right = list(filter(None, record.solutions()))
    solution = reader.answer(fight, min(map(int, reader.fitted["answer"])))
    return fight.first_guess() in right, solution.move in right
