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


def study(shelf, chances, seed=0, count=80, choose=None):
    """A simulated learner's state at the end, with what they were served and why."""
    student, rng, served = Student(1, 15), np.random.default_rng(seed), []
    for _ in range(count):
        if choose:
            place, why = choose(shelf, student, rng)
        else:
            place, why = coach.for_weakness(shelf, student, 0, rng, None, None)
        solved, weakness = rng.random() < chances[place], student.weakness_at(shelf, place)
        student.add(
            {"problem": str(place), "solved": solved, "rank": 15, "at": 0, "weakness": weakness}
        )
        served.append((place, why))
    return student, np.array([place for place, _ in served]), [why for _, why in served]


def test_the_weak_kind_gets_half_of_any_ten_at_most_and_the_reason_says_so():
    shelf = shelf_of(clustered(0.15), [15] * 600)
    _, served, reasons = study(shelf, KINDS != 3)
    assert len(set(served)) == 80
    assert max(np.bincount(KINDS[served[at : at + 10]]).max() for at in range(71)) == 5
    blamed = np.array(["missed problems like this" in why for why in reasons])
    is_weak = KINDS[served] == 3
    assert is_weak[40:].mean() > 0.4
    assert blamed[40:][is_weak[40:]].all() and not blamed[: is_weak.argmax() + 1].any()


def test_a_region_that_the_player_chose_is_not_capped():
    def drill(shelf, student, rng):
        return coach.for_weakness(shelf, student, 0, rng, None, 3)

    _, served, _ = study(shelf_of(clustered(0.15), [15] * 600), KINDS != 3, count=20, choose=drill)
    assert set(KINDS[served]) == {3}


def test_a_kind_that_spans_many_regions_does_not_come_in_a_long_run():
    shelf = shelf_of(clustered(0.15), [15] * 600)
    shelf.regions = np.arange(600) % 50
    _, served, _ = study(shelf, KINDS != 3)
    assert np.convolve(KINDS[served] == 3, np.ones(4)).max() == 3


def test_being_drilled_on_a_weakness_does_not_lower_the_rating():
    shelf, chances = shelf_of(clustered(0.15), [15] * 600), np.where(KINDS == 3, 0.3, 0.75)
    coached, at_random = (
        np.mean([study(shelf, chances, seed, 100, choose)[0].rating.mean for seed in range(30)])
        for choose in (None, coach.at_random)
    )
    assert coached == pytest.approx(at_random, abs=1)


def test_next_gets_past_due_reviews_and_they_return_later():
    shelf, student = shelf_of(clustered(0.15), [15] * 600), Student(1, 15)
    for problem in range(12):
        attempt(student, problem, False)
    rng, served = np.random.default_rng(0), [None]
    for _ in range(40):
        served.append(coach.for_weakness(shelf, student, 700, rng, served[-1], None)[0])
    assert len(set(served)) == 41 and set(served[:25]) >= set(range(12))
    assert coach.for_weakness(shelf, student, 5000, rng, served[-1], None)[0] < 12


@pytest.mark.parametrize("region", [None, 3])
def test_next_without_a_result_repeats_nothing_until_all_have_been_seen(region):
    shelf, student = shelf_of(clustered(0.15), [15] * 600), Student(1, 15)
    attempt(student, 3, False)
    rng, served = np.random.default_rng(0), [3]
    for _ in range(150):
        served.append(coach.for_weakness(shelf, student, 0, rng, served[-1], region)[0])
    assert len(set(served[:60])) == 60
    assert all(place not in served[max(0, at - 28) : at] for at, place in enumerate(served))


def test_random_mode_repeats_nothing_until_all_have_been_seen():
    shelf, student = shelf_of(clustered(0.15), [15] * 600), Student(1, 15)
    rng = np.random.default_rng(0)
    assert len({coach.at_random(shelf, student, rng)[0] for _ in range(600)}) == 600


@pytest.mark.parametrize("seconds_each", [0, 90])
def test_a_missed_kind_in_two_regions_gets_half_of_any_ten_reviews_included(seconds_each):
    shelf, student = shelf_of(clustered(0.15), [15] * 600), Student(1, 15)
    shelf.regions = np.arange(600) % 20
    rng, is_missed = np.random.default_rng(0), []
    for now in np.arange(80) * seconds_each:
        place, _ = coach.for_weakness(shelf, student, now, rng, None, None)
        attempt(student, place, KINDS[place] != 3, at=now)
        is_missed.append(KINDS[place] == 3)
    assert np.convolve(is_missed, np.ones(10)).max() == 5
    assert np.mean(is_missed[40:]) > 0.4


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
