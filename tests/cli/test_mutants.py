"""`validate` catches faults that are seeded into converted CCL. `bench/run mutants` tries many more."""

import os
import sys
import unittest
from unittest.mock import patch

from support import ROOT, STRICT_RUNTIME

sys.path.append(str(ROOT / "bench"))
import mutants  # noqa: E402
from faults import KINDS, faults_in  # noqa: E402


class Mutants(unittest.TestCase):
    def setUp(self):
        self.enterContext(patch.dict(os.environ, STRICT_RUNTIME))

    def models(self, *names):
        return mutants.load_models(os.environ["ALERI2CCL"], names)

    def outcome(self, name, old, new):
        """Of the model's CCL with the last `old` replaced."""
        [model] = self.models(name)
        start = model.ccl.rindex(old)
        fault = [fault for fault in faults_in(model.ccl) if fault.start <= start][-1]
        fault = fault._replace(start=start, end=start + len(old), replacement=new)
        return mutants.judge(mutants.Mutant(model, fault), set())

    def test_a_sample_of_every_kind_is_caught(self):
        results = mutants.try_mutants(self.models(*mutants.REALISTIC), seed=1, per_kind=2)
        survivors = [str(mutant) for mutant, outcome in results if outcome is mutants.Outcome.SURVIVED]
        caught = {mutant.fault.kind for mutant, outcome in results if outcome is mutants.Outcome.CAUGHT}
        self.assertEqual(survivors, [])
        self.assertEqual(caught, set(KINDS))

    def test_only_a_difference_counts_as_caught(self):
        self.assertIs(self.outcome("positions", "ours <> ", "ours <> 0 + "), mutants.Outcome.SURVIVED)
        self.assertIs(self.outcome("positions", "ours <> ", "ours <> 1 + "), mutants.Outcome.CAUGHT)
        self.assertIsNone(self.outcome("positions", "ours <> ", "nothing <> "))
        self.assertIs(self.outcome("surveillance", "filledAt, 3", "filledAt, 4"), mutants.Outcome.UNRUNNABLE)

    def test_comments_and_properties_are_left_alone(self):
        ccl = (
            "CREATE INPUT STREAM A // 1 + 2\n    SCHEMA (a MONEY(4));\n\n"
            "// 3 < 4\nCREATE LOG STORE s\n    PROPERTIES MAXFILESIZE = 5;\n\n"
            "DECLARE\n    INTEGER i := 0; /* 6 */\nEND;\n\n"
            "ATTACH INPUT ADAPTER f TYPE dsv_in TO A\n    PROPERTIES dir = 'x';\n"
        )
        self.assertEqual([fault.seeded_into(ccl) for fault in faults_in(ccl)], [ccl.replace(":= 0", ":= 1")])

    def test_listed_equivalents_are_mutants(self):
        listed = mutants.read_equivalents()
        models = self.models(*{line.split()[0] for line in listed})
        every = {str(mutants.Mutant(model, fault)) for model in models for fault in faults_in(model.ccl)}
        self.assertTrue(listed)
        self.assertEqual(listed - every, set())
