#!/usr/bin/env python3
"""Asks seeded random questions, most of them far too large, and reports each that passes a limit by too much.

Each question is stopped in one way: by --time, by --memory, or by a signal. It must end within a second of the time or
the signal, and grow by at most a tenth more than the memory. This measures time, so it is no part of the tests.
"""

import argparse
import random
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

PIECES = "king queen rook bishop knight pawn wazir camel nightrider amazon semiqueen leaper:7:9 rider:1:1:3".split()
PIECES += ["cannon", "horse"]
SIZES = "9 14 20 40 100 300 1000 2000 10^6 3x10^6 4x1000 12x100000 30x3000 1x4000000".split()
SIZES += "triangle:40 hexagon:900 aztec:60 9x9x9 cube:4:7".split()
METHODS = {
    "count": (
        "binomial rooks pairs rook-board queens boxes removal strip interpolation sweep search walk brute "
        "rook-cover empty-lines sat tree halves rows full-lines largest-sets permanent moments long-band"
    ).split(),
    "min": "repair branch-and-cut empty-lines sweep search sat".split(),
    "max": "matching swaps branching sat".split(),
    "armies": "anneal ferrers crossing flows lines cuts separator sat".split(),
}
RULES = [
    "--dominating",
    "--total-dominating",
    "--covered 2..",
    "--each-attacks 1",
    "--connected",
    "--maximal",
    "--per-row 2",
]
GIVE_UP_SECONDS = 8


class Outcome(NamedTuple):
    code: int
    seconds: float
    megabytes: float


def write_boards(folder: Path, chance: random.Random) -> list[str]:
    def drawn(side: int, marks: str, between: str = "") -> str:
        return "".join(between.join(chance.choices(marks, k=side)) + "\n" for _ in range(side))

    files = {
        "holes-30.txt": drawn(30, "..*"),
        "walls-300.txt": drawn(300, "......*#"),
        "holes-2000.txt": drawn(2000, "....*"),
        "matrix-1500.csv": drawn(1500, "1110", ","),
        "lists-1000.json": "[[" + drawn(1000, "10", ", ").strip().replace("\n", "],\n[") + "]]",
        "queens-200.txt": drawn(200, "Q"),
        "pieces-1000.txt": drawn(1000, "..QNk"),
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    return list(files)


def any_question(chance: random.Random, files: list[str]) -> str:
    def perhaps(share: float, *options: str) -> str:
        return chance.choice(options) if chance.random() < share else ""

    command = chance.choice(["count"] * 4 + ["list", "max", "min", "armies"] * 2 + ["formula", "explain", "check"])
    if command == "check":
        return f"check {chance.choice(files[-2:])} {perhaps(0.5, '--xray')}"
    words = [command, chance.choice(PIECES)]
    if command == "formula":
        words += [chance.choice(["n", "mxn", "nxn+1", "6xn", "30xn"])]
    else:
        words += [perhaps(0.2, *files[:-2]) or chance.choice(SIZES)]
    if command == "explain":
        return " ".join([*words, perhaps(0.7, "-k 2 --attacks all")])
    if command in ("count", "list", "formula"):
        words += [perhaps(0.8, "-k 2", "-k 3", "-k 5", "-k 12", "-k 100", "-k any", "-k each")]
        words += [perhaps(0.15, "--up-to-symmetry", "--labelled")]
    if command == "armies":
        words += [perhaps(0.7, "-c 3", "-c 7", "-c 40", "--sizes 5,max", "--count")]
    else:
        words += [
            perhaps(0.2, "--attacks 1", "--attacks 100", "--attacks all", "--symmetric half-turn"),
            perhaps(0.3, *RULES),
        ]
    if command != "formula":
        words += [
            perhaps(
                0.25, "--holes a1", "--walls a1", "--wrap torus", "--wrap klein", "--fixed a1" * (command != "armies")
            )
        ]
    words += ["--limit 1", perhaps(0.3, "--random")] if command == "list" else []
    words += [perhaps(0.25, *(f"--method {name}" for name in METHODS[command]))] if command in METHODS else []
    return " ".join(word for word in [*words, perhaps(0.5, "--force")] if word)


def run(command: list[str], folder: Path, signal_after: float | None) -> Outcome:
    """The memory is the kernel's figure for the process alone, read for the last time just before it ends."""
    start = time.monotonic()
    megabytes = 0.0
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                megabytes = int(line.split()[1]) / 1024 if line.startswith("VmHWM") else megabytes
            if signal_after is not None and time.monotonic() - start > signal_after:
                process.send_signal(signal.SIGTERM)
                signal_after = None
            if time.monotonic() - start > GIVE_UP_SECONDS:
                process.kill()
            time.sleep(0.005)
    return Outcome(process.returncode, time.monotonic() - start, megabytes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--truce", default=str(Path(__file__).resolve().parents[1] / "build/release/truce"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--questions", type=int, default=300)
    arguments = parser.parse_args()
    chance = random.Random(arguments.seed)
    failures = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = write_boards(folder, chance)
        at_rest = run([arguments.truce, "count", "queen", "15"], folder, None).megabytes
        for _ in range(arguments.questions):
            question, stop = any_question(chance, files), chance.choice(["time", "memory", "signal"])
            seconds, megabytes = chance.choice([0.1, 0.3, 1]), chance.choice([100, 300]) if stop == "memory" else 4000
            question += f" --memory {megabytes}M" + ("" if stop == "signal" else f" --time {seconds}")
            question += chance.choice(["", " --format json"])
            outcome = run([arguments.truce, *shlex.split(question)], folder, seconds if stop == "signal" else None)
            is_over = outcome.seconds > seconds + 1 or outcome.megabytes - at_rest > 1.1 * megabytes
            if is_over or outcome.code not in (0, 1, 2, 3, 143, -signal.SIGTERM):
                failures += 1
                print(f"{question} ({stop} at {seconds} s): exit {outcome.code}, {outcome.seconds:.1f} s,", end=" ")
                print(f"{outcome.megabytes:.0f} MB", flush=True)
    print(f"{arguments.questions - failures} of {arguments.questions} kept their limits")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
