"""Seeded variant puzzles, and one target of each size against OptUx on the same rules."""

import json
import multiprocessing
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, count, product
from statistics import median
from typing import Any

from pysat.examples.optux import OptUx
from pysat.formula import WCNF

from binary import REPEATS, Truthlink
from position import Position, candidate_of
from report import duration, progress, ratio, table

SIZES = range(2, 4), range(4, 7)
RATING_LIMIT = 10


@dataclass(frozen=True)
class Clue:
    kind: str
    cells: tuple[int, ...]
    value: int | None = None

    def is_met(self, digits: tuple[int, ...]) -> bool:
        if self.kind == "cage":
            return sum(digits) == self.value and len(set(digits)) == len(digits)
        if self.kind == "thermo":
            return all(low < high for low, high in combinations(digits, 2))
        return abs(digits[0] - digits[1]) == self.value


# By the name of their rules: each puzzle's pencilmarks and clues.
Puzzles = dict[str, list[tuple[str, list[Clue]]]]


def neighbours(cell: int) -> list[int]:
    return [other for other in range(81) if abs(cell // 9 - other // 9) + abs(cell % 9 - other % 9) == 1]


def paths(
    chooser: random.Random, longest: int, may_follow: Callable[[list[int], int], bool]
) -> Iterator[list[int]]:
    """Runs of neighbouring cells, of which no two share a cell."""
    free = set(range(81))
    for start in chooser.sample(range(81), 81):
        path = [start] if start in free else []
        while 0 < len(path) < longest:
            choices = [cell for cell in neighbours(path[-1]) if cell in free and may_follow(path, cell)]
            if not choices:
                break
            path.append(chooser.choice(choices))
        if len(path) > 1:
            free -= set(path)
            yield path


def make_clues(kind: str, grid: list[int], chooser: random.Random) -> list[Clue]:
    if kind == "cage":
        cages = paths(chooser, 3, lambda path, cell: all(grid[cell] != grid[other] for other in path))
        return [Clue(kind, tuple(cage), sum(grid[cell] for cell in cage)) for cage in cages]
    if kind == "thermo":
        lines = paths(chooser, 4, lambda path, cell: grid[cell] > grid[path[-1]])
        return [Clue(kind, tuple(line)) for line in lines]
    dots = paths(chooser, 2, lambda path, cell: abs(grid[cell] - grid[path[0]]) == 1)
    return [Clue(kind, tuple(dot), 1) for dot in dots]


def document(marks: str, clues: list[Clue]) -> str:
    """OptUx is given no derived sums, so truthlink does without them too."""
    entries = [
        {
            "kind": clue.kind,
            "cells": [f"r{cell // 9 + 1}c{cell % 9 + 1}" for cell in clue.cells],
            "value": clue.value,
        }
        for clue in clues
    ]
    return json.dumps({"position": marks, "variant": {"clues": entries, "no_sums": True}})


def make_puzzle(truthlink: Truthlink, kind: str, solution: str, seed: int) -> tuple[str, list[Clue]]:
    """What basics leave of a puzzle from which no further given can be taken."""
    chooser = random.Random(seed)
    clues = make_clues(kind, [int(digit) for digit in solution], chooser)
    givens, marks = solution, ""
    for cell in chooser.sample(range(81), 81):
        fewer = f"{givens[:cell]}.{givens[cell + 1 :]}"
        _, report = truthlink.run("search", document(fewer, clues), "--after=basics", "--max-truths=1")
        if report["solutions"] == 1:
            givens, marks = fewer, report["position"]
    return marks, clues


def solve(marks: str, clues: list[Clue], target: str) -> tuple[float, int]:
    """OptUx's seconds, and the truths in its core. A clue is one soft clause over its fillings."""
    formula, numbers = WCNF(), count(730)
    sets = Position("", marks).open_sets()
    for first, second in sorted({pair for members in sets for pair in combinations(members, 2)}):
        formula.append([-first - 1, -second - 1])
    formula.append([candidate_of(target) + 1])
    for members in sets:
        formula.append([candidate + 1 for candidate in members], weight=1)
    for clue in clues:
        choices = [
            [int(mark) for mark in marks[9 * cell : 9 * cell + 9] if mark != "."] for cell in clue.cells
        ]
        fillings = {next(numbers): digits for digits in product(*choices) if clue.is_met(digits)}
        for variable, digits in fillings.items():
            for cell, digit in zip(clue.cells, digits, strict=True):
                formula.append([-variable, 9 * cell + digit])
        formula.append(list(fillings), weight=1)
    start = time.perf_counter()
    with OptUx(formula, reduce=-1) as solver:
        core = solver.compute()
    return time.perf_counter() - start, len(core)


def smallest(marks: str, clues: list[Clue], target: str, time_limit: float) -> tuple[float, int] | None:
    with multiprocessing.Pool(1) as pool:
        pool.apply(time.perf_counter)  # The process's start does not count against the limit.
        try:
            return pool.apply_async(solve, (marks, clues, target)).get(time_limit)
        except multiprocessing.TimeoutError:
            return None


def sizes_of(report: dict[str, Any]) -> dict[str, int]:
    sizes = [len(logic["truths"]) + len(logic.get("clues", [])) for logic in report["logics"]]
    return {it["candidate"]: sizes[it["logic"]] for it in report["targets"] if it["logic"] is not None}


def make_puzzles(truthlink: Truthlink, classics: list[str]) -> Puzzles:
    """A puzzle of each kind on the solution of each classic puzzle."""
    progress("variants: making puzzles")
    solutions = [truthlink.run("solve", puzzle)[1]["solution"] for puzzle in classics]
    return {
        name: [make_puzzle(truthlink, kind, solution, seed) for seed, solution in enumerate(solutions)]
        for name, kind in (("Killer", "cage"), ("Thermo", "thermo"), ("White dots", "difference"))
    }


def ratings(truthlink: Truthlink, puzzles: Puzzles) -> None:
    rows, flags = [], (f"--time-limit={RATING_LIMIT}", "--threads=1")
    for name, made in puzzles.items():
        progress(f"variant ratings: {name}")
        runs = [truthlink.run("rate", document(marks, clues), *flags) for marks, clues in made]
        exact = [row["rating"] for _, row in runs if row["exact"]]
        times = [seconds for seconds, _ in runs]
        rows.append([name, len(runs), len(exact), max(exact), duration(median(times)), duration(max(times))])
    table(
        "Rating variants",
        f"`rate --time-limit {RATING_LIMIT}` on one thread, for the same puzzles, each run once.",
        ["Rules", "Puzzles", "Exact", "Highest exact rating", "Median", "Slowest"],
        rows,
    )


def against_optux(truthlink: Truthlink, puzzles: Puzzles, targets: int, time_limit: float) -> None:
    rows, flags = [], (f"--max-truths={SIZES[-1][-1]}", "--threads=1")
    for name, made in puzzles.items():
        progress(f"variants: {name}")
        found = [
            (marks, clues, target, size)
            for marks, clues in made
            for target, size in sizes_of(truthlink.run("search", document(marks, clues), *flags)[1]).items()
        ]
        for sizes in SIZES:
            among = [entry for entry in found if entry[3] in sizes]
            sample, ours, theirs, late = random.Random(1).sample(among, min(targets, len(among))), 0.0, 0.0, 0
            for marks, clues, target, size in sample:
                arguments = "search", document(marks, clues), f"--target={target}", *flags
                ours += median(truthlink.run(*arguments)[0] for _ in range(REPEATS))
                answer = smallest(marks, clues, target, time_limit)
                if answer and answer[1] != size:
                    raise SystemExit(
                        f"{name}, {target}: truthlink's size is {size}, but OptUx gives {answer[1]}"
                    )
                theirs, late = theirs + (answer[0] if answer else time_limit), late + (answer is None)
            if sample:
                times = duration(ours / len(sample)), duration(theirs / len(sample), late > 0)
                counts = len(sample), len(sample) - late
                rows.append(
                    [name, f"{sizes[0]} to {sizes[-1]}", *counts, *times, ratio(theirs, ours, late > 0)]
                )
    table(
        "Variants against OptUx",
        f"The mean time for one target on one thread, after basics, in {len(made)} seeded puzzles of each"
        f" kind. Neither side has derived sums. OptUx has {time_limit:g} s a target, and a time-out counts as"
        " that. The sizes agree on every target that it finished.",
        ["Rules", "Truths", "Targets", "OptUx finished", "truthlink", "OptUx", "Ratio"],
        rows,
    )
