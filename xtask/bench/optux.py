"""The smallest logic for a target, as a smallest unsatisfiable core, by PySAT's OptUx."""

import multiprocessing
import time
from itertools import combinations

from pysat.examples.optux import OptUx
from pysat.formula import WCNF

from position import Position, candidate_of


def solve(position: Position, target: str) -> tuple[float, int]:
    """The solver's seconds, and the truths in its core."""
    sets = position.open_sets()
    variable = {candidate: number for number, candidate in enumerate(sorted(set().union(*sets)), 1)}
    formula = WCNF()
    for first, second in sorted({pair for members in sets for pair in combinations(members, 2)}):
        formula.append([-variable[first], -variable[second]])
    formula.append([variable[candidate_of(target)]])
    for members in sets:
        formula.append([variable[candidate] for candidate in members], weight=1)
    start = time.perf_counter()
    with OptUx(formula, reduce=-1) as solver:
        core = solver.compute()
    return time.perf_counter() - start, len(core)


def smallest(position: Position, target: str, time_limit: float) -> tuple[float, int] | None:
    """As `solve`, or None on a time-out. OptUx has no limit of its own, so it runs in a process."""
    with multiprocessing.Pool(1) as pool:
        pool.apply(time.perf_counter)  # The process's start does not count against the limit.
        try:
            return pool.apply_async(solve, (position, target)).get(time_limit)
        except multiprocessing.TimeoutError:
            return None
