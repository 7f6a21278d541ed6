"""The solving page, in real Chromium, within the recorded lines."""

import re
import tarfile

from playwright.sync_api import expect

from tests.go.study.pages import (
    activate,
    board,
    follow,
    open_own,
    play,
    press,
    sees,
    status,
    stone,
    where,
)
from tests.go.study.samples import FIXED, KO, WIDE, three_in_a_row, zipped


def results(server):
    return [each["solved"] for each in server.client()("GET", "history").json()["attempts"]]


def test_fail_fight_on_retry_and_solve(start, visit, device):
    server = start()
    page = visit(server, device)
    open_own(page, FIXED)
    sees(page, "<img src=x")
    play(page, "aa")
    sees(page, "Wrong. Play on")
    sees(page, "Too slow.")
    sees(page, "One eye only.")
    play(page, "ca")
    expect(status(page)).to_contain_text("Wrong. The recorded line ends here.")
    expect(page.locator(".comments li")).to_have_count(4)
    for step, comments in (("Back", 3), ("Back", 2), ("Forward", 3)):
        press(page, step)
        expect(page.locator(".comments li")).to_have_count(comments)
    expect(page.locator("#counted")).to_contain_text("First try recorded as a miss")
    press(page, "Retry")
    play(page, "ba")
    sees(page, "Good. Keep going.")
    sees(page, "The vital point.")
    play(page, "ii")
    sees(page, "Solved!")
    expect(stone(page, "hi")).to_have_count(0)
    expect(page.locator("#counted")).to_have_text(re.compile("as a miss.*afterwards is practice"))
    assert results(server) == [False]


def test_go_game_gurus_lines_play_out_with_every_comment(start, visit, mirrored):
    with tarfile.open(mirrored("eee12b2e39d59dbe81a8b9eaa7d4f103978d9224.tar.gz")) as archive:
        wanted = (each for each in archive if re.search(r"easy-(02|74)\.sgf", each.name))
        files = {each.name[-15:]: archive.extractfile(each).read() for each in wanted}
    page = visit(start(), "phone")
    page.evaluate("Math.random = () => 0")  # Neither is flipped.
    open_own(page, zipped(files), "Guru.zip", "Guru")
    play(page, "rr")
    sees(page, "Wrong. Play on")
    press(page, "Forward")
    sees(page, "It's a ko, but Black can do better.")
    press(page, "Next")
    expect(page.locator("#why")).to_have_text("Number 2 of 2 in Guru.")
    play(page, "es")
    expect(stone(page, "ds")).to_be_visible()
    sees(page, "White can't cut at A")


def test_votes_and_misses_are_there_after_a_restart(start, visit):
    server = start()
    page = visit(server)
    open_own(page, FIXED)
    address = page.url
    press(page, "Solution")
    up, down = (
        page.get_by_role("button", name=name, exact=True) for name in ("Similar", "Not similar")
    )
    clicks = ((up.first, "true"), (down.first, "true"), (up.nth(1), "true"), (up.nth(1), "false"))
    for button, pressed in clicks:
        button.click()
        expect(button).to_have_attribute("aria-pressed", pressed)
    page.locator("aside a").first.click()
    expect(page.get_by_text("<img src=x")).to_have_count(0)
    page.go_back()
    sees(page, "<img src=x")
    server.kill()
    server.start()
    page.goto(address)
    press(page, "Solution")
    expect(down.first).to_have_attribute("aria-pressed", "true")
    expect(page.locator("aside [aria-pressed=true]")).to_have_count(1)
    follow(page, "Progress")
    sees(page, "0 of 1 solved")
    expect(page.locator("#misses li")).to_have_count(1)
    page.locator(".map text").first.click()
    expect(page.get_by_label("What comes next")).to_contain_text("This region")


def test_turned_problems_are_solved_on_a_dark_phone_with_the_verdict_and_next_in_view(start, visit):
    page, pictures = visit(start(), "phone", color_scheme="dark"), set()
    for _ in range(6):
        page.reload()
        pictures.add(board(page).inner_html())
    assert len(pictures) > 1
    for _ in range(3):
        address = page.url
        while status(page).inner_text() != "Solved!":
            press(page, "Hint")
            play(page, page.locator(".hint").first.get_attribute("data-point"))
            expect(status(page)).to_have_text(re.compile("Solved!|Keep going"))
        for part in (board(page), status(page), page.get_by_role("button", name="Next")):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("scrollY") == 0
        press(page, "Next")
        expect(page).not_to_have_url(address)
        expect(status(page)).to_have_text("")
    for name in ("Search", "Progress", "Books", "My games", "Solve"):
        follow(page, name)
        expect(page.locator("nav [aria-current]")).to_have_text(name)
        expect(page.locator("main:not([inert]) h1")).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(25, 26, 29)"


def test_a_tap_on_a_crowded_board_zooms_first_and_a_long_prompt_hides_nothing(start, visit):
    page = visit(start(), "phone")
    open_own(page, WIDE.replace("K10.", "K10. " + "Read it all. " * 200))
    page.touchscreen.tap(*where(page, "ji"))
    sees(page, "Tap again")
    expect(stone(page, "ji")).to_have_count(0)
    assert where(page, "jj")[1] - where(page, "ji")[1] >= 28
    page.touchscreen.tap(*where(page, "jj"))
    sees(page, "Solved!")
    sees(page, re.compile("^Next$"))
    expect(board(page)).to_be_in_viewport(ratio=0.99)


def test_a_double_tap_does_not_play_on_the_next_screen(start, visit):
    server = start()
    page = visit(server, "phone")
    open_own(page, FIXED)
    follow(page, "Books")
    link = page.get_by_role("link", name="My problems")
    # The link is put where an empty point will be, and both taps carry the times of a double tap.
    link.evaluate("link => link.style.cssText = 'position: fixed; inset: 180px 60px; z-index: 9'")
    page.wait_for_timeout(500)
    session, now = page.context.new_cdp_session(page), page.evaluate("Date.now() / 1000")

    def tap(at):
        for kind, touches in (("touchStart", [{"x": 180, "y": 280}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": touches, "timestamp": now + at}
            session.send("Input.dispatchTouchEvent", event)

    tap(0)
    stones = board(page).locator(".stone")
    expect(stones).to_have_count(17)
    tap(0.2)
    expect(stones).to_have_count(17)
    assert (status(page).inner_text(), page.locator(".zoomed").count()) == ("", 0)
    tap(2)
    expect(page.locator(".zoomed, .goban.live .last")).to_have_count(1)


def test_the_keys_are_shown_and_work_after_any_control(start, visit):
    page = visit(start())
    open_own(page, FIXED)
    cursor = page.locator(".cursor")
    expect(cursor).to_be_visible()
    expect(page.locator(".keys")).to_contain_text("n next")
    for key in ["ArrowUp"] * 4 + ["ArrowLeft"] * 3 + ["Enter"]:
        page.keyboard.press(key)
    sees(page, "Good. Keep going.")
    press(page, "Retry")
    page.keyboard.press("Enter")
    sees(page, "Good. Keep going.")
    page.get_by_label("What comes next").focus()
    page.get_by_label("What comes next").select_option("random")
    page.keyboard.press("ArrowRight")
    expect(cursor).to_have_attribute("data-point", "ca")
    page.keyboard.press("s")
    page.get_by_label("Compare").focus()
    page.keyboard.type("...")
    sees(page, "Correct. Two eyes.")
    page.keyboard.press(",")
    expect(stone(page, "ii")).to_have_count(0)
    page.keyboard.press("n")
    expect(page.locator("#why")).to_have_text("Picked at random.")
    expect(cursor).to_be_visible()


def test_free_play_gives_nothing_away_and_a_later_hint_is_no_miss(start, visit):
    server = start()
    page = visit(server)
    open_own(page, FIXED)
    press(page, "Free play")
    for point in ("ba", "fa", "ii"):
        play(page, point)
    expect(stone(page, "ii")).to_be_visible()
    expect(page.locator(".comments li")).to_have_count(0)
    for key in ",,,...":
        page.keyboard.press(key)
    expect(page.locator(".comments li")).to_have_count(0)
    press(page, "Free play")
    play(page, "ba")
    play(page, "ii")
    expect(page.locator("#counted")).to_contain_text("First try recorded as solved")
    press(page, "Retry")
    press(page, "Hint")
    expect(status(page)).to_have_text("Look here.")
    expect(page.locator("#counted")).not_to_contain_text("miss")
    assert results(server) == [True]


def test_what_would_give_the_answer_away_comes_with_the_result(start, visit):
    page = visit(start())
    text = three_in_a_row(";B[ba]C[Correct]").replace("A9.", "A9. The key is B9.")
    open_own(page, text, "play in the middle.sgf")
    expect(page.locator(".prompt").first).to_have_text("Black, near A9.")
    expect(page.locator("main")).not_to_contain_text(re.compile("B9|middle"))
    expect(page.locator("aside li")).to_have_count(0)
    play(page, "ba")
    expect(page.locator("#afterword")).to_have_text("The key is B9.")
    expect(page.locator("#source")).to_contain_text("play in the middle.sgf")
    expect(page.locator("aside li")).to_have_count(6)


def test_the_crop_of_the_board_does_not_point_to_the_answer(start, visit):
    page, crops = visit(start()), set()
    for answer in ("jh", "lj"):
        text = f"(;SZ[19]AB[jj]AW[jk]C[Black, near K10.];B[{answer}]C[Correct])"
        open_own(page, text, f"{answer}.sgf", changes_an_answer=bool(crops))
        crops.add(board(page).get_attribute("viewBox"))
        play(page, answer)
        sees(page, "Solved!")
    assert len(crops) == 1


def test_a_result_that_was_not_saved_is_sent_once_from_the_next_page(start, visit):
    server = start()
    page = visit(server)
    open_own(page, FIXED)
    server.kill()
    play(page, "aa")
    expect(page.locator("#counted")).to_contain_text("Not saved yet")
    server.start()
    page.route("**/attempts", lambda route: (route.fetch(), route.abort()), times=1)
    page.goto(f"{server.url}/books")  # It arrives, but the reply is lost.
    sees(page, "1 of 1 tried")
    activate(page, page.get_by_role("link", name="Progress"))
    sees(page, "0 of 1 solved")
    assert (results(server), page.evaluate("localStorage.length")) == ([False], 0)


def test_a_problem_with_no_answer_can_be_played_freely_under_real_rules(start, visit):
    page = visit(start())
    open_own(page, KO)
    rating = page.locator("#standing").inner_text()
    press(page, "Free play")
    play(page, "ee")
    sees(page, "That move is suicide.")
    play(page, "cb")
    expect(stone(page, "bb")).to_have_count(0)
    play(page, "bb")
    sees(page, "A ko cannot be retaken at once.")
    press(page, "I missed it")
    expect(page.locator("#counted")).to_contain_text("leaves your rating alone")
    expect(page.locator("#standing")).to_have_text(rating)
