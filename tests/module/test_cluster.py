"""Executors: plain ones, and a real Dask cluster on loopback."""

import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
import truce as engine
from distributed import Client, LocalCluster


class Counting(ThreadPoolExecutor):
    """Counts what it is given, and fails after so many parts."""

    def __init__(self, working=1000):
        super().__init__(1)
        self.working, self.given = working, 0

    def submit(self, function, *arguments):
        self.given += 1
        return super().submit(*((function, *arguments) if self.given <= self.working else (divmod, 1, 0)))


def test_processes_give_the_plain_answers_and_the_plain_errors():
    with ProcessPoolExecutor(2) as executor:
        assert engine.count("queen", "n", n=[9, 10], up_to_symmetry=True, executor=executor) == {9: 46, 10: 92}
        assert engine.count("knight", 12, k="each", executor=executor) == engine.count("knight", 12, k="each")
        assert engine.armies("knight", 8, colors=5, executor=executor, parts=3).upper == 8
        with pytest.raises(engine.InputError, match="knight"):
            engine.count("knigt", 8, executor=executor)
        with pytest.raises(engine.Stopped, match="time limit"):
            engine.count("queen", 21, time=0.1, executor=executor)


def test_a_checkpoint_keeps_the_parts_that_came_back(tmp_path):
    path = tmp_path / "work"
    with Counting(working=5) as failing, pytest.raises(ZeroDivisionError):
        engine.count("queen", 13, executor=failing, checkpoint=path)
    with Counting() as executor:
        assert engine.count("queen", 13, executor=executor, checkpoint=path) == 73712
        assert executor.given == 16 - 5
        before = path.read_bytes()
        with pytest.raises(engine.InputError, match="another question"):
            engine.count("queen", 12, executor=executor, checkpoint=path)
        assert path.read_bytes() == before


def test_a_stored_checkpoint_of_format_1_needs_no_more_work(tmp_path, truce):
    path = tmp_path / "work"
    path.write_bytes((truce.root / "tests/data/checkpoint-v1-executor").read_bytes())
    with Counting(working=0) as executor:
        assert engine.count("queen", 12, executor=executor, parts=2, checkpoint=path) == 14200


def test_parts_from_python_and_from_the_command_merge(truce):
    truce.run("count queen 12 --part 2/2 -o 2.json")
    assert engine.merge([engine.count("queen", 12, part="1/2"), truce.folder / "2.json"]) == 14200


def test_dask_loses_a_worker_and_not_the_answer(tmp_path):
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, local_directory=tmp_path
    )
    with cluster, Client(cluster) as client:
        victims = [next(iter(client.run(os.getpid).values()))]

        def kill_once(progress):
            if victims and progress.share < 0.5:
                os.kill(victims.pop(), signal.SIGKILL)

        assert engine.count("queen", 18, k=18, executor=client.get_executor(), progress=kill_once) == 666090624
        assert not victims
        assert engine.armies("queen", 12, executor=client.get_executor(), parts=4).status == "proved"


def interrupt_a_long_count(executor):
    threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        engine.count("queen", 24, k=24, executor=executor, parts=2, force=True)


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_an_interrupt_frees_the_workers(pool):
    with pool(1) as executor:
        interrupt_a_long_count(executor)
        assert executor.submit(abs, -1).result(60) == 1


def test_dask_can_be_asked_again_after_an_interrupt(tmp_path):
    cluster = LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, local_directory=tmp_path
    )
    with cluster, Client(cluster) as client:
        interrupt_a_long_count(client.get_executor())
        interrupt_a_long_count(client.get_executor())
        assert client.submit(abs, -1).result(60) == 1


def test_max_divides_and_merges():
    parts = [engine.max("queen", 10, wrap="torus", part=f"{i}/3") for i in (1, 2, 3)]
    assert engine.merge(parts).k == 9
    assert engine.max("knight", 4, attacks=2, double_check=True).json["double_check"]
