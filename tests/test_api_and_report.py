import json
import re

import pytest

from boardlab.api import BoardlabError, Go
from tests.imports import ROOT


def test_the_documented_examples_run(built, monkeypatch):
    monkeypatch.chdir(built.path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    assert len(examples) == 3
    for example in examples:
        exec(example, {})


def test_the_python_interface_takes_a_game_only_with_a_move(built, tmp_path):
    game, go = tmp_path / "game.sgf", Go(built.path)
    game.write_text("(;SZ[9];B[cc];W[cd];B[dd];W[dc])")
    for ask in (go.similar, go.embed):
        with pytest.raises(BoardlabError, match="is a game"):
            ask(game)
    shown = built.boardlab("go", "similar", game, "--move", 4, "--json").json
    assert [each.id for each in go.similar(game, move=4)] == [each["id"] for each in shown]


def test_the_players_commands_find_the_workspace_and_never_import_torch(built, tmp_path):
    elsewhere = type(built)(tmp_path)
    command = ("python", "-X", "importtime", "-m", "boardlab.cli", "go", "similar")
    sample = built / "src/boardlab/go/demo/sample.sgf"
    found = elsewhere.shell(*command, sample, "--json", BOARDLAB_WORKSPACE=str(built.path))
    assert len(found.json) == 5 and " onnxruntime" in found.err and " torch" not in found.err
    assert "boardlab run" in elsewhere.shell("boardlab", "go", "similar", sample).error


def test_a_card_names_the_data_the_config_the_versions_and_the_metrics(built):
    card = json.loads((built / "models/cards/go/best.json").read_text())
    assert card["metrics"] == built.metrics("go")["best"]
    assert card["config"]["network"]["channels"] == 8 and "torch" in card["training"]["versions"]
    assert card["data"]["games"]["terms"] == "your own files" and card["data"]["games"]["sha256"]


def test_the_report_draws_in_a_browser_with_nothing_fetched(built, browser):
    page, asked = browser.new_page(viewport={"width": 375, "height": 700}), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((built / "outputs/report.html").as_uri())
    assert [url for url in asked if not url.startswith("data:")] == [page.url]
    assert page.locator("h2").count() == 3 and page.locator(".charts svg").count() >= 15
    assert page.locator(".weights").inner_text().split() == list("768474667")
    text = page.inner_text("body")
    assert f"{built.metrics('scrabble')['best']['rmse']:.2f}" in text and "dropped: not SGF" in text
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    page.close()
