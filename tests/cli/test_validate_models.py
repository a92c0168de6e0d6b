"""The converter against the engine: models, written and random, behave as their own conversions do."""

import re
from collections import Counter

from goldens import TESTDATA, cases
from stateful_models import StatefulModel
from support import ProgramTest, run

TARGETS = ["esp51", "hana"]
MODELS_PER_TEST, TESTS, EVENTS = 50, 8, 200

# All that stays unverified in testdata/, by the start of the finding.
UNVERIFIED = {
    "flex-stateless": ["'Upserted' never held"],  # its upserts into a stream all fail
    "libraries": ["'Priced' can't be run: foreign"],
    "splash-type-words": ["the model has no streams"],  # only declarations
    "surveillance": ["'Archive' can't be run: foreign"],
}

# Connectors' parameters that the hana target has no place for. They don't bear on rows.
NOT_IN_HANA = {"order-book": "matchStreamName", "positions": "onlyBase"}


def errors(result):
    """(file, message, code) for each."""
    return re.findall(r"^(\S.*?)(?::\d+:\d+)?: error: (.*) \[([a-z-]+)\]$", result.stderr, re.MULTILINE)


class WrittenModelsTest(ProgramTest):
    def check(self, case, target):
        expected = UNVERIFIED.get(case.name.stem, [])
        options = case.options
        if "--target" in options:
            at = options.index("--target")
            del options[at : at + 2]
        path = TESTDATA / case.name
        if target == "hana" and case.name.stem in NOT_IN_HANA:
            path = self.write(
                case.name, re.sub(rf'<\w+ name="{NOT_IN_HANA[case.name.stem]}".*/>', "", path.read_text())
            )
        # A realistic model also runs on its own events, which reach what made-up ones seldom do.
        feeds = [[], ["--events", case.events]] if case.events.exists() else [[]]
        unverified = set.intersection(
            *(self.unverified(path, *options, "--target", target, *feed) for feed in feeds)
        )
        self.assertEqual(len(unverified), len(expected), unverified)
        for message, start in zip(sorted(unverified), expected):
            self.assertTrue(message.startswith(start), message)

    def unverified(self, *arguments):
        """The messages of a run, which must find no difference."""
        result = run("validate", *arguments, cwd=self.folder)
        found = errors(result)
        self.assertEqual([error for error in found if error[2] != "unverified"], [])
        self.assertEqual(result.status, 1 if found else 0, result.stderr)
        self.assertIn("its conversion: " + ("unverified" if found else "equal") + "\n", result.stdout)
        return {message for _, message, _ in found}


class RandomModelsTest(ProgramTest):
    def check(self, seeds, target):
        for seed in seeds:
            self.write(f"models/{seed}.xml", StatefulModel(seed).xml())
        result = self.aleri2ccl("validate", "models", "--generate", EVENTS, "--target", target, status=1)
        found = errors(result)
        refused = {file for file, _, code in found if code in ("not-convertible", "split-effects")}
        differences = [
            (file, message)
            for file, message, _ in found
            if file not in refused and "never held or emitted a row" not in message
        ]
        self.assertEqual(differences, [])
        self.assertLess(len(refused), len(seeds) / 10, "too many models have no CCL")
        self.assertGreaterEqual(result.stdout.count(" and its conversion: "), len(seeds) - len(refused))
        states = Counter(re.findall(r"^S\d+ +(\w+)", result.stdout, re.MULTILINE))
        self.assertGreater(
            states["equal"], 0.75 * states.total(), "too few elements had rows to show anything"
        )


def add_test(suite, name, *arguments):
    setattr(suite, "test_" + re.sub(r"\W+", "_", name), lambda self: self.check(*arguments))


for sound in filter(lambda case: case.is_sound, cases()):
    for each in TARGETS:
        add_test(WrittenModelsTest, f"{sound.name.stem} for {each}", sound, each)

for number in range(TESTS):
    first = number * MODELS_PER_TEST
    add_test(
        RandomModelsTest, f"models from {first}", range(first, first + MODELS_PER_TEST), TARGETS[number % 2]
    )
