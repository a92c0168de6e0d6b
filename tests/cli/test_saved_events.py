"""Event files as spreadsheets save them: each is read as a clean one is, or refused with its cause."""

from support import ProgramTest

COLUMNS = {
    "id": ("integer", "1"),
    "big": ("long", "1234567890123456"),
    "txt": ("string", "Zoë"),
    "px": ("float", "0.1"),
    "cash": ("money(2)", "-12.50"),
    "due": ("date", "2024-02-01T00:00:00"),
    "seen": ("timestamp", "2024-02-01T13:05:06.250"),
    "ok": ("boolean", "true"),
    "bin": ("binary", "0AFF"),
}
SCHEMA = ", ".join(f"{name} {kind}" for name, (kind, _) in COLUMNS.items())
VALUES = {name: value for name, (_, value) in COLUMNS.items()}
HEADER, ROW = ",".join(VALUES), ",".join(VALUES.values())
CLEAN = f"{HEADER}\n{ROW}\n"


def every_form(values):
    """Files whose one event is in line 2."""
    cells = [f'"{value}"' for value in values.values()]
    yield f"{HEADER}\n{','.join(cells)}\n"
    yield f"\r\nT;i;{';'.join(cells)}\r\n"
    yield "<e>\r<T\r" + "\r".join(f"{name}={cell}" for name, cell in zip(values, cells)) + "/></e>"


class SavedEventsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("p.ccl", f"CREATE INPUT WINDOW T SCHEMA ({SCHEMA}) PRIMARY KEY (id);")

    def run_on(self, content, *options, status=0):
        self.write("T.csv", content)
        return self.aleri2ccl(
            *"run p.ccl --events T.csv --window T --format csv".split(), *options, status=status
        )

    def assert_refused(self, content, line, cause, *options):
        result = self.run_on(content, *options, status=2)
        self.assertEqual(result.stdout, "")
        self.assertRegex(result.stderr, rf"(?s)\AT.csv:{line}:1: error: .*{cause}")

    def test_layouts(self):
        for content in [
            CLEAN.replace(",", ";"),
            CLEAN.replace(",", "\t").encode("utf-16"),
            CLEAN.replace(",", " , "),
            CLEAN.replace("\n", ",,\r\n"),
            f"{HEADER}\n{ROW},\n",
            f'{HEADER}\n{ROW},""\n',
            f"{HEADER.upper()}\n\n,,,,,,,,\n{ROW}\n \n",
            CLEAN + ",".join(['""'] * len(VALUES)),
            f'T,i,{ROW}\n"",""\n',
            f"Trades, 4 May\n\n{CLEAN}",
            f"sep=;\r\n{CLEAN.replace(',', ';')}",
            f"sep=,\nT,i,{ROW}",
            f"{','.join(reversed(VALUES))}\n{','.join(reversed(VALUES.values()))}",
            *every_form(VALUES),
        ]:
            with self.subTest(content):
                result = self.run_on(content)
                self.assertEqual((result.stdout, result.stderr), (CLEAN, ""))

    def test_spellings(self):
        for column, text, *printed in [
            ("id", "1.0"),
            ("id", " +01 "),
            ("cash", "-12.5"),
            ("due", "2024-2-1"),
            ("seen", "2024-02-01 13:05:06.25Z"),
            ("ok", "TRUE"),
            ("px", "1E-1"),
            ("px", "0.30000000000000004", "0.30000000000000004"),
        ]:
            expected = CLEAN.replace(VALUES[column], *printed) if printed else CLEAN
            for content in every_form(VALUES | {column: text}):
                with self.subTest(content):
                    self.assertEqual(self.run_on(content).stdout, expected)

    def test_values_that_do_not_fit_or_are_in_doubt(self):
        for column, text, advice in [
            ("id", "1,234", "nothing between thousands"),
            ("id", "1 234", "nothing between thousands"),
            ("id", "1.234.567", "nothing between thousands"),
            ("px", "1.234,5", "a point for decimals"),
            ("cash", "1,5", "a point for decimals"),
            ("big", "1E+15", "may have rounded"),
            ("big", "1,23457E+15", "may have rounded"),
            ("cash", "(5)", "a plain '-'"),
            ("px", "5-", "a plain '-'"),
            ("px", "\u22125", "a plain '-'"),
            ("px", "#N/A", "Leave the field empty"),
            ("due", "NULL", "Leave the field empty"),
            ("due", "01/02/2024", "which part is the day"),
            ("due", "01-02-24", "which part is the day"),
            ("due", "45323", "count of days"),
            ("due", "2024-02-30", "--date-format"),
            ("seen", "2024-02-01 13:05.5", "--date-format"),
            ("seen", "2024-02-01T13:05:06+02:00", "--date-format"),
            ("seen", "2024-02-01 1:05:06 PM", "--date-format"),
            ("id", "12abc", ""),
            ("big", "9223372036854775808", ""),
            ("cash", "1.005", ""),
            ("px", "0x10", ""),
            ("px", "1e999", ""),
            ("px", "5%", ""),
            ("ok", "2", ""),
            ("bin", "ABC", ""),
        ]:
            for content in every_form(VALUES | {column: text}):
                with self.subTest(content):
                    first, fix = self.run_on(content, status=2).stderr.split("\n", 1)
                    self.assertRegex(first, rf"\AT.csv:2:1: error: column '{column}' must be")
                    self.assertIn(f"not '{text}'", first)
                    self.assertIn(advice, fix)

    def test_a_point_that_may_mark_thousands(self):
        content = CLEAN.replace("\n1,", "\n1.000,")
        self.assertEqual(self.run_on(content).stdout, CLEAN)
        for delimiter in ";\t":
            self.assert_refused(content.replace(",", delimiter), 2, "'1.000'.*Write 1 or 1000")

    def test_a_comma_in_a_number_without_quotes(self):
        self.assert_refused(CLEAN.replace("0.1", "0,1"), 2, "has 10 fields.*comma in a number")
        self.write("p.ccl", "CREATE INPUT WINDOW T SCHEMA (id long, n long, txt string) PRIMARY KEY (id);")
        self.assert_refused("id,n,txt\n1,5,\n2,1,234,\n", 3, "has 4 fields.*comma in a number")
        self.assert_refused("T,i,1,5,\nT,i,2,1,234,\n", 2, "has 6 fields.*comma in a number")
        self.assertEqual(self.run_on("id,n,txt\n1,5,,\n2,1,234,\n").stdout, "id,n,txt\n1,5,\n2,1,234\n")

    def test_what_strptime_would_misread(self):
        def dated(text):
            return CLEAN.replace(VALUES["due"], text)

        for form, good, bad in [
            ("%d/%m/%Y", "01/02/2024", "01/02/24"),
            ("%F %Z", "2024-02-01 UTC", "2024-02-01 EST"),
        ]:
            self.assertEqual(self.run_on(dated(good), "--date-format", form).stdout, CLEAN)
            self.assert_refused(dated(bad), 2, bad, "--date-format", form)

    def test_faults_in_xml(self):
        for text in "a<b", "a & b", "R&D":
            self.assert_refused(f'<!--\r-->\r<T id="1" txt="{text}"/>', 3, "must be escaped")
        content = '<?xml version="1.0" encoding="UTF-8"?>\r<T id="1"/>\r<T id="2" txt="é"/>'
        self.assert_refused(content.encode("latin-1"), 3, "not UTF-8.*in its XML declaration")

    def test_a_last_letter_that_the_encoding_holds_back(self):
        self.write("p.ccl", "CREATE INPUT STREAM T SCHEMA (txt string);")
        text = "txt\nשלום"
        self.assertEqual(self.run_on(text.encode("cp1255"), "--encoding", "CP1255").stdout, f"{text}\n")
