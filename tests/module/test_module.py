"""The Python module, as its users call it."""

import doctest
import gc
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
from fractions import Fraction
from pathlib import Path

import networkx
import numpy
import pytest
import sympy
import truce as engine

ROOT = Path(__file__).resolve().parents[2]


def test_the_examples_in_the_docs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert doctest.testmod(engine).failed == 0
    for page in ("README.md", "docs/python.md"):
        text = (ROOT / page).read_text().replace("\n```", "\n\n```")
        examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
        assert examples.examples
        assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


def test_counts_are_plain_integers_of_any_size():
    count = engine.count("rook", 20_000)
    assert type(count) is int
    assert count == math.factorial(20_000)
    assert engine.count("rook", 3000, mod=10**5000 + 1) == math.factorial(3000) % (10**5000 + 1)
    assert engine.count("king", 2, k="each") == [1, 4]
    assert engine.count("queen", "n", n=range(4, 7)) == {4: 2, 5: 10, 6: 4}
    assert engine.count("queen", "n", n="max(4,5)") == 10
    assert engine.count("knight", 8, 2, probability=True) == (1848, Fraction(11, 12))
    assert engine.count({"rook": 1, "bishop": 1}, (2, 3), labeled=True) == 4


def test_every_kind_of_board(tmp_path):
    path = tmp_path / "8"
    path.write_text("*..\r\n.*.\r\n..*\r\n")
    matrix = 1 - numpy.eye(3)
    rows = ["*..", ".*.", "..*"]
    boards = [path, str(path), "\n".join(rows), rows, [list(row) for row in rows], numpy.array(rows), list(matrix)]
    boards += [matrix, matrix.astype(bool), matrix.astype("int8"), matrix.astype(int).tolist()]
    assert [engine.count("rook", board, k=3) for board in boards] == [2] * len(boards)
    assert engine.count("rook", numpy.int64(3), k=numpy.int32(3), holes=["a3", "b2", "c1"]) == 2
    assert engine.count("rook", "fen:1*1", k=2) == 1
    assert engine.count("rook", [[1, 1]], k=1) == engine.count("rook", [[1], [1]], k=1) == 2
    assert engine.count("rook", [[1], [0]], k=1) == engine.count("rook", [[1]], k=1) == 1


@pytest.mark.parametrize(
    ("arguments", "keywords", "words"),
    [
        (("knigt", 8), {}, "knight"),
        (("rook", -1), {}, "-1"),
        (("rook", 2.5), {}, "a board is"),
        (("rook", None), {}, "a board is"),
        (("rook", [[1, 2]]), {}, "row 1, column 2"),
        (("rook", [[1, 1], [1]]), {}, "row 2"),
        (("rook", numpy.ones((2, 2, 2))), {}, "row 1, column 1"),
        (("rook", "no such file"), {}, "cannot be read"),
        (("rook\0\udcff", 8), {}, "piece"),
        (("rook", 8), {"k": 1.5}, "1.5"),
        (("rook", "n"), {"n": []}, "needs a value"),
        (("rook", 8), {"colors": 3}, "does not apply"),
        (("rook", 8), {"threads": 0}, "threads"),
        (("rook", 8), {"memory": "lots"}, "memory"),
    ],
)
def test_bad_input_is_a_value_error(arguments, keywords, words):
    with pytest.raises(ValueError, match=words) as caught:
        engine.count(*arguments, **keywords)
    assert isinstance(caught.value, engine.InputError)


def test_the_message_is_the_commands(truce):
    with pytest.raises(engine.InputError) as caught:
        engine.count("rook", (3, 4), symmetric="diagonal")
    assert truce.error("count rook 3x4 --symmetric diagonal") == f"truce: {caught.value}\n"
    with pytest.raises(TypeError, match="did you mean attacks"):
        engine.count("rook", 8, attack=1)


@pytest.mark.parametrize(
    ("pieces", "board", "keywords"),
    [
        ("queen", 40, {}),
        ("queen", 22, {"time": 0.1, "force": True}),
        ("rook", 10**18, {"force": True}),
        ("knight", 10**18, {"k": "any", "attacks": "any", "force": True}),
        ("knight", (4, 10**15), {"k": "any", "force": True}),
        ("bishop", 10**6, {"k": "each", "force": True, "time": 1}),
        ("knight", 20, {"k": "any", "memory": "50M", "force": True}),
    ],
)
def test_a_count_is_exact_or_raises(pieces, board, keywords):
    with pytest.raises(engine.Stopped):
        engine.count(pieces, board, **keywords)


def test_a_claim_that_fails_raises():
    assert engine.count("rook", "n", n=5, expect="factorial(n)") == 120
    with pytest.raises(engine.ClaimFails, match="n = 2"):
        engine.count("rook", "n", n=[1, 2], expect=1)


def test_ctrl_c_arrives_while_other_threads_run():
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        engine.count("queen", 24, force=True)
    assert engine.count("queen", 8) == 92


def test_progress_is_reported_and_may_stop_the_work():
    def report(progress):
        if progress.share:
            raise LookupError(progress.activity)

    with pytest.raises(LookupError, match="queens"):
        engine.count("queen", 20, progress=report)


def test_placements_are_lazy_and_let_go_of_their_thread():
    def threads():
        gc.collect()
        return len(os.listdir("/proc/self/task"))

    first = next(engine.placements("knight", 30, k=100))
    before = threads()
    for _ in range(20):
        assert next(engine.placements("knight", 30, k=100)) == first
    assert threads() < before + 5
    assert len(first[0]) == 100
    assert len(set(engine.placements("queen", 8))) == 92


def test_formula_and_explain_take_armies():
    rooks = engine.formula("rook", armies=True, colors=3)
    assert rooks.sympy().subs("n", 11) == engine.armies("rook", 11, colors=3).lower
    assert rooks.growth == (Fraction(1, 9), Fraction(1, 9))
    assert engine.formula("king", k=2).growth is None
    assert "<svg" in engine.explain("bishop", armies=True, colors=4)._repr_html_()


def test_formulas_agree_with_counts_through_sympy():
    n = sympy.Symbol("n")
    for piece, k in (("knight", 3), ("queen", 3), ("rook", "n")):
        assert engine.formula(piece, "n", k=k).sympy().subs(n, 9) == engine.count(piece, "n", k=k, n=9)


def test_results_show_themselves_and_survive_pickling():
    armies, formula = pickle.loads(pickle.dumps((engine.armies("knight", 5, colors=3), engine.formula("king", k=2))))
    assert armies._repr_svg_().startswith("<svg")
    assert armies.placement._repr_svg_().startswith("<svg")
    assert "$$" in formula._repr_markdown_()
    assert "<math" in engine.explain("rook", 4)._repr_html_()
    assert str(armies).startswith("5, proved")
    assert engine.check(armies)
    assert not engine.check("fen:QQ")
    assert engine.max("knight", 8).k == 32


def test_bounds_are_labelled():
    result = engine.armies("knight", 30, colors=5, time=0.3)
    assert result.status == "bounded"
    assert result.lower < result.upper


def test_notes_are_warnings():
    with pytest.warns(engine.Note, match=r"Placing 2 queens.* Use k= ") as caught:
        assert engine.count("queen", 3) == 8
    assert caught[0].filename == __file__
    with pytest.warns(engine.Note, match="set aside as a title"):
        assert engine.count("rook", "Two seats\n..\n", k=1) == 2


def test_cells_are_never_taken_for_labels_or_margins():
    assert engine.count("rook", [[" ", " ", " "], [" ", "*", " "]], k=1) == 5
    assert engine.count("rook", ["  ", "* "], k=1) == 3
    assert engine.count("rook", [], k=0) == 1
    with pytest.raises(engine.InputError, match="'a'"):
        engine.count("rook", ["abc", "..."], k=1)
    assert engine.count("rook", (2, 3), k=2, holes=[(1, 1)]) == engine.count("rook", (2, 3), k=2, holes="b1")
    assert engine.count("rook", "..\n..\n\n.*\n..\n", k=1) == [4, 3]
    assert engine.check("1Q2/3Q/Q3/2Q1 w - - 0 1")


def test_repeated_questions_do_not_leak():
    def resident_after(calls):
        for _ in range(calls):
            engine.count("bishop", 30, k=20)
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")

    before = resident_after(50)
    assert resident_after(300) - before < 10 << 20


@pytest.mark.parametrize(
    "work", ["truce.count('queen', 21, k=21)", "[truce.count('queen', 8, k=8) for _ in range(10**6)]"]
)
def test_python_ends_cleanly_with_a_daemon_thread_at_work(work):
    program = (
        f"import threading, time, truce; threading.Thread(target=lambda: {work}, daemon=True).start(); time.sleep(0.3)"
    )
    for _ in range(3):
        done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False, timeout=60)
        assert (done.returncode, done.stderr) == (0, "")


def test_a_limit_on_data_raises():
    program = """
import resource, truce
resource.setrlimit(resource.RLIMIT_DATA, (150 << 20, 150 << 20))
for side, keywords in ((30_000_000, {}), (20_000_000, {"symmetric": "diagonal"})):
    try:
        truce.count("rook", side, k=side, force=True, **keywords)
    except truce.Stopped as stopped:
        print("memory" in str(stopped))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True\nTrue\n"


def test_rules_are_keywords():
    assert engine.count("queen", 8, k="min", dominating=True) == 4860
    assert engine.max("queen", 5, each_attacks=range(2)).k == 5
    assert engine.max("queen", 5, k=5, of="unattacked").lower == 3
    assert not engine.min("knight", 3, total_dominating=True).fits
    assert engine.count("rook", [[10**30, 2], [3, -4.0]], k=2, weights=True) == 6 - 4 * 10**30
    assert engine.count("rook", ["AB", "AB"], k=2, regions=True) == 2
    assert engine.check("fen:Q2/3/3", dominating=True).unattacked == 2
    assert len([*engine.armies("queen", 5, list=True, up_to_symmetry=True)]) == 3
    assert engine.armies({"king": 1, "knight": 2}, 4).fits


def test_the_nodes_of_a_graph_may_have_weights():
    path = networkx.path_graph("abc")
    networkx.set_node_attributes(path, {"a": 2, "b": numpy.int64(7), "c": 4.0}, "weight")
    assert engine.max("vertex", path, weights=True).placement.names == [["b"]]
    assert engine.count("vertex", path, weights=True, k=2) == 8
    path.add_edge("c", "d")
    with pytest.raises(engine.InputError, match="'d' has None"):
        engine.max("vertex", path, weights=True)


def test_other_boards_and_networkx_graphs():
    assert engine.count("rook", "triangle:5", k="any") == 84
    assert engine.count("wazir", (2, 2, 2), k="any") == 35
    assert engine.max("king", (2, 2, 2), fixed=[(1, 0, 1)]).placement.cells == [[(1, 0, 1)]]
    assert engine.count("vertex", networkx.petersen_graph(), k="any") == 76
    assert engine.count("vertex", "graph:a b\nb c\n", k="any") == 5
    grid = networkx.grid_2d_graph(3, 3)
    best = engine.min("vertex", grid, fixed=[(1, 1)])
    assert networkx.is_dominating_set(grid, [[*grid][vertex] for vertex in best.placement.cells[0]])
    assert 4 in best.placement.cells[0]
    with pytest.raises(engine.InputError, match="directed"):
        engine.count("vertex", networkx.DiGraph([(0, 1)]))


def test_verify_takes_results_and_paths(tmp_path):
    best = engine.min("knight", 6, proof=tmp_path)
    assert Path(best.certificate).parent == tmp_path
    assert engine.verify(best)
    assert [finding.outcome for finding in engine.verify(tmp_path).findings] == ["verified"]
    assert engine.verify(engine.min("knight", 5)).outcome == "uncertified"
    Path(best.certificate).write_text("truce-certificate 1 sides")
    assert engine.verify(tmp_path).outcome == "wrong"


def test_the_command_list_is_pointed_to_its_function():
    with pytest.raises(AttributeError, match=r"use truce\.placements"):
        engine.list("queen", 4)
