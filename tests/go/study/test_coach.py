import numpy as np
import pytest

from boardlab.go.evaluation import grouping
from boardlab.go.similarity.cosines import unit
from boardlab.go.similarity.votes import adapter, voters
from boardlab.go.study.coaching import coach
from boardlab.go.study.coaching.shelf import Shelf
from boardlab.go.study.coaching.student import Student
from boardlab.go.study.coaching.weakness import Weakness

KINDS = np.arange(600) % 10


def clustered(noise, seed=0):
    """Ten kinds, told apart by the first ten of thirty dimensions."""
    rng = np.random.default_rng(seed)
    return unit(np.eye(30)[KINDS] + noise * rng.normal(size=(600, 30))).astype(np.float32)


def shelf_of(vectors, ranks):
    rows = [
        {"id": str(at), "rank": rank, "region": KINDS[at], "title": "book", "has_answer": True}
        for at, rank in enumerate(ranks)
    ]
    return Shelf(rows, np.zeros(len(rows), int), {"blend": vectors})


def attempt(student, problem, solved, at=0, rank=15):
    return student.add({"problem": str(problem), "solved": solved, "rank": rank, "at": at})


def test_the_weak_kind_is_served_most_and_the_reason_says_so():
    shelf, student, rng = (
        shelf_of(clustered(0.15), [15] * 600),
        Student(1, 15),
        np.random.default_rng(0),
    )
    served, reasons = [], []
    for _ in range(80):
        place, why = coach.for_weakness(shelf, student, 0, rng, None, None)
        attempt(student, place, KINDS[place] != 3)
        served.append(place)
        reasons.append(why)
    assert len(set(served)) == 80
    assert (KINDS[served[40:]] == 3).mean() > 0.5
    blamed = np.array(["missed problems like this" in why for why in reasons])
    is_weak = KINDS[served] == 3
    assert blamed[40:][is_weak[40:]].all() and not blamed[: is_weak.argmax() + 1].any()
    assert is_weak[blamed].mean() > 0.9
    assert KINDS[coach.for_weakness(shelf, student, 0, rng, None, 7)[0]] == 7


def test_problems_come_at_the_users_level():
    shelf, rng = shelf_of(clustered(0.15), np.arange(600) // 20), np.random.default_rng(0)
    ranks = [
        shelf.ranks[coach.for_weakness(shelf, Student(1, 8), 0, rng, None, None)[0]]
        for _ in range(30)
    ]
    assert 4 <= min(ranks) < max(ranks) <= 12


def test_the_rating_finds_a_player_who_gave_the_wrong_rank():
    student, rng = Student(1, 5), np.random.default_rng(0)
    for problem in range(150):
        rank = round(student.rating.mean)
        attempt(
            student, problem, rng.random() < 1 / (1 + np.exp(0.3 * (rank - 22) - 0.5)), rank=rank
        )
    assert student.rating.mean == pytest.approx(22, abs=2.5)


def test_a_miss_comes_back_on_a_schedule_and_reviews_leave_the_rating_alone():
    shelf, student = shelf_of(clustered(0.15), [15] * 600), Student(1, 15)
    attempt(student, 5, False)
    rating = student.rating
    assert (student.due(60), attempt(student, 5, True, at=60)) == ([], "practice")
    place, why = coach.for_weakness(shelf, student, 700, np.random.default_rng(0), None, None)
    assert place == 5 and "review" in why
    assert attempt(student, 5, True, at=700) == "review"
    assert (student.due(4000), student.due(10**7), student.rating) == ([], ["5"], rating)


def simulate(vectors, honesty, rng):
    cosines = vectors[:300] @ vectors[:300].T
    first = rng.integers(300, size=100 * len(honesty))
    second = np.argsort(-cosines, axis=1)[first, rng.integers(1, 30, len(first))]
    voter = np.arange(len(first)) % len(honesty)
    truthful = rng.random(len(first)) < np.array(honesty)[voter]
    return voters.Votes(first, second, voter, (KINDS[first] == KINDS[second]) == truthful)


def test_votes_improve_unseen_problems_and_bad_voters_are_found_out():
    vectors, rng = clustered(0.3), np.random.default_rng(0)
    pairs, reliability = voters.weigh(
        vectors, simulate(vectors, [0.95] * 14 + [0.5] * 3 + [0.05] * 3, rng)
    )
    assert (
        reliability[:14].mean() > reliability[14:17].mean() + 0.15 and reliability[17:].max() < 0.4
    )
    matrix, _ = adapter.adapt(vectors, pairs, penalty=50, held_out=0.25)
    before, after = (
        grouping.precision(x[300:], KINDS[300:]).mean() for x in (vectors, vectors @ matrix)
    )
    assert after > before + 0.05


def test_votes_that_teach_nothing_are_not_adopted():
    vectors, rng = clustered(0.25), np.random.default_rng(0)
    pairs, _ = voters.weigh(vectors, simulate(vectors, [0.5] * 10, rng), by_reliability=False)
    matrix, report = adapter.adapt(vectors, pairs, penalty=0.1, held_out=0.25)
    assert matrix is None and report["held_out_loss_after"] > report["held_out_loss_before"]


def test_a_weakness_is_found_in_an_embedding_of_two_dimensions():
    angles = np.arange(200) * np.pi / 4
    vectors = np.column_stack([np.cos(angles), np.sin(angles)]).astype(np.float32)
    mean, _ = Weakness(vectors, 1.0 * (vectors[:, 0] < 0.5), np.full(200, 0.5)).at(vectors[:8])
    assert mean[0] < 0 < mean[4]
