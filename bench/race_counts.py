"""The race for counts, puzzles and streams: truce against a program written by hand, or CaDiCaL, each on one thread."""

import itertools
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from measure import measure, row, table
from models import Attacks
from race import FLOOR, summarise, verdict_by


@dataclass(frozen=True)
class Heat:
    """A question, with the peer's time and what truce's CSV must have: a count, or else so many rows."""

    question: str
    seconds: float
    count: str = ""
    rows: int = 1


def holed(side: int, share: float) -> list[str]:
    chance = random.Random(side)
    return ["".join(chance.choices(".*", (1 - share, share), k=side)) for _ in range(side)]


def counts(by_hand: Path, folder: Path) -> Iterator[Heat]:
    """Half of the boards have holes, and so no symmetry."""
    options = {
        "covers": "--dominating",
        "minimal": "--dominating --minimal",
        "connected": "--connected",
        "attacks": "--attacks 2",
    }
    for job, piece, side, share, k in (
        ("covers", "queen", 9, 0, 7),
        ("covers", "queen", 10, 0.2, 7),
        ("covers", "knight", 7, 0, 14),
        ("covers", "king", 8, 0.2, -1),
        ("minimal", "king", 7, 0, -1),
        ("minimal", "queen", 9, 0.2, -1),
        ("connected", "king", 9, 0, 11),
        ("connected", "knight", 10, 0.2, 11),
        ("connected", "rook", 7, 0, 8),
        ("attacks", "queen", 10, 0, 6),
        ("attacks", "bishop", 9, 0.2, 7),
        ("attacks", "knight", 7, 0.2, 8),
    ):
        rows = holed(side, share)
        attacks = Attacks.on_grid(piece, rows)
        groups = attacks.lines + attacks.pairs + [[cell] for cell in range(attacks.cells)]
        (folder / "groups.txt").write_text("".join(" ".join(map(str, group)) + "\n" for group in groups))
        (board := folder / f"{piece}-{side}.txt").write_text("\n".join(rows) + "\n")
        peer = measure(f"{by_hand} {job} {k} 2 {folder}/groups.txt")
        question = f"count {piece} {board if share else side} -k {'any' if k < 0 else k} {options[job]}"
        yield Heat(question, peer.cpu, peer.output.strip())


def star_battle(side: int, stars: int) -> list[list[int]]:
    """Regions grown round the stars of a placement, so that it has a solution."""
    chance = random.Random(side)
    step = side // stars
    placed = [(r, (2 * r + i * step) % side) for r in range(side) for i in range(stars)]
    placed.sort(key=lambda star: (star[0] // stars, star[1] * (-1) ** (star[0] // stars)))
    region_at = {star: i // stars for i, star in enumerate(placed)}
    while len(region_at) < side * side:
        r, c = chance.choice(list(region_at))
        down, across = chance.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        if 0 <= r + down < side and 0 <= c + across < side:
            region_at.setdefault((r + down, c + across), region_at[r, c])
    return [[region_at[r, c] for c in range(side)] for r in range(side)]


def puzzles(_: Path, folder: Path) -> Iterator[Heat]:
    from pysat.card import CardEnc
    from pysat.solvers import Solver

    for side, stars in (15, 3), (21, 3), (25, 5), (35, 5):
        regions = star_battle(side, stars)
        (path := folder / f"stars-{side}.txt").write_text("".join(" ".join(f"R{i}" for i in r) + "\n" for r in regions))
        start = time.process_time()
        solver, top = Solver(name="cadical195"), side * side
        solver.append_formula([[-a - 1, -b - 1] for a, b in Attacks.on_grid("king", ["." * side] * side).pairs])
        cells = list(itertools.product(range(side), repeat=2))
        for kind, number in itertools.product(range(3), range(side)):
            members = [r * side + c + 1 for r, c in cells if (r, c, regions[r][c])[kind] == number]
            clauses = CardEnc.equals(members, stars, top_id=top)
            top = max(top, clauses.nv)
            solver.append_formula(clauses.clauses)
        found = solver.solve()
        quotas = " ".join(f"--per-{line} {stars}" for line in ("region", "row", "column"))
        yield Heat(f"list king {path} --regions {quotas} --limit 1", time.process_time() - start, rows=int(found))


def streams(by_hand: Path, folder: Path) -> Iterator[Heat]:
    chance = random.Random(0)
    codes = ("H" + "".join(chr(63 + chance.getrandbits(6)) for _ in range(6)) + "\n" for _ in range(100_000))
    (graphs := folder / "graphs.g6").write_text("".join(codes))
    for question, job in (
        ("list queen 13", "queens 13"),
        ("list queen 15", "queens 15"),
        ("list queen 14 --random --limit 300", "draws 14 300"),
        ("list queen 17 --random --limit 10", "draws 17 10"),
        (f"min vertex graph:{graphs}", f"graphs {graphs}"),
    ):
        peer = measure(f"{by_hand} {job}")
        yield Heat(question, peer.cpu, rows=peer.output.count("\n"))


def race_counts(truce: str, folder: Path) -> None:
    table("The race for counts and lists", "Question", "truce", "Peer", "Verdict")
    families = {}
    for family in (counts, puzzles, streams):
        ratios = []
        for heat in family(Path(truce).with_name("by_hand_bench"), folder):
            ours = measure(f"{truce} {heat.question} --threads 1 --format csv")
            if ours.output.count("\n") != heat.rows + 1 or (heat.count and f",{heat.count},proved" not in ours.output):
                raise SystemExit(f"the peer disagrees on {heat.question}")
            ratios.append(max(FLOOR, heat.seconds) / max(FLOOR, ours.cpu))
            verdict = verdict_by(ratios[-1])
            row(f"`{heat.question.replace(f'{folder}/', '')}`", f"{ours.cpu:.2f} s", f"{heat.seconds:.2f} s", verdict)
        families[family.__name__] = [*map(verdict_by, ratios)], ratios
    summarise(families)
