"""Seed single faults into converted CCL, and count how many `aleri2ccl validate` catches."""

import argparse
import hashlib
import json
import os
import shlex
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from faults import KINDS, Fault, faults_in

ROOT = Path(__file__).resolve().parents[1]
EQUIVALENTS = ROOT / "bench" / "equivalent-mutants.txt"
REALISTIC = ("order-book", "positions", "surveillance")
REALISTIC_WEIGHT = 4
GOAL = 0.95
DIFFERENCES = {"rows-differ", "shape-differs", "element-missing"}


class Outcome(Enum):
    CAUGHT = "caught"
    SURVIVED = "survived"
    EQUIVALENT = "equivalent"
    UNRUNNABLE = "can't be run"


class Error(NamedTuple):
    code: str
    element: str | None
    message: str


class Model:
    def __init__(self, program: str, path: Path) -> None:
        options = path.with_suffix(".options")
        self.program, self.path = program, path
        self.options = shlex.split(options.read_text(), comments=True) if options.exists() else []
        self.ccl = self.run("convert", statuses=(0,))

    def run(
        self, command: str, *arguments: str, stdin: str = "", statuses: tuple[int, ...] = (0, 1, 2)
    ) -> str:
        words = [self.program, command, str(self.path), *arguments, *self.options]
        done = subprocess.run(words, input=stdin, capture_output=True, encoding="utf-8")
        if done.returncode not in statuses:
            raise RuntimeError(
                f"{shlex.join(words)} ended with status {done.returncode}:\n{done.stderr}{stdin}"
            )
        return done.stdout

    def errors(self, ccl: str, *options: str) -> set[Error]:
        report = json.loads(self.run("validate", "-", "--format", "json", *options, stdin=ccl))
        return {
            Error(finding["code"], finding["element"], finding["message"])
            for file in report["files"]
            for finding in file["findings"]
            if finding["severity"] == "error"
        }

    @cache
    def own_errors(self) -> set[Error]:
        """Those of the pair with no fault in it."""
        return self.errors(self.ccl)

    def can_run(self, element: str) -> bool:
        return not any(
            error.message.startswith(
                ("the model stopped", "the model has no streams", f"'{element}' can't be run")
            )
            for error in self.own_errors()
        )


class Mutant(NamedTuple):
    model: Model
    fault: Fault

    def __str__(self) -> str:
        return f"{self.model.path.stem} {self.fault}"


def load_models(program: str, names: Iterable[str]) -> list[Model]:
    return [Model(program, ROOT / "testdata" / f"{name}.xml") for name in names]


def fraction_of(text: str) -> float:
    """Evenly spread from 0 to 1, and the same on every machine."""
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:6]) / 2**48


def shuffled(models: list[Model], seed: int) -> list[Mutant]:
    """Odd and even seeds share no site, so one can judge a generator that was tuned on the other."""

    def rank(mutant: Mutant) -> float:
        weight = (REALISTIC_WEIGHT if mutant.model.path.stem in REALISTIC else 1) / mutant.fault.siblings
        return float(fraction_of(f"{seed} {mutant}") ** (1 / weight))

    mutants = (
        Mutant(model, fault)
        for model in models
        for fault in faults_in(model.ccl)
        if int(2 * fraction_of(f"{model.path.stem} {fault.site}")) == seed % 2
    )
    return sorted(mutants, key=rank, reverse=True)


def judge(mutant: Mutant, equivalents: set[str]) -> Outcome | None:
    """None if the text is no longer a valid project."""
    model, fault = mutant
    can_run = model.can_run(fault.element)
    errors = model.errors(fault.seeded_into(model.ccl), *([] if can_run else ["--generate", "1"]))
    known = {(error.code, error.element) for error in model.own_errors()}
    codes = {error.code for error in errors if (error.code, error.element) not in known}
    if codes - DIFFERENCES - {"unverified", "run-stopped"}:
        return None
    if not can_run:
        return Outcome.UNRUNNABLE
    if codes & DIFFERENCES or any(error.message.startswith("the CCL stopped") for error in errors):
        if str(mutant) in equivalents:
            raise RuntimeError(f"caught, though {EQUIVALENTS.name} lists it: {mutant}")
        return Outcome.CAUGHT
    return Outcome.EQUIVALENT if str(mutant) in equivalents else Outcome.SURVIVED


def read_equivalents() -> set[str]:
    """A mutant is an indented line, under its reason."""
    return {line.strip() for line in EQUIVALENTS.read_text().splitlines() if line.startswith(" ")}


def try_mutants(models: list[Model], seed: int, per_kind: int) -> list[tuple[Mutant, Outcome]]:
    """The first valid mutants of each kind, in the seed's order."""
    mutants, equivalents = shuffled(models, seed), read_equivalents()

    def judged(kind: str) -> Iterator[tuple[Mutant, Outcome]]:
        for mutant in mutants:
            if mutant.fault.kind == kind and (outcome := judge(mutant, equivalents)):
                yield mutant, outcome

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        batches = pool.map(lambda kind: list(islice(judged(kind), per_kind)), KINDS)
        return [result for batch in batches for result in batch]


def score(counts: Counter[Outcome]) -> float:
    return counts[Outcome.CAUGHT] / max(counts[Outcome.CAUGHT] + counts[Outcome.SURVIVED], 1)


def print_table(results: list[tuple[Mutant, Outcome]]) -> None:
    rows = {kind: [outcome for mutant, outcome in results if mutant.fault.kind == kind] for kind in KINDS}
    rows["all"] = [outcome for _, outcome in results]
    rows["realistic models"] = [outcome for mutant, outcome in results if mutant.model.path.stem in REALISTIC]
    layout = "{:<17}" + "{:>13}" * (len(Outcome) + 2)
    print(layout.format("kind", "mutants", *(outcome.value for outcome in Outcome), "score"))
    for title, outcomes in rows.items():
        counts = Counter(outcomes)
        print(
            layout.format(title, len(outcomes), *(counts[each] for each in Outcome), f"{score(counts):.1%}")
        )


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/run mutants", description=__doc__)
    parser.add_argument("models", nargs="*", metavar="MODEL", help="a name in testdata/ (default: all)")
    parser.add_argument("--program", default="aleri2ccl", help="the program to test")
    parser.add_argument("--seed", type=int, default=2, help="chooses the mutants (default: %(default)s)")
    parser.add_argument(
        "--per-kind", type=int, default=90, help="the most of one kind (default: %(default)s)"
    )
    arguments = parser.parse_args()
    known = sorted(path.stem for path in (ROOT / "testdata").glob("*.xml"))
    for name in set(arguments.models) - set(known):
        parser.error(f"there is no testdata/{name}.xml")
    models = load_models(arguments.program, arguments.models or known)
    results = try_mutants(models, arguments.seed, arguments.per_kind)
    for line in sorted(str(mutant) for mutant, outcome in results if outcome is Outcome.SURVIVED):
        print("survived:", line)
    print_table(results)
    return 0 if score(Counter(outcome for _, outcome in results)) >= GOAL else 1


if __name__ == "__main__":
    sys.exit(main())
