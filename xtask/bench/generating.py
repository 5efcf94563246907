"""How many puzzles `generate` makes in a second."""

import json
import subprocess
import time
from pathlib import Path

from report import progress, table

# A wish is run for the shorter time and, if that makes too few puzzles to go by, until it has made enough.
SHORT, LONG = 2, 60
ENOUGH = 20
# Each wish, and how many a second HoDoKu made on one core.
WISHES = {
    "--minimal": "",
    "--minimal --json": "",
    "--grade easy": "",
    "--grade medium": "",
    "--grade hard": "",
    "--grade expert": "",
    "--grade extreme": "",
    "--rating 7": "",
    "--needs w-wing": "10",
    "--needs xy-wing": "7",
    "--needs sue-de-coq": "2.4",
    "--needs swordfish": "0.6",
    "--rules killer --grade easy": "",
    "--rules killer --grade hard": "",
    "--rules jigsaw": "",
    "--rules thermo": "",
}
# The rules under which a variant's technique is asked for.
RULES = {
    "killer": ["small-clue", "innie", "clue-digit", "innies-outies", "large-clue", "clue-house"],
    "anti-knight": ["rule-pointing", "rule-pair"],
    "jigsaw": ["leftovers"],
    "thermo": ["rule-net"],
}
SLOWEST = 6


def per_second(binary: Path, flags: str, quick: bool) -> float:
    progress(f"generate {flags}")
    for count, seconds in (1_000_000, SHORT), (ENOUGH, LONG):
        limits = ["--seed=1", f"--count={count}", "--threads=1", f"--time-limit={seconds}"]
        start = time.perf_counter()
        done = subprocess.run([str(binary), "generate", *flags.split(), *limits], capture_output=True)
        made, taken = len(done.stdout.splitlines()), time.perf_counter() - start
        if done.returncode != 0 and b"was stopped" not in done.stderr:
            raise SystemExit(f"generate {flags}: {done.stderr.decode()}")
        if made >= ENOUGH or quick:
            break
    return made / taken


def figure(rate: float) -> str:
    return f"{rate:,.0f}" if rate >= 10 else f"{rate:.2f}"


def needing(technique: str) -> str:
    rules = [f" --rules {name}" for name, techniques in RULES.items() if technique in techniques]
    return f"--needs {technique}" + "".join(rules)


def run(binary: Path, quick: bool) -> None:
    rates = {flags: per_second(binary, flags, quick) for flags in WISHES}
    rows = [[f"`{flags}`", figure(rates[flags]), peer] for flags, peer in WISHES.items()]
    listing = subprocess.run([str(binary), "techniques", "--json"], capture_output=True, check=True).stdout
    ladder = [technique for technique in json.loads(listing)["techniques"] if technique["grade"] != "extreme"]
    others = [flags for flags in (needing(technique["id"]) for technique in ladder) if flags not in rates]
    timed = [] if quick else [(per_second(binary, flags, quick), flags) for flags in others]
    rows += [[f"`{flags}`", figure(rate), ""] for rate, flags in reversed(sorted(timed)[:SLOWEST])]
    method = (
        f"`generate` on one thread, for {SHORT} s or until it has made {ENOUGH} puzzles, for at most"
        f" {LONG} s. The last rows are the slowest of the {len(timed)} other techniques up to expert."
    )
    table("Generating", method, ["Wish", "Puzzles a second", "HoDoKu"], rows)
