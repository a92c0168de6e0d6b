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
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import shapes
import workloads

OUTPUT = "converted"  # a folder that is removed before each run
RUN_ORDERS = "aleri2ccl run orders.xml --events events --window ByRegion --format csv"
SHAPE_COMMANDS = {
    "convert": "{0}",
    "check": "{0} --format sarif",
    "diff": "{0} {0}",
    "run": "{0} --events none.csv",
    "validate": "{0} --generate 20",
    "report": "{0} --generate 20",
}

# The first command of a benchmark is its peer. In a growth benchmark that is the smaller model, so linear
# growth shows as ratios of 4. An argument that names a workload has it made.
BENCHMARKS: dict[str, list[str]] = {
    "large": ["xsltproc baseline.xsl large.xml", "aleri2ccl convert large.xml", "sax_floor large.xml"],
    "small": ["xsltproc baseline.xsl small.xml", "aleri2ccl convert small.xml", "sax_floor small.xml"],
    "estate": ["xsltproc baseline.xsl estate/*.xml", f"aleri2ccl convert estate -o {OUTPUT}"],
    "check": ["aleri2ccl convert large.xml", "aleri2ccl check large.ccl"],
    "diff": ["aleri2ccl convert large.xml", "aleri2ccl diff large.ccl reflowed.ccl"],
    "run-sqlite": ["sqlite3 :memory: '.read orders.sqlite.sql'", RUN_ORDERS],
    "run-duckdb": ["duckdb :memory: '.read orders.duckdb.sql'", RUN_ORDERS],
    "validate": [RUN_ORDERS, "aleri2ccl validate orders.xml --events events"],
    "validate-default": [
        "aleri2ccl convert ../../testdata/positions.xml",
        "aleri2ccl validate ../../testdata/positions.xml",
        "aleri2ccl validate ../../testdata/order-book.xml",
    ],
    "grow-large": ["aleri2ccl convert large.xml", "aleri2ccl convert large-4x.xml"],
    "grow-wide": ["aleri2ccl convert wide.xml", "aleri2ccl convert wide-4x.xml"],
    "grow-chain": ["aleri2ccl convert chain.xml", "aleri2ccl convert chain-4x.xml"],
    **{
        f"grow-shared-key-{command}": [
            f"aleri2ccl {command} orders.xml --events shared-key{suffix}.csv" for suffix in ("", "-4x")
        ]
        for command in ("run", "validate")
    },
    **{
        f"grow-{shape}-{command}": [
            f"aleri2ccl {command} {operands.format(f'{shape}{suffix}.xml')}" for suffix in ("", "-4x")
        ]
        for shape in shapes.SHAPES
        for command, operands in SHAPE_COMMANDS.items()
    },
}
# The awkward shapes have errors, or too few events for a verdict, which is status 1.
MAY_HAVE_FINDINGS = tuple(f"grow-{shape}-" for shape in shapes.SHAPES)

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


def measure(command: str, may_have_findings: bool) -> Cost:
    words = expand(command)
    shutil.rmtree(OUTPUT, ignore_errors=True)
    # GNU time, because a child of this process would inherit its peak. The run also warms the caches.
    execute(["time", "--quiet", "--format=%M", "--output=memory.txt", *words], worst=may_have_findings)
    options = ["--shell=none", "--min-runs=5", "--export-json=times.json"]
    if may_have_findings:
        options.append("--ignore-failure")
    if OUTPUT in words:
        options.append(f"--prepare=rm -rf {OUTPUT}")
    execute(["hyperfine", *options, shlex.join(words)])
    seconds = json.loads(Path("times.json").read_text())["results"][0]["median"]
    return Cost(seconds, int(Path("memory.txt").read_text()))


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
    return [f"{cost.seconds * 1000:.1f}", f"{cost.kibibytes / 1024:.1f}", *ratios]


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
    names = names or [name for name in BENCHMARKS if not name.startswith(MAY_HAVE_FINDINGS)]

    if "run-duckdb" in names and not shutil.which("duckdb"):
        print("run-duckdb is skipped: there is no duckdb on the PATH", file=sys.stderr)
        names = [name for name in names if name != "run-duckdb"]

    words = {word for name in names for command in BENCHMARKS[name] for word in shlex.split(command)}
    workloads.make(Path.cwd(), words & workloads.WORKLOADS.keys())

    print(ROW.format(*HEADINGS))
    for name in names:
        if BENCHMARKS[name][1] == RUN_ORDERS:
            check_agreement(*BENCHMARKS[name])
        costs = [measure(command, name.startswith(MAY_HAVE_FINDINGS)) for command in BENCHMARKS[name]]
        for command, cost in zip(BENCHMARKS[name], costs):
            print(ROW.format(name, command, *figures(cost, costs[0])).rstrip(), flush=True)


if __name__ == "__main__":
    main()
