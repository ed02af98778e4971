#!/usr/bin/env python3
"""Works out the files in this folder again, and then the tables in docs/results/.

It can be stopped at any moment and run again: finished jobs and checkpoints are kept in build/results. A cell of an
armies table keeps the result with the best lower bound, and then the best upper one, so a slower machine loses no
placement. Results that contradict each other are an error.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

HERE = Path(__file__).resolve().parent
WORK = HERE.parent / "build/results"

# For each piece: the sides, the numbers of armies, and the options. A time is for each cell.
ARMIES = {
    "knight": [
        ("1..8", "2..9", "--time 60 --double-check"),
        ("9", "2..9", "--time 600"),
        ("10..20", "2..9", "--time 2"),
        *(("10", colors, "--time 1800") for colors in "29846375"),
        *(("11", colors, "--time 1500") for colors in "98"),
        ("11", "3..7", "--time 600"),
        ("12", "3..7,9", "--time 1800"),
        ("13", "7", "--time 15"),
        ("14", "8..9", "--time 10"),
        ("11..30", "2", "--time 600"),
        ("17..19", "7..8", "--time 10"),
    ],
    "bishop": [
        ("1..11", "2..9", "--time 20 --double-check"),
        ("12..20", "2..9", "--time 60"),
        ("21..40", "3", "--time 600 --double-check"),
        ("41..60", "3", "--time 600"),
        ("21..60", "4", "--time 60"),
    ],
    "queen": [
        ("1..7", "2..9", "--time 20 --double-check"),
        ("8..20", "2..9", "--time 2"),
        ("8..17", "2", "--time 1800"),
        ("9..10", "3..4", "--time 60"),
        ("17..18", "6..7", "--time 10"),
    ],
    "king": [
        ("1..7", "2..9", "--time 20 --double-check"),
        ("8", "2..9", "--time 600"),
        ("9..20", "2..9", "--time 2"),
        ("9..12", "3..9", "--time 150"),
        ("13", "4", "--time 200"),
    ],
}
FORMULAS = {"knight": range(7, 12), "king": range(11, 26)}


def run(truce: str, question: str) -> list[str]:
    """The JSON lines of a question, from an earlier run if there was one."""
    name = re.sub(r"\W+", "-", question)[:120]
    output = WORK / f"{name}.jsonl"
    if not output.exists():
        print(f"truce {question[:100]}", file=sys.stderr)
        checkpoint, draft = output.with_suffix(".checkpoint"), output.with_suffix(".json")
        code = subprocess.call([truce, *shlex.split(question), "--checkpoint", checkpoint, "-o", draft])
        if code not in (0, 3):
            sys.exit(code)
        draft.touch()
        draft.rename(output)
        checkpoint.unlink()
    return output.read_text().splitlines(keepends=True)


def merit(line: str) -> tuple[int, int, bool]:
    result = json.loads(line)
    return result["lower"], -result["upper"], bool(result.get("double_check"))


def armies(truce: str, piece: str) -> None:
    path = HERE / f"armies-{piece}.jsonl"
    lines = path.read_text().splitlines(keepends=True) if path.exists() else []
    for sides, colors, options in ARMIES[piece]:
        lines += run(truce, f"armies {piece} n -n {sides} -c {colors} {options}")
    cells: dict[tuple[int, int], list[str]] = {}
    for line in sorted(lines, key=merit):
        result = json.loads(line)
        cells.setdefault((result["n"], result["colors"]), []).append(line)
    for (n, count), found in cells.items():
        if json.loads(found[-1])["lower"] > min(json.loads(line)["upper"] for line in found):
            sys.exit(f"the bounds on {count} armies of the {piece} on {n}x{n} contradict each other")
    path.write_text("".join(cells[cell][-1] for cell in sorted(cells)))


def formulas(truce: str, piece: str) -> None:
    """Each formula is held against a direct sweep of a board that is none of its boxes, and against a far board."""
    found, checks = [], []
    for k in FORMULAS[piece]:
        found += run(truce, f"formula {piece} n -k {k} --method boxes")
        formula = json.loads(found[-1])
        side = max(formula["valid_from"], k + 1)  # k kings span up to k by k
        for board in (f"-n {side} --method sweep", "-n 1000000"):
            checks += run(truce, f"count {piece} n {board} -k {k} --expect '{formula['expression']}'")
    (HERE / f"formulas-{piece}.jsonl").write_text("".join(found))
    (HERE / f"formulas-{piece}-checks.jsonl").write_text("".join(checks))


def script(name: str, truce: str, arguments: tuple[str, ...] = ()) -> None:
    subprocess.run([sys.executable, HERE / f"{name}.py", *arguments, "--truce", truce], check=True)


def queens_by_flows(truce: str) -> None:
    """A second method for the cells that `crossing` proves."""
    lines = run(truce, "armies queen n -n 8..14 -c 2 --method flows --time 0")
    (HERE / "armies-queen-flows.jsonl").write_text("".join(lines))


def main() -> None:
    jobs: dict[str, Callable[[str], None]] = {
        **{f"armies-{piece}": partial(armies, piece=piece) for piece in ARMIES},
        "armies-queen-flows": queens_by_flows,
        **{f"formulas-{piece}": partial(formulas, piece=piece) for piece in FORMULAS},
        "oeis-sequences": partial(script, "extend"),
        "oeis-formulas": partial(script, "prove"),
        "magic": partial(script, "magic", arguments=("covers", "queens", "moves")),
    }
    names = [*jobs]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these, of {', '.join(names)}")
    parser.add_argument("--truce", default=str(HERE.parent / "run"), help="the command (default: ./run)")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(names):
        parser.error(f"unknown name {unknown.pop()}")
    WORK.mkdir(parents=True, exist_ok=True)
    for name in arguments.names or names:
        jobs[name](arguments.truce)
    subprocess.run([sys.executable, HERE / "tabulate.py"], check=True)


if __name__ == "__main__":
    main()
