"""The page's rules.js agrees with the server's rules."""

import random
from collections import Counter

from boardlab.go.record import sgf_point
from boardlab.go.rules import IllegalMove, Position, other, points
from tests.paths import ROOT

REPLAY = """async ([source, size, moves]) => {
  const rules = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  let position = rules.setUp({ size, black: "", white: "" });
  return moves.map(([colour, point, isRecorded]) => {
    const after = rules.play(position, colour, point, isRecorded);
    if (after.illegal) return after.illegal.match(/ko|suicide|taken/)[0];
    position = after;
    return [...after.stones].map(([at, stone]) => stone + at).sort();
  });
}"""
WORDS = {"ko": "ko", "suicide": "suicide", "occupied": "taken"}


def test_random_moves_get_the_same_stones_and_the_same_refusals(browser):
    source = (ROOT / "src/boardlab/go/study/static/rules.js").read_text()
    page, rng, refusals = browser.new_page(), random.Random(0), Counter()
    for size in (2, 3, 4, 5, 9, 19) * 12:
        board, colour, moves, outcomes = Position(size), "B", [], []
        for _ in range(400):
            near = range(max(0, size - 4), size)
            point = (rng.choice(near), rng.choice(near)) if rng.random() < 0.97 else None
            moves.append([colour, sgf_point(point), is_recorded := rng.random() < 0.2])
            try:
                board, colour = (
                    (board.replay if is_recorded else board.play)(colour, point),
                    other(colour),
                )
                outcomes.append(
                    sorted(c + sgf_point(p) for c in "BW" for p in points(board.stones(c)))
                )
            except IllegalMove as error:
                outcomes += [theirs for ours, theirs in WORDS.items() if ours in str(error)]
                refusals[outcomes[-1]] += 1
        assert page.evaluate(REPLAY, [source, size, moves]) == outcomes
    assert min(refusals[word] for word in WORDS.values()) > 5
    page.close()
