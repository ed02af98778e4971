"""The formats, and saved results."""

import csv
import io
import json
import os
import pty

import pytest


def test_a_single_count_is_the_bare_number_and_the_chosen_k_is_said(truce):
    done = truce.run("count queen 3")
    assert done.stdout == "8\n"
    assert "k = 2" in done.stderr


def test_large_integers_are_strings(truce):
    (result,) = truce.json("count knight 2^53x2^53-1 -k 1")
    assert (result["rows"], result["columns"]) == (str(2**53), 2**53 - 1)


def test_bfile_stops_at_the_first_unproved_term(truce):
    assert truce.text("count rook n -k n -n 2..4 --format bfile") == "2 2\n3 6\n4 24\n"
    assert truce.text("count knight 60n-59 -k any -n 1..3 --format bfile", code=3) == "1 2\n"
    assert truce.text("armies queen 27n-24 -n 1..3 --time 0.5 --format bfile", code=3) == "1 1\n"


def test_csv_has_a_column_for_each_fact(truce):
    rows = list(csv.DictReader(io.StringIO(truce.text("armies knight n -n 3..4 -c 2,3 --format csv"))))
    assert [(row["n"], row["colors"], row["lower"], row["status"]) for row in rows] == [
        ("3", "2", "3", "proved"),
        ("3", "3", "2", "proved"),
        ("4", "2", "6", "proved"),
        ("4", "3", "4", "proved"),
    ]


def test_tables_in_markdown_and_latex(truce):
    assert truce.text("count rook n -k 1 -n 1..2 --format markdown").splitlines()[2:] == [
        "| 1 | 1 | 1 |",
        "| 2 | 1 | 4 |",
    ]
    latex = truce.text("count rook n -k 1 -n 1..2 --expect '<= 4' --format latex")
    assert "2 & 1 & 4 & $<$= 4 & holds \\\\\n\\end{tabular}" in latex


def test_a_table_tells_bounds_from_proved_values(truce):
    lines = truce.text("armies queen n -n 5,30 -c 1..2 --time 0.5", code=3).splitlines()
    assert lines[1].split() == ["5", "25", "4"]
    assert lines[2].split()[2].startswith("131..")
    assert "at least a and at most b" in lines[-1]


def test_the_first_counter_example_is_shown(truce):
    text = truce.text("armies bishop 2n -c 4 -n 2..6 --expect 'floor((n+1)^2/2)-2'", code=1)
    assert "counter-example, at n = 6" in text
    assert text.split("counter-example")[1].count("D") >= 23


def test_fen_reads_back(truce):
    assert truce.text("list rook 2x3 --walls b2 -k 3 --format fen") == "R*R/1R1\n"
    assert truce.text("check --armies -", truce.text("armies queen 12 --format fen")) == "peaceful\n"
    assert truce.text("check knight --armies -", truce.text("armies knight 6 -c 5 --format fen")) == "peaceful\n"


def test_a_printed_board_reads_back(truce):
    printed = truce.text("armies knight 6 -c 4")
    assert truce.text("check knight --armies -", "\n".join(printed.splitlines()[1:-1])) == "peaceful\n"
    assert "attacks" in truce.text("check king --armies -", "\n".join(printed.splitlines()[1:-1]), code=1)


def test_check_says_who_attacks_whom(truce):
    assert truce.text("check fen:R1R/3", code=1) == "not peaceful: 1 attacking pair\n  Ra2 attacks Rc2\n"
    assert truce.json("check fen:RNR/3 --xray", code=1)[0]["attacks"] == [
        [[0, 0], [0, 1]],
        [[0, 0], [0, 2]],
        [[0, 2], [0, 1]],
    ]
    assert truce.text("check fen:2/P1/1k --armies", code=1).endswith("Kb1 attacks Pa2\n")
    assert truce.text("check knight - --armies --wrap cylinder", "1...\n....\n...2\n", code=1)


def test_version_1_results_still_open(truce):
    results = truce.json(f"check {truce.root / 'tests/data/results-v1.jsonl'}")
    assert [result["passed"] for result in results] == [True] * 5


@pytest.mark.parametrize(
    "forge",
    [
        lambda result: result.update(lower=5, upper=5),
        lambda result: result.update(upper=9),
        lambda result: result["placement"].pop(),
        lambda result: result["placement"][0].append([9, 9]),
        lambda result: result["placement"][0].append(result["placement"][1][0]),
        lambda result: result["question"].update(pieces="queen"),
    ],
)
def test_a_forged_result_fails_its_check(truce, forge):
    (result,) = truce.json("armies knight 4 -c 3")
    truce.run("check -", json.dumps(result, indent=2))
    forge(result)
    truce.run("check -", json.dumps(result), code=1)


def test_a_result_from_a_later_version_is_refused(truce):
    (result,) = truce.json("max king 3")
    assert "newer" in truce.error("check -", json.dumps({**result, "schema": 2}))


def test_output_file_takes_its_format_from_its_name_and_survives_a_failure(truce):
    truce.run("count rook 8 -o rooks.json")
    truce.run("count rook 8 --holes z9 -o rooks.json", code=2)
    truce.run("count queen 40 -o rooks.json", code=3)
    assert json.loads((truce.folder / "rooks.json").read_text())["count"] == "40320"
    assert [path.name for path in truce.folder.iterdir()] == ["rooks.json"]
    truce.run("count rook 8 -o missing/rooks.txt", code=4)
    truce.run("count rook 8 -o /dev/full", code=4)


def test_proof_folder(truce):
    truce.run("armies knight 5 -c 3 --proof proofs")
    stem = truce.folder / "proofs/knight-5x5-c3"
    assert stem.with_suffix(".cnf").read_text().startswith("p cnf")
    assert "0" in stem.with_suffix(".drat").read_text().splitlines()
    assert truce.text(f"check {stem}.json") == "peaceful\n"


def test_a_terminal_gets_colours_and_the_question_as_understood(truce):
    ours, theirs = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    with truce.start("armies knight 4 --holes a1", stdout=theirs, stderr=theirs, env=environment) as process:
        assert process.wait() == 0
    shown = os.read(ours, 65536).decode()
    assert "with 1 hole" in shown
    assert "\x1b[1;38;5;" in shown


def test_the_knight_is_explained_as_in_pals_article(truce):
    steps = truce.json("explain knight n -k 2 --attacks all")[0]["steps"]
    growth, degrees, sections, _ = ([row[:3] for row in step["table"][1:]] for step in steps if "table" in step)
    assert growth == [["A", "3", "2"], ["B", "2", "3"], ["C", "2*(n-4)", "4"], ["D", "2", "2"]]
    assert [(row[0], row[2]) for row in degrees] == [
        ("2", "8"),
        ("3", "24"),
        ("4", "16*(n-3)"),
        ("6", "24*(n-4)"),
        ("8", "8*(n-4)^2"),
    ]
    assert sections == [["2x3", "2", "(n-1)*(n-2)"], ["3x2", "2", "(n-1)*(n-2)"]]
    equations = {step["equation"] for step in steps if "equation" in step}
    assert {"f(n) - f(n-1) = 8*(n-2)", "h(n) = 2*(n-1)*(n-2)", "f(n) = 4*(n-1)*(n-2)"} <= equations
