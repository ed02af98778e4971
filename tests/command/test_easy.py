"""Questions that are easy by the right method, and hopeless by the wrong one. The time limit only ends a failure."""

import math
import random
import re

import pytest

ENOUGH = 10**10  # ticks, which are about 30 seconds of work

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("question", "count"),
    [
        ("king 17", 1),
        ("king 21", 1),
        ("knight 1000 --holes a1 -k 2", math.comb(10**6 - 1, 2) - (4 * 999 * 998 - 2)),
        ("knight 1000 --holes a1 -k 2 --attacks all", 4 * 999 * 998 - 2),
        ("rook 1000 --walls a1 -k 2 --attacks all", 2000 * math.comb(1000, 2) - 2 * 999),
        ("queen 1000 --fixed a1 -k 2", 10**6 - 1 - 3 * 999),
        ("queen 1000 --fixed a1 -k 2 --attacks 1", 3 * 999),
        ("queen 1000 -k 1001", 0),
        ("knight 0x10^18", 1),
    ],
)
def test_counts(truce, question, count):
    assert truce.text(f"count {question} --ticks {ENOUGH} --threads 1") == f"{count}\n"


@pytest.mark.parametrize(("piece", "k"), [("knight", 5), ("queen", 3)])
def test_placements_use_a_square_or_avoid_it(truce, piece, k):
    all_, without, with_ = (
        int(truce.text(f"count {piece} 500 -k {k} {marks} --ticks {ENOUGH}"))
        for marks in ("", "--holes c7", "--fixed c7")
    )
    assert all_ == without + with_


def test_the_largest_k_is_found_however_long_max_takes(truce):
    chance = random.Random(1)
    board = "".join("".join(chance.choices(".*", (9, 1), k=10)) + "\n" for _ in range(100))
    (largest,) = truce.json(f"count betza:WD - --ticks {ENOUGH}", board)
    assert largest["count"] == truce.json("count betza:WD - -k each", board)[0]["counts"][-1]


@pytest.mark.parametrize(
    "question", ["queen 128", "queen 300 -k 300 --fixed a1,c2,e3", "rook 300", "queen 60 -k 60 --symmetric half-turn"]
)
def test_first_placements(truce, question):
    assert len(set(truce.text(f"list {question} --limit 3 --ticks {ENOUGH} --format fen").split())) == 3


def test_a_first_placement_needs_no_graph(truce):
    assert truce.text("list knight 2000 -k 2 --limit 1 --memory 100M --format fen").count("N") == 2


@pytest.mark.parametrize(
    ("question", "size"),
    [
        ("bishop 10^6", 1999998),
        ("king 30001x4000", 15001 * 2000),
        ("knight 10^9+1", ((10**9 + 1) ** 2 + 1) // 2),
        ("knight 2x10^9+2", 10**9 + 4),
        ("queen 10^18", 10**18),
        ("knight 1000", 500000),
    ],
)
def test_largest_sets_on_huge_boards(truce, question, size):
    assert int(truce.json(f"max {question} --ticks {ENOUGH}")[0]["k"]) == size


def test_formulas(truce):
    assert truce.json("formula bishop n -k 2n-2")[0]["expression"] == "2^n"
    assert truce.json("formula queen mxn -k 1")[0]["expression"] == "m*n"
    for question in ("wazir 1xn -k any --attacks any", "king 2xn -k any"):
        (formula,) = truce.json(f"formula {question}")
        truce.run(f"count {question} -n {formula['valid_from']}..30 --expect '{formula['expression']}'")


@pytest.mark.parametrize(
    "question", ["bishop {} -k 2 --attacks all", "amazon {} -k 2 --labelled", "nightrider=1,rider:0:2+pawn=1 {}"]
)
def test_two_riders_in_m_and_n(truce, question):
    (formula,) = truce.json(f"formula {question.format('mx2n+1')}")
    assert formula["status"] == "proved"
    for m in range(formula["valid_from"], 12):
        claim = re.sub(r"\bm\b", f"({m})", formula["expression"])
        truce.run(f"count {question.format(f'{m}x2n+1')} -n {formula['valid_from']}..8 --expect '={claim}'")
