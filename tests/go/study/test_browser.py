"""The page, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

# Its text names a colour and a point, so it is never flipped or recoloured.
FIXED = """(;SZ[9]AB[ab][bb][cb][db][da][hh][gi]AW[ac][bc][cc][dc][ec][eb][ea][hi][ih][fi]
C[Black lives near A9. <img src=x onerror=alert(1)>]
(;B[ba];W[fa];B[ii]C[Correct. Two eyes.])(;B[aa];W[ba]C[One eye only.]))"""
KO = "(;SZ[5]AB[ba][ab][bc]AW[ca][bb][db][cc][de][ed]C[Black at C4?])"


@pytest.fixture
def visit(browser):
    contexts, errors = [], []

    def visit(server, rank=True, **device):
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on(
            "request",
            lambda request: request.url.startswith(server.url) or errors.append(request.url),
        )
        page.goto(server.url)
        if rank:
            press(page, "Beginner (18k)")
            expect(page.locator("#why")).to_contain_text("Your chance")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def where(page, point):
    script = """(board, [x, y]) => {
        board.scrollIntoView({block: "center"});
        const at = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
        return [at.x, at.y];
    }"""
    return page.locator(".goban.live").evaluate(script, [ord(letter) - 97 for letter in point])


def play(page, point):
    page.mouse.click(*where(page, point))


def stone(page, point):
    return page.locator(f".goban.live .stone[data-point={point}]")


def upload(page, label, name, text):
    page.get_by_label(label).set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    )


def open_own(page, text):
    page.get_by_role("link", name="Books").click()
    upload(page, "Add SGF or zip files", "mine.sgf", text)
    expect(page.get_by_role("status")).to_have_text("1 added, 0 duplicate, 0 unreadable.")
    page.get_by_role("link", name="My problems").click()
    expect(page.locator("#why")).to_have_text("Number 1 of 1 in My problems.")


def test_fail_retry_solve_vote_and_find_it_all_after_a_restart(start, visit):
    server = start()
    page = visit(server)
    open_own(page, FIXED)
    status, address = page.get_by_role("status"), page.url
    expect(page.get_by_text("<img src=x")).to_be_visible()
    play(page, "aa")
    expect(status).to_contain_text("refutation")
    expect(page.get_by_text("One eye only.")).to_be_visible()
    expect(page.locator("#counted")).to_contain_text("First try counted")
    press(page, "Retry")
    play(page, "ca")
    expect(status).to_have_text("That move is not in the solution.")
    press(page, "Retry")
    play(page, "ba")
    expect(status).to_have_text("Good. Keep going.")
    play(page, "ii")
    expect(status).to_have_text("Solved!")
    expect(stone(page, "hi")).to_have_count(0)
    up, down = (
        page.get_by_role("button", name=name, exact=True) for name in ("Similar", "Not similar")
    )
    for button, pressed in (
        (up.first, "true"),
        (down.first, "true"),
        (up.nth(1), "true"),
        (up.nth(1), "false"),
    ):
        button.click()
        expect(button).to_have_attribute("aria-pressed", pressed)
    page.locator("aside a").first.click()
    expect(page.get_by_text("<img src=x")).to_have_count(0)
    assert page.url != address
    page.go_back()
    expect(page.get_by_text("<img src=x")).to_be_visible()

    server.kill()
    server.start()
    page.goto(address)
    expect(down.first).to_have_attribute("aria-pressed", "true")
    expect(page.locator("aside [aria-pressed=true]")).to_have_count(1)
    page.get_by_role("link", name="Progress").click()
    expect(page.get_by_text("0 of 1 solved")).to_be_visible()
    expect(page.locator("#misses li")).to_have_count(1)
    page.locator(".map text").first.click()
    expect(page.get_by_label("What comes next")).to_contain_text("This region")


def test_a_turned_problem_is_solved_by_touch_on_a_phone_in_the_dark(start, visit):
    page = visit(
        start(), viewport={"width": 375, "height": 700}, has_touch=True, color_scheme="dark"
    )
    status, pictures = page.get_by_role("status"), set()
    for _ in range(6):
        page.reload()
        pictures.add(page.locator(".goban.live").inner_html())
    assert len(pictures) > 1
    while status.inner_text() != "Solved!":
        press(page, "Hint")
        page.touchscreen.tap(*where(page, page.locator(".hint").first.get_attribute("data-point")))
        expect(status).to_have_text(re.compile("Solved!|Keep going"))
    for name in ("Search", "Progress", "Books", "Solve"):
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.locator("nav [aria-current]")).to_have_text(name)
        page.wait_for_load_state("networkidle")
        assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(25, 26, 29)"


def test_the_keyboard_plays_and_steps_through_the_solution(start, visit):
    page = visit(start())
    open_own(page, FIXED)
    for key in ["ArrowUp"] * 4 + ["ArrowLeft"] * 3 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_have_text("Good. Keep going.")
    page.keyboard.type("s...")
    expect(page.get_by_text("Correct. Two eyes.")).to_be_visible()
    page.keyboard.press(",")
    expect(stone(page, "ii")).to_have_count(0)


def test_a_problem_with_no_answer_is_free_play_under_real_rules(start, visit):
    page = visit(start())
    open_own(page, KO)
    status, rating = page.get_by_role("status"), page.locator("#standing").inner_text()
    play(page, "ee")
    expect(status).to_have_text("That move is suicide.")
    play(page, "cb")
    expect(stone(page, "bb")).to_have_count(0)
    play(page, "bb")
    expect(status).to_have_text("A ko cannot be retaken at once.")
    press(page, "I missed it")
    expect(page.locator("#counted")).to_contain_text("leaves your rating alone")
    expect(page.locator("#standing")).to_have_text(rating)


def test_search_by_stones_and_by_a_move_of_a_game(start, visit):
    page = visit(start())
    page.get_by_role("link", name="Search").click()
    press(page, "Find problems")
    expect(page.get_by_role("alert")).to_contain_text("no stones")
    play(page, "bb")
    page.get_by_label("Stones to place").select_option("W")
    play(page, "cc")
    press(page, "Find problems")
    expect(page.locator("aside li")).to_have_count(12)
    first = page.locator("aside ul").inner_html()
    upload(page, "Upload a game", "game.sgf", "(;SZ[13];B[cc];W[dc];B[cd];W[dd];B[kk])(;B[aa])")
    expect(page.get_by_text("Only its first part is shown")).to_be_visible()
    press(page, "Back")
    press(page, "Back")
    expect(page.get_by_text("After move 3")).to_be_visible()
    with page.expect_response("**/api/search") as response:
        press(page, "Find problems")
    sent = response.value.request.post_data_json
    assert (sent["black"], sent["to_play"], sent["around"]) == ("cccd", "W", "dd")
    expect(page.locator("aside a").first).to_have_attribute(
        "href", f"/problem/{response.value.json()[0]['id']}"
    )
    assert page.locator("aside ul").inner_html() != first


def test_a_member_signs_up_and_logs_out(start, visit):
    page = visit(start("--club"), rank=False)
    page.get_by_label("Name").fill("ann")
    page.get_by_label("Password").fill("correct horse")
    press(page, "Create an account")
    press(page, "New to Go (25k)")
    expect(page.locator(".goban.live")).to_be_visible()
    assert page.evaluate("document.cookie") == ""
    press(page, "Log out")
    expect(page.get_by_role("button", name="Log in")).to_be_visible()
