"""Times this build beside another, on the same work. Run it as `cargo xtask bench-beside`."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from hard import FAMOUS, PATIENCE, timed
from report import cpu_name, duration, progress, ratio, table

SEEDED = 20
ROUNDS = 3

Command = Sequence[object]


def search(puzzle: str, max_truths: int) -> Command:
    return "search", puzzle, "--after=singles", f"--max-truths={max_truths}", "--json"


def answers(command: Command, output: str) -> object:
    """What every build must agree on: the bound of each target, or the rating of each puzzle."""
    if command[0] == "search":
        return {target["candidate"]: target["at_least"] for target in json.loads(output)["targets"]}
    return [json.loads(line).get("rating") for line in output.splitlines()] if command[0] == "rate" else None


def compare(builds: tuple[Path, Path], command: Command) -> tuple[float, float]:
    """Each build's median seconds. They take turns, so that a busy spell of the machine slows both."""
    rounds = [[timed(build, *command, "--threads=1") for build in builds] for _ in range(ROUNDS)]
    if answers(command, rounds[0][0][1]) != answers(command, rounds[0][1][1]):
        raise SystemExit(f"the builds disagree on {command}")
    return median(ours[0] for ours, _ in rounds), median(theirs[0] for _, theirs in rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("fixtures", type=Path, help="the folder of RON files")
    parser.add_argument("puzzles", type=Path, help="the seeded puzzles, one a line")
    parser.add_argument("other", type=Path, help="the other build")
    parser.add_argument("lists", type=Path, nargs="*", help="further lists to rate")
    arguments = parser.parse_args()
    seeded = arguments.puzzles.read_text().split()[:SEEDED]
    work: dict[str, list[Command]] = {
        "The famous puzzles, to 12 truths": [search(puzzle, 12) for puzzle in FAMOUS.values()],
        f"{SEEDED} seeded puzzles, to 12 truths": [search(puzzle, 12) for puzzle in seeded],
        "Patience, to 16 truths": [search(PATIENCE, 16)],
        "`certify --rating` of Golden Nugget": [("certify", FAMOUS["Golden Nugget"], "--rating")],
    }
    for file in arguments.puzzles, *arguments.lists:
        work[f"Rating {file.stem}"] = [("rate", file, "--json")]
    rows = []
    for name, commands in work.items():
        progress(f"beside: {name}")
        times = [compare((arguments.binary, arguments.other), command) for command in commands]
        ours, theirs = map(sum, zip(*times, strict=True))
        rows.append([name, duration(theirs), duration(ours), ratio(theirs, ours)])
    table(
        "Beside another build",
        f"On one thread of {cpu_name()}. The builds take turns, and each time is a median of {ROUNDS} runs.",
        ["Work", arguments.other.name, "This build", "Speed-up"],
        rows,
    )


if __name__ == "__main__":
    main()
