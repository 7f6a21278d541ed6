import pytest


def test_the_perceptron_trains_to_the_write_ups_weights_and_matrix(built):
    reference = built.metrics("tictactoe")["reference"]
    assert reference["weights"] == [7, 6, 8, 4, 7, 4, 6, 6, 7]
    assert list(reference["confusion"].values()) == [121, 7, 20, 44]
    assert reference["accuracy"] == pytest.approx(0.8594, abs=5e-5)
    assert built.metrics("tictactoe")["best"]["accuracy"] == 1


def test_judge_gives_verdicts_on_endings_and_names_any_other_board(built, tmp_path):
    (tmp_path / "b.txt").write_text("xxxoobbbb\nOOO/XXB/XBB\nxobbbbbbb\nxxxooobbb\nxxxxbbbbb\n")
    won, lost, *others = built.boardlab("tictactoe", "judge", tmp_path / "b.txt", "--json").json
    assert (won["x_wins"], lost["x_wins"], lost["board"]) == (True, False, "oooxxbxbb")
    assert lost["probability"] < 0.5 < won["probability"]
    assert [(row["x_wins"], row["status"]) for row in others] == [
        (None, "unfinished"),
        (None, "impossible"),
        (None, "impossible"),
    ]


def test_judge_refuses_what_is_not_a_board(built, tmp_path):
    assert "'xxo' is not nine" in built.boardlab("tictactoe", "judge", "xxo").error
    (tmp_path / "b.txt").write_text("xxxoobbbb\nxxxoobbb\n")
    assert "b.txt, line 2" in built.boardlab("tictactoe", "judge", tmp_path / "b.txt").error


def test_a_missing_or_newer_model_says_what_to_do(workspace):
    calibration = workspace / "models/tictactoe/best/calibration.json"
    calibration.write_text('{"format_version": 99}')
    assert "format version 99" in workspace.boardlab("tictactoe", "judge", "xxxoobbbb").error
    calibration.unlink()
    assert "boardlab run" in workspace.boardlab("tictactoe", "judge", "xxxoobbbb").error
