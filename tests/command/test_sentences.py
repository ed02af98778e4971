"""The one rule on who attacks how many of what, with clues and the counts of lines."""

import pytest


@pytest.mark.parametrize(
    ("question", "count"),
    [
        ("king 3x4 -k any --each-attacks 1,3", 120),
        ("king 3x4 -k any --covered 0,2..3", 73),
        (
            "rook=2,king=4 3x4 --each 'rook attacks 3 kings; rook attacks 0 rooks'"
            " --each 'Every king attacks 1 rook; king attacks 0 kings'",
            2,
        ),
        ("queen 4 -k 3 --each 'piece attacks 7 empty squares'", 8),
        ("pawn=2,knight=2 3x4 --each 'each knight is attacked by 1 pawn'", 76),
        ("king=1,queen=1,rook=1 4 --clues b4=3,c2=3,a1=0", 1),
        ("king=1,queen=1,rook=1 4 --clues '(0,1)=3 (2,2)=3 (3,0)=0'", 1),
        ("king 3x4 --clues a1=1,c2=4", 110),
        ("wazir 4 --row-counts 1,2,0,1 --column-counts '2 0 1 1'", 2),
    ],
)
def test_counts(truce, question, count):
    assert truce.text(f"count {question}") == f"{count}\n"


@pytest.mark.parametrize(
    ("short", "sentence"),
    [
        ("--dominating", "empty attacked by 1.. pieces"),
        ("--total-dominating", "square attacked by 1.. knights"),
        ("--each-attacks 2", "knight attacks 2 knights"),
    ],
)
def test_a_short_form_is_its_sentence(truce, short, sentence):
    (by_option,), (by_sentence,) = (truce.json(f"count knight 5 {rule}") for rule in (short, f"--each '{sentence}'"))
    assert all(by_option[key] == by_sentence[key] for key in ("count", "k", "method"))


def test_a_list_counts_what_its_parts_do(truce):
    counts = [int(truce.text(f"count queen 5 -k 4 --attacks {pairs}")) for pairs in ("1,3..4", "1", "3..4")]
    assert counts[0] == counts[1] + counts[2]


def test_a_sentence_is_optimised_with_a_certificate(truce):
    """Math Magic, September 2016."""
    assert truce.text("max queen 5 -k 4 --of 'empty attacked by 2 pieces' --proof proofs").startswith("18, proved")
    assert "none has 19" in truce.text("verify proofs")


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("--each 'rook attacks 1 king'", "the question has no 'rook'; it may name piece, empty, square, king, group1"),
        ("--each 'empty attacks 1 king'", "an empty square attacks nothing"),
        ("--each 'king hits 1 king'", "'hits' stands where 'attacks' or 'attacked by' should; write a sentence such"),
        ("--each 'king attacks kings'", "it needs a number"),
        ("--clues z9=1", "'z9' is off the 4x4 board"),
        ("--clues a1", "'a1' has no number"),
        ("--clues a1=1,a1=2", "is given twice"),
        ("--clues a1=1 --holes a1", "is a hole"),
        ("--row-counts 1,1", "has 2 numbers, and the board has 4 rows"),
        ("--column-counts 1,,1,1", "a number is missing"),
    ],
)
def test_a_mistake_is_named(truce, rule, words):
    assert words in truce.error(f"count king 4 {rule}")


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        ("--each 'rook attacks 2 kings'", "the rook on c3 attacks 1 king, and should attack 2 kings"),
        ("--clues b2=2", "b2 is attacked by 1 piece, and should be by 2 pieces"),
        ("--clues a3=1", "the king on a3 stands on a clue"),
        ("--attacks any --column-counts 1,1,0", "column b has 0 pieces, and should have 1 piece"),
    ],
)
def test_check_names_what_breaks_it(truce, rule, fault):
    assert fault in truce.text(f"check fen:K1R/3/3 {rule}", code=1)
