"""Runs the truthlink binary, and times it from start to exit."""

import json
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

from position import Position

# A run is repeated until it has taken so many seconds, or been made so many times.
REPEAT_SECONDS = 0.3
REPEATS = 5


@dataclass(frozen=True)
class Search:
    """A search's median time, and the truths of each target's logic, if it has one."""

    seconds: float
    stopped: bool
    sizes: dict[str, int | None]

    def found(self) -> dict[str, int]:
        return {target: size for target, size in self.sizes.items() if size is not None}


@dataclass(frozen=True)
class Truthlink:
    """The binary, and the seconds that it is given for a search."""

    path: Path
    time_limit: float

    def run(self, *arguments: str) -> tuple[float, dict[str, Any]]:
        start = time.perf_counter()
        done = subprocess.run([self.path, *arguments, "--json"], capture_output=True, text=True)
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            raise SystemExit(f"truthlink {' '.join(arguments)} exited {done.returncode}\n{done.stderr}")
        return seconds, json.loads(done.stdout)

    def after_singles(self, name: str, text: str) -> Position | None:
        """What singles leave of a position, or None if they finish it."""
        _, report = self.run("search", text, "--after=singles", "--max-truths=1")
        return Position(name, report["position"]) if report["targets"] else None

    def fixture(self, file: Path) -> Position:
        _, report = self.run("verify", str(file))
        position = self.after_singles(file.stem, report["position"])
        if position is None:
            raise SystemExit(f"{file}: singles finish this position, so it cannot be timed")
        return position

    def search(self, position: Position, max_truths: int, threads: int, *flags: str) -> Search:
        limits = f"--max-truths={max_truths}", f"--threads={threads}", f"--time-limit={self.time_limit}"
        times: list[float] = []
        while len(times) < REPEATS and sum(times) < REPEAT_SECONDS:
            seconds, report = self.run("search", position.marks, *limits, *flags)
            times.append(seconds)
        sizes = {
            target["candidate"]: None
            if target["logic"] is None
            else len(report["logics"][target["logic"]]["truths"])
            for target in report["targets"]
        }
        return Search(median(times), report["stopped"], sizes)
