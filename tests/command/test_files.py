"""No file that a user has is lost to one that truce writes."""

import json
import os
import stat
import subprocess

import pytest


def test_output_file_takes_its_format_from_its_name_and_survives_a_failure(truce):
    truce.run("count rook 8 -o rooks.json")
    truce.run("count rook 8 --holes z9 -o rooks.json", code=2)
    truce.run("count queen 40 -o rooks.json", code=3)
    assert json.loads((truce.folder / "rooks.json").read_text())["count"] == "40320"
    assert [path.name for path in truce.folder.iterdir()] == ["rooks.json"]
    truce.run("count rook 8 -o missing/rooks.txt", code=4)
    truce.run("count rook 8 -o /dev/full", code=4)


@pytest.mark.parametrize("output", ["{}", "./{}", "soft", "hard"])
@pytest.mark.parametrize(
    ("source", "command"),
    [
        ("list rook 2 --limit 1 --format fen", "count rook {}"),
        ("max rook 2 --format json", "check {}"),
        ("count rook n -k 1 -n 1..2 --format bfile", "count rook n -k 1 -n 1..2 --expect {}"),
        ("count queen 8 --part 1/1", "merge {}"),
    ],
)
def test_an_input_is_never_the_output(truce, source, command, output):
    path = truce.folder / "input"
    path.write_text(before := truce.text(source))
    os.symlink(path, truce.folder / "soft")
    os.link(path, truce.folder / "hard")
    assert "overwrite" in truce.error(f"{command} -o {output}".format("input", "input"))
    assert path.read_text() == before


def test_nor_is_standard_input_or_the_checkpoint(truce):
    path = truce.folder / "board"
    path.write_text("..\n")
    with path.open() as board:
        done = subprocess.run([truce.binary, "count", "rook", "-", "-o", path], stdin=board, check=False)
    assert (done.returncode, path.read_text()) == (2, "..\n")
    assert "different files" in truce.error(f"count rook 3 --checkpoint work -o {truce.folder}/work")


def test_an_unfinished_run_is_written_beside_an_old_file(truce):
    command = "count queen n -k n -n 8,40 -o table.csv"
    truce.run(command, code=3)
    assert "92" in (truce.folder / "table.csv").read_text()
    (truce.folder / "table.csv").write_text("complete")
    for name in ("table.partial.csv", "table.partial-2.csv"):
        assert name in truce.run(command, code=3).stderr
        assert "92" in (truce.folder / name).read_text()
    assert (truce.folder / "table.csv").read_text() == "complete"


def test_bounds_are_a_finished_result_except_in_a_bfile(truce):
    for name, is_replaced in (("old.csv", True), ("old.bfile", False)):
        (truce.folder / name).write_text("old")
        truce.run(f"armies queen 27n-24 -n 1..2 --ticks 30000000 -o {name}", code=3)
        assert ((truce.folder / name).read_text() != "old") == is_replaced


@pytest.mark.parametrize("option", ["-o", "--checkpoint"])
def test_a_replaced_file_keeps_its_mode_and_its_links(truce, option):
    path = truce.folder / "real"
    path.touch()
    path.chmod(0o640)
    os.symlink("real", truce.folder / "link")
    (truce.folder / "real.tmp").write_text("mine")
    truce.run(f"count queen 11 {option} link")
    assert (truce.folder / "link").is_symlink()
    assert path.stat().st_size > 0
    assert stat.S_IMODE(path.stat().st_mode) == 0o640
    assert (truce.folder / "real.tmp").read_text() == "mine"


def test_proofs_of_different_boards_have_different_names(truce):
    for marks in ("", "--holes a1", "--holes b2", "--walls b2"):
        truce.run(f"armies queen 4 {marks} --proof proofs")
    assert len(list((truce.folder / "proofs").glob("*.json"))) == 4
