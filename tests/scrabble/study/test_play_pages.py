import re

from playwright.sync_api import expect

from boardlab.scrabble.live import ChallengeRule, LiveGame
from tests.go.study.pages import follow, is_phone, press, sees
from tests.scrabble.self_play import greedy, typed
from tests.scrabble.study.pages import lay, rack_tile, square, touch


def status(page):
    return page.get_by_role("status").first


def in_dialog(page, name):
    touch(page, page.get_by_role("dialog").get_by_role("button", name=name, exact=True))


def table_of(call, page):
    """The game as the server has it, once the page shows that it is not the opponent's turn."""
    element = page.locator(".sitting:not([data-state=theirs])")
    expect(element).to_be_visible(timeout=120_000)
    table = call.json("GET", f"play/{page.url.rpartition('/')[2]}")
    expect(element).to_have_attribute("data-version", str(table["version"]))
    return table


def after_reply(call, page, before):
    expect(page.locator(".sitting")).not_to_have_attribute("data-version", str(before["version"]))
    return table_of(call, page)


def submit(page, label="Play"):
    if is_phone(page):
        page.get_by_role("button", name=re.compile(f"^{label}( \\d+)?$")).tap()
    else:
        page.keyboard.press("Enter")


def opened(call, visit, device="desktop", **wishes):
    table = call.json("POST", "play", json={"first": "me"} | wishes)
    return visit(call, f"play/{table['id']}", device), table


def test_a_whole_game_from_the_first_page_to_its_review(call, visit, device):
    page = visit(call, "games", device)
    follow(page, "Play")
    touch(page, page.get_by_text("Beginner"))
    page.get_by_label("Challenge rule").select_option("five-point")
    press(page, "Start a game")
    table = table_of(call, page)
    expect(page.get_by_role("button", name="Exchange")).to_be_in_viewport(ratio=1)
    while not table["is_over"]:
        move = greedy(table["board"], table["rack"])
        if table["awaits_acceptance"]:
            press(page, "Accept")
        elif move.tiles:
            lay(page, move.location, move.move)
            submit(page)
        else:
            press(page, "Pass")
            in_dialog(page, "Pass")
        table = after_reply(call, page, table)
        if len(table["rows"]) in (8, 9):
            page.reload()
    own, other = table["scores"][:: -1 if table["seat"] else 1]
    sees(page, f"{own} to {other}" if own != other else "A tie")
    with page.expect_download() as saved:
        follow(page, "Save GCG")
    assert "Bot_300" in saved.value.path().read_text()
    press(page, "Review the game")
    expect(page).to_have_url(re.compile(r"/scrabble/games/\d+"))


def test_a_refused_play_stays_on_the_board_and_a_move_is_taken_back(call, visit):
    page, table = opened(call, visit)
    tiles = table["rack"][:0:-1].replace("?", "q")
    lay(page, "1A", tiles)
    submit(page)
    sees(page, "must cover the star")
    page.keyboard.press("Escape")
    lay(page, "8H", tiles)
    submit(page)
    expect(status(page)).to_contain_text("is not in the open word list", timeout=120_000)
    expect(page.locator(".tile.laid")).to_have_count(6)
    press(page, "It is valid: play it")
    played = after_reply(call, page, table)
    page.keyboard.press("5")
    assert after_reply(call, page, played)["rack"] == table["rack"]
    expect(page.locator(".squares .tile")).to_have_count(0)


def test_tiles_are_dragged_exchanged_and_a_game_is_resigned(call, visit):
    page, table = opened(call, visit)
    tile = table["rack"][-1]
    rack_tile(page, tile).drag_to(square(page, "8H"))
    expect(square(page, "8H")).to_have_text(tile)
    page.keyboard.press("2")
    page.keyboard.press(tile)
    page.keyboard.press("Enter")
    assert after_reply(call, page, table)["rows"][0]["text"] == f"exchange {tile}"
    press(page, "Resign")
    in_dialog(page, "Resign")
    sees(page, "You resigned")


def enter(page, number, location, move):
    expect(page.locator(".scoresheet")).to_have_attribute("data-turn", str(number))
    lay(page, location, move)
    submit(page, "(Enter|Correct)")


def test_a_scoresheet_is_entered_corrected_and_saved(call, visit, device):
    page = visit(call, "enter", device)
    page.get_by_label("Second player").fill("Bob <b>")
    page.get_by_role("textbox", name="Rack").fill("acdehst")
    enter(page, 1, "8G", "CAT")
    enter(page, 2, "G8", ".OW")
    page.get_by_label("The last play").select_option("five-point")
    expect(page.locator(".seat").last).to_have_text("Bob <b>14")
    press(page, "Exchange")
    page.get_by_label("The tiles, or how many").fill("3")
    in_dialog(page, "Exchange")
    expect(page.locator(".scoresheet")).to_have_attribute("data-turn", "4")

    touch(page, page.get_by_title("Correct turn 1"))
    page.keyboard.press("Escape")
    enter(page, 1, "8H", "HAT")
    expect(status(page)).to_contain_text("Turn 2: G8 .OW cannot be played")
    page.reload()
    expect(page.get_by_role("button", name="Save and review")).to_be_disabled()
    touch(page, page.get_by_title("Correct turn 1"))
    page.keyboard.press("Escape")
    enter(page, 1, "8G", "HAT")
    expect(page.locator(".seat b")).to_have_text(["12", "15"])
    press(page, "Save and review")
    expect(page).to_have_url(re.compile(r"/scrabble/games/\d+"))
    assert call.json("GET", "scoresheet")["rows"] == []


def test_a_challenge_cannot_be_chosen_for_the_wrong_play_while_one_is_on_its_way(call, visit):
    page, held = visit(call, "enter"), []
    challenge = page.get_by_label("The last play")
    enter(page, 1, "8G", "CAT")
    expect(challenge).to_be_enabled()
    page.route("**/scoresheet", lambda route: held.append(route), times=1)
    with page.expect_request("**/scoresheet"):
        enter(page, 2, "G8", ".OW")
    expect(challenge).to_be_disabled()
    held[0].continue_()
    challenge.select_option("five-point")
    expect(page.locator(".seat b")).to_have_text(["10", "14"])


def test_a_scoresheets_last_play_ends_the_game(call, visit):
    game = LiveGame.dealt(("ann", "bob"), ChallengeRule.VOID, "1")
    moves = []
    while not game.is_over:
        moves.append(greedy(game.board, game.rack))
        game = game.moved(*moves[-1][:2])
    call.json("PUT", "scoresheet", json={"lines": [{"move": typed(each)} for each in moves[:-1]]})
    page = visit(call, "enter")
    enter(page, len(moves), *moves[-1][:2])
    sees(page, "The game is over.")
    expect(page.locator(".seat b")).to_have_text([str(game.score(seat)) for seat in (0, 1)])


def test_an_impossible_position_is_named_and_kept_until_it_is_mended(call, visit, device):
    page = visit(call, "setup", device)
    lay(page, "8G", "QUIZ")
    page.get_by_label("Rack (? is a blank)").fill("aeinrsz")
    press(page, "Analyse")
    expect(status(page)).to_contain_text("there are 2 of Z")
    page.reload()
    touch(page, square(page, "8J"))
    touch(page, rack_tile(page, "T"))
    expect(page.get_by_label("CGP")).to_have_value(re.compile("/6QUIT5/.* AEINRSZ/ 0/0 0"))
    press(page, "Analyse")
    expect(page).to_have_url(re.compile(r"/scrabble/analyse\?cgp=.*QUIT"))
