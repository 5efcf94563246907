"""Has OptUx make the table of sizes that the search's tests compare with. Run it as `cargo xtask sizes`."""

import argparse
import random
from pathlib import Path

import optux
from binary import Truthlink
from position import Position
from report import progress

SIZES = range(5, 13)
TARGETS_PER_SIZE = 12
MONSTERS = "fata-morgana", "platinum-blonde", "double-jexocet", "msls"
PUZZLES = 12
OPTUX_SECONDS = 20
HEADER = """\
# The size of the smallest logic for some targets, by PySAT's OptUx. Made by `cargo xtask sizes`.
# Each line is a position, and then targets with their sizes.
"""


def sample(truthlink: Truthlink, positions: list[Position]) -> list[tuple[Position, str]]:
    """Some targets of each size. truthlink's sizes only spread the sample, and are not kept."""
    by_size: dict[int, list[tuple[Position, str]]] = {size: [] for size in SIZES}
    for position in positions:
        for target, size in truthlink.search(position, max(SIZES), 1).found().items():
            by_size.get(size, []).append((position, target))
    chooser = random.Random(1)
    return [pick for targets in by_size.values() for pick in chooser.sample(targets, TARGETS_PER_SIZE)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("fixtures", type=Path, help="the folder of RON files")
    parser.add_argument("puzzles", type=Path, help="the seeded puzzles, one a line")
    parser.add_argument("table", type=Path, help="the file to write")
    arguments = parser.parse_args()
    truthlink = Truthlink(arguments.binary, time_limit=60)
    positions = [truthlink.fixture(arguments.fixtures / f"{name}.ron") for name in MONSTERS]
    lines = enumerate(arguments.puzzles.read_text().split())
    stuck = filter(None, (truthlink.after_singles(f"seed {seed}", line) for seed, line in lines))
    positions += list(stuck)[:PUZZLES]

    rows: dict[str, list[str]] = {}
    for position, target in sample(truthlink, positions):
        progress(f"{position.name}, {target}")
        if answer := optux.smallest(position, target, OPTUX_SECONDS):
            rows.setdefault(position.marks, []).append(f"{target}:{answer[1]}")
    arguments.table.write_text(HEADER + "".join(f"{marks} {' '.join(row)}\n" for marks, row in rows.items()))


if __name__ == "__main__":
    main()
