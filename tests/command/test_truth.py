"""What truce writes is true, and it answers no question but the one that was meant."""

import json
import re

import pytest


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("queen 5 --sizes 8,max", "of 8 and as many as fit"),
        ("king 4 --symmetric mirror", "unchanged by the mirror symmetry"),
        ("pawn 3 --facing", "facing each other"),
    ],
)
def test_verify_states_the_whole_question(truce, question, words):
    truce.run(f"armies {question} --proof proofs")
    assert words in truce.json("verify proofs")[0]["subject"]


@pytest.mark.parametrize(
    ("in_question", "changes"),
    [
        (True, {"attacks": "0"}),
        (True, {"mod": "7"}),
        (True, {"dominate": True}),
        (True, {"board_text": "...\n...\n...\n"}),
        (False, {"kinds": ["NN", "QQ"]}),
        (False, {"geometry": "hexagon"}),
        (False, {"status": "certain"}),
        (False, {"status": "conjectured"}),
        (False, {"certificate": {"file": "-", "kind": "theorem"}}),
    ],
)
def test_verify_takes_nothing_on_trust(truce, in_question, changes):
    (result,) = truce.json("armies queen/knight 3 --proof proofs")
    (path,) = (truce.folder / "proofs").glob("*.json")
    truce.run("verify proofs")
    (result["question"] if in_question else result).update(changes)
    path.write_text(json.dumps(result))
    assert "wrong" in truce.text("verify proofs", code=1)


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("n", "-k 1 --holes-where 'row+column>=30'"),
        ("n", "-k 1 --holes-where 'row/10==4'"),
        ("n", "-k 1 --holes-where 'n>45 and row==0'"),
        ("1xn", "-k 'min(1,floor(n/40))+1'"),
    ],
)
def test_a_fit_has_seen_every_part_of_its_question_at_work(truce, board, options):
    (formula,) = truce.json(f"formula knight {board} {options}")
    assert formula["status"] == "conjectured"
    truce.run(f"count knight {board} {options} -n 150 --expect '{formula['expression']}'")


def test_a_pattern_that_may_start_too_late_is_not_fitted(truce):
    assert "n = 1000" in truce.run("formula king n -k 1 --holes-where row==10^3", code=3).stderr


def test_an_entry_keeps_to_its_offset_its_name_and_the_style_sheet(truce):
    assert "2*a(n-2) for n >= 5." in truce.text("count king 2xn -k any -n 3..9 --format oeis")
    table = truce.text("count king mxn -k 2 -m 1..5 -n 1..5 --read antidiagonals --format oeis")
    assert "(PARI) T(m, n)" in table
    assert not re.search(r"\ba[(\[]m", table)
    assert "a(n) = n!." in truce.text("formula rook n -k n --format oeis")
    assert "(n mod 2)" in truce.text("formula queen n -k 3 --format oeis")
    assert "at least 4 terms" in truce.run("count king n -k 2 -n 1..3 --format oeis").stderr


@pytest.mark.parametrize("armies", ["knight/pawn 4", "pawn 4", "pawn 4 --sizes 2,max", "king=1,pawn=2 4"])
def test_fen_has_no_black_pawn_that_attacks_upwards(truce, armies):
    assert "--facing" in truce.error(f"armies {armies} --format fen")
    truce.run("check --armies -", truce.text(f"armies {armies} --facing --format fen"))


@pytest.mark.parametrize("name", ["text", "markdown", "latex", "html"])
def test_a_table_shows_each_k_that_truce_chose(truce, name):
    shown = re.sub(r"<.*?>|[\s${}]", "", truce.text(f"count queen mxn -m 2..4 -n 2..4 --format {name}"))
    assert "8(k=2)" in shown
    assert "2(k=4)" in shown


@pytest.mark.parametrize("option", ["-o x.png", "-o x.PDF", "-o x.tsv", "-o x.png --format svg"])
def test_a_file_is_what_its_name_says(truce, option):
    assert ".svg" in truce.error(f"list queen 4 {option}")
    assert [*truce.folder.iterdir()] == []


def test_a_document_of_placements_shows_them(truce):
    document = truce.text("list queen 4 --document --format latex")
    assert "number of ways" not in document
    assert document.count(r"\begin{tikzpicture}") == 2


@pytest.mark.parametrize(
    "question",
    ["list queen 8 -n 3", "count queen n -n 4 -m 2..3", "max king diamond:3 -n 2", "count rook 3 -k min -n 1"],
)
def test_a_range_that_nothing_uses_is_refused(truce, question):
    assert "nothing here uses" in truce.error(question)


def test_the_complement_of_a_graph_has_the_other_edges(truce):
    path = "a b\nb c\nc d\n"
    assert truce.text("count vertex graph:- -k each --complement", path) == "0 1\n1 4\n2 3\n"
    assert "--holes" in truce.error("count vertex graph:- --complement --holes a", path)


@pytest.mark.parametrize("squares", ["(1,0,0,0)", "0,1,2,3", "[0 1 2 3]", "(1),(0)", "(0,1,2),(3)"])
def test_numbers_that_are_not_plainly_in_pairs_are_no_squares(truce, squares):
    assert "not a square" in truce.error(f"count rook 4 -k 1 --holes '{squares}'")


@pytest.mark.parametrize("squares", ["[(1,0),(0,0)]", "1,0 0,0", "1 0, 0 0", "1,0;0,0", "1, 0; a4"])
def test_pairs_may_be_parted_in_any_plain_way(truce, squares):
    assert truce.text(f"count rook 4 -k 1 --origin 0 --holes '{squares}'") == "14\n"


def test_advice_calls_a_board_the_nearest_only_if_it_is(truce):
    advice = re.search(
        r"(nearest within reach|for example): (\d+)x", truce.run("count knight 30 -k any", code=3).stderr
    )
    assert not advice or advice[1] == "for example" or int(advice[2]) >= 20


def test_pieces_that_are_alike_only_on_squares_differ_in_a_box(truce):
    assert truce.json("armies leaper:1:1/fers 2x2x2")[0]["lower"] == 2


def test_a_piece_that_attacks_one_way_has_armies_on_a_twisted_board(truce):
    assert truce.json("armies betza:rB 4 --wrap moebius")[0]["lower"] == 4


def test_the_limit_on_weights_counts_the_groups(truce):
    assert "groups" in truce.error("min wazir=1,fers=1,king=0 - --weights --attacks any", f"{2**59} 1\n2 3\n")


@pytest.mark.parametrize("edges", ["", "".join(f"e {v} {v + 1}\n" for v in range(1, 60000, 2))], ids=["none", "pairs"])
def test_a_graph_with_too_many_symmetries_is_refused(truce, edges):
    graph = f"p edge 60000 {edges.count('e')}\n{edges}"
    assert "limit" in truce.error("count vertex graph:- -k 2 --up-to-symmetry", graph)


def test_the_size_of_an_open_army_is_not_shown_as_whether_it_fits(truce):
    assert truce.text("armies queen=2/rook n -n 2..4").split()[:3] == ["n", "colors", "size"]
    assert truce.text("armies queen=2/rook n -n 3..4 --format csv").split(",")[4:6] == ["lower", "upper"]
    assert truce.text("armies queen=2/rook n -n 3..4 --format bfile") == "3 1\n4 3\n"


def test_a_check_of_a_saved_result_may_repeat_one_of_its_options(truce):
    saved = truce.text("min queen 4 --cover-holes --holes a1 --format json")
    assert truce.text("check - --cover-holes", stdin=saved) == "the rules hold\n"
