"""The command-line contract of `convert` and `explain`: files, streams, options and exit statuses."""

import os
import re
import stat
import subprocess

from support import ProgramTest, decode, model

EDITED = "// edited by hand\n"


def source(name):
    return f"""<SourceStream id="{name}" store="mem">
  <Column name="id" datatype="int32" key="true"/>
  <Column name="price" datatype="double" key="false"/>
</SourceStream>
"""


def full_join(name):
    return f"""<JoinStream id="{name}" istream="Bids Asks" store="mem">
  <Join table1="Bids" table2="Asks" constraints="id=id" type="fullouter"/>
  <ColumnExpression name="id" key="true">Bids.id</ColumnExpression>
  <ColumnExpression name="mid" key="false">(Bids.price + Asks.price) * 0.5</ColumnExpression>
</JoinStream>
"""


CLEAN = model(source("Bids"))
TWO_WARNINGS = model(source("Bids") + source("Asks") + full_join("Book") + full_join("Depth"))
FAULTY = model(
    source("Bids")
    + """<FilterStream id="Cheap" istream="Bids" store="mem">
  <FilterExpression>Bids.missing = 1</FilterExpression>
</FilterStream>"""
)


class OutputTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.model = self.write("model.xml", CLEAN)
        self.ccl = self.convert().stdout

    def convert(self, *args, **options):
        return self.aleri2ccl("convert", "model.xml", *args, **options)

    def test_ccl_goes_to_standard_output(self):
        result = self.convert()
        self.assertRegex(result.stdout, r"CREATE\s+INPUT\s+WINDOW\s+Bids")
        self.assertEqual(result.stderr, "")

    def test_dash_reads_standard_input(self):
        piped = self.aleri2ccl("convert", "-", stdin=CLEAN).stdout
        # A heading may name the input.
        self.assertEqual(piped[piped.index("CREATE") :], self.ccl[self.ccl.index("CREATE") :])

    def test_output_file_is_all_that_is_written(self):
        self.assertEqual(self.convert("-o", "out.ccl").stdout, "")
        self.assertEqual(self.read("out.ccl"), self.ccl)
        self.assertEqual(sorted(os.listdir(self.folder)), ["model.xml", "out.ccl"])

    def test_file_with_other_contents_is_refused(self):
        self.write("out.ccl", EDITED)
        self.assertIn("--force", self.convert("-o", "out.ccl", status=2).stderr)
        self.assertEqual(self.read("out.ccl"), EDITED)

    def test_file_with_an_addition_is_refused(self):
        self.write("out.ccl", self.ccl + EDITED)
        self.convert("-o", "out.ccl", status=2)
        self.assertEqual(self.read("out.ccl"), self.ccl + EDITED)

    def test_file_with_the_same_contents_is_accepted(self):
        self.write("out.ccl", self.ccl)
        self.convert("-o", "out.ccl")
        self.assertEqual(self.read("out.ccl"), self.ccl)

    def test_force_replaces_a_file_and_keeps_its_mode(self):
        path = self.write("out.ccl", EDITED)
        path.chmod(0o600)
        self.convert("-o", "out.ccl", "--force")
        self.assertEqual(self.read("out.ccl"), self.ccl)
        self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o600)

    def test_input_is_never_the_output(self):
        (self.folder / "soft.ccl").symlink_to("model.xml")
        (self.folder / "hard.ccl").hardlink_to(self.model)
        for name in ("model.xml", "./model.xml", "soft.ccl", "hard.ccl"):
            with self.subTest(name):
                self.convert("-o", name, "--force", status=2)
                self.assertEqual(self.read("model.xml"), CLEAN)

    def test_symbolic_link_is_written_through(self):
        self.write("real/out.ccl", EDITED)
        link = self.folder / "link.ccl"
        link.symlink_to("real/out.ccl")
        self.convert("-o", "link.ccl", "--force")
        self.assertTrue(link.is_symlink())
        self.assertEqual(self.read("real/out.ccl"), self.ccl)

    def test_named_pipe_is_written_directly(self):
        os.mkfifo(self.folder / "pipe")
        with open(os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
            self.convert("-o", "pipe")
            self.assertEqual(decode(pipe.read()), self.ccl)

    def test_output_that_cannot_be_created(self):
        self.write("file", "")
        self.assertIn("file/out.ccl", self.convert("-o", "file/out.ccl", status=2).stderr)

    def test_full_device(self):
        # Not `-o /dev/full`: run as root, a faulty atomic write would replace the device.
        with open("/dev/full", "wb") as full:
            self.assertNotEqual(self.convert(stdout=full, status=2).stderr, "")


class InputTest(ProgramTest):
    def assert_unreadable(self, name):
        result = self.aleri2ccl("convert", name, "-o", "out.ccl", status=2)
        self.assertIn(name, result.stderr)
        self.assertFalse((self.folder / "out.ccl").exists())

    def test_missing_file(self):
        self.assert_unreadable("missing.xml")

    def test_file_that_cannot_be_opened(self):
        # Permissions would not stop root; a link to itself stops everyone.
        (self.folder / "loop.xml").symlink_to("loop.xml")
        self.assert_unreadable("loop.xml")

    def test_empty_file(self):
        self.write("empty.xml", "")
        self.assert_unreadable("empty.xml")

    def test_xml_that_is_not_well_formed(self):
        self.write("cut.xml", CLEAN[: CLEAN.index("</SourceStream>")])
        self.assert_unreadable("cut.xml")

    def test_xml_that_is_not_aleriml(self):
        self.write("page.xml", "<html><body><p>Hello</p></body></html>\n")
        self.assert_unreadable("page.xml")

    def test_model_with_errors_is_written_with_its_gaps(self):
        self.write("model.xml", FAULTY)
        result = self.aleri2ccl("convert", "model.xml", "-o", "out.ccl", status=1)
        self.assertRegex(result.stderr, r"(?m)^model\.xml:\d+:\d+: error: .+ \[[a-z-]+\]$")
        self.assertRegex(self.read("out.ccl"), r"CREATE\s+INPUT\s+WINDOW\s+Bids")
        self.assertRegex(self.read("out.ccl"), r"(?m)^\s*TODO\([a-z-]+\): ")


class WarningTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("model.xml", TWO_WARNINGS)

    def assert_warnings(self, count, *args, status):
        result = self.aleri2ccl("convert", "model.xml", *args, status=status)
        warnings = re.findall(r"(?m)^model\.xml:\d+:\d+: warning: .+ \[(.+)\]$", result.stderr)
        self.assertEqual(warnings, ["full-join-key"] * count, result.stderr)
        self.assertRegex(result.stdout, r"FULL\s+JOIN")

    def test_warnings_pass(self):
        self.assert_warnings(2, status=0)

    def test_strict_fails_on_warnings(self):
        self.assert_warnings(2, "--strict", status=1)

    def test_strict_passes_a_clean_model(self):
        self.aleri2ccl("convert", "-", "--strict", stdin=CLEAN)

    def test_allow_accepts_a_code_everywhere(self):
        self.assert_warnings(0, "--strict", "--allow", "full-join-key", status=0)

    def test_allow_accepts_a_code_in_one_element(self):
        self.assert_warnings(1, "--strict", "--allow", "full-join-key:Book", status=1)

    def test_allow_repeats(self):
        allowed = ("--allow", "full-join-key:Book", "--allow", "full-join-key:Depth")
        self.assert_warnings(0, "--strict", *allowed, status=0)


class UsageTest(ProgramTest):
    def assert_usage_error(self, *args, naming=""):
        self.write("model.xml", CLEAN)
        result = self.aleri2ccl(*args, status=2)
        self.assertEqual(result.stdout, "")
        self.assertNotEqual(result.stderr, "")
        self.assertIn(naming, result.stderr)

    def test_no_command(self):
        self.assert_usage_error()

    def test_unknown_command(self):
        self.assert_usage_error("transmute", "model.xml", naming="transmute")

    def test_no_model(self):
        self.assert_usage_error("convert")

    def test_unknown_option(self):
        self.assert_usage_error("convert", "model.xml", "--colour", naming="--colour")

    def test_unknown_option_value(self):
        self.assert_usage_error("convert", "model.xml", "--full-join-keys", "neither", naming="neither")

    def test_allow_with_an_unknown_code(self):
        self.assert_usage_error("convert", "model.xml", "--allow", "no-such-code", naming="no-such-code")

    def test_explain_with_an_unknown_code(self):
        self.assert_usage_error("explain", "no-such-code", naming="no-such-code")


class ExplainTest(ProgramTest):
    def test_without_a_code_lists_the_codes(self):
        self.assertIn("full-join-key", self.aleri2ccl("explain").stdout)

    def test_with_a_code_explains_it(self):
        text = self.aleri2ccl("explain", "full-join-key").stdout
        self.assertIn("firstnonnull", text)
        self.assertNotEqual(text, self.aleri2ccl("explain").stdout)


class EnvironmentTest(ProgramTest):
    def assert_same_bytes(self, env):
        self.write("model.xml", TWO_WARNINGS.replace("<JoinStream", "<!-- Größe in € -->\n<JoinStream"))
        command = ("convert", "model.xml")
        self.assertEqual(self.aleri2ccl(*command, env=env), self.aleri2ccl(*command))

    def test_ascii_locale(self):
        self.assert_same_bytes({"LC_ALL": "C"})

    def test_turkish_locale(self):
        # It has a decimal comma, and `i` is not the lower case of `I`. Few machines have it installed.
        subprocess.run(["localedef", "-i", "tr_TR", "-f", "ISO-8859-9", self.folder / "tr_TR"], check=True)
        env = {"LOCPATH": str(self.folder), "LC_ALL": "tr_TR"}
        self.assertEqual(subprocess.check_output(["locale", "decimal_point"], env=env), b",\n")
        self.assert_same_bytes(env)

    def test_time_zones(self):
        # More than a day apart, so the date differs from UTC's in at least one of them.
        for zone in ("EAST-14", "WEST+12"):
            with self.subTest(zone):
                self.assert_same_bytes({"TZ": zone})
