"""The integer programmes that a user would write for truce's optima, and two general solvers for them."""

import itertools
import math
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

Cell = tuple[int, ...]
Sum = dict[int, int]  # the coefficient of each variable

LEAPS = {"wazir": [(0, 1)], "king": [(0, 1), (1, 1)], "knight": [(1, 2)], "camel": [(1, 3)]}
RIDES = {"rook": [(0, 1)], "bishop": [(1, 1)], "queen": [(0, 1), (1, 1)], "nightrider": [(1, 2)]}


def ones(variables: Iterable[int], coefficient: int = 1) -> Sum:
    return dict.fromkeys(variables, coefficient)


def steps(shapes: Iterable[tuple[int, int]]) -> list[Cell]:
    """One of each pair of opposite steps."""
    return sorted({max((a, b), (-a, -b)) for p, q in shapes for a, b in ((p, q), (q, p), (p, -q), (q, -p))})


@dataclass
class Attacks:
    """A piece on a board, as the lines on which it rides and the pairs that it leaps between."""

    cells: int
    lines: list[list[int]]
    pairs: list[list[int]]
    cliques: list[list[int]]  # each holds at most one piece at peace

    @staticmethod
    def on_grid(piece: str, rows: Sequence[str], wraps: bool = False) -> "Attacks":
        """A `*` is a hole, and a `#` a wall."""
        height, width = len(rows), len(rows[0])
        free = [(r, c) for r in range(height) for c in range(width) if rows[r][c] == "."]
        number = {cell: i for i, cell in enumerate(free)}

        def after(cell: Cell, step: Cell) -> tuple[int, int]:
            row, column = cell[0] + step[0], cell[1] + step[1]
            return (row % height, column % width) if wraps else (row, column)

        def ride(start: Cell, step: Cell) -> Iterable[int]:
            at = after(start, step)
            while at != start and 0 <= at[0] < height and 0 <= at[1] < width and rows[at[0]][at[1]] != "#":
                if at in number:
                    yield number[at]
                at = after(at, step)

        def present(cell: Cell, offsets: Iterable[Cell]) -> list[int]:
            return [number[at] for offset in offsets if (at := after(cell, offset)) in number]

        found = {
            (step, tuple(sorted({number[cell], *ride(cell, step), *ride(cell, (-step[0], -step[1]))})))
            for step in steps(RIDES.get(piece, []))
            for cell in free
        }
        lines = [list(line) for _, line in sorted(found)]
        pairs = [[number[cell], other] for cell in free for other in present(cell, steps(LEAPS.get(piece, [])))]
        corners = itertools.product(range(height), range(width))
        blocks = [present(corner, itertools.product((0, 1), repeat=2)) for corner in corners]
        return Attacks(len(free), lines, pairs, blocks if piece == "king" else lines + pairs)

    def neighbours(self) -> list[set[int]]:
        near: list[set[int]] = [set() for _ in range(self.cells)]
        for group in self.lines + self.pairs:
            for cell in group:
                near[cell].update(group)
        return [others - {cell} for cell, others in enumerate(near)]


@dataclass
class Programme:
    """Variables of 0 or 1, and rows that each reach a least value."""

    variables: int = 0
    rows: list[tuple[Sum, int]] = field(default_factory=list)
    value: Sum = field(default_factory=dict)

    def add(self, count: int) -> list[int]:
        self.variables += count
        return list(range(self.variables - count, self.variables))

    def between(self, terms: Sum, least: int | None, most: int | None = None) -> None:
        if least is not None:
            self.rows.append((terms, least))
        if most is not None:
            self.rows.append(({variable: -times for variable, times in terms.items()}, -most))

    def any_of(self, variables: Sequence[int]) -> int:
        (result,) = self.add(1)
        self.between(ones(variables) | {result: -1}, 0)
        for variable in variables:
            self.between({result: 1, variable: -1}, 0)
        return result


def one_kind(attacks: Attacks, rule: str, amount: int = 0, weights: Sequence[int] = (), k: int = 0) -> Programme:
    """The first variables are the cells."""
    programme = Programme()
    cells = programme.add(attacks.cells)
    programme.value = dict(enumerate(weights)) or ones(cells)
    if k:
        programme.between(ones(cells), k, k)
    for clique in attacks.cliques if rule in ("peace", "independent cover") else []:
        programme.between(ones(clique), None, 1)
    if rule == "attacks":
        used = [programme.any_of(line) for line in attacks.lines + attacks.pairs]
        programme.value = ones(used, -1) | dict.fromkeys(cells, 0)
        for cell in itertools.chain(*attacks.lines, *attacks.pairs):
            programme.value[cell] += 1
    elif rule == "each attacks":
        victims = [[] if attacks.lines else list(near) for near in attacks.neighbours()]
        for line in attacks.lines:
            for i, cell in enumerate(line):
                victims[cell] += [programme.any_of(side) for side in (line[:i], line[i + 1 :]) if side]
        for cell, seen in enumerate(victims):
            programme.between(ones(seen) | {cell: -amount}, 0)
            programme.between(ones(seen) | {cell: len(seen)}, None, len(seen) + amount)
    elif rule == "unattacked":
        covered = [programme.any_of([cell, *near]) for cell, near in enumerate(attacks.neighbours())]
        (one,) = programme.add(1)
        programme.between({one: 1}, 1)
        programme.value = ones(covered, -1) | {one: attacks.cells}
    elif rule != "peace":
        for cell, near in enumerate(attacks.neighbours()):
            programme.between(ones(near) | ({} if rule == "total cover" else {cell: amount or 1}), amount or 1)
    return programme


def two_kinds(first: Attacks, size: int, second: Attacks | None, are_armies: bool = False) -> Programme:
    """The most of the second kind beside `size` of the first, or of the first beside `size` blockers."""
    programme = Programme()
    ours, theirs = programme.add(first.cells), programme.add(first.cells)
    programme.value = ones(theirs if second else ours)
    given = ones(ours) | ones(theirs, -1) if are_armies else ones(ours if second else theirs)
    programme.between(given, size, size)
    for cell in range(first.cells):
        programme.between(ones([ours[cell], theirs[cell]]), None, 1)
    if second is None:
        for line in first.lines:
            programme.between(ones(line) | ones((theirs[cell] for cell in line), -1), None, 1)
            for i, j in itertools.combinations(range(len(line)), 2):
                programme.between(ones([line[i], line[j]]) | ones((theirs[c] for c in line[i + 1 : j]), -1), None, 1)
        return programme
    for attacks, own, other in ((first, ours, theirs), (second, theirs, ours)):
        for clique in [] if are_armies else attacks.cliques:
            programme.between(ones(own[cell] for cell in clique), None, 1)
        for cell, near in enumerate(attacks.neighbours()):
            for target in near:
                programme.between(ones([own[cell], other[target]]), None, 1)
    return programme


@dataclass(frozen=True)
class Outcome:
    lower: float
    upper: float
    seconds: float


def by_cpsat(programme: Programme, maximises: bool, limit: float) -> Outcome:
    from ortools.sat.python import cp_model

    start = time.process_time()
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    variables = [model.new_bool_var("") for _ in range(programme.variables)]
    for terms, least in programme.rows:
        model.add(sum(times * variables[i] for i, times in terms.items()) >= least)
    value = sum(times * variables[i] for i, times in programme.value.items())
    (model.maximize if maximises else model.minimize)(value)
    solver.parameters.num_workers, solver.parameters.linearization_level = 1, 2
    solver.parameters.max_time_in_seconds = limit
    has_solution = solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    found = (solver.objective_value, solver.best_objective_bound) if has_solution else (-math.inf, math.inf)
    return Outcome(min(found), max(found), time.process_time() - start)


def by_highs(programme: Programme, maximises: bool, limit: float) -> Outcome:
    import highspy

    start = time.process_time()
    solver, sign, count = highspy.Highs(), -1 if maximises else 1, programme.variables
    for option, value in {"output_flag": False, "threads": 1, "mip_rel_gap": 0.0, "time_limit": limit}.items():
        solver.setOptionValue(option, value)
    solver.addVars(count, [0] * count, [1] * count)
    solver.changeColsCost(count, range(count), [sign * programme.value.get(i, 0) for i in range(count)])
    solver.changeColsIntegrality(count, range(count), [1] * count)
    for terms, least in programme.rows:
        solver.addRow(least, math.inf, len(terms), list(terms), list(terms.values()))
    solver.run()
    found = solver.getInfo().objective_function_value, solver.getInfo().mip_dual_bound
    lower, upper = sorted(sign * (math.ceil(value - 1e-6) if math.isfinite(value) else value) for value in found)
    return Outcome(lower, upper, time.process_time() - start)
