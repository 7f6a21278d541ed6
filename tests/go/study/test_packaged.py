"""The app as a new player gets it, and as one who comes from the demo does."""

import sqlite3
from contextlib import closing
from dataclasses import replace

from playwright.sync_api import expect

from boardlab.go.similarity.index import index_path
from tests.go.study.pages import follow, play, press, sees, status


def test_history_reviews_and_votes_carry_over_from_the_demos_index(start, best_only, index_of_best):
    """The second problem stands for one that the demo mined, which the package lacks."""
    first, second, *rest = index_of_best.problems
    second = second | {"id": 12 * "a"}
    replace(index_of_best, problems=[first, second, *rest]).save(index_path(best_only.path))
    server = start()
    call = server.client()
    for row in (first, second):
        call("POST", "attempts", json={"key": row["id"], "problem": row["id"], "solved": False})
    call("PUT", "votes", json={"problem": first["id"], "other": rest[0]["id"], "vote": 1})
    server.kill()
    with closing(sqlite3.connect(server.db)) as database, database:
        database.execute("DELETE FROM missed_problems")  # The last release kept no copies.
        database.execute("UPDATE attempts SET at = at - 3600")
    call = start(is_default=True).client()
    assert "(packaged)" in call("GET", "me").json()["models"]
    assert [each["vote"] for each in call("GET", "history").json()["votes"]] == [1]
    assert all(call("GET", f"problems/{row['id']}").ok for row in (first, rest[0]))
    progress = call("GET", "progress").json()
    assert progress["due"] == 2
    assert {each["title"] for each in progress["misses"]} == {first["title"], "Kept for review"}


def test_a_book_credits_every_source_of_its_problems(start):
    books = start(is_default=True).client()("GET", "books").json()
    (terms,) = (book["terms"] for book in books if book["title"] == "Tactics from games")
    assert "online-go.com games" in terms and "professional games" in terms


def test_a_packaged_problem_shows_its_marks_and_is_solved_on_a_phone(start, visit):
    page = visit(start(is_default=True), "phone")
    expect(page.locator("footer")).to_contain_text("Model: reader (packaged)")
    follow(page, "Books")
    follow(page, "Tactics from games")
    sees(page, "the marked stone")
    expect(page.locator(".goban.live .marked").first).to_be_in_viewport()
    assert page.locator(".goban.live text").first.bounding_box()["height"] >= 9
    while status(page).inner_text() != "Solved!":
        press(page, "Hint")
        play(page, page.locator(".hint").first.get_attribute("data-point"))
        expect(status(page)).not_to_have_text("Look here.")
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
    expect(page.locator("aside .marked").first).to_be_attached()
