"""Tables, b-files, entries for the OEIS, and formulas as code."""

import math
import os
import re
import shutil
import subprocess
from fractions import Fraction

import pytest
from sympy.parsing.mathematica import parse_mathematica

# OEIS A089934, by antidiagonals.
GRID_SETS = [2, 3, 3, 5, 7, 5, 8, 17, 17, 8, 13, 41, 63, 41, 13, 21, 99, 227, 227, 99, 21]


def terms_in(bfile):
    return [tuple(map(int, line.split())) for line in bfile.splitlines() if not line.startswith("#")]


def fields_of(entry):
    names, texts = (re.split(r"^([A-Z]+)\n", entry, flags=re.M)[start::2] for start in (1, 2))
    return {name: text.strip() for name, text in zip(names, texts, strict=True)}


def test_two_ranges_make_a_table(truce):
    table = [line.split() for line in truce.text("count wazir mxn -k any -m 1..2 -n 1..3").splitlines()]
    assert table == [["m", "n=1", "n=2", "n=3"], ["1", "2", "3", "5"], ["2", "3", "7", "17"]]


@pytest.mark.parametrize(
    "question",
    [
        "count knight {m}x{n} -k {k}",
        "count knight {m}x{n} -k {k} --dominating",
        "list bishop {m}x{n} -k {k} --limit 1",
        "max queen {m}x{n} -k {k} --of unattacked",
        "min rook {m}x{n} -k {k} --of attacks",
    ],
)
def test_each_cell_is_the_answer_to_its_own_question(truce, question):
    results = truce.json(question.format(m="m", n="n", k="1..m") + " -m 2..3 -n m..4")
    cells = [(m, n, k) for m in (2, 3) for n in range(m, 5) for k in range(1, m + 1)]
    assert [(each["m"], each["n"], each["k"]) for each in results] == cells
    for result, (m, n, k) in zip(results, cells, strict=True):
        (alone,) = truce.json(question.format(m=m, n=n, k=k))
        assert all(result.get(key) == alone.get(key) for key in ("count", "lower", "placement", "rows", "columns"))


def test_formula_takes_ranges_of_m_and_k(truce):
    results = truce.json("formula king mxn -m 2..3 -k 1..2")
    alone = [truce.json(f"formula king {m}xn -k {k}")[0] for m in (2, 3) for k in (1, 2)]
    assert [each["expression"] for each in results] == [each["expression"] for each in alone]


def test_an_array_is_read_by_whole_antidiagonals(truce):
    bfile = truce.text("count wazir mxn -k any -m 1..6 -n 1..9 --read antidiagonals --format bfile")
    assert bfile.startswith("# Array read by descending antidiagonals")
    assert terms_in(bfile) == list(enumerate(GRID_SETS, 1))
    (truce.folder / "b.txt").write_text(bfile)
    truce.run("count wazir mxn -k any -m 1..6 -n 1..6 --read antidiagonals --expect b.txt")
    truce.run("count king mxn -k any -m 1..6 -n 1..6 --read antidiagonals --expect b.txt", code=1)
    armies = truce.json("armies rook n -n 4..5 -c 2..3 --read antidiagonals")
    assert [(each["n"], each["colors"]) for each in armies] == [(4, 2), (4, 3), (5, 2)]


def test_a_triangle_may_leave_out_no_pieces(truce):
    assert terms_in(truce.text("count king n -n 1..3 -k 1..max --format bfile")) == list(
        enumerate([1, 4, 9, 16, 8, 1], 1)
    )
    truce.run("count rook n -n 0..4 -k 1..n --expect 'binomial(n,k)^2*k!'")


def test_a_table_is_divided_merged_checked_and_verified(truce):
    question = "count queen mxn -m 5..6 -n 6..7 -k 3..4"
    for part in (1, 2):
        truce.run(f"{question} --part {part}/2 -o part{part}.json")
    assert truce.values(truce.json("merge part1.json part2.json")) == truce.values(truce.json(question))
    truce.run("max queen mx4 -m 3..4 -k 1..2 --of unattacked --proof proofs -o all.json")
    truce.run("check all.json")
    assert truce.text("verify proofs").count("verified:") == 4


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("count king mxn -k 2 -m 1..3 -n 1..3 --format bfile", "--read antidiagonals"),
        ("count king n -k 2 -n 1..3 --read rows", "two-way table"),
        ("count king n -k 1..n -n 1..3 --read antidiagonals", "by rows"),
        ("count king mxn -k 1..2 -m 1..3 -n 1..3 --format bfile", "three ranges"),
        ("count king mxn -k 2 -m 1..3 -n 1,3 --read rows --format bfile", "no gaps"),
        ("count king n -n 1..4 -k 0..1,n --format bfile", "no gaps"),
        ("armies knight 5 -k 1..2", "--sizes K,K"),
        ("list king 3 -k 1..max", "only count"),
        ("count king 3 --greyscale", "--greyscale"),
        ("count king 3 --document", "--document"),
        ("formula bishop n --armies -c 3 --format pari", "growth"),
    ],
)
def test_what_makes_no_sense_is_refused(truce, command, cause):
    assert cause in truce.error(command)


def test_a_table_is_not_held_against_a_b_file_that_starts_at_another_row(truce):
    truce.run("count king n -n 1..4 -k 1..n -o all.bfile")
    assert "must agree" in truce.error("count king n -n 3..4 -k 1..n --read rows --expect all.bfile")


def test_a_triangle_starts_at_its_first_row_with_terms_and_keeps_its_columns(truce):
    entry = fields_of(truce.text("count king n -n 1..4 -k 2..max --format oeis"))
    assert entry["OFFSET"] == "3,1"
    assert terms_in(truce.text("count king n -n 1..4 -k 2..max --format bfile"))[0] == (3, 16)
    header, _, last = fields_of(truce.text("count king n -n 3..4 -k n..4 --format oeis"))["EXAMPLE"].splitlines()[1:4]
    assert (header[-1], last[-2:], len(last)) == ("4", "79", len(header))
    assert fields_of(truce.text("formula knight n-2 -k 2 --format oeis"))["OFFSET"] == "2,3"


def test_notes_on_b_files(truce):
    assert "no placement" in truce.run("min knight n -n 1..5 --total-dominating --format bfile").stderr
    assert "term 450 has over 1000 digits" in truce.run("count rook n -k n -n 449..451 --format bfile").stderr
    assert "--format bfile" in truce.run("count rook n -k n -n 1..3 -o b000142.txt").stderr


def test_an_entry_has_every_field_and_its_command_gives_its_data(truce):
    entry = fields_of(truce.text("formula knight n -k 2 --format oeis"))
    assert entry["NAME"] == "Number of ways to place 2 nonattacking knights on an n X n board."
    assert entry["OFFSET"] == "1,2"
    assert "signature (5,-10,10,-5,1)" in entry["LINKS"]
    assert "G.f.: " in entry["FORMULA"]
    assert "Conjecture" not in entry["FORMULA"]
    assert entry["EXAMPLE"].startswith("a(2) = 6.")
    assert entry["EXAMPLE"].count("N") == 12
    command = entry["PROG"].split("(Shell) truce ")[1]
    assert ", ".join(result["count"] for result in truce.json(command)) == entry["DATA"]


def test_an_entry_keeps_conjectures_apart(truce):
    entry = fields_of(truce.text("count rook n -k 2 -n 1..12 --holes-where 'row == column' --format oeis"))
    assert "with holes where" in entry["NAME"]
    assert all(line.startswith("Conjecture: ") for line in entry["FORMULA"].splitlines())
    assert "LINKS" not in entry
    assert "PARI" not in entry["PROG"]


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ("min king n", "Minimum number of kings on an n X n board such that every empty square is attacked."),
        (
            "max rook n --each-attacks 1",
            "Maximum number of rooks on an n X n board such that every piece attacks 1 other.",
        ),
        (
            "count king 2xn -k any --wrap torus",
            "Number of ways to place any number of nonattacking kings on a 2 X n torus.",
        ),
        ("armies rook n -c 3", "Maximum size of each of 3 peaceable armies of rooks on an n X n board."),
    ],
)
def test_the_name_says_what_was_asked(truce, question, name):
    assert fields_of(truce.text(f"{question} -n 1..4 --format oeis"))["NAME"] == name


FORMULAS = [
    "knight n -k 3",
    "queen n -k 3",
    "king 3xn -k any",
    "king 2xn -k any",
    "rook n -k n",
    "rook n -k n --symmetric diagonal",
    "rook n -k n --symmetric half-turn",
]


def counts_of(truce, question):
    return [int(result["count"]) for result in truce.json(f"count {question} -n 0..24")]


@pytest.mark.skipif(not shutil.which("gp") and not os.environ.get("CI"), reason="needs PARI/GP")
@pytest.mark.parametrize("question", [*FORMULAS, "queen mxn -k 2"])
def test_pari_gives_the_counts(truce, question):
    fixed = "mxn" in question
    program = (
        truce.text(f"formula {question} --format pari") + f"for(i = {int(fixed)}, 24, print(a({'5, ' * fixed}i)))\n"
    )
    done = subprocess.run(["gp", "-q", "-f"], input=program, capture_output=True, text=True, check=True)
    assert [*map(int, done.stdout.split())] == counts_of(truce, question.replace("mxn", "5xn"))[fixed:], done.stderr


@pytest.mark.parametrize("question", FORMULAS)
def test_the_sage_code_gives_the_counts_when_it_is_run_as_python(truce, question):
    names = {
        "ZZ": Fraction,
        "srange": range,
        "floor": lambda x: Fraction(math.floor(x)),
        "factorial": lambda x: math.factorial(int(x)),
    }
    exec(truce.text(f"formula {question} --format sage").replace("^", "**").replace("][n]", "][int(n)]"), names)
    assert [names["a"](n) for n in range(25)] == counts_of(truce, question)


def test_the_mathematica_code_is_read_by_sympy(truce):
    code = truce.text("formula bishop n --armies -c 4 --format mathematica")
    assert code.startswith("a[n_] := ")
    assert (
        parse_mathematica(code.split(":=")[1])
        .replace(lambda f: type(f).__name__ == "Floor", lambda f: f.args[0] // 1)
        .subs("n", 9)
        == 13
    )


@pytest.mark.parametrize("question", ["knight 8 -k 2 --attacks all", "rook 8", "bishop n --armies -c 4"])
def test_a_worksheet_gives_nothing_away(truce, question):
    secrets = re.compile(r"\b(168|336|40320|764)\b|n\^2/6")
    assert secrets.search(truce.text(f"explain {question}"))
    for name in ("text", "json", "latex"):
        assert not secrets.search(
            re.sub(r"\\(path|node)[^;]*;", "", truce.text(f"explain {question} --worksheet --format {name}"))
        )


def test_groups_that_are_out_of_reach_are_declined(truce):
    assert "no answer" in truce.run("count rook=2,knight=max 40 --ticks 200000000", code=3).stderr
