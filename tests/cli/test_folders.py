"""Converting a tree of models."""

import os
import subprocess
import unittest

from support import ProgramTest, model, run_on_terminal


def source(name, datatype="int32"):
    column = f'<Column name="id" datatype="{datatype}" key="true"/>'
    return f'<SourceStream id="{name}" store="mem">{column}</SourceStream>\n'


GOOD = model(source("Trades"))
FAULTY = model(source("Trades", "nonsense"))
WARNED = model(
    source("L") + source("R") + '<JoinStream id="J" istream="L R" store="mem">'
    '<Join table1="L" table2="R" constraints="id=id" type="fullouter"/>'
    '<ColumnExpression name="id" key="true">L.id</ColumnExpression></JoinStream>'
)


def summary(clean=0, warned=0, faulty=0, failed=0, passed=0):
    models = clean + warned + faulty
    return (
        f"Converted {models} model{'s' * (models != 1)}: {clean} clean, {warned} with warnings, "
        f"{faulty} with errors; {failed} failed, {passed} passed over.\n"
    )


class FolderTest(ProgramTest):
    def fill(self, files):
        for name, content in files.items():
            self.write(f"in/{name}", content)

    def convert(self, *options, status=0):
        result = self.aleri2ccl("convert", "in", "-o", "out", *options, status=status)
        self.assertEqual(result.stdout, "")
        return result.stderr

    def outputs(self, name="out"):
        root = self.folder / name
        return {str(path.relative_to(root)): path.read_text() for path in root.rglob("*") if path.is_file()}

    def test_layout_is_mirrored(self):
        self.fill(dict.fromkeys(["a.xml", "b/c/d.v2.XML", "e.xml/f.xml", "g.txt", ".git/h.xml"], GOOD))
        ccl = self.aleri2ccl("convert", "in/a.xml").stdout
        self.assertEqual(self.convert(), summary(clean=3))
        self.assertEqual(self.outputs(), dict.fromkeys(["a.ccl", "b/c/d.v2.ccl", "e.xml/f.ccl"], ccl))

    def test_any_spelling_of_the_root(self):
        self.fill({"a/b.xml": GOOD})
        (self.folder / ".link").symlink_to("in")
        for number, root in enumerate(["in/", "in//", "./in/.", "in/a/..", ".link", self.folder / "in"]):
            with self.subTest(root):
                self.aleri2ccl("convert", root, "-o", number)
                self.assertEqual(list(self.outputs(str(number))), ["a/b.ccl"])

    def test_other_xml_is_passed_over_with_a_note(self):
        self.fill({"a.xml": GOOD, "pom.xml": "<project><name/></project>"})
        errors = self.convert("--strict")
        self.assertRegex(errors, r"^in/pom.xml:1:1: note: passed over.*<project> \[not-aleriml\]")
        self.assertIn(summary(clean=1, passed=1), errors)
        self.assertEqual(list(self.outputs()), ["a.ccl"])

    def test_broken_models_fail_and_the_rest_go_on(self):
        self.fill({"a.xml": GOOD[:-20], "b.xml": source("S") + "<Platform/>", "c.xml": FAULTY, "d.xml": GOOD})
        self.assertIn(summary(clean=1, faulty=1, failed=2), self.convert(status=2))
        self.assertEqual(sorted(self.outputs()), ["c.ccl", "d.ccl"])

    def test_status_is_the_worst(self):
        self.fill({"b.xml": WARNED, "c.xml": GOOD})
        self.assertIn(summary(clean=1, warned=1), self.convert())
        self.convert("--strict", status=1)
        self.fill({"a.xml": FAULTY})
        self.convert(status=1)

    def test_folder_without_a_model_fails(self):
        (self.folder / "in").mkdir()
        self.assertIn("[no-models]", self.convert(status=2))
        self.fill({"pom.xml": "<project/>"})
        self.assertIn("[no-models]", self.convert(status=2))
        self.assertFalse((self.folder / "out").exists())

    def test_two_inputs_for_one_output(self):
        self.fill({"a.xml": GOOD, "a.XML": WARNED, "b.xml": GOOD})
        errors = self.convert("--force", status=2)
        self.assertRegex(errors, r"in/a.XML: error: .*'a.xml'.*'out/a.ccl' \[output-clash\]")
        self.assertIn(summary(clean=1, failed=2), errors)
        self.assertEqual(list(self.outputs()), ["b.ccl"])

    def test_edited_output_needs_force(self):
        self.fill({"a.xml": GOOD, "b.xml": GOOD})
        self.write("out/a.ccl", "edited")
        self.assertIn("[output-exists]", self.convert(status=2))
        self.assertEqual(self.read("out/a.ccl"), "edited")
        self.convert("--force")
        self.assertEqual(self.read("out/a.ccl"), self.read("out/b.ccl"))

    def test_output_may_be_inside_the_input_or_the_same(self):
        self.fill({"a.xml": GOOD, "out/b.xml": GOOD})
        self.assertEqual(self.aleri2ccl("convert", "in", "-o", "./in/out").stderr, summary(clean=1))
        self.assertEqual(self.aleri2ccl("convert", "in", "-o", "in").stderr, summary(clean=2))

    def test_links_are_followed_but_no_folder_is_listed_twice(self):
        self.fill({"real/a.xml": GOOD, "../far/b.xml": GOOD})
        links = {"alias": "real", "real/loop": "..", "near": "../far", "c.xml": "real/a.xml"}
        for name, target in links.items():
            (self.folder / "in" / name).symlink_to(target)
        self.convert()
        self.assertEqual(sorted(self.outputs()), ["c.ccl", "near/b.ccl", "real/a.ccl"])

    def test_broken_link_and_pipe_are_reported(self):
        self.fill({"a.xml": GOOD})
        (self.folder / "in/loop.xml").symlink_to("loop.xml")
        os.mkfifo(self.folder / "in/pipe.xml")
        errors = self.convert(status=2)
        self.assertEqual(errors.count("[unreadable]"), 2)
        self.assertIn(summary(clean=1, failed=2), errors)

    @unittest.skipIf(os.geteuid() == 0, "root can read any folder")
    def test_unreadable_folder_is_reported(self):
        self.fill({"locked/a.xml": GOOD, "z.xml": GOOD})
        (self.folder / "in/locked").chmod(0)
        self.assertRegex(self.convert(status=2), r"in/locked: error: .*Permission denied \[unreadable\]")
        self.assertEqual(list(self.outputs()), ["z.ccl"])

    def test_folder_too_deep_to_open_is_reported(self):
        self.fill({"z.xml": GOOD})
        subprocess.run(["mkdir", "-p", "in/" + "/".join(["d" * 250] * 17)], cwd=self.folder, check=True)
        self.assertIn("too long [unreadable]", self.convert(status=2))
        self.assertEqual(list(self.outputs()), ["z.ccl"])

    def test_usage_errors_are_said_once(self):
        self.fill({f"{n}.xml": GOOD for n in range(30)})
        faults = [["--jobs", "0"], ["--jobs", "many"], ["--allow", "nonsense"], ["--rename", "nonsense"]]
        for options in [
            [],
            ["-o", "-"],
            ["-o", ""],
            ["-o", "in/0.xml"],
            *(["-o", "out", *f] for f in faults),
        ]:
            with self.subTest(options):
                errors = self.aleri2ccl("convert", "in", *options, status=2).stderr
                self.assertEqual(errors.count("[usage]"), 1)
                self.assertEqual(os.listdir(self.folder), ["in"])

    def test_any_number_of_jobs_gives_the_same_bytes_in_bytewise_order(self):
        names = ["B.xml", "a-b.xml", "a.xml", "a/b.xml", *(f"m{n:02}.xml" for n in range(60)), "é.xml"]
        self.fill({name: (WARNED, FAULTY)[n % 2] for n, name in enumerate(names)})
        slow = "".join(source(f"S{n}") for n in range(5000))
        self.fill({names[0]: model(source("First", "nonsense") + slow)})
        one, four = (self.aleri2ccl("convert", "in", "-o", n, "--jobs", n, status=1) for n in (1, 4))
        self.assertEqual(one, four)
        self.assertEqual(self.outputs("1"), self.outputs("4"))
        paths = [line.split(":")[0] for line in four.stderr.splitlines() if line.startswith("in/")]
        self.assertEqual(list(dict.fromkeys(paths)), [f"in/{name}" for name in names])

    def test_terminal_gets_progress_which_is_wiped_before_other_text(self):
        self.fill({"a.xml": GOOD, "b.xml": WARNED})
        shown = run_on_terminal("convert", "in", "-o", "out", cwd=self.folder, env={"NO_COLOR": "1"})
        progress = "Converting 1 of 2\r\033[KConverting 2 of 2\r\033[K"
        self.assertEqual(shown, progress + self.convert())

    def test_one_model_into_a_folder(self):
        self.fill({"a.v2.xml": GOOD, "plain": GOOD})
        self.aleri2ccl("convert", "in/a.v2.xml", "-o", "out/")
        self.aleri2ccl("convert", "in/plain", "-o", "out")
        self.assertEqual(sorted(self.outputs()), ["a.v2.ccl", "plain.ccl"])
        self.assertIn("[usage]", self.aleri2ccl("convert", "-", "-o", "out", stdin=GOOD, status=2).stderr)
