"""Playing against the reader, and My games, in real Chromium."""

import re

from playwright.sync_api import expect

from tests.go.study.pages import (
    activate,
    choose_file,
    follow,
    open_own,
    play,
    press,
    sees,
    status,
    stone,
)
from tests.go.study.samples import WIDE, lost_corner, three_in_a_row


def test_an_unrecorded_move_is_refuted_in_the_readers_own_colours(start, built, visit, device):
    page = visit(start(workspace=built), device)
    open_own(page, three_in_a_row("(;B[ba]C[Correct])(;B[aa];W[ba])"))
    play(page, "fd")
    sees(page, "That fails.")
    expect(status(page).locator(".reader")).to_be_in_viewport()
    expect(page.locator(".by-reader[data-point=ba]")).to_be_visible()
    expect(page.locator("#counted")).to_contain_text("First try recorded as a miss")
    play(page, "aa")
    expect(stone(page, "aa")).to_be_visible()
    sees(page, "That fails.")
    press(page, "Retry")
    play(page, "aa")
    sees(page, "The recorded line ends here.")
    expect(page.locator(".reader, .by-reader")).to_have_count(0)
    play(page, "ca")
    sees(page, "Wrong. Past the recorded line, the reader")


def test_the_book_is_never_overruled_and_an_unrecorded_answer_is_no_miss(start, built, visit):
    """The file's answer is a faulty one, so that the reader disagrees with it."""
    page = visit(start(workspace=built))
    open_own(page, three_in_a_row(";B[aa]C[Correct]"))
    play(page, "ba")
    sees(page, "Solved! That also works.")
    expect(page.locator("#counted")).to_contain_text("First try recorded as solved")
    press(page, "Retry")
    play(page, "aa")
    expect(status(page)).to_have_text("Solved!")
    open_own(page, three_in_a_row("(;B[aa]C[Correct])(;B[ba])"))
    play(page, "ba")
    expect(status(page)).to_have_text(re.compile(r"^Wrong\. Past the recorded line"))


def test_where_the_reader_is_unsure_the_rating_is_left_alone(start, built, visit):
    server = start(workspace=built)
    page, call = visit(server), server.client()
    open_own(page, WIDE)
    play(page, "dd")
    sees(page, "Your rating is left alone.")
    assert call("GET", "history").json()["attempts"] == []
    press(page, "Retry")
    play(page, "jj")
    expect(page.locator("#counted")).to_contain_text("solved. This leaves your rating alone.")
    assert call("GET", "me").json()["rating"] == 12


def test_a_problem_with_no_answer_is_played_against_the_reader(start, built, visit):
    page = visit(start(workspace=built), "phone")
    open_own(page, three_in_a_row())
    sees(page, "you play against the reader")
    page.route("**/reading", lambda route: route.abort(), times=1)
    play(page, "aa")
    sees(page, "cannot be reached")
    expect(stone(page, "aa")).to_have_count(0)
    play(page, "ba")
    sees(page, "Solved! That works.")
    expect(page.locator("#counted")).to_contain_text("leaves your rating alone")
    press(page, "Retry")
    press(page, "Hint")
    expect(page.locator(".hint[data-point=ba]")).to_be_visible()
    press(page, "Solution")
    sees(page, "Step through its answer")
    press(page, "Forward")
    expect(page.locator(".by-reader[data-point=ba]")).to_be_visible()


def test_a_game_gives_a_problem_that_links_back_to_it(start, built, visit, device):
    page = visit(start(workspace=built), device)
    follow(page, "My games")
    choose_file(page, "Add games", "club.sgf", lost_corner())
    sees(page, "Which name is yours?")
    press(page, "Émile (1 game)")
    expect(page.locator("#mined")).to_be_visible()
    page.reload()
    sees(page, "1 of 1 game read; 1 missed moment found.")
    expect(page.get_by_text("Move 15: you played J1")).to_be_visible()
    activate(page, page.locator("#games .cards a"))
    expect(page.locator(".played[data-point=ii]")).to_be_in_viewport()
    expect(page.locator("aside li")).to_have_count(6)
    page.wait_for_timeout(500)
    play(page, "ba")
    sees(page, "Solved!")
    expect(page.locator("#counted")).to_have_text("Review recorded as solved.")
    follow(page, "See move 15 in the game")
    sees(page, "After move 14")
    expect(stone(page, "ea")).to_be_visible()
