"""Over generated projects, no cosmetic rewrite is a difference, and every single meaningful edit is."""

import re

from ccl_generator import edits, project, render
from support import ProgramTest, run


class DiffPropertyTest(ProgramTest):
    def write_pair(self, name, new, golden):
        self.write(f"new/{name}.ccl", new)
        self.write(f"golden/{name}.ccl", golden)

    def test_cosmetic_rewrites_are_no_difference(self):
        for seed in range(100):
            tree = project(seed)
            self.write_pair(seed, render(tree, 2 * seed), render(tree, 2 * seed + 1))
        self.assertIn("100 clean", self.aleri2ccl("diff", "new", "golden").stderr)

    def test_every_edit_is_a_difference(self):
        edited = {}
        for seed in range(8):
            tree = project(seed)
            golden = render(tree, seed)
            for index, edit in enumerate(edits(tree)):
                edited[f"{seed}-{index}"] = edit[0].meanings[edit[1]]
                self.write_pair(f"{seed}-{index}", render(tree, seed, edit), golden)
        report = run("diff", "new", "golden", cwd=self.folder).stderr
        self.assertEqual(set(re.findall(r"(?m)^\S+ error: .* \[([\w-]+)\]$", report)), {"difference"})
        found = set(re.findall(r"(?m)^new/([\d-]+)\.ccl", report))
        self.assertGreater(len(edited), 1200)
        self.assertEqual({name: edit for name, edit in edited.items() if name not in found}, {})
