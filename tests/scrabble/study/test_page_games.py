"""My games, the viewer, the board and the drills, in a browser at desktop and phone sizes."""

import random

from playwright.sync_api import expect

from boardlab.scrabble import rules
from boardlab.scrabble.study import records
from boardlab.scrabble.study.results import board_text
from tests.go.study.pages import activate, choose_file, follow, is_phone, press, sign_in
from tests.scrabble.study.pages import lay, rack_tile, square, touch
from tests.scrabble.study.samples import AFTER_RAT, WHOLE_GAME, missed_bingo, reviewed

MARKUP = "<img/src=x>"
SCORE = """async (cases) => {
    const { laidBy, playOf } = await import("/scrabble/static/rules.js");
    return cases.map(([board, where, move]) => playOf(board, laidBy(board, where, move)));
}"""
DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.gcg"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


def moves(page):
    return page.get_by_role("region", name="Moves")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def centre(target):
    box = target.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag(page, source, target):
    if not is_phone(page):
        source.drag_to(target)
        return
    finger = page.context.new_cdp_session(page)
    start, end = centre(source), centre(target)
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_a_new_player_adds_a_game_reviews_it_and_drills_its_mistake(call, visit, device):
    page = visit(call, "games", device)
    press(page, "Paste a game")
    text = page.get_by_label("A game's GCG text")
    text.fill(missed_bingo(MARKUP).replace("8G", "1A"))
    press(page, "Add this game")
    expect(
        page.get_by_text("line 4: 1A RAT cannot be played: it misses the centre")
    ).to_be_visible()
    text.fill(text.input_value().replace("1A", "8G"))
    press(page, "Add this game")

    expect(page.get_by_text("It lost")).to_be_visible(timeout=180_000)
    expect(page.locator(".scoreboard")).to_contain_text(MARKUP)
    expect(page.get_by_role("region", name="Unseen tiles")).to_contain_text("93 unseen")
    lay(page, "H7", "SIT")
    press(page, "Rank my play")
    expect(moves(page).get_by_role("status")).to_contain_text(
        "H7 SIT scores 6, ranks", timeout=90_000
    )
    expect(moves(page).get_by_role("row").filter(has_text="yours")).to_contain_text("%")
    page.get_by_label("Words to check").fill("zo")
    press(page, "Check")
    expect(page.get_by_text("ZO may be valid: not sure")).to_be_visible()
    press(page, "Next turn")
    expect(square(page, "10I")).to_have_text("O")
    page.reload()
    expect(page.get_by_text("rack unknown")).to_be_visible()
    assert fits(page)

    follow(page, "My games")
    press(page, "Ann Lee 1")
    expect(page.get_by_role("list", name="Games")).to_contain_text(f"You v {MARKUP}")
    best = call.json("GET", f"games/{call.json('GET', 'games')['games'][0]['id']}")
    best = best["review"]["verdicts"][0]["advice"]
    follow(page, "Drills")
    lay(page, "1A", "RAT")
    press(page, "Play")
    expect(page.get_by_text("The first play must cover the star.")).to_be_visible()
    press(page, "Recall")
    lay(page, best["location"], best["move"])
    press(page, "Play")
    expect(page.get_by_text("Right. That is the best move.")).to_be_visible()
    press(page, "Next")
    expect(page.get_by_text("That is all for now")).to_be_visible()

    follow(page, "Anagrams 1")
    expect(page.get_by_text("Find the word that you missed")).to_be_visible()
    page.wait_for_timeout(500)
    for letter in best["move"]:
        rack_tile(page, letter).tap() if is_phone(page) else page.keyboard.press(letter)
    press(page, "Check")
    expect(page.get_by_text("Right. That is the word")).to_be_visible()
    follow(page, "Progress")
    expect(page.get_by_text("You got 100% of 2 drills right.")).to_be_visible()
    expect(page.get_by_role("region", name="All mistakes")).to_contain_text("Too few days")
    assert fits(page)


def test_tiles_are_dragged_tapped_and_shuffled_on_a_pasted_position(call, visit, device):
    page = visit(call, "analyse", device, color_scheme="dark")
    field = page.get_by_label("A position, as CGP")
    field.fill(f"{AFTER_RAT} AEILNS?/ 0/6")
    press(page, "Show its plays")
    expect(page.get_by_text("a position needs its rows, racks")).to_be_visible(timeout=90_000)
    field.fill(f"{field.input_value()} 0")
    press(page, "Show its plays")
    expect(moves(page).get_by_role("row")).to_have_count(9, timeout=90_000)
    status = moves(page).get_by_role("status")
    rack = page.locator(".tray .rack")

    page.evaluate("scrollTo(0, 0)")
    drag(page, rack_tile(page, "E"), square(page, "8K"))
    expect(status).to_have_text("It must touch a tile.")
    drag(page, square(page, "8K").locator(".tile"), square(page, "8J"))
    expect(status).to_have_text("8G RATE for 4 points")
    activate(page, rack_tile(page, "?"))
    touch(page, square(page, "8K"))
    touch(page, page.get_by_role("dialog").get_by_role("button", name="D", exact=True))
    expect(status).to_have_text("8G RATEd for 4 points")
    touch(page, square(page, "8J"))
    expect(status).to_have_text("It must touch a tile.")
    drag(page, square(page, "8K").locator(".tile"), rack_tile(page, "A"))
    expect(rack.get_by_role("button").first).to_have_accessible_name("Blank")
    orders = set()
    for _ in range(3):
        touch(page, page.get_by_role("button", name="Shuffle"))
        orders.add(rack.text_content())
    assert len(orders) > 1 and {"".join(sorted(order)) for order in orders} == {"AEILNS"}

    press(page, "Exchange…")
    for name in ("L", "Exchange"):
        touch(page, page.get_by_role("dialog").get_by_role("button", name=name, exact=True))
    expect(status).to_contain_text("exchange L scores 0, ranks")
    assert fits(page)


def test_a_game_is_dropped_stepped_through_by_keys_and_removed(call, visit):
    page = visit(call, "games")
    expect(page.get_by_text("Drop GCG files")).to_be_visible()
    page.evaluate(DROP, missed_bingo())
    expect(page.get_by_text("1 game added.")).to_be_visible()
    choose_file(page, "Choose files", "again.gcg", missed_bingo())
    expect(page.get_by_text("1 already there.")).to_be_visible()
    activate(page, page.get_by_role("link", name="Ann Lee v Bob"))
    expect(page.get_by_text("It lost")).to_be_visible(timeout=180_000)
    for key in ("Space", "ArrowLeft", "t", "i", "x", "e", "Backspace", "n"):
        page.keyboard.press(key)
    expect(moves(page).get_by_role("status")).to_have_text("8G TIN for 6 points")
    for key in ("Escape", "End"):
        page.keyboard.press(key)
    expect(page.get_by_text("The record ends here")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".account")).to_contain_text("Bob: I8 TOO, 4 points")
    press(page, "Remove")
    activate(page, page.get_by_role("dialog").get_by_role("button", name="Remove"))
    expect(page.get_by_text("If you have none to hand")).to_be_visible()


def test_settings_are_saved_and_offer_a_new_review(call, visit):
    reviewed(call, missed_bingo())
    page = visit(call, "settings", "phone")
    press(page, "Remove Ann Lee")
    expect(page.get_by_text("Saved.")).to_be_visible()
    choose_file(page, "Choose a word list", "photo.png", b"\x89PNG\0\0")
    expect(page.get_by_text("photo.png is not a word list")).to_be_visible()
    choose_file(page, "Choose a word list", "mine.txt", "RAT\nTOO\n")
    expect(page.get_by_text("Every game uses mine.txt, which has 2 words.")).to_be_visible()
    expect(page.get_by_role("button", name="Review again")).to_be_visible()
    press(page, "Remove the list")
    expect(page.get_by_role("button", name="Review again")).to_have_count(0)
    assert call.json("GET", "me")["names"] == []


def test_one_login_serves_both_games_and_logging_out_stays_in_scrabble(call, visit):
    name = call.json("GET", "me")["name"]
    page = visit(call, "drills", "phone")
    page.get_by_role("button", name="Log out").tap()
    page.wait_for_url("**/scrabble/games")
    sign_in(page, name)
    expect(page.get_by_text("Drop GCG files")).to_be_visible()
    assert fits(page)
    follow(page, "All games")
    page.get_by_role("heading", name="Go").tap()
    expect(page.get_by_role("button", name="Beginner (18k)")).to_be_visible()


def test_the_page_scores_random_plays_as_the_rules_do(call, visit):
    rng = random.Random(0)
    boards = [turn.board for turn in records.replayed("", WHOLE_GAME)[1]]
    cases = []
    expected = []
    for board in rng.choices(boards, k=1500):
        where, (start, down) = rng.choice(list(rules.LOCATIONS.items()))
        line = board[start :: rules.SIZE] if down else board[start:][: rules.SIZE - start % 15]
        move = "".join("." if tile else rng.choice("AEQXZKe") for tile in line[: rng.randint(1, 9)])
        cases.append((board_text(board), where, move))
        try:
            play = rules.play(board, where, move)
            expected.append((play.points, sorted(play.words), play.tiles))
        except rules.IllegalPlay:
            expected.append(None)
    found = visit(call, "settings").evaluate(SCORE, cases)
    scored = [
        None if "fault" in p else (p["points"], sorted(p["words"]), p["tiles"]) for p in found
    ]
    assert scored == expected and sum(map(bool, expected)) > 300
