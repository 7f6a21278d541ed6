"""Remake the demo's boards: every ending, in the order and the layout of the UCI file."""

from pathlib import Path

from boardlab.tictactoe.rules import endings, has_line

if __name__ == "__main__":
    rows = [(*board, "positive" if has_line(board, "x") else "negative") for board in endings()]
    text = "".join(",".join(row) + "\n" for row in rows)
    Path("src/boardlab/tictactoe/demo/endings.csv").write_text(text)
