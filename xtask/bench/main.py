"""Times truthlink against OptUx and HiGHS, and fails if they disagree. Run it as `cargo xtask bench`."""

import argparse
import os
import random
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from statistics import median

import generating
import hard
import highs
import optux
import variants
from binary import REPEAT_SECONDS, REPEATS, Search, Truthlink
from position import Position
from report import cpu_name, duration, progress, ratio, table

MAX_TRUTHS = 12
GROWTH = 4, 8, 12, 16
PLAIN_TRUTHS = 30
SAMPLE_SEED = 1
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Plan:
    """How much to measure. Limits are in seconds."""

    monsters: tuple[str, ...]
    others: tuple[str, ...]
    puzzles: int
    search_limit: float
    optux_sizes: tuple[range, ...]
    optux_targets: int
    optux_limit: float
    # Each is a position's name and the highest raw rank.
    plain: tuple[tuple[str, int], ...]
    highs_limit: float


FULL = Plan(
    monsters=("easter-monster", "fata-morgana", "golden-nugget", "platinum-blonde"),
    others=("double-jexocet", "msls"),
    puzzles=8,
    search_limit=15,
    optux_sizes=(range(1, 5), range(5, 9), range(9, 13)),
    optux_targets=10,
    optux_limit=6,
    plain=(("easter-monster", 0), ("msls", 0), ("easter-monster", 3), ("fata-morgana", 3), ("msls", 3)),
    highs_limit=20,
)
QUICK = Plan(
    monsters=("easter-monster",),
    others=(),
    puzzles=2,
    search_limit=2,
    optux_sizes=(range(1, 5), range(5, 9)),
    optux_targets=3,
    optux_limit=1.5,
    plain=(("easter-monster", 0),),
    highs_limit=6,
)


def check(position: Position, ours: Search, rival: str, theirs: Mapping[str, int | None]) -> None:
    """Fails unless the sizes agree. A search that was cut short claims none to be the smallest."""
    faults = [
        f"{position.name}, {target}: truthlink's size is {ours.sizes[target]}, but {rival} gives {size}"
        for target, size in theirs.items()
        if ours.sizes[target] != size
    ]
    if faults and not ours.stopped:
        raise SystemExit("\n".join(faults))


def threads(truthlink: Truthlink, positions: list[Position]) -> dict[Position, Search]:
    """Prints the table for one thread and all, and returns the searches on one."""
    searches, rows, total, stopped = {}, [], 0.0, False
    for position in positions:
        progress(f"threads: {position.name}")
        one, every = (truthlink.search(position, MAX_TRUTHS, count) for count in (1, CORES))
        if not every.stopped:
            check(position, one, f"a run on {CORES} threads", every.sizes)
        searches[position] = one
        total, stopped = total + every.seconds, stopped or every.stopped
        times = duration(one.seconds, one.stopped), duration(every.seconds, every.stopped)
        gain = ratio(one.seconds, every.seconds, one.stopped, every.stopped)
        rows.append([position.name, len(one.sizes), len(one.found()), *times, gain])
    alone, alone_stopped = (
        sum(s.seconds for s in searches.values()),
        any(s.stopped for s in searches.values()),
    )
    times = duration(alone, alone_stopped), duration(total, stopped)
    rows.append(["Total", "", "", *times, ratio(alone, total, alone_stopped, stopped)])
    table(
        "One thread and all",
        f"`search --max-truths {MAX_TRUTHS}`, for every target.",
        ["Position", "Targets", "With a logic", "1 thread", f"{CORES} threads", "Speed-up"],
        rows,
    )
    return searches


def growth(truthlink: Truthlink, groups: dict[str, list[Position]], known: dict[Position, Search]) -> None:
    rows = []
    for most in GROWTH:
        progress(f"growth: {most} truths")
        row: list[object] = [most]
        for group in groups.values():
            runs = [known[p] if most == MAX_TRUTHS else truthlink.search(p, most, 1) for p in group]
            stopped = sum(run.stopped for run in runs)
            row.append(sum(len(run.found()) for run in runs))
            row.append(duration(median(run.seconds for run in runs), 2 * stopped >= len(runs)))
            row.append(duration(max(run.seconds for run in runs), stopped > 0))
        rows.append(row)
    header = [f"{name}: {column}" for name in groups for column in ("eliminations", "median", "worst")]
    counts = "; ".join(f"{name.lower()}: {len(group)}" for name, group in groups.items())
    table(
        "Growth", f"One thread, for every target of a position ({counts}).", ["`--max-truths`", *header], rows
    )


def against_optux(truthlink: Truthlink, plan: Plan, known: dict[Position, Search]) -> None:
    rows, compared = [], 0
    for sizes in plan.optux_sizes:
        targets = [
            (position, target)
            for position, search in known.items()
            for target, size in search.found().items()
            if size in sizes and not search.stopped
        ]
        sample = random.Random(SAMPLE_SEED).sample(targets, min(plan.optux_targets, len(targets)))
        ours, theirs, late = [], [], 0
        for position, target in sample:
            progress(f"OptUx: {position.name}, {target}")
            alone = truthlink.search(position, MAX_TRUTHS, 1, f"--target={target}")
            answer = optux.smallest(position, target, plan.optux_limit)
            if answer is None:
                late += 1
            else:
                for search in alone, known[position]:
                    check(position, search, "OptUx", {target: answer[1]})
                compared += 1
            ours.append(alone)
            theirs.append(plan.optux_limit if answer is None else answer[0])
        if sample:
            fast, slow = sum(run.seconds for run in ours) / len(sample), sum(theirs) / len(sample)
            stopped = any(run.stopped for run in ours)
            times = duration(fast, stopped), duration(slow, late > 0), ratio(slow, fast, late > 0, stopped)
            rows.append([f"{sizes[0]} to {sizes[-1]}", len(sample), len(sample) - late, *times])
    if not compared:
        raise SystemExit("OptUx finished no target in time, so no size was checked")
    table(
        "Against OptUx",
        f"PySAT {version('python-sat')}. The mean time for one target on one thread, over a seeded sample of"
        f" the targets that have a logic. OptUx has {plan.optux_limit:g} s a target, and a time-out counts as"
        " that. The sizes agree on every target that it finished.",
        ["Truths", "Targets", "OptUx finished", "truthlink", "OptUx", "Ratio"],
        rows,
    )


def against_highs(truthlink: Truthlink, plan: Plan, positions: list[Position]) -> None:
    named = {position.name: position for position in positions}
    rows, compared = [], 0
    for name, rank in plan.plain:
        progress(f"HiGHS: {name}, to raw rank {rank}")
        ours = truthlink.search(named[name], PLAIN_TRUTHS, 1, "--plain", f"--max-rank={rank}")
        seconds, sizes = highs.smallest(named[name], list(ours.sizes), PLAIN_TRUTHS, rank, plan.highs_limit)
        check(named[name], ours, "HiGHS", sizes)
        compared += 0 if ours.stopped else sum(size is not None for size in sizes.values())
        late = len(sizes) < len(ours.sizes)
        times = duration(ours.seconds, ours.stopped), duration(seconds, late)
        gain = ratio(seconds, ours.seconds, late, ours.stopped)
        rows.append([name, rank, len(ours.sizes), len(ours.found()), len(sizes), *times, gain])
    if not compared:
        raise SystemExit("HiGHS and truthlink finished no plain logic in time, so no size was checked")
    table(
        "Against HiGHS",
        f"highspy {version('highspy')}. `search --plain --max-truths {PLAIN_TRUTHS} --max-rank R` for every"
        f" target, both on one thread. HiGHS has {plan.highs_limit:g} s a position, and solves an integer"
        " program only for the targets that no LP point clears. The sizes agree wherever both finished.",
        ["Position", "R", "Targets", "With a logic", "HiGHS finished", "truthlink", "HiGHS", "Ratio"],
        rows,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("fixtures", type=Path, help="the folder of RON files")
    parser.add_argument("puzzles", type=Path, help="the seeded puzzles, one a line")
    parser.add_argument("lists", type=Path, nargs="*", help="further lists to rate")
    parser.add_argument("--quick", action="store_true")
    arguments = parser.parse_args()
    plan = QUICK if arguments.quick else FULL
    truthlink = Truthlink(arguments.binary, plan.search_limit)

    monsters = [truthlink.fixture(arguments.fixtures / f"{name}.ron") for name in plan.monsters]
    others = [truthlink.fixture(arguments.fixtures / f"{name}.ron") for name in plan.others]
    lines = enumerate(arguments.puzzles.read_text().split())
    stuck = filter(None, (truthlink.after_singles(f"seed {seed}", line) for seed, line in lines))
    seeded = list(islice(stuck, plan.puzzles))
    positions = monsters + others + seeded

    print(
        f"Measured by `cargo xtask bench{' --quick' if arguments.quick else ''}` on {cpu_name()}, {CORES}"
        " threads. Each position is taken after singles. truthlink is timed from start to exit, as the"
        f" median of up to {REPEATS} runs within {REPEAT_SECONDS} s, and has {plan.search_limit:g} s a"
        " search. The other solvers' times leave out Python's start. `>` marks a run that met its limit."
    )
    known = threads(truthlink, positions)
    growth(truthlink, {"Monsters": monsters, "Seeded": seeded}, known)
    against_optux(truthlink, plan, known)
    made = variants.make_puzzles(truthlink, arguments.puzzles.read_text().split()[: plan.puzzles])
    variants.against_optux(truthlink, made, plan.optux_targets, plan.optux_limit)
    variants.ratings(truthlink, made)
    against_highs(truthlink, plan, positions)
    hard.certificates(truthlink.path, monsters + others, MAX_TRUTHS)
    hard.famous(truthlink.path, CORES, ["Easter Monster"] if arguments.quick else list(hard.FAMOUS))
    if not arguments.quick:
        hard.long_searches(truthlink.path, CORES)
    hard.lists(truthlink.path, CORES, [arguments.puzzles, *arguments.lists])
    hard.grades(truthlink.path, [arguments.puzzles, *arguments.lists])
    generating.run(truthlink.path, arguments.quick)


if __name__ == "__main__":
    main()
