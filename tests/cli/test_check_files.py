"""`check` on whole files: the goldens, the styles that projects are written in, encodings and imports."""

import re

from goldens import GOLDEN, STATUS_BY_FOLDER, TESTDATA, cases, read
from support import model
from test_rules import CheckTest, findings

ESP51 = r"""
/**@SIMPLEQUERY=FILTER*/
create memory store "memory" properties indextype = 'hash';
Create Input Window Depth SCHEMA (well STRING, Depth float, VALUE float, AGE integer)
    PRIMARY KEY (well) STORE "memory" KEEP ALL ROWS;
CREATE INPUT WINDOW depth SCHEMA (id long, at_ date) PRIMARY KEY (id) KEEP 1 HOUR 30 MIN AUTOGENERATE (id);
CREATE OUTPUT SPLITTER ByDepth AS WHEN Depth.Depth > 100 THEN Deep ELSE Shallow
    SELECT * FROM Depth KEEP 9 ROWS;
CREATE OUTPUT WINDOW Named PRIMARY KEY (tag) AS
    SELECT left (Deep.well, 3) tag, string(Deep.AGE) as years, Deep.VALUE, 'TEMP'kind FROM Deep;
CREATE OUTPUT WINDOW Totals PRIMARY KEY DEDUCED AS
    SELECT D.AGE, D.well, now() seen, LAST(D.VALUE) newest, COUNT(*) n FROM Depth D
    GROUP FILTER D.VALUE > 0 GROUP BY D.AGE HAVING count(*) > 1;
CREATE FLEX Seen IN Depth OUT OUTPUT STREAM Seen SCHEMA (well string) BEGIN
    DECLARE END;
    ON Depth {
        if (not getopcode(Depth) = delete) { /* nothing */ }
        integer i := 1;
        { integer i := 2; output [ | well = Depth.well; ]; }
    };
END;
CREATE OUTPUT ERROR STREAM Faults ON Named, Deep;
ATTACH INPUT ADAPTER Rig TYPE rig_in TO Depth
    PROPERTIES path = 'C:\rigs\data', url = 'x://y', tag = '', on_ = TRUE;
ATTACH OUTPUT ADAPTER Copy TYPE dsv_out TO Shallow PROPERTIES dir = 'out', file = 's.csv';
"""

HANA = """
CREATE SCHEMA Reading (id long, machine string, t msdate, d seconddate, v double, cost decimal(9, 2));
CREATE INPUT STREAM Readings SCHEMA Reading AUTOGENERATE (id);
CREATE REFERENCE Machines SCHEMA (machine string, most double) PRIMARY KEY (machine)
    PROPERTIES service = 'db', source = 'MACHINES', sourceSchema = 'PLANT';
CREATE STREAM Known AS SELECT R.*, M.most FROM Readings R INNER JOIN Machines M ON R.machine = M.machine;
CREATE OUTPUT WINDOW Means PRIMARY KEY DEDUCED KEEP ALL AS
    SELECT Known.machine, avg(Known.v) FROM Known KEEP EVERY 5 ROWS PER (machine) GROUP BY Known.machine;
CREATE OUTPUT WINDOW Recent PRIMARY KEY DEDUCED AS
    SELECT K.machine, max(K.v) v FROM Known K KEEP 30 SEC GROUP BY K.machine;
CREATE OUTPUT STREAM Keyed PRIMARY KEY (machine) AS SELECT * FROM Recent;
CREATE WINDOW Again PRIMARY KEY DEDUCED AS SELECT * FROM Keyed;
DECLARE MODEL Guess TYPE MACHINE_LEARNING INPUT SCHEMA Reading OUTPUT SCHEMA Reading
    PROPERTIES dataservice = 'db';
CREATE OUTPUT STREAM Guessed AS EXECUTE MODEL Guess FROM Readings;
ATTACH OUTPUT ADAPTER Save TYPE hana_out TO Recent PROPERTIES service = 'db', sourceSchema = 'P', table = 'T';
"""

READS_SCHEMA = "CREATE INPUT STREAM S SCHEMA Cols;\n"


class Files(CheckTest):
    def test_the_golden_of_every_sound_model_has_no_error(self):
        sound = [case.name for case in cases() if case.name.parts[0] not in STATUS_BY_FOLDER]
        self.assertTrue(sound)
        for name in sound:
            with self.subTest(str(name)):
                options = re.findall(
                    r"--(?:target|allow)[ =]\S+", read((TESTDATA / name).with_suffix(".options"))
                )
                self.aleri2ccl("check", GOLDEN / name.with_suffix(".ccl"), *" ".join(options).split())

    def test_the_styles_of_real_projects_pass(self):
        self.assert_passes(ESP51)
        self.assert_passes(ESP51, "--target", "hana")
        self.assert_passes(HANA, "--target", "hana")

    def test_utf16_reads_like_any_other_file(self):
        text = "\ufeff" + ESP51.replace("\n", "\r\n")
        for encoding in ("utf-16-le", "utf-16-be"):
            self.assert_passes(text.encode(encoding))
            result = self.check((text + "CREATE WINDOW X AS SELECT * FROM Depth;").encode(encoding))
            self.assertEqual(findings(result), [("p.ccl", text.count("\n") + 1, "error", "no-key")])

    def test_an_import_is_relative_to_its_importer(self):
        self.write("lib/all.ccl", "IMPORT 'cols.ccl';")
        self.write("lib/cols.ccl", "CREATE SCHEMA Cols (a integer);")
        self.assert_passes("IMPORT 'lib/all.ccl';\n" + READS_SCHEMA)

    def test_faulty_imports(self):
        self.write("cols.ccl", "CREATE SCHEMA Cols (a integer);")
        self.write("circle.ccl", "\nIMPORT 'p.ccl';")
        self.write("streams.ccl", "IMPORT 'cols.ccl';\n\nCREATE INPUT STREAM T SCHEMA Cols;")
        for text, path, line in [
            ("IMPORT 'absent.ccl';", "p.ccl", 1),
            ("IMPORT 'cols.ccl';\nIMPORT './cols.ccl';", "p.ccl", 2),
            ("IMPORT 'circle.ccl';", "circle.ccl", 2),
            ("IMPORT 'streams.ccl';", "streams.ccl", 3),
        ]:
            with self.subTest(text):
                self.assertEqual(findings(self.check(text + READS_SCHEMA)), [(path, line, "error", "import")])

    def test_no_finding_quotes_a_secret(self):
        for properties in [
            "password = hunter2",
            'password = "hunter2"',
            "password = 'a'hunter2'",
            "password 'hunter2'",
            "password = 'hunter2",
            "password = 'hunter2', dirr = 1",
            "password = 12hunter2",
            'url = "db://h?user=a&password=hunter2"',
            "password = 'hunter2' + 1",
        ]:
            with self.subTest(properties):
                result = self.check(
                    "CREATE INPUT STREAM S SCHEMA (a integer);\n"
                    f"ATTACH INPUT ADAPTER R TYPE dsv_in TO S PROPERTIES {properties};"
                )
                self.assertEqual(result.status, 1)
                self.assertNotIn("hunter2", result.stdout + result.stderr)

    def test_a_model_is_held_to_the_rules_once(self):
        self.write(
            "m.xml",
            model(
                '<SourceStream id="A" store="mem"><Column name="k" datatype="int32" key="true"/>'
                '</SourceStream>\n<Store id="one" kind="log" file="f" fullsize="8"/>\n'
                '<Store id="two" kind="log" file="f" fullsize="8"/>'
            ),
        )
        for command in ("check", "convert"):
            self.assertEqual(
                findings(self.aleri2ccl(command, "m.xml")), [("m.xml", 6, "warning", "doubtful")]
            )
