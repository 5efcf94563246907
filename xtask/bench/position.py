"""A position as the other solvers are given it."""

from collections import Counter, defaultdict
from dataclasses import dataclass


@dataclass(frozen=True)
class Position:
    """A named position in 729 characters. A candidate is its index among them."""

    name: str
    marks: str

    def open_sets(self) -> list[list[int]]:
        """The candidates of each native set. Settled ones would only slow a solver, and are left out."""
        sets: dict[tuple[str, int, int], list[int]] = defaultdict(list)
        for candidate in (index for index, mark in enumerate(self.marks) if mark != "."):
            row, column, digit = candidate // 81, candidate // 9 % 9, candidate % 9
            box = row // 3 * 3 + column // 3
            for key in ("R", digit, row), ("C", digit, column), ("B", digit, box), ("N", row, column):
                sets[key].append(candidate)
        alone = Counter(members[0] for members in sets.values() if len(members) == 1)
        return [members for members in sets.values() if alone[members[0]] < 4]


def candidate_of(target: str) -> int:
    """The candidate of an elimination such as r4c2<>2."""
    row, column, digit = (int(character) - 1 for character in target if character.isdigit())
    return row * 81 + column * 9 + digit
