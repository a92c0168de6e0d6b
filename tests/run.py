"""Run the unit tests and the command-line tests of a finished build, on every core, and count the cases."""

import argparse
import json
import multiprocessing
import os
import re
import subprocess
import sys
import unittest
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from cli.support import ROOT, STRICT_RUNTIME

# Filled before the workers fork, which then need only an index: not every test can be pickled.
CLI_TESTS = []


def count_tap_cases(program):
    """The cases of one test program, from its entry in meson's log."""
    verdicts = re.findall(r"(?m)^(ok|not ok) \d+(.*# SKIP)?", program["stdout"])
    counts = Counter("skipped" if skip else "passed" if word == "ok" else "failed" for word, skip in verdicts)
    # A leak, a crash or a time-out fails the program without failing a case.
    if program["result"] != "OK" or not verdicts:
        counts["failed"] = max(counts["failed"], 1)
        print(f"FAIL {program['name']}\n{program['stdout']}{program.get('stderr', '')}")
    return counts


def run_unit_tests(build, names):
    log = build / "meson-logs" / "testlog.json"
    log.unlink(missing_ok=True)
    meson = subprocess.run(
        ["meson", "test", "-C", build, "--suite", "unit", "--no-rebuild", *names],
        env={**os.environ, **STRICT_RUNTIME},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    lines = log.read_text().splitlines() if log.exists() else []
    counts = sum((count_tap_cases(json.loads(line)) for line in lines), Counter())
    if meson.returncode and not counts["failed"]:
        print(meson.stdout)
        counts["failed"] = 1
    return counts


def flatten(suite):
    for item in suite:
        yield from flatten(item) if isinstance(item, unittest.TestSuite) else [item]


def run_cli_test(index):
    """The verdict on one test, and what to print for it."""
    result = unittest.TestResult()
    unittest.TestSuite([CLI_TESTS[index]]).run(result)  # a suite, so that class fixtures run too
    if not result.wasSuccessful():
        problems = result.errors + result.failures
        problems += [(test, "passed unexpectedly") for test in result.unexpectedSuccesses]
        return "failed", "".join(f"FAIL {test.id()}\n{trace}\n" for test, trace in problems)
    return "skipped" if result.skipped else "passed", ""


def run_cli_tests(build, word):
    os.environ["ALERI2CCL"] = str(build / "aleri2ccl")
    found = unittest.defaultTestLoader.discover(str(ROOT / "tests" / "cli"))
    CLI_TESTS.extend(test for test in flatten(found) if word in test.id())
    counts = Counter()
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("fork")) as pool:
        for verdict, report in pool.map(run_cli_test, range(len(CLI_TESTS))):
            counts[verdict] += 1
            print(report, end="")
    return counts


def require_cases(title, counts):
    """A suite that has silently become empty must not pass."""
    print(f"{title} tests: {counts.total()} run")
    return counts if counts["passed"] or counts["failed"] else counts + Counter(failed=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build directory")
    parser.add_argument("-k", dest="word", default="", help="only command-line tests with WORD in their name")
    parser.add_argument("--unit", action="append", default=[], help="of the unit tests, just this program")
    args = parser.parse_args()
    sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)

    counts = Counter()
    if args.unit or not args.word:
        counts += require_cases("unit", run_unit_tests(args.build, args.unit))
    counts += require_cases("command-line", run_cli_tests(args.build, args.word))
    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    print(f"{counts['passed']} passed, {counts['failed']} failed{skipped}")
    return 1 if counts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
