import re
from itertools import islice

import pytest
from playwright.sync_api import expect

from boardlab.scrabble.formats import competition, gcg
from boardlab.scrabble.game import BOT, Game, replay
from boardlab.scrabble.review import history
from tests.go.study.pages import DEVICES
from tests.workspaces import DEMO, ok

SAMPLE = DEMO["scrabble"] / "sample.gcg"


@pytest.fixture(scope="module")
def records():
    source = islice(competition.read_path(DEMO["scrabble"] / "competition.zip"), 2, 6)
    return [re.sub(r"sim\d+", "Ann_Lee", gcg.write(game, replay(game))) for *_, game in source]


@pytest.fixture
def folder(records, tmp_path):
    (folder := tmp_path / "games").mkdir()
    for name, record in zip(("round 2", "round 10", "round 1"), records, strict=False):
        (folder / f"{name}.gcg").write_text(record)
    (folder / "round 2b.gcg").write_text(records[0].replace(BOT, "bot"))
    (folder / "typo.gcg").write_text(records[3].replace("Ann_Lee", "Anne_Lee"))
    (folder / "broken.gcg").write_text(">ann: ABC 1A CAB +7")
    return folder


def review(built, *arguments):
    return built.boardlab("scrabble", "review", *arguments, "--quick", "--player", "ann lee")


def test_games_go_in_the_order_played_once_each_and_what_is_left_out_is_named(built, folder):
    result = review(built, folder, "--json")
    assert [game["game"] for game in result.json["trend"]] == [f"round {n}.gcg" for n in (1, 2, 10)]
    for left_out in ("broken.gcg", "round 2b.gcg: a copy of round 2.gcg", "Anne_Lee (1)"):
        assert left_out in result.err and left_out in " ".join(result.json["skipped"])
    for name, day in (("round 1", "March 3, 2024"), ("round 10", "2023-12-30")):
        path = folder / f"{name}.gcg"
        path.write_text(f"#title Club night, {day}\n{path.read_text()}")
    trend = review(built, folder, "--json").json["trend"]
    assert [game["game"] for game in trend] == [f"round {n}.gcg" for n in (10, 2, 1)]


@pytest.mark.parametrize(
    ("name", "date"),
    [
        ("2020-05-28/a.gcg", (2020, 5, 28)),
        ("ann_20240102.gcg", (2024, 1, 2)),
        ("3rd Feb 2021.gcg", (2021, 2, 3)),
        ("03-04-2024.gcg", None),
        ("2024/round 10.gcg", None),
        ("omar 3 2024.gcg", None),
    ],
)
def test_a_date_is_read_only_where_it_is_plain(name, date):
    assert history.date(Game(name, [])) == date


def test_the_study_list_ranks_by_cost_times_findability_and_saves_its_words(built, folder):
    result = review(built, folder, "--json", "--study", folder / "study.txt").json
    study, own = result["study"], [t for t in result["turns"] if t["nickname"] == "ann lee"]
    ranks = [t["spread_lost"] * t["findable"] for t in study["turns"] if t["findable"] is not None]
    assert len(ranks) > 5 and ranks == sorted(ranks, reverse=True)
    assert ranks[0] == max((t["spread_lost"] or 0) * (t["findable"] or 0) for t in own)
    total = sum(loss["spread_lost"] for loss in study["losses"])
    assert total == pytest.approx(result["players"][0]["spread_lost"], abs=0.1)
    assert (folder / "study.txt").read_text().split() == [w["word"] for w in study["words"]] != []
    assert all(list(w["alphagram"]) == sorted(w["word"]) for w in study["words"])
    ok(review(built, folder, "--study", folder / "study.txt"))


def test_no_output_replaces_an_input_or_a_file_of_another_kind(built, folder):
    game, other = folder / "round 1.gcg", folder / "round 2.gcg"
    (folder / "games.csv").write_text("title,players\n")
    (words := folder / "words.txt").write_text("CAT\n")
    (folder / "page-games").mkdir()
    (folder / "page-games/notes.txt").write_text("mine")
    (go := folder / "game.sgf").write_text("(;SZ[9];B[aa])")
    before = {path: path.read_bytes() for path in folder.rglob("*.*")}
    for command in [
        ("scrabble", "review", "--html", game, other),
        ("scrabble", "review", "--study", game, other),
        ("scrabble", "review", "--html", game, game),
        ("scrabble", "review", "--study", words, "--words", words, game),
        ("scrabble", "review", "--html", folder / "page.html", game, other),
        ("scrabble", "review", "--html", folder, game),
        ("scrabble", "convert", "--out", folder, game),
        *(
            ("go", name, "--out", go, DEMO["go"] / "sample.sgf")
            for name in ("embed", "solve", "mine")
        ),
        ("compare", "--html", game),
    ]:
        assert str(folder) in built.boardlab(*command).error, command
    assert {path: path.read_bytes() for path in folder.rglob("*.*")} == before
    for _ in range(2):
        ok(built.boardlab("scrabble", "convert", game, "--out", folder / "tables"))
        ok(built.boardlab("scrabble", "review", game, other, "--html", folder / "review.html"))


@pytest.fixture(params=DEVICES)
def page(browser, request):
    context = browser.new_context(**DEVICES[request.param], offline=True)
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    yield context.new_page()
    context.close()
    assert errors == []


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_game_opens_with_its_result_its_graph_and_its_costliest_turns(built, page, tmp_path):
    ok(built.boardlab("scrabble", "review", SAMPLE, "--html", tmp_path / "game.html"))
    page.goto((tmp_path / "game.html").as_uri())
    expect(page.locator("h1")).to_have_text("BetterBot beat sim99, 325 to 277")
    expect(page.locator(".wins")).to_be_in_viewport()
    expect(page.locator("#costliest li")).to_have_count(3)
    for text in ("Score 271 to 325", "Played: D12 ROOS", "3 unseen: II R"):
        expect(page.locator("#turn-29")).to_contain_text(text)
    assert fits(page) and not re.search(r"\.[A-Z]{2}", page.inner_text("body"))


def test_a_folders_page_links_to_each_game_and_its_quiz_ranks_an_answer(built, folder, page):
    study = review(built, folder, "--json", "--html", folder / "my #1.html").json["study"]
    page.goto((folder / "my #1.html").as_uri())
    expect(page.locator("body")).to_contain_text("broken.gcg")
    moves = page.evaluate("JSON.parse(document.getElementById('moves').textContent)")
    question = page.locator(".question:visible")

    def answer(at, word):
        question.locator("[name=at]").fill(at)
        question.locator("[name=word]").fill(word.lower())
        question.get_by_role("button", name="Check").click()
        return expect(question.get_by_role("status"))

    expect(question).to_contain_text(study["turns"][0]["rack"])
    answer("", "qqq").to_contain_text("not among")
    expect(question.locator(".answer")).to_be_hidden()
    answer(*moves[0][0][:2]).to_contain_text("the best")
    expect(question.locator(".answer")).to_be_visible()
    question.get_by_role("button", name="Next").click()
    expect(question).to_contain_text(study["turns"][1]["rack"])
    answer(*moves[1][-1][:2]).to_contain_text("number")
    assert fits(page)
    page.locator("#worst a").first.click()
    expect(page.locator("article:target")).to_contain_text(study["turns"][0]["rack"])
    page.get_by_role("link", name="All games").click()
    expect(page.locator("h1")).to_have_text("ann lee's games")
