from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from safetensors.torch import load_file

from boardlab.core.base.errors import BoardlabError
from boardlab.core.base.stage import build, load_params
from boardlab.core.io import tensors
from boardlab.core.io.inference import Network
from boardlab.go.encodings.corner import Corner
from boardlab.go.encodings.planes import CORNER_MASK
from boardlab.go.evaluation import grouping
from boardlab.go.formats import record_files, sgf
from boardlab.go.models.corner_cnn import CornerCNN
from boardlab.go.record import Record, line
from boardlab.go.rules import bits
from boardlab.go.similarity import same_kind
from boardlab.go.similarity.library import Library
from boardlab.go.similarity.queries import before_move, problem_in
from tests.go.boards import position, problems
from tests.workspaces import DEMO


@pytest.fixture(scope="module", params=["best", "reader"])
def library(built, request):
    return Library(built.path, request.param)


def test_a_move_is_turned_to_one_corner_and_one_colour():
    start = position("X O", ". O")
    for symmetry, swap in [(0, False), (1, True), (2, False), (3, True)]:
        game = Record(start, "B", line([("B", (1, 2)), ("W", (4, 4))])).turned(symmetry, swap)
        (corner,), moves = Corner(min_stones=3).moves(game)
        assert (corner[:2, :2].tolist(), moves.tolist()) == ([[1, -1], [0, -1]], [6])
        assert len(Corner(min_stones=4).moves(game)[1]) == 0
    assert CORNER_MASK.sum() == 51


def test_the_reference_has_the_write_ups_layers():
    shapes = [tuple(w.shape) for w in CornerCNN((24, 12), 64).parameters() if w.ndim > 1]
    assert shapes == [(24, 1, 5, 5), (12, 24, 3, 3), (64, 1452), (16, 64)]


def test_buhlmann_k_by_hand_and_precision_with_ties():
    assert grouping.buhlmann_k(np.array([[0.0], [2], [4], [6]]), np.array([*"aabb"])) == 0.25
    chapters = np.repeat(np.arange(10), 20)
    assert grouping.precision(np.eye(10)[chapters], chapters).mean() == 1
    assert grouping.precision(np.ones((200, 3)), chapters).mean() < 0.15


@given(problems, st.integers(0, 7), st.booleans(), st.sampled_from(["blend", "shape", "technique"]))
def test_turning_flipping_or_recolouring_gives_the_same_vector(
    library, record, symmetry, swap, view
):
    records = [record, replace(record, tree=())]
    vectors = library.embed(records, view)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    turned = library.embed([each.turned(symmetry, swap) for each in records], view)
    assert turned == pytest.approx(vectors, abs=1e-5)


@pytest.mark.parametrize(
    ("game", "model"),
    [*product(["tictactoe", "go", "scrabble"], ["reference", "best"]), ("go", "reader")],
)
def test_onnx_agrees_with_torch(built, game, model):
    folder = built / f"models/{game}/{model}/network"
    module = build(load_params(built.path)[game]["models"][model]["network"]).eval()
    module.load_state_dict(load_file(folder / "model.safetensors"))
    arrays, rows, _ = tensors.load(built / f"data/{game}/tensors/{model}")
    rows = rows.get("test", rows["train"])[:9]
    with torch.no_grad():
        expected = module(*(torch.tensor(arrays[name][rows]) for name in module.inputs))
    outputs = Network(folder)(arrays, rows)
    for name, values in zip(
        module.outputs, expected if len(outputs) > 1 else [expected], strict=True
    ):
        assert outputs[name] == pytest.approx(values.numpy(), rel=1e-3, abs=1e-3)


def images(row):
    """A problem's stones as plain sets, under each symmetry and with either colouring."""
    last = row.size - 1
    stones = [
        (ord(run[at]) - 97, ord(run[at + 1]) - 97, colour)
        for colour, run in enumerate((row.black, row.white))
        for at in range(0, len(run), 2)
    ]
    for _ in range(4):
        stones = [(y, last - x, colour) for x, y, colour in stones]
        for swap in (0, 1):
            yield {(x, y, colour ^ swap) for x, y, colour in stones}
            yield {(y, x, colour ^ swap) for x, y, colour in stones}


def test_a_problem_is_kept_from_training_just_if_it_nearly_copies_a_held_out_one(built):
    table = pd.read_parquet(built / "data/go/clean/problems.parquet")
    held_out = table[table.split.isin(["test", "validation"])].itertuples()
    others = [image for row in held_out for image in images(row)]

    def is_near(row):
        own = next(images(row))
        return any(5 * len(own & other) >= 4 * len(own | other) for other in others)

    for splits, expected in ((["train"], False), (["near_test", "near_validation"], True)):
        assert {is_near(row) for row in table[table.split.isin(splits)].itertuples()} == {expected}


def test_similar_finds_a_turned_copy_first(built, tmp_path):
    record = record_files.read_path(DEMO["go"] / "problems.sgf")[0].record
    (tmp_path / "mine.sgf").write_text(sgf.write(record.turned(6, True)))
    result = built.boardlab("go", "similar", tmp_path / "mine.sgf", "--top", 3, "--json")
    first, second, _ = result.json
    assert (first["id"], first["similarity"]) == (record.problem_id(), pytest.approx(1, abs=1e-3))
    assert first["chance"] > second["chance"]
    assert "demo data" in result.err
    assert " X " in built.boardlab("go", "similar", tmp_path / "mine.sgf").out


def test_a_game_needs_a_move_and_only_its_fight_is_searched(built, tmp_path):
    path = tmp_path / "game.sgf"
    path.write_text("(;;B[cc];W[pp];B[dd];W[cd];B[];W[bc])")
    assert "--move" in built.boardlab("go", "similar", path).error
    assert "no move 9" in built.boardlab("go", "similar", path, "--move", 9).error
    assert "pass" in built.boardlab("go", "similar", path, "--move", 5).error
    assert len(built.boardlab("go", "similar", path, "--move", 6, "--json").json) == 5
    fight = before_move(record_files.read_path(path)[0].record, 6)
    assert (fight.start, fight.to_play) == (position("", "", ". . X", ". . O X", size=19), "W")


def test_embed_names_each_vector_by_its_file(built, tmp_path):
    (tmp_path / "book").mkdir()
    (tmp_path / "book/a.sgf").write_text("(;AB[aa]AW[bb])(;SZ[5]AB[cc]AW[bb])")
    out = tmp_path / "out.npz"
    built.boardlab(
        "go", "embed", tmp_path, DEMO["go"] / "sample.sgf", "--out", out, "--by", "shape"
    )
    saved = np.load(out)
    assert saved["ids"].tolist() == ["a.sgf#1 (book)", "a.sgf#2 (book)", "sample.sgf"]
    assert len(saved["vectors"]) == 3


def test_moves_keep_their_numbers_after_an_edit_of_the_board(tmp_path):
    (tmp_path / "a.sgf").write_text("(;SZ[9];B[aa];W[bb];AE[aa]AB[cc];B[dd];W[ee])(;B[aa])")
    entries = record_files.read_path(tmp_path / "a.sgf")
    assert problem_in(entries, 2).start.black == bits([(0, 0)])
    assert problem_in(entries, 4).start.black == bits([(2, 2), (3, 3)])
    with pytest.raises(BoardlabError, match="main line has 4 moves"):
        problem_in(entries, 5)


def test_a_lone_stone_is_like_nothing(library):
    lone = Record(position(". . .", ". . .", ". . X", size=19), "W")
    problem = record_files.read_path(DEMO["go"] / "sample.sgf")[0].record
    cosines = np.array([0.8])
    chance = partial(library.embedder.chance_alike, library.index.problems[:1], cosines)
    as_problem, as_lone = (chance(query=each) for each in (problem, lone))
    assert as_problem == chance()
    assert as_lone < as_problem
    assert max(match.chance for match in library.similar(lone)) < 0.4


def test_a_chapter_that_fills_the_neighbourhood_is_likelier_than_a_stray_one():
    kinds = [("book", "stray"), *[("book", "usual")] * 9, ("no chapters", "")]
    shares = same_kind.shares(kinds)
    fitted = {
        "same_kind": {"blend": {"intercept": 0, "slope": 0}},
        "same_kind_by_chapter": {"blend": [0, 0, 1]},
    }
    stray, usual, *_, alone = same_kind.chances(fitted, "blend", np.ones(len(kinds)), shares)
    assert stray < 0.25 and usual > 0.65 and alone == 0.5
