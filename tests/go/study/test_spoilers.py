"""What of a problem's text is shown before a result."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardlab.go.record import coordinate
from boardlab.go.study.coaching import spoilers
from tests.go.boards import problems, read
from tests.go.study.samples import three_in_a_row

ANSWERED = read(three_in_a_row(";B[ba]"))
"""The answer is B9. A9 and C9 are empty too, and D9 is a stone of the group."""
MINED = "Black to play and save the group at D9.\nFrom 11.sgf, where move 211 was {}. It is mined."


@pytest.mark.parametrize(
    ("prompt", "question", "afterword"),
    [
        *(
            (
                MINED.format(played),
                "Black to play and save the group at D9.\nIt is mined.",
                f"From 11.sgf, where move 211 was {played}.",
            )
            for played in ("B9", "J1", "a pass")
        ),
        ("Black to live. b9 does it!", "Black to live.", "b9 does it!"),
        ("Does B9 work? Find out.", "Find out.", "Does B9 work?"),
        ("Live. Solution:\nThe middle. Done.", "Live.", "Solution:\nThe middle. Done."),
        ("黑先活。正解是中间。", "黑先活。", "正解是中间。"),
        ("黑先。下在B9即活。", "黑先。", "下在B9即活。"),
        ("Save A. Play B. (A is D9, B is B9)", "Save A. (A is D9)", "Play B. (B is B9)"),
    ],
)
def test_what_names_the_answer_waits_for_a_result(prompt, question, afterword):
    assert spoilers.split(replace(ANSWERED, prompt=prompt)) == (question, afterword)


@pytest.mark.parametrize(
    "prompt",
    [
        "Black to play and save the group at D9.",
        "A9 or B9?",
        "Choose between A and B. (A is A9, B is B9)",
        "Black to play.\n\nWhite A was an overplay. Why?\n\nhttps://example.org/ (A is E9)",
        "C9 fails. Find a better move.",
        "From game 0b9e0d95. Only one move is correct.",
    ],
)
def test_a_question_is_shown_whole(prompt):
    assert spoilers.split(replace(ANSWERED, prompt=prompt)) == (prompt, "")


def test_with_no_recorded_answer_any_empty_point_may_be_it():
    record = replace(ANSWERED, tree=(), prompt="Save D9. Is C9 enough? B9 lives.")
    assert spoilers.split(record) == ("Save D9. Is C9 enough?", "B9 lives.")


@given(problems, st.text("ab .!\n", max_size=20), st.text("ab .!\n", max_size=20))
def test_no_answer_is_shown_and_no_text_is_lost(record, before, after):
    for point in filter(None, record.solutions()):
        name = coordinate(point, record.start.size)
        prompt = f"{before} {name} {after}"
        question, afterword = spoilers.split(replace(record, prompt=prompt))
        assert name not in question
        assert sorted((question + " " + afterword).split()) == sorted(prompt.split())
