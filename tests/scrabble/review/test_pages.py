"""The review's pages and their quiz, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.go.study.pages import DEVICES
from tests.workspaces import DEMO, ok

SAMPLE = DEMO["scrabble"] / "sample.gcg"
WORDS = ("--words", DEMO["scrabble"] / "words.txt.gz")


@pytest.fixture(params=DEVICES)
def page(browser, request):
    context = browser.new_context(**DEVICES[request.param], offline=True)
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    yield context.new_page()
    context.close()
    assert errors == []


@pytest.fixture
def opened(built, page, tmp_path):
    def opened(path, *options):
        html = tmp_path / "my #1.html"
        result = built.boardlab("scrabble", "review", path, "--json", "--html", html, *options)
        ok(result)
        page.goto(html.as_uri())
        return result.json

    return opened


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def answer(page, at, word):
    question = page.locator(".question:visible")
    question.locator("[name=at]").fill(at)
    question.locator("[name=word]").fill(word)
    question.get_by_role("button", name="Check").click()
    return expect(question.get_by_role("status"))


def go_to(page, rack):
    page.get_by_role("link", name="Take the quiz").click()
    racks = page.locator(".question .rack").all_text_contents()
    for _ in range(racks.index(rack)):
        page.get_by_role("button", name="Next").click()


def test_a_game_opens_with_its_result_its_graph_and_its_costliest_turns(opened, page):
    opened(SAMPLE)
    expect(page.locator("h1")).to_have_text("BetterBot beat sim99, 325 to 277")
    expect(page.locator(".wins")).to_be_in_viewport()
    expect(page.locator("#costliest li")).to_have_count(3)
    expect(page.locator("#words")).to_contain_text("North American and Collins both allow")
    expect(page.locator("#first-look")).to_have_count(0)
    for text in ("Score 271 to 325", "Played: D12 ROOS", "3 unseen: II R"):
        expect(page.locator("#turn-29")).to_contain_text(text)
    assert fits(page) and not re.search(r"\.[A-Z]{2}", page.inner_text("body"))
    assert not re.search(r"[^\d.]1 points|\b0 (ahead|behind)", page.content())


def test_letters_can_be_read_and_no_figure_is_cut(opened, page):
    opened(SAMPLE, "--quick")
    expect(page.locator("#first-look")).to_be_visible()
    sizes = page.locator("main .board .before text").evaluate_all(
        "all => all.map(e => parseFloat(getComputedStyle(e).fontSize) * e.getScreenCTM().a)"
    )
    assert min(sizes) >= 10
    edges = page.locator("td").evaluate_all("all => all.map(e => e.getBoundingClientRect().right)")
    assert max(edges) <= page.viewport_size["width"]


def test_a_named_players_turns_are_listed_and_drawn(opened, page):
    opened(SAMPLE, "--quick", "--player", "sim99")
    expect(page.get_by_role("heading", name="sim99's chance of winning")).to_be_visible()
    expect(page.locator("#costliest li")).to_contain_text(["sim99"] * 3)


def test_a_scorers_slip_is_on_the_page_and_in_the_json(opened, page, tmp_path):
    (game := tmp_path / "slip.gcg").write_text(">ann: AEINRST 8G RAIN +18 18")
    (turn,) = opened(game, "--quick")["turns"]
    assert turn["slips"] == ["8G RAIN is recorded as 18 points but scores 8"]
    expect(page.locator("#slips")).to_be_visible()
    expect(page.locator("#turn-1")).to_contain_text(turn["slips"][0])


def test_a_folders_page_links_to_each_game(opened, folder, page):
    study = opened(folder, "--quick", "--player", "ann lee")["study"]
    expect(page.locator("body")).to_contain_text("broken.gcg")
    expect(page.locator("#trend")).to_have_count(0)
    assert fits(page)
    page.locator("#worst a").first.click()
    expect(page.locator("article:target")).to_contain_text(study["turns"][0]["rack"])
    page.get_by_role("link", name="All games").click()
    expect(page.locator("h1")).to_have_text("ann lee's games")


def test_the_quiz_says_why_it_refuses_draws_an_answer_and_keeps_the_score(opened, page, tmp_path):
    lines = [">ann: AEINRST 8H RETAINS +66", ">bob: ?AEHLOT 9H E +3", ">ann: EGIMNOT 7I GO +9"]
    (game := tmp_path / "game.gcg").write_text("\n".join(lines))
    best = opened(game, *WORDS)["turns"][1]["advice"]
    go_to(page, "?AEHLOT")
    expect(page.locator("main")).to_be_hidden()
    expect(page.locator(".answer:visible, .best:visible")).to_have_count(0)
    for at, word, reason in [
        ("Z9", "hot", "not a square"),
        ("9N", "hotel", "runs off the board"),
        ("8G", "hot", "H8 already holds R"),
        ("9A", "zzz", "The rack lacks Z and Z"),
        ("1A", "hot", "touches no tile"),
        ("H8", "rhl", "RHL is not in your word list"),
    ]:
        answer(page, at, word).to_contain_text(reason)
    expect(page.locator("#score")).to_be_empty()
    answer(page, "H8", "re").to_contain_text("was played in the game")
    expect(page.locator("#score")).to_have_text("Score: 0 of 1")
    answer(page, "H8", "rug").to_contain_text("The rack lacks G")
    answer(page, "H8", "rut").to_contain_text("H8 RuT, for")
    expect(page.locator(".question:visible .played text")).to_have_text(["u", "T"])
    moves = page.evaluate("questions.find(each => each.rack === '?AEHLOT').moves")
    word = next(word for at, word, *_ in moves if at == best["location"])
    answer(page, best["location"], word).to_contain_text("is the best")
    expect(page.locator("#score")).to_have_text("Score: 0 of 1")
    assert fits(page)


def test_the_quiz_ranks_an_endgames_answers_by_the_solver(opened, page, tmp_path):
    last_rack_only = re.sub(r">sim99: [?A-Z]{7} ", ">sim99: ", SAMPLE.read_text())
    (game := tmp_path / "game.gcg").write_text(last_rack_only)
    opened(game, *WORDS, "--player", "sim99")
    go_to(page, "OOS")
    answer(page, "2M", "mo").to_contain_text("the best")
    expect(page.locator("#score")).to_have_text("Score: 1 of 1")
    answer(page, "O1", "so").to_contain_text("loses 2 points")
    answer(page, "D12", "roos").to_contain_text("was played in the game, and loses 18 points")
