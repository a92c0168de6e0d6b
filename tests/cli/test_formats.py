"""`check` on folders, and its findings in the formats for CI."""

import json
import xml.etree.ElementTree as ElementTree
from urllib.parse import unquote_to_bytes

from support import ProgramTest, encode, model

GOOD = "CREATE INPUT WINDOW W SCHEMA (id INTEGER) PRIMARY KEY (id);\n"
BAD = GOOD + "CREATE OUTPUT WINDOW V PRIMARY KEY (id) AS SELECT W.nope id FROM W;\n"
SOURCE = '<SourceStream id="S" store="mem" {}><Column name="id" datatype="int32" key="true"/></SourceStream>'
AWKWARD_NAME = 'a b,c:%41<&"#\n::error::\x1b\uffff\udcff.ccl'


class FolderTest(ProgramTest):
    def test_checks_models_and_ccl_but_not_overrides_or_other_xml(self):
        self.write("p/good.ccl", GOOD)
        self.write("p/deep/bad.CCL", BAD)
        self.write("p/m.xml", model(SOURCE.format("")))
        self.write("p/other.overrides.ccl", "not CCL")
        self.write("p/pom.xml", "<project/>")
        result = self.aleri2ccl("check", "p", status=1)
        self.assertIn("p/deep/bad.CCL:2:", result.stderr)
        self.assertIn(
            "Checked 3 files: 2 clean, 0 with warnings, 1 with errors; 0 failed, 1 passed over.",
            result.stderr,
        )
        self.assertEqual(result.stdout, "")

    def test_other_xml_fails_when_it_is_named(self):
        self.write("pom.xml", "<project/>")
        self.assertIn("[not-aleriml]", self.aleri2ccl("check", "pom.xml", status=2).stderr)

    def test_an_empty_folder_fails_beside_a_good_one(self):
        self.write("p/good.ccl", GOOD)
        (self.folder / "empty").mkdir()
        self.assertIn("empty: error", self.aleri2ccl("check", "empty", "p", status=2).stderr)

    def test_the_document_does_not_depend_on_the_number_of_jobs(self):
        for number in range(30):
            self.write(f"p/{number}.ccl", BAD)
        one, many = (
            self.aleri2ccl("check", "p", "--format=json", "-j", jobs, status=1).stdout for jobs in (1, 8)
        )
        self.assertEqual(one, many)
        self.assertEqual(len(json.loads(one)["files"]), 30)


class FormatTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("good.ccl", GOOD)
        self.write("bad.ccl", BAD)

    def check(self, form, *args, status=1):
        output = self.aleri2ccl("check", "--format", form, *args, status=status).stdout
        return output.encode("utf-8")  # fails on anything but UTF-8

    def test_json(self):
        document = json.loads(self.check("json", "good.ccl", "bad.ccl", "gone.ccl", status=2))
        self.assertEqual((document["command"], document["status"]), ("check", 2))
        self.assertEqual(
            [(file["path"], file["status"]) for file in document["files"]],
            [("good.ccl", 0), ("bad.ccl", 1), ("gone.ccl", 2)],
        )
        finding = document["files"][1]["findings"][0]
        self.assertEqual((finding["severity"], finding["element"], finding["line"]), ("error", "V", 2))
        self.assertIsNone(document["files"][2]["findings"][0]["line"])

    def test_the_echo_of_an_error_is_not_listed_as_allowed(self):
        self.write("m.xml", model('<Odd id="A"/><CopyStream id="B" istream="A" store="mem"/>'))
        (file,) = json.loads(self.check("json", "m.xml"))["files"]
        self.assertEqual((len(file["findings"]), file["allowed"]), (1, []))

    def test_sarif(self):
        (run,) = json.loads(self.check("sarif", "./bad.ccl"))["runs"]
        (result,) = run["results"]
        self.assertEqual([rule["id"] for rule in run["tool"]["driver"]["rules"]], [result["ruleId"]])
        place = result["locations"][0]["physicalLocation"]
        self.assertEqual((place["artifactLocation"]["uri"], place["region"]["startLine"]), ("bad.ccl", 2))
        self.assertTrue(run["invocations"][0]["executionSuccessful"])

    def test_sarif_shows_an_allowed_finding_as_suppressed(self):
        self.write("m.xml", model(SOURCE.format('colour="red"')))
        (run,) = json.loads(self.check("sarif", "m.xml", "--allow", "unknown-attribute", status=0))["runs"]
        self.assertEqual(run["results"][0]["suppressions"], [{"kind": "external", "status": "accepted"}])

    def test_sarif_makes_no_link_or_placeholder_of_users_text(self):
        self.write("bad.ccl", BAD.replace("nope", '"[a](b){0}"'))
        self.assertIn(
            r"\[a\](b){{0}}",
            json.loads(self.check("sarif", "bad.ccl"))["runs"][0]["results"][0]["message"]["text"],
        )

    def test_junit(self):
        document = self.check("junit", "good.ccl", "bad.ccl", "bad.ccl", "gone", status=2)
        suite = ElementTree.fromstring(document)[0]
        self.assertEqual([suite.get(count) for count in ("tests", "failures", "errors")], ["4", "2", "1"])
        self.assertEqual(
            [(case.get("name"), [child.tag for child in case]) for case in suite],
            [("good.ccl", []), ("bad.ccl", ["failure"]), ("bad.ccl (2)", ["failure"]), ("gone", ["error"])],
        )
        self.assertIn("bad.ccl:2:", suite[1][0].text)

    def test_github(self):
        self.assertRegex(
            self.check("github", "bad.ccl"),
            rb"\A::error file=bad.ccl,line=2,col=\d+,title=[a-z-]+::.*nope.*%0A.+\n\Z",
        )

    def test_a_difference_has_its_other_side(self):
        self.write("other.ccl", "\n" + GOOD.replace("INTEGER", "LONG"))
        as_json, sarif, github = (
            self.aleri2ccl("diff", "good.ccl", "other.ccl", "--format", form, status=1).stdout
            for form in ("json", "sarif", "github")
        )
        related = json.loads(as_json)["files"][0]["findings"][0]["related"]
        self.assertEqual((related["path"], related["line"]), ("other.ccl", 2))
        (related,) = json.loads(sarif)["runs"][0]["results"][0]["relatedLocations"]
        self.assertEqual(related["physicalLocation"]["artifactLocation"]["uri"], "other.ccl")
        self.assertIn("%0Aother.ccl:2:", github)

    def test_any_path_stays_text(self):
        self.write(AWKWARD_NAME, BAD)
        self.assertEqual(
            json.loads(self.check("json", AWKWARD_NAME))["files"][0]["path"],
            AWKWARD_NAME.replace("\udcff", "\ufffd"),
        )
        location = json.loads(self.check("sarif", AWKWARD_NAME))["runs"][0]["results"][0]["locations"][0]
        uri = location["physicalLocation"]["artifactLocation"]["uri"]
        self.assertRegex(uri, r"\A[\w.%]+\Z")
        self.assertEqual(unquote_to_bytes(uri), encode(AWKWARD_NAME))
        self.assertIn(
            '%41<&"#', ElementTree.fromstring(self.check("junit", AWKWARD_NAME))[0][0].get("name", "")
        )
        (line,) = self.check("github", AWKWARD_NAME).splitlines()
        self.assertIn(b'file=a b%2Cc%3A%2541<&"#%0A%3A%3Aerror%3A%3A?', line)

    def test_a_failed_job_gives_a_document_and_tells_the_log(self):
        result = self.aleri2ccl("check", "gone.ccl", "--format", "sarif", status=2)
        self.assertFalse(json.loads(result.stdout)["runs"][0]["invocations"][0]["executionSuccessful"])
        self.assertIn("gone.ccl: error", result.stderr)

    def test_an_unknown_format_is_refused(self):
        self.assertIn(
            "text, json, sarif", self.aleri2ccl("check", "good.ccl", "--format", "xml", status=2).stderr
        )
