"""aleri2ccl.ini: where it is found, what wins, its faults, and allowances."""

import json

from support import ProgramTest, model


def source(name="S", attributes=""):
    return model(
        f'<SourceStream id="{name}" store="mem" {attributes}>'
        '<Column name="id" datatype="int32" key="true"/></SourceStream>'
    )


FAULTY = source(attributes='colour="red"')  # an unknown-attribute error
WARNED = source(attributes='insertOnly="true"')


class OptionTest(ProgramTest):
    def test_found_above_the_input_from_any_working_folder(self):
        self.write("aleri2ccl.ini", "[options]\nrename = S=Above\nrename = id=ident\n")
        self.write("a/b/m.xml", source())
        for folder, path in ((".", "a/b/m.xml"), ("a/b", "m.xml")):
            self.assertRegex(
                self.aleri2ccl("convert", path, cwd=self.folder / folder).stdout, r"(?s)Above.*ident"
            )

    def test_a_file_wins_over_all_and_the_command_line_over_both(self):
        self.write("aleri2ccl.ini", "[options m.xml]\nrename = S=One\n[options]\nrename = S=Common\n")
        self.write("m.xml", source())
        self.write("n.xml", source())
        self.assertIn("WINDOW One", self.aleri2ccl("convert", "./m.xml").stdout)
        self.assertIn("WINDOW Common", self.aleri2ccl("convert", "n.xml").stdout)
        self.assertIn("WINDOW Mine", self.aleri2ccl("convert", "m.xml", "--rename", "S=Mine").stdout)

    def test_the_command_line_clears_a_flag(self):
        self.write("aleri2ccl.ini", "[options]\nstrict = true\n")
        self.write("m.xml", WARNED)
        self.aleri2ccl("check", "m.xml", status=1)
        self.aleri2ccl("check", "m.xml", "--no-strict")

    def test_each_file_of_a_folder_has_its_nearest(self):
        self.write("p/aleri2ccl.ini", "[options]\nrename = S=Outer\noutput = ../out\n")
        self.write("p/sub/aleri2ccl.ini", "[options]\nrename = id=ident\n")
        self.write("p/m.xml", source())
        self.write("p/sub/m.xml", source())
        self.aleri2ccl("convert", "p")
        self.assertIn("WINDOW Outer", self.read("out/m.ccl"))
        self.assertRegex(self.read("out/sub/m.ccl"), r"(?s)WINDOW S\b.*ident")

    def test_a_command_ignores_the_options_of_others(self):
        self.write("aleri2ccl.ini", "[options]\nsyntax-only = true\nformat = json\n")
        self.write("m.xml", source())
        self.assertRegex(self.aleri2ccl("convert", "m.xml").stdout, r"\ACREATE")
        self.assertEqual(json.loads(self.aleri2ccl("check", "m.xml").stdout)["status"], 0)

    def test_as_windows_saves_it(self):
        self.write("m.xml", source())
        for encoding in ("utf-8-sig", "utf-16"):
            self.write("aleri2ccl.ini", "; why\r\n[options] \r\n  rename=S=T \r\n".encode(encoding))
            self.assertIn("WINDOW T", self.aleri2ccl("convert", "m.xml").stdout)

    def test_faults_have_their_line(self):
        self.write("m.xml", source())
        for text, message in (
            ("[options]\ntraget = hana", "Did you mean 'target'"),
            ("[options]\ntarget = esp6", "one of esp51, hana"),
            ("[options]\ntarget[de] = hana", "no option"),
            ("[options]\nstrict = yes", "true, false"),
            ("[options]\njobs = 0", "from 1 to"),
            ("[options]\nrename = S", "OLD=NEW"),
            ("[options]\nencoding = klingon", "klingon"),
            ("[options]\noutput =", "needs a value"),
            ("[options]\nallow = insert-only", "needs a reason"),
            ("[options]\nstrict", "KEY = VALUE"),
            ("[options]\nstrict = true\n[options]\nstrict = false", "twice"),
            ("\nstrict = true", "must stand under"),
            ("[optoins]", "found [optoins]"),
            ("[options", "expected [SECTION]"),
            ("[options .]", "is a folder"),
            ("[allow]\ninsert-only =", "needs a reason"),
            ("[allow]\ninsert-onyl = why", "Did you mean 'insert-only'"),
            ("[allow]\nxml = why", "can't be allowed"),
        ):
            with self.subTest(text):
                self.write("aleri2ccl.ini", text)
                result = self.aleri2ccl("convert", "m.xml", status=2)
                self.assertRegex(
                    result.stderr, rf"\Aaleri2ccl.ini:{len(text.splitlines())}:1: error: .*\[settings\]"
                )
                self.assertIn(message, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_a_fault_deep_in_a_folder_stops_all_and_is_in_the_document(self):
        self.write("p/m.xml", source())
        self.write("p/sub/m.xml", source())
        self.write("p/sub/aleri2ccl.ini", "nonsense")
        self.aleri2ccl("convert", "p", "-o", "out", status=2)
        self.assertFalse((self.folder / "out").exists())
        document = json.loads(self.aleri2ccl("check", "p", "--format=json", status=2).stdout)
        self.assertEqual([file["path"] for file in document["files"]], ["p/sub/aleri2ccl.ini"])


class AllowanceTest(ProgramTest):
    def test_by_code_model_and_element(self):
        self.write("m.xml", FAULTY)
        self.write("n.xml", FAULTY)
        for text, statuses in (
            ("[allow]\nunknown-attribute = why", [0, 0]),
            ("[allow m.xml]\nunknown-attribute:S = why", [0, 1]),
            ("[allow]\nunknown-attribute:Other = why", [1, 1]),
        ):
            self.write("aleri2ccl.ini", text)
            result = self.aleri2ccl("check", ".", "--format=json", status=max(statuses))
            files = json.loads(result.stdout)["files"]
            self.assertEqual([file["status"] for file in files[:2]], statuses)

    def test_the_reason_reaches_the_documents(self):
        self.write("m.xml", FAULTY)
        self.write("aleri2ccl.ini", "[allow]\nunknown-attribute:S = a = b; see C:\\notes #12\n")
        reason = "a = b; see C:\\notes #12"
        (file,) = json.loads(self.aleri2ccl("check", "m.xml", "--format=json").stdout)["files"]
        self.assertEqual(file["allowed"][0]["reason"], reason)
        (run,) = json.loads(self.aleri2ccl("check", "m.xml", "--format=sarif").stdout)["runs"]
        self.assertEqual(run["results"][0]["suppressions"][0]["justification"], reason)

    def test_an_unused_one_is_reported_only_when_all_was_examined(self):
        self.write(
            "aleri2ccl.ini", "[allow]\ninsert-only = why\nunknown-attribute = why\nno-ccr = only convert's\n"
        )
        self.write("m.xml", source())
        self.write("sub/n.xml", WARNED)
        self.write("apart/aleri2ccl.ini", "")
        self.write("apart/n.xml", FAULTY)
        self.assertEqual(self.aleri2ccl("check", "m.xml", "--strict").stderr, "")
        self.assertEqual(self.aleri2ccl("check", "m.xml", "sub/n.xml", "--syntax-only").stderr, "")
        errors = self.aleri2ccl("check", "m.xml", "sub/n.xml", "--strict", status=1).stderr
        self.assertIn(
            "aleri2ccl.ini:3:1: warning: the allowance 'unknown-attribute' matches no finding", errors
        )
        self.assertEqual(errors.count("[unused-setting]"), 1)

    def test_one_for_a_file_is_judged_with_that_file(self):
        self.write("aleri2ccl.ini", "[allow m.xml]\ninsert-only = why\n")
        self.write("m.xml", source())
        self.write("n.xml", source())
        self.assertEqual(self.aleri2ccl("convert", "n.xml").stderr, "")
        self.assertIn("[unused-setting]", self.aleri2ccl("convert", "m.xml").stderr)

    def test_settings_that_cannot_reach_their_file(self):
        self.write("aleri2ccl.ini", "[options gone.xml]\ntarget = hana\n[options sub/m.xml]\ntarget = hana\n")
        self.write("sub/aleri2ccl.ini", "")
        self.write("sub/m.xml", source())
        errors = self.aleri2ccl("check", ".").stderr
        self.assertIn("'gone.xml', and there is no such file", errors)
        self.assertIn("'sub/m.xml', which does not take its settings from this file", errors)

    def test_diff_takes_each_models_settings_and_judges_only_its_own_codes(self):
        self.write(
            "aleri2ccl.ini",
            "[options m/a.xml]\nrename = id=ident\n[allow]\ninsert-only = why\ndifference = why\n",
        )
        self.write("m/a.xml", source())
        self.assertNotIn("unused", self.aleri2ccl("diff", "m", "g", "--update").stderr)
        self.assertIn("ident", self.read("g/a.ccl"))
        errors = self.aleri2ccl("diff", "m", "g").stderr
        self.assertIn("'difference' matches no finding", errors)
        self.assertNotIn("insert-only", errors)
        self.assertNotIn("difference", self.aleri2ccl("check", ".").stderr)
        self.write("m/a.xml", source("T"))
        self.assertNotIn("unused", self.aleri2ccl("diff", "m", "g").stderr)
