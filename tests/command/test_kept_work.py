"""Nothing stronger is replaced by something weaker, and no stored work is lost or redone in silence."""

import json
import resource
import subprocess
import time
from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[1] / "data"


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("question", "weaker"),
    [
        ("armies knight 8 -c 5", "--expect '>= 5'"),
        ("armies knight 5 -c 3", "--expect '<= 6' --method sat"),
        ("armies queen 5 --count", None),
    ],
)
def test_a_weaker_run_leaves_a_proof_as_it_was(truce, question, weaker):
    truce.run(f"{question} --proof proofs")
    before = files_in(truce.folder / "proofs")
    again = f"{question} {weaker}" if weaker else question.replace("--count", "")
    assert "stronger result" in truce.run(f"{again} --proof proofs").stderr
    assert files_in(truce.folder / "proofs") == before


def test_a_stronger_run_replaces_a_weaker_one(truce):
    truce.run("armies knight 8 -c 5 --expect '>= 5' --proof proofs")
    truce.run("armies knight 8 -c 5 --proof proofs")
    assert sorted(files_in(truce.folder / "proofs")) == ["knight-8x8-c5.cert.gz", "knight-8x8-c5.json"]
    assert "none has 9" in truce.text("verify proofs")


def test_a_result_goes_beside_files_that_it_does_not_cover(truce):
    truce.run("armies knight 8 -c 5 --proof proofs")
    (truce.folder / "proofs/knight-8x8-c5.json").unlink()
    before = files_in(truce.folder / "proofs")
    truce.run("armies knight 8 -c 5 --expect '>= 5' --proof proofs")
    after = files_in(truce.folder / "proofs")
    assert before.items() <= after.items()
    assert "knight-8x8-c5-2.json" in after
    truce.run("verify proofs")


@pytest.mark.parametrize("question", ["armies knight 8 -c 5", "armies knight 5 -c 3", "min knight 7"])
def test_the_result_is_printed_though_its_proof_cannot_be_written(truce, question):
    process = truce.start(
        f"{question} --proof proofs --format markdown",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    out, error = process.communicate()
    assert (process.returncode, out) == (4, truce.text(f"{question} --format markdown"))
    assert "cannot write" in error
    assert files_in(truce.folder / "proofs") == {}


def test_two_runs_cannot_share_a_checkpoint(truce):
    first = truce.start("count queen 24 -k 24 --force --part 1/2 --checkpoint work", stdout=subprocess.DEVNULL)
    try:
        while not (truce.folder / "work").exists():
            assert first.poll() is None
            time.sleep(0.01)
        assert "in use" in truce.error("count queen 24 -k 24 --force --part 2/2 --checkpoint work")
    finally:
        first.terminate()
        first.communicate()
    assert [*files_in(truce.folder)] == ["work"]


def test_a_merge_that_cannot_use_its_parts_does_not_start_again_unasked(truce):
    """The parts are of one method, and claim to be of another."""
    parts = [json.loads(line) for line in (DATA / "parts-v1-count.jsonl").read_text().splitlines()]
    assert parts[0]["method"] != "search"
    changed = [{**part, "method": "search"} for part in parts]
    (truce.folder / "parts").write_text("\n".join(map(json.dumps, changed)))
    assert "from truce 0.1.0, do not divide the work" in truce.error("merge parts")
    assert "the merge does the rest" in truce.run("merge parts --force --ticks 100000000", code=3).stderr


def test_parts_name_their_version(truce):
    parts = [truce.json(f"count queen 9 -k 9 --part {part}/2")[0] for part in (1, 2)]
    assert parts[0]["version"] == truce.text("--version").split()[1]


@pytest.mark.slow
def test_a_resumed_count_keeps_to_the_method_of_its_checkpoint(truce):
    """With little memory the planner takes halves, and with more the sweep."""
    question = "count king 22 -k any --threads 1"
    (ample,) = truce.json(question)
    (tight,) = truce.json(f"{question} --memory 10M --checkpoint work")
    (resumed,) = truce.json(f"{question} --checkpoint work")
    assert ample["method"] != tight["method"] == resumed["method"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("question", "lower"),
    [
        ("armies knight 400 -c 3", 400 * 132),
        ("armies king 300x500 -c 4 --wrap torus", 300 * 124),
        ("armies knight 800", 799**2 // 2),
        ("armies rook 600 -c 3", 200**2),
        ("armies bishop 600 -c 4", 600**2 // 6),
        ("armies queen 600", 7 * 600**2 // 48),
        ("max king 500", 250**2),
        ("max bishop 500", 998),
        *((f"max queen {side}", side) for side in range(300, 306)),
    ],
)
def test_a_bound_that_is_a_closed_form_outlasts_the_shortest_limit(truce, question, lower):
    process = truce.start(f"{question} --time 1e-9 --format json")
    assert json.loads(process.communicate()[0])["lower"] >= lower


def test_stored_work_opens_though_its_question_would_now_be_taken_for_a_slip(truce):
    data = Path(__file__).parents[1] / "data"
    assert truce.text(f"merge {data / 'parts-v1-flat-pairs.jsonl'}") == "118\n"
    assert "verified" in truce.text(f"verify {data / 'proof-v1-kept-vertices'}")
    (truce.folder / "work").write_bytes((data / "checkpoint-v1-unused-n").read_bytes())
    assert [each["count"] for each in truce.json("count queen 6 -k 6 -n 1..2 --checkpoint work")] == ["4", "4"]
