"""Playing against the reader, and My games, in real Chromium."""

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
    sees(page, "That fails. Black's group at D9 is dead.")
    expect(page.locator(".at-stake")).to_have_count(5)
    expect(status(page).locator(".reader")).to_be_in_viewport()
    expect(page.locator(".by-reader[data-point=ba]")).to_be_visible()
    expect(page.locator("#counted")).to_contain_text("First try recorded as a miss")
    play(page, "aa")
    expect(stone(page, "aa")).to_be_visible()
    sees(page, "That fails.")
    press(page, "Retry")
    play(page, "aa")
    fate = "Reader Black's group at D9 is dead."
    expect(status(page)).to_have_text(f"Wrong. The recorded line ends here. {fate}")
    expect(page.locator(".by-reader")).to_have_count(0)
    play(page, "ca")
    expect(status(page)).to_have_text(f"Wrong. {fate}")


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
    open_own(page, three_in_a_row("(;B[aa]C[Correct])(;B[ba])"), "new.sgf", changes_an_answer=True)
    play(page, "ba")
    expect(status(page)).to_have_text("Wrong. Reader Here, though, Black's group at D9 lives.")


def script_reader(page, *replies):
    """The reader's next replies are these, each with a stone of its own far from the corner."""
    points = iter(["ia", "ib", "ic", "id", "ie", "if"])
    plain = {"settled": False, "is_ko": False, "reason": "", "fate": None}
    queue = iter(plain | {"line": [next(points)]} | reply for reply in replies)
    page.route("**/reading", lambda route: route.fulfill(json=next(queue)))


DEAD = {"point": "da", "stones": "da", "is_own": True, "outcome": "dead", "is_won": False}
WORKS = {"verdict": "works", "settled": True}


def test_a_failed_line_stays_failed_whatever_the_reader_says_of_later_moves(start, built, visit):
    page = visit(start(workspace=built))
    open_own(page, three_in_a_row(";B[ba]C[Correct]"))
    unsure = {"verdict": "unsure"}
    script_reader(page, {"verdict": "fails"}, WORKS, unsure, unsure | {"fate": DEAD}, WORKS)
    sequels = 3 * ["Play on to see why."] + 2 * ["Black's group at D9 is dead."]
    for point, row, sequel in zip(["fa", "fb", "fc", "fd", "ed"], "abcde", sequels, strict=True):
        play(page, point)
        expect(stone(page, f"i{row}")).to_be_visible()
        expect(status(page)).to_have_text(f"Reader That fails. {sequel}")
        expect(status(page)).to_have_class("status bad")


def test_a_doubtful_line_stays_in_doubt_until_the_fate_is_plain(start, built, visit):
    page = visit(start(workspace=built))
    open_own(page, three_in_a_row(";B[ba]C[Correct]"))
    unsure = {"verdict": "unsure"}
    script_reader(page, unsure, WORKS, unsure | {"fate": DEAD})
    said = ("Not sure about that move.", "Still not sure.", "That fails. Black's group at D9 is")
    for row, text in zip("abc", said, strict=True):
        play(page, f"f{row}")
        sees(page, text)
    expect(page.locator("#counted")).to_have_text(
        "Recorded as a miss. This leaves your rating alone."
    )


def test_a_try_after_the_reader_was_asked_is_never_a_rated_first_try(start, built, visit):
    server = start(workspace=built)
    page, call = visit(server), server.client()
    open_own(page, WIDE)
    play(page, "dd")
    sees(page, "Your rating is left alone.")
    server.kill()
    server.start()
    page.reload()
    play(page, "jj")
    expect(page.locator("#counted")).to_contain_text("solved. This leaves your rating alone.")

    open_own(page, three_in_a_row(";B[ba]C[Correct]"), "next.sgf")
    page.route("**/reading", lambda route: None)  # It is never answered.
    play(page, "aa")
    sees(page, "Reading…")
    press(page, "Retry")
    play(page, "ba")
    expect(page.locator("#counted")).to_contain_text("solved. This leaves your rating alone.")
    assert call("GET", "progress").json()["ratings"] == []


def test_a_verdict_that_comes_after_retry_still_counts(start, built, visit):
    page, held = visit(start(workspace=built)), []
    open_own(page, three_in_a_row(";B[ba]C[Correct]"))
    page.route("**/reading", lambda route: held.append(route))
    play(page, "aa")
    sees(page, "Reading…")
    press(page, "Retry")
    held[0].continue_()
    expect(page.locator("#counted")).to_contain_text("First try recorded as a miss")
    expect(stone(page, "aa")).to_have_count(0)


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
    expect(page.locator(".goban.live .marked")).to_have_count(5)
    expect(page.locator("#origin")).to_contain_text("You played J1, away from this fight.")
    page.wait_for_timeout(500)
    play(page, "ba")
    sees(page, "Solved!")
    expect(page.locator("#counted")).to_have_text("Review recorded as solved.")
    expect(page.locator("aside li")).to_have_count(6)
    press(page, "Retry")
    play(page, "aa")
    sees(page, "Wrong.")
    for _ in range(2):
        follow(page, "See move 15 in the game")
        expect(page.get_by_text("After move 14")).to_be_visible()
        expect(stone(page, "ea")).to_be_visible()
        press(page, "Back")
        expect(page.get_by_text("After move 13")).to_be_visible()
        page.go_back()
    page.go_forward()
    expect(page.get_by_text("After move 13")).to_be_visible()
    page.go_back()
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Remove from this book")
    sees(page, "Removed club.sgf")
    follow(page, "My games")
    expect(page.locator("#games")).to_contain_text("You removed 1 problem that the reader found")
    press(page, "Read it again")
    expect(page.locator("#games .cards li")).to_have_count(1)


def test_a_double_click_claims_one_name_and_a_wrong_one_is_undone(start, built, visit):
    page = visit(start(workspace=built))
    follow(page, "My games")
    games = lost_corner() + lost_corner("ih", "PB[Cy]PW[Di]")
    choose_file(page, "Add games", "club.sgf", games)
    name = page.get_by_role("button", name="Di (1 game)")
    expect(name).to_be_visible()
    page.wait_for_timeout(500)
    box = name.bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 10)
    expect(name).to_have_count(0)
    page.mouse.down(click_count=2)  # Another name is under the pointer by now.
    page.mouse.up(click_count=2)
    sees(page, "1 of 1 game read")
    expect(page.locator(".claimed")).to_have_text(["You are Di in 1 game.That is not me"])
    press(page, "I am not Di")
    press(page, "Cy (1 game)")
    sees(page, "1 of 1 game read; 1 missed moment found.")
