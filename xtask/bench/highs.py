"""The smallest plain logic for each target, as an integer program, by HiGHS.

Each native set has a 0/1 variable for being a truth and one for being a link. A candidate's surplus is
its links less its truths. Every surplus is at least 0, and the target's passes the raw rank.

Most targets need no program. Weight the candidates so that every set carries exactly 1. The weighted
surpluses then add up to the raw rank r, so an eliminated candidate weighs at most r / (r + 1). One such
LP point clears every heavier candidate: those at 1 whatever the rank, and at rank 0 all above 0.
"""

import time
from collections import defaultdict
from collections.abc import Iterable

from highspy import Highs, HighsModelStatus, HighsVarType

from position import Position, candidate_of

TOLERANCE = 1e-5


class Program:
    """A minimisation over variables from 0 to 1, on one thread."""

    def __init__(self, variables: int, deadline: float) -> None:
        self.highs = Highs()  # type: ignore[no-untyped-call]
        self.deadline = deadline
        self.highs.setOptionValue("output_flag", False)
        self.highs.setOptionValue("threads", 1)
        for _ in range(variables):
            self.highs.addVar(0, 1)

    def require(self, low: float, high: float, plus: Iterable[int], minus: Iterable[int] = ()) -> None:
        terms = dict.fromkeys(plus, 1.0) | dict.fromkeys(minus, -1.0)
        self.highs.addRow(low, high, len(terms), list(terms), list(terms.values()))

    def solve(self) -> list[float] | None:
        """The best point, or None if there is no point. Raises TimeoutError past the deadline."""
        left = self.deadline - time.perf_counter()
        if left <= 0:
            raise TimeoutError
        self.highs.setOptionValue("time_limit", self.highs.getRunTime() + left)
        self.highs.run()
        match self.highs.getModelStatus():
            case HighsModelStatus.kOptimal:
                return list(self.highs.getSolution().col_value)
            case HighsModelStatus.kInfeasible:
                return None
            case HighsModelStatus.kTimeLimit:
                raise TimeoutError
            case status:
                raise SystemExit(f"HiGHS ended with {status}")


def uncleared(sets: list[list[int]], targets: list[str], max_rank: int, deadline: float) -> list[str]:
    """The targets that no LP point clears."""
    column = {candidate: index for index, candidate in enumerate(sorted(set().union(*sets)))}
    program = Program(len(column), deadline)
    for members in sets:
        program.require(1, 1, (column[candidate] for candidate in members))
    heavy = max_rank / (max_rank + 1) + TOLERANCE
    left = {target: column[candidate_of(target)] for target in targets}
    for target in targets:
        if (own := left.get(target)) is not None:
            program.highs.changeColCost(own, -1)
            if (point := program.solve()) is None:
                raise SystemExit("HiGHS finds that the position has no solution")
            program.highs.changeColCost(own, 0)
            left = {other: index for other, index in left.items() if point[index] <= heavy}
    return list(left)


def fewest_truths(
    sets: list[list[int]], target: str, max_truths: int, max_rank: int, deadline: float
) -> int | None:
    """The size of the target's smallest plain logic. The truths' variables come before the links'."""
    count = len(sets)
    program = Program(2 * count, deadline)
    for variable in range(2 * count):
        program.highs.changeColCost(variable, variable < count)
        program.highs.changeColIntegrality(variable, HighsVarType.kInteger)
    through: dict[int, list[int]] = defaultdict(list)
    for index, members in enumerate(sets):
        for candidate in members:
            through[candidate].append(index)
    for own in through.values():
        program.require(0, 4, (count + index for index in own), own)
    # The target's own sets count alike in its surplus and in the raw rank, and so cancel.
    others = [index for index in range(count) if index not in through[candidate_of(target)]]
    program.require(1, count, others, (count + index for index in others))
    program.require(0, max_rank, range(count, 2 * count), range(count))
    program.require(0, max_truths, range(count))
    point = program.solve()
    return None if point is None else round(sum(point[:count]))


def smallest(
    position: Position, targets: list[str], max_truths: int, max_rank: int, time_limit: float
) -> tuple[float, dict[str, int | None]]:
    """The seconds taken, and the size for each target that was settled within the limit."""
    sets = position.open_sets()
    sizes: dict[str, int | None] = {}
    start = time.perf_counter()
    try:
        left = uncleared(sets, targets, max_rank, start + time_limit)
        sizes = {target: None for target in targets if target not in left}
        for target in left:
            sizes[target] = fewest_truths(sets, target, max_truths, max_rank, start + time_limit)
    except TimeoutError:
        pass
    return time.perf_counter() - start, sizes
