"""Writes positions as CGP, for the tests that read them."""

import re

EMPTY = "/".join(["15"] * 15)


def rows(board):
    text = "/".join(board[at : at + 15].decode() for at in range(0, 225, 15))
    return re.sub("\0+", lambda gap: str(len(gap[0])), text)


def with_row(row, number=8):
    return "/".join(row if at == number else "15" for at in range(1, 16))
