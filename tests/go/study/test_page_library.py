"""The pages for searching, books and progress, in real Chromium."""

from playwright.sync_api import expect

from tests.go.study.pages import choose_file, follow, play, press, sees, stone
from tests.go.study.samples import GAME, PROBLEM, numbered, written, zipped
from tests.study_server import upload


def test_search_by_stones_by_a_corner_of_a_game_and_by_a_problem(start, visit, device):
    page = visit(start(), device)
    follow(page, "Search")
    found = page.locator("aside li")
    press(page, "Find problems")
    sees(page, "no stones")
    play(page, "bb")
    page.get_by_label("Stones to place").select_option("W")
    play(page, "cc")
    press(page, "Find problems")
    expect(found).to_have_count(12)
    expect(found.first).to_be_in_viewport(ratio=0.99)
    play(page, "dd")
    expect(found).to_have_count(0)
    choose_file(page, "Upload a game", "game.sgf", GAME + "(;B[aa])")
    expect(page.get_by_text("Only its first part is shown")).to_be_visible()
    press(page, "Back")
    press(page, "Back")
    with page.expect_response("**/api/search") as response:
        press(page, "Find problems")
    sent = response.value.request.post_data_json
    assert (sent["black"], sent["to_play"], sent["around"]) == ("cccd", "W", "dd")
    first = f"/problem/{response.value.json()[0]['id']}"
    expect(found.first.locator("a")).to_have_attribute("href", first)
    with page.expect_request("**/api/search") as request:
        play(page, "bc")
    assert request.value.post_data_json == sent | {"around": "bc"}
    expect(found.first).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_text("After move 3")).to_be_visible()
    press(page, "Forward")
    expect(found).to_have_count(0)
    choose_file(page, "Upload a game", "problem.sgf", PROBLEM)
    expect(stone(page, "db")).to_be_visible()
    expect(page.locator(".live [data-point=ba]")).to_have_count(0)


def test_another_size_of_board_keeps_the_stones_by_their_corner(start, visit):
    page = visit(start())
    follow(page, "Search")
    size, stones = page.get_by_label("Board size"), page.locator(".live .stone")
    page.wait_for_timeout(500)
    play(page, "hb")
    play(page, "gc")
    size.select_option("19")
    assert [each.get_attribute("data-point") for each in stones.all()] == ["rb", "qc"]
    play(page, "cc")
    size.select_option("9")
    sees(page, "Those stones do not fit")
    expect(size).to_have_value("19")
    expect(stones).to_have_count(3)
    play(page, "cc")
    size.select_option("9")
    assert [each.get_attribute("data-point") for each in stones.all()] == ["hb", "gc"]


def test_a_folder_is_added_renamed_replaced_and_removed(start, visit, device, tmp_path):
    page = visit(start(), device)
    files = {"1.sgf": numbered(1), "2.sgf": numbered(2), "bad.sgf": "?", "game.sgf": GAME}
    written(tmp_path / "Ümit <b>", files | {"Vol.1.zip": zipped({"a.sgf": numbered(3)})})
    follow(page, "Books")
    page.get_by_label("Add a folder").set_input_files(tmp_path / "Ümit <b>")
    expect(page.locator("#uploads h2")).to_have_text("Ümit <b>")
    page.reload()
    sees(page, "3 added, 1 skipped, 1 game offered to My games.")
    sees(page, "1 skipped: not SGF")
    titles = page.locator(".books a")
    expect(titles).to_have_text(["Generated problems", "Vol.1", "Ümit <b>"])
    answers = iter([None, "Cho", "", None, ""])
    page.on("dialog", lambda d: d.dismiss() if (a := next(answers)) is None else d.accept(a))
    press(page, "Rename")
    press(page, "Rename")
    expect(titles).to_have_text(["Generated problems", "Cho", "Ümit <b>"])
    choose_file(page, "Replace by files", "new.sgf", numbered(4) + numbered(5))
    sees(page, "1 problem will be removed")
    sees(page, "Cho, a.sgf")
    expect(page.locator(".books li").nth(1)).to_contain_text("Cho · 0 of 1 tried")
    press(page, "Go on")
    sees(page, "2 added, 1 removed.")
    follow(page, "Cho")
    press(page, "Remove from this book")
    sees(page, "Removed new.sgf#1 from Cho.")
    press(page, "Remove")
    expect(page.locator(".books li").nth(1)).to_contain_text("Cho · 0 of 1 tried")
    press(page, "Remove")
    expect(titles).to_have_text(["Generated problems", "Ümit <b>"])
    follow(page, "My games")
    sees(page, "Which name is yours?")
    expect(page.get_by_text("Ann – Bob")).to_be_visible()  # noqa: RUF001


def test_a_name_serves_one_upload_and_old_reports_leave_the_books_in_view(start, visit, tmp_path):
    server = start()
    for number in range(3):
        upload(server.client(), {f"Old {number}/1.sgf": numbered(number), "bad.sgf": "?"})
    page = visit(server, "phone")
    follow(page, "Books")
    page.get_by_label("name it first").fill("Named")
    choose_file(page, "Add SGF or zip files", "a.sgf", numbered(10))
    sees(page, "In Named.")
    written(tmp_path / '死活 "vol" 1', {"1.sgf": numbered(11)})
    page.get_by_label("Add a folder").set_input_files(tmp_path / '死活 "vol" 1')
    sees(page, 'In 死活 "vol" 1.')
    sees(page, "4 earlier uploads")
    expect(page.locator(".books a").first).to_be_in_viewport(ratio=1)


def test_progress_names_its_drills_apart_and_says_that_there_are_more_misses(start, visit):
    server = start()
    page, call = visit(server), server.client()
    for key in map(str, range(64)):
        problem = call("GET", "next?mode=random").json()["id"]
        call("POST", "attempts", json={"key": key, "problem": problem, "solved": False})
    regions = call("GET", "progress").json()["regions"]
    labels = [region["label"] for region in regions if region["missed"]]
    assert len(set(labels)) == len(labels) > 3
    follow(page, "Progress")
    expect(page.get_by_text("The latest 60 of 64.")).to_be_visible()
    press(page, "Show all")
    expect(page.locator("#misses li")).to_have_count(64)
