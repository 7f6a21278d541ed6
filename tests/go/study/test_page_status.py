"""A group's status in the app: after a line of a problem, and for any position in Search."""

import pytest
from playwright.sync_api import expect

from boardlab.go.formats import columns, sgf
from boardlab.go.record import Move, Record
from tests.go.boards import RECTANGULAR_SIX
from tests.go.study.pages import choose_file, follow, open_own, play, press, sees, status
from tests.go.study.samples import lost_corner, three_in_a_row
from tests.study_server import Server
from tests.workspaces import Workspace


@pytest.fixture
def server(tmp_path):
    """The app as a new player gets it, with the packaged reader."""
    server = Server(Workspace(tmp_path), tmp_path / "study.db", is_default=True)
    yield server
    server.kill()


def test_a_ko_fails_where_the_book_kills_and_the_student_is_told_why(server, visit):
    """The problem's text names a colour and a point, so it is not flipped or recoloured."""
    answer = Move(-1, "B", (1, 1), right=True)
    page = visit(server, "phone")
    open_own(page, sgf.write(Record(RECTANGULAR_SIX, "B", (answer,), "Black, near E9.")))
    ending = page.locator("#ending")
    play(page, "ba")
    expect(status(page)).to_contain_text("That fails: it is only a ko.")
    expect(ending).to_contain_text("White's group at D9 is in a ko, which White takes first.")
    expect(ending).to_contain_text("A ko fails here, since the answer kills outright.")
    press(page, "Retry")
    expect(ending).to_be_empty()
    play(page, "bb")
    expect(ending).to_contain_text("White's group at D9 dies. That is proved")
    expect(page.locator(".at-stake")).to_have_count(6)


def test_search_reads_a_position_for_either_side(server, visit):
    page = visit(server)
    follow(page, "Search")
    press(page, "Ask the reader")
    sees(page, "There are no stones to read.")
    choose_file(page, "Upload a game", "corner.sgf", three_in_a_row())
    press(page, "Edit the stones")
    press(page, "Ask the reader")
    black, white = (page.locator("#assessment li").nth(at) for at in range(2))
    expect(black).to_contain_text("Black firstB9. The group lives.")
    expect(white).to_contain_text("The group dies. That is proved")
    expect(page.locator(".at-stake")).to_have_count(5)
    press(page, "White first")
    expect(page.locator(".numbered.W[data-point=ba]")).to_have_text("1")

    play(page, "ba")
    expect(page.locator("#assessment")).to_be_empty()
    page.get_by_label("Stones to place").select_option("pointer")
    play(page, "ab")
    sees(page, "Black's group at B9 lives, whoever plays first.")

    choose_file(page, "Upload a game", "game.sgf", lost_corner())
    expect(page.get_by_text("After move 16")).to_be_visible()
    play(page, "ab")
    press(page, "Ask the reader")
    sees(page, "Black's group at D9 dies, whoever plays first.")


def test_a_position_that_cannot_be_read_is_refused_with_its_cause(server):
    call = server.client()
    given = columns.problem_row(Record(RECTANGULAR_SIX, "B"))
    faults = {
        "there is no stone at A9": {"group": "aa"},
        "not a point of the board": {"group": "ss"},
        "not on the board": {"around": "ss"},
        "no liberties": {"black": "aa", "white": "abba"},
    }
    for cause, fault in faults.items():
        reply = call("POST", "assessment", json=given | fault)
        assert reply.status_code == 400 and cause in reply.json()["detail"]
