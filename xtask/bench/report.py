"""The benchmark's output: Markdown on standard output, progress on standard error."""

import platform
import sys
from collections.abc import Sequence
from pathlib import Path


def cpu_name() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor() or platform.machine())


def progress(message: str) -> None:
    print(message, file=sys.stderr)


def duration(seconds: float, cut_short: bool = False) -> str:
    text = f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{0 if seconds >= 0.01 else 1}f} ms"
    return f"> {text}" if cut_short else text


def ratio(slow: float, fast: float, slow_cut_short: bool = False, fast_cut_short: bool = False) -> str:
    if fast_cut_short:
        return "unknown"
    times = slow / fast
    return f"{'> ' if slow_cut_short else ''}{times:.{0 if times >= 10 else 1}f}x"


def table(title: str, method: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    print(f"\n### {title}\n\n{method}\n")
    for row in header, ["---"] + ["---:"] * (len(header) - 1), *rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
