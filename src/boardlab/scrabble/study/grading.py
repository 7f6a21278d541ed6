"""Grades the answers to a drill that need no search."""

from boardlab.core.base.errors import BoardlabError
from boardlab.scrabble import rules
from boardlab.scrabble.formats import typed_moves
from boardlab.scrabble.study.results import AnagramDrill, Grade, Move, PositionDrill, board_bytes


def of_anagram(drill: AnagramDrill, answer: str) -> Grade:
    """Another word of the same letters is not wrong, but it is not the one to learn."""
    word = answer.strip().upper()
    if sorted(word) != sorted(drill.word):
        raise BoardlabError(f"Use each of the {len(drill.word)} letters once.")
    if word == drill.word:
        return Grade(is_right=True, remark="That is the word that you missed.")
    if word in drill.anagrams or word in drill.unsure:
        standing = "is valid" if word in drill.anagrams else "may be valid"
        return Grade(is_right=None, remark=f"{word} {standing}, but you missed another. Go on.")
    return Grade(is_right=False, remark=f"The word list lacks {word}.")


def of_position(drill: PositionDrill, answer: str) -> Grade | None:
    """Return None if the review's own search did not settle this move."""
    board = board_bytes(drill.board)
    typed = typed_moves.read(answer, board, drill.rack)
    outcome = typed.play.board if typed.play else typed.move

    def is_answer(move: Move) -> bool:
        if move.location:
            return rules.play(board, move.location, move.move).board == outcome
        return f"-{''.join(sorted(move.move[1:]))}" == outcome

    if is_answer(drill.played):
        return Grade(is_right=False, remark="That is what you played in the game.")
    if is_answer(drill.best):
        return Grade(is_right=True, remark="That is the best move.")
    if any(move.is_worse is False and is_answer(move) for move in drill.moves):
        return Grade(is_right=True, remark="That is as good as the best.")
    return None
