import pandas as pd
import pytest

from boardlab.core.base.games import GAMES
from boardlab.core.stats.measures import FEWEST_ROWS
from boardlab.report.page import winner

COLUMNS = {column.key: column for game in GAMES.values() for column in game.columns}


@pytest.mark.parametrize(
    ("key", "bounds", "name"),
    [
        ("accuracy", [(0.98, 1), (0.8, 0.9), (0.6, 0.7)], "a"),
        ("rmse", [(20, 22), (14, 15), (17, 19)], "b"),
        ("accuracy", [(0.89, 1), (0.8, 0.9), (0.6, 0.7)], None),
        ("accuracy", [(0.98, 1), None], None),
        ("accuracy", [(0.98, 1)], None),
        ("top1", [(0.5, 0.6), (0.1, 0.2)], None),
    ],
)
def test_a_winner_is_clear_of_the_noise_on_one_task(key, bounds, name):
    rows = [
        (label, {key: 0.5, f"{key}_95": ends and {"low": ends[0], "high": ends[1]}})
        for label, ends in zip("abc", bounds, strict=False)
    ]
    assert winner(rows, COLUMNS[key]) == name


def test_the_report_draws_in_a_browser_with_nothing_fetched(built, browser):
    page, asked = browser.new_page(viewport={"width": 375, "height": 700}), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((built / "outputs/report.html").as_uri())
    assert [url for url in asked if not url.startswith("data:")] == [page.url]
    assert page.locator("h2").count() == 3 and page.locator(".charts svg").count() >= 15
    assert page.locator(".weights").first.inner_text().split() == list("768474667")
    text = page.inner_text("body")
    assert f"{built.metrics('scrabble')['best']['rmse']:.2f}" in text
    assert "dropped: another format" in text
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    headers = page.locator("th").all_inner_texts()
    assert "Accuracy\nhigher is better" in headers and "RMSE, people\nlower is better" in headers
    assert (
        page.locator("table").first.locator("tr:has(.wins) > :first-child").inner_text() == "best"
    )
    assert "1.000–1.000" not in text  # noqa: RUF001
    assert "192 test boards" in text and "a bingo" in text
    assert page.locator("svg.tiles").count() == 4 * 4
    page.close()


@pytest.mark.parametrize(
    ("game", "key", "slices"),
    [
        ("tictactoe", "accuracy", {"result"}),
        ("go", "precision_at_5", {"book", "grade", "kind"}),
        ("scrabble", "rmse", {"player", "rating", "phase", "rack", "play"}),
    ],
)
def test_the_saved_rows_give_the_metrics_and_each_slicing_covers_them(built, game, key, slices):
    from boardlab.experiments.metrics import Metric

    rows, metric = (
        pd.read_parquet(built / f"outputs/{game}/predictions/best.parquet"),
        Metric(game, "best", key),
    )
    figures = built.metrics(game)["best"]
    for split, wanted in (("test", figures), ("validation", figures["validation"])):
        assert metric.score(rows, split).value == pytest.approx(wanted[key], abs=1e-4)
    cells = pd.DataFrame(figures["slices"]).query("metric == @key")
    count = metric.measure.count(rows[rows.split == "test"])
    assert cells.groupby("by")["count"].sum().to_dict() == dict.fromkeys(slices, count)
    bounded = cells.dropna()
    assert len(bounded) == ((cells.metric != "rmse") | (cells["count"] >= FEWEST_ROWS)).sum()
    assert bounded.value.between(bounded.low, bounded.high).all()


def test_rmse_people_leaves_out_the_bot(built):
    rows = pd.read_parquet(built / "outputs/scrabble/predictions/best.parquet")
    people = rows.query("wanted and split == 'test' and nickname != 'BetterBot'")
    error = ((people.expected - people.points) ** 2).mean() ** 0.5
    best = built.metrics("scrabble")["best"]
    assert best["rmse"] < best["rmse_people"] == pytest.approx(error, abs=1e-4)
