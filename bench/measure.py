"""Measure each benchmark's commands in one run: median time, peak memory, and their ratios to the peer's.

bench/run starts this in the workload folder, with the programs on the PATH.
"""

import argparse
import csv
import fnmatch
import glob
import json
import math
import shlex
import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import workloads
from catalog import BENCHMARKS, DEFAULT, OUTPUT, RUN_ORDERS, may_have_findings

# The commands of a benchmark take turns, so that a slow spell of the machine falls on them all.
ROUNDS, SECONDS_A_TURN, MOST_RUNS_A_TURN = 5, 0.5, 100

ROW = "{:<26} {:<44.44} {:>10} {:>9} {:>10} {:>9} {:>12}"
HEADINGS = ("benchmark", "command", "median ms", "peak MiB", "time/peer", "speed-up", "memory/peer")


class Cost(NamedTuple):
    seconds: float
    kibibytes: int


def execute(command: list[str], worst: int = 0) -> None:
    """Stop at a failure: the time of a command that gave up would mean nothing."""
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    if not 0 <= done.returncode <= worst:
        ending = done.stderr[-2000:].decode(errors="replace")
        sys.exit(f"{shlex.join(command)} ended with status {done.returncode}:\n{ending}")


def expand(command: str) -> list[str]:
    """Its words, with patterns expanded here, so that no shell is timed."""
    return [match for word in shlex.split(command) for match in sorted(glob.glob(word)) or [word]]


def first_run(command: str, worst: int) -> Cost:
    """By GNU time, because a child of this process would inherit its peak. It also warms the caches."""
    shutil.rmtree(OUTPUT, ignore_errors=True)
    execute(["time", "--quiet", "--format=%e %M", "--output=cost.txt", *expand(command)], worst)
    seconds, kibibytes = Path("cost.txt").read_text().split()
    return Cost(float(seconds), int(kibibytes))


def take_turn(command: str, first: Cost, worst: int) -> list[float]:
    words = expand(command)
    runs = min(math.ceil(SECONDS_A_TURN / max(first.seconds, 0.001)) + (first.seconds < 1), MOST_RUNS_A_TURN)
    # A virtual machine may give up free memory while another command runs, and is slow to get it back.
    options = ["--shell=none", "--warmup=1", f"--runs={runs}", "--export-json=times.json"]
    if worst:
        options.append("--ignore-failure")
    if OUTPUT in words:
        options.append(f"--prepare=rm -rf {OUTPUT}")
    execute(["hyperfine", *options, shlex.join(words)])
    calls = int(words[1]) if words[0] == "api_calls" else 1
    return [time / calls for time in json.loads(Path("times.json").read_text())["results"][0]["times"]]


def measure(commands: list[str], worst: int) -> list[Cost]:
    firsts = {command: first_run(command, worst) for command in commands}
    times: dict[str, list[float]] = {command: [] for command in commands}
    for _ in range(ROUNDS):
        for command in commands:
            times[command] += take_turn(command, firsts[command], worst)
    return [Cost(statistics.median(times[command]), firsts[command].kibibytes) for command in commands]


def totals(command: str) -> list[list[str]]:
    output = subprocess.run(expand(command), capture_output=True, text=True, check=True).stdout
    return list(csv.reader(output.splitlines()))[1:]


def check_agreement(peer: str, command: str) -> None:
    """Both must give the same regions and counts, and the same sums but for rounding."""
    for theirs, ours in zip(totals(peer), totals(command), strict=True):
        if theirs[:2] != ours[:2] or not math.isclose(float(theirs[2]), float(ours[2])):
            sys.exit(f"{peer} gives {theirs}, but {command} gives {ours}")


def figures(cost: Cost, peer: Cost) -> list[str]:
    time, memory = cost.seconds / peer.seconds, cost.kibibytes / peer.kibibytes
    ratios = ["peer", "", ""] if cost is peer else [f"{ratio:.2f}" for ratio in (time, 1 / time, memory)]
    return [f"{cost.seconds * 1000:.2f}", f"{cost.kibibytes / 1024:.1f}", *ratios]


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description="Time aleri2ccl beside its peers.")
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"a pattern, or any of: {', '.join(BENCHMARKS)}"
    )
    patterns = parser.parse_args().names
    for pattern in patterns:
        if not fnmatch.filter(BENCHMARKS, pattern):
            parser.error(f"no benchmark '{pattern}'; --help lists them")
    names = [name for pattern in patterns for name in fnmatch.filter(BENCHMARKS, pattern)]
    names = names or list(DEFAULT)

    if "run-duckdb" in names and not shutil.which("duckdb"):
        print("run-duckdb is skipped: there is no duckdb on the PATH", file=sys.stderr)
        names = [name for name in names if name != "run-duckdb"]

    words = {word for name in names for command in BENCHMARKS[name] for word in shlex.split(command)}
    workloads.make(Path.cwd(), words & workloads.WORKLOADS.keys())

    print(ROW.format(*HEADINGS))
    for name in names:
        if BENCHMARKS[name][1] == RUN_ORDERS:
            check_agreement(*BENCHMARKS[name])
        costs = measure(BENCHMARKS[name], worst=may_have_findings(name))
        for command, cost in zip(BENCHMARKS[name], costs):
            print(ROW.format(name, command, *figures(cost, costs[0])).rstrip(), flush=True)


if __name__ == "__main__":
    main()
