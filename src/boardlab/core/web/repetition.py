"""Spaced repetition, by FSRS, for whatever a player has missed in any game."""

from datetime import datetime, timedelta

import fsrs

_SCHEDULER = fsrs.Scheduler(
    learning_steps=[timedelta(minutes=10)],
    relearning_steps=[timedelta(minutes=10)],
    enable_fuzzing=False,
)


def new_card(due: datetime) -> fsrs.Card:
    return fsrs.Card(card_id=0, due=due)


def reviewed(card: fsrs.Card, is_right: bool, when: datetime) -> fsrs.Card:
    """Return the card after an answer, which says when it is due again."""
    grade = fsrs.Rating.Good if is_right else fsrs.Rating.Again
    return _SCHEDULER.review_card(card, grade, when)[0]
