"""Tic-tac-toe with x first. A board is nine of `x`, `o` and `b` (blank), row by row."""

from itertools import product

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


def has_line(board: str, player: str) -> bool:
    return any(all(board[cell] == player for cell in line) for line in LINES)


def fault(board: str) -> tuple[str, str] | None:
    """Return why a board is `impossible` or `unfinished`, or None for the end of a real game."""
    lead = board.count("x") - board.count("o")
    x_won = has_line(board, "x")
    o_won = has_line(board, "o")
    if lead not in (0, 1):
        counts = f"{board.count('x')} x and {board.count('o')} o"
        return "impossible", f"x moves first and the players alternate, but there are {counts}"
    if x_won and o_won:
        return "impossible", "both players have a line"
    if (x_won and lead == 0) or (o_won and lead == 1):
        return "impossible", "a move was made after the game was won"
    if not (x_won or o_won) and "b" in board:
        return "unfinished", "nobody has a line and there are blank cells"
    return None


def endings() -> list[str]:
    """Return all 958 final boards in UCI's order: x's wins, o's wins, then the draws."""
    boards = ("".join(cells) for cells in product("xob", repeat=9))
    finished = [board for board in boards if fault(board) is None]
    return sorted(finished, key=lambda board: (not has_line(board, "x"), not has_line(board, "o")))
