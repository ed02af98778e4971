"""First guesses at a command line, the help, and the words of notes."""

import re

import pytest


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("count queen -n 8", ["count queen 8"]),
        ("count queen -n 1..8", ["count queen n -n 1..8"]),
        ("queen 8 8", ["count queen 8 -k 8", "count queen 8x8"]),
        ("count queen 8 by 8", ["count queen 8x8"]),
        ("count queen 8 --unique", ["count queen 8 --up-to-symmetry"]),
        ("count queen 8 --dominatng -k5", ["count queen 8 --dominating -k5"]),
        ("count queen 8 k=7", ["count queen 8 -k 7"]),
        ("armies knight 6 3", ["armies knight 6 -c 3", "armies knight 6x3"]),
        ("armies knight 6 --armies 3", ["armies knight 6 -c 3"]),
        ("max queen 4 6", ["max queen 4x6"]),
        ("count 8 queens", ["count queens 8 -k 8"]),
        ("count 2 queens 1 rook 5", ["count queens=2,rook=1 5"]),
        ("count queen 8 --fixed d4 e6 --json", ["count queen 8 --fixed d4,e6 --format=json"]),
        ("check rook 3 a1 b2 c3", ["check rook 3 --fixed a1,b2,c3"]),
        ("check 3 'Ra1 Rb2'", ["check 3 --fixed Ra1,Rb2"]),
        ("make queen 6 --by pieces -n 2", ["make queen 6 --by pieces --limit 2"]),
        ("solve queen 8", ["list queen 8 --limit 1"]),
        ("solve", ["list queen 8 --limit 1"]),
        ("cuont queen 8", ["count queen 8"]),
    ],
)
def test_a_slip_is_answered_with_commands_that_work(truce, typed, meant):
    assert re.findall(r"^  truce (.*)", truce.error(typed), re.M) == meant
    for command in meant:
        truce.run(command)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("count KKQQBBN 7", "as king=2,queen=2,bishop=2,knight=1\n"),
        ("count QN 7", "queen=1,knight=1, or as betza:QN"),
        ("count 2queens,1rook 5", "as queen=2,rook=1"),
        ("count queen 8 --limit 3", "an option of list, armies and make"),
        ("count queen 8 --qwerty", "no option --qwerty; see truce count --help"),
        ("count queen 4 --foo --threads 1", "no option --foo; see"),
        ("min rook 4 --all --format json", "use list or count with -k min"),
        ("count king torus:7", "write 7 --wrap torus"),
        ("count queen 8 extra", "'extra' is left over"),
    ],
)
def test_other_slips_get_advice(truce, typed, advice):
    assert advice in truce.error(typed)


@pytest.mark.parametrize("k", ["--k 7", "--k=7", "-k=7"])
def test_k_has_other_spellings(truce, k):
    assert truce.text(f"count queen 8 {k}") == truce.text("count queen 8 -k 7")


@pytest.mark.parametrize("position", ["'Qa1 Qb3'", "Qa1 Qb3", "queen a1 b3", "Qa1,Qb3"])
def test_a_position_can_be_typed_as_squares(truce, position):
    assert truce.text(f"check {position}") == "peaceful\n"
    assert "Qc3 attacks Qa1" in truce.text(f"check {position.replace('b3', 'c3')}", code=1)


def test_a_file_that_is_named_like_a_square_is_still_read(truce):
    (truce.folder / "Qa1").write_text("QQ\n")
    truce.run("check Qa1", code=1)


def test_a_note_is_given_once_for_a_table(truce):
    assert truce.run("count queen n -n 1..6").stderr.count("\n") == 1
    assert truce.run("list rook n -n 1..7 -k 8").stderr.splitlines() == [
        "truce: n = 1: there is no placement",
        "truce: the note on n = 1 also holds for n = 2; n = 3; n = 4; and 3 more",
    ]


def test_the_bounds_of_a_minimum_name_their_own_sources(truce):
    last = truce.text("min queen 5 --method sat").splitlines()[-1]
    assert re.search(r"gave 3.* ruled out anything below 3\.$", last)
    assert "SAT solver" in last


def test_help_groups_the_options(truce):
    sections = dict(re.findall(r"^(\w[\w ]*):\n((?: .*\n)+)", truce.text("count --help"), re.M))
    for heading, flag in (("Rules", "--dominating"), ("The board", "--holes"), ("Output", "--format")):
        assert flag in sections[heading]


@pytest.mark.parametrize(
    "question", ["list queen 4", "max queen 4", "min queen 4 --dominating", "armies queen 4", "explain knight n -k 2"]
)
def test_help_lists_only_formats_that_the_command_has(truce, question):
    line = re.search(r"--format NAME +(.*)", truce.text(question.split()[0] + " --help"))[1]
    for name in set(re.split(", | or ", line)) - {"bfile", "oeis"}:  # these two need a range
        assert truce.text(f"{question} --format {name}")
