"""Answers that had to be guessed, and records that bend the rules, in the app."""

from playwright.sync_api import expect

from tests.go.boards import KO, SUICIDE, gib
from tests.go.study.pages import choose_file, follow, open_own, play, sees, stone
from tests.go.study.samples import three_in_a_row, written
from tests.study_server import upload

UNMARKED = three_in_a_row("(;B[aa];W[ba])(;B[ba])")


def first_of(call, book):
    chosen = call("GET", "next", params={"mode": "book", "book": book}).json()
    return call("GET", f"problems/{chosen['id']}").json()


def test_the_reader_checks_each_guess_on_import(built, tmp_path):
    lines = {
        "corrected": "(;B[aa];W[ba])(;B[ba])",
        "confirmed": "(;B[ba])(;B[aa])",
        "disputed": "(;B[aa])(;B[ca])",
    }
    for opinion, rest in lines.items():
        written(tmp_path, {"a.sgf": three_in_a_row(rest)})
        done = built.boardlab(
            "go", "import", tmp_path / "a.sgf", "--db", tmp_path / opinion, "--json"
        )
        assert done.json["guesses"] == {opinion: 1}
        assert "a.sgf: the file marks none" in done.err and f"1 {opinion}" in done.err


def test_a_guess_costs_no_rating_and_gives_way_to_a_marked_answer(start):
    call = start().client()
    assert upload(call, {"Guessed/a.sgf": UNMARKED})["guesses"] == {"corrected": 1}
    problem, before = first_of(call, "Guessed"), call("GET", "progress").json()["rating"]
    miss = {"key": "a", "problem": problem["id"], "solved": False}
    recorded = call("POST", "attempts", json=miss).json()
    assert problem["guess"] and (recorded["counted"], recorded["rating"]) == ("marked", before)
    assert upload(call, {"Marked/a.sgf": three_in_a_row(";B[ba]C[Correct]")})["replaced"] == 1
    assert upload(call, {"Later/a.sgf": UNMARKED})["replaced"] == 0
    assert first_of(call, "Later")["guess"] == ""


def test_the_page_says_that_it_is_a_guess(start, built, visit, device):
    page = visit(start(workspace=built), device)
    open_own(page, UNMARKED)
    sees(page, "The answer is a guess, so this is unrated.")
    expect(page.locator("#guess")).to_contain_text("The reader chose it")
    play(page, "ba")
    sees(page, "Solved, by the guessed answer.")
    expect(page.locator("#counted")).to_contain_text("leaves your rating alone")
    follow(page, "Books")
    expect(page.locator("#uploads")).to_contain_text("1 warning: the answer is a guess")


def test_only_a_recorded_move_retakes_a_ko_at_once(start, built):
    call = start(workspace=built).client()
    upload(call, {"Ko/a.sgf": KO})
    path = f"problems/{first_of(call, 'Ko')['id']}/reading"
    assert call("POST", path, json={"moves": ["cb", "bb", "ee"]}).ok
    assert "retakes a ko" in call("POST", path, json={"moves": ["cb", "bb", "cb"]}).json()["detail"]


def test_the_page_replays_a_retaken_ko_a_suicide_and_a_gib_file(start, visit):
    page = visit(start())
    open_own(page, KO.replace(";B[cb]", "C[Black at C8.];B[cb]"))
    play(page, "cb")
    sees(page, "Solved!")
    expect(stone(page, "cb")).to_have_count(0)
    follow(page, "Search")
    choose_file(page, "Upload a game", "a.sgf", SUICIDE)
    expect(page.locator(".goban.live .stone")).to_have_count(7)
    choose_file(page, "Upload a game", "a.gib", gib(["STO 0 2 1 15 3"]).removesuffix("\\GE\r\n"))
    expect(stone(page, "pd")).to_be_visible()
    expect(page.get_by_text("cut short after move 1")).to_be_visible()
