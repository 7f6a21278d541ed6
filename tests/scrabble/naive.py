"""A scorer and a move generator that are slow and plainly right."""

from itertools import permutations, product
from string import ascii_lowercase

from boardlab.scrabble import rules


def runs(board):
    """Every run of two or more tiles, as a tuple of squares."""
    for line in range(15):
        for squares in (range(line * 15, line * 15 + 15), range(line, 225, 15)):
            run = []
            for square in [*squares, None]:
                if square is not None and board[square]:
                    run.append(square)
                    continue
                if len(run) > 1:
                    yield tuple(run)
                run = []


def score(before, after):
    total = 50 * (before.count(0) - after.count(0) == 7)
    for run in set(runs(after)) - set(runs(before)):
        points, multiplier = 0, 1
        for square in run:
            premium = "." if before[square] else rules.PREMIUMS[square]
            tile = chr(after[square])
            points += (
                tile.isupper()
                * rules.VALUES[ord(tile.upper()) - 64]
                * {"d": 2, "t": 3}.get(premium, 1)
            )
            multiplier *= {"D": 2, "T": 3}.get(premium, 1)
        total += points * multiplier
    return total


def plays(board, rack, words, letters=ascii_lowercase):
    """Every board that a legal play leads to, by trying each order of tiles from each square."""
    orders = {
        "".join(spelled).encode()
        for count in range(1, len(rack) + 1)
        for tiles in permutations(rack, count)
        for spelled in product(*(letters if tile == "?" else tile for tile in tiles))
    }
    found = set()
    for (where, (start, down)), count in product(rules.LOCATIONS.items(), range(1, len(rack) + 1)):
        line = range(start, 225, 15) if down else range(start, start - start % 15 + 15)
        empty = [square for square in line if not board[square]][:count]
        near = {
            (s // 15 + a, s % 15 + b) for s in empty for a, b in ((0, 1), (0, -1), (1, 0), (-1, 0))
        }
        touches = any(0 <= r < 15 and 0 <= c < 15 and board[r * 15 + c] for r, c in near)
        if board[start] or len(empty) < count or not (touches or rules.CENTRE in empty):
            continue
        for order in (order for order in orders if len(order) == count):
            tiles = iter(order.decode())
            move = "".join("." if board[s] else next(tiles) for s in line if s <= empty[-1])
            if count > 1 or touches:
                play = rules.play(board, where, move)
                found |= {play.board} if words >= set(play.words) else set()
    return found
