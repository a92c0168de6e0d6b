"""One test for each model in testdata/. `scripts/update-goldens` refreshes what they expect."""

import difflib
import unittest

import goldens


class GoldenTest(unittest.TestCase):
    def test_there_are_cases(self):
        self.assertTrue(goldens.cases())

    def test_every_golden_has_a_model(self):
        self.assertEqual(goldens.orphans(goldens.GOLDEN, goldens.SUFFIXES), [])

    def test_every_options_file_has_a_model(self):
        self.assertEqual(goldens.orphans(goldens.TESTDATA, {".options", ".events"}), [])


def make_test(case):
    def test(self):
        differences = []
        for path, text in case.outputs().items():
            expected = goldens.read(path).splitlines(keepends=True)
            differences += difflib.unified_diff(expected, text.splitlines(keepends=True), str(path), "actual")
        if differences:
            self.fail("if this change is meant, run scripts/update-goldens\n" + "".join(differences))
        if case.is_sound:
            result = case.diff()
            self.assertEqual((result.status, result.stderr), (0, ""))
        if case.events.exists():
            rows, converted = case.rows(), case.rows(".ccl")
            self.assertEqual({name: converted.get(name) for name in rows}, rows)

    return test


for each in goldens.cases():
    setattr(GoldenTest, f"test_{each.name.with_suffix('')}", make_test(each))
