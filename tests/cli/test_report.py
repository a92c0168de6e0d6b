"""`report`: its facts, its record, and the page as a browser shows it."""

import hashlib
import json
import os
from xml.sax.saxutils import escape, quoteattr

from browser import Browser
from support import ROOT, ProgramTest, model

TRADES = model(
    """<SourceStream id="Trades" store="mem">
  <Column name="id" datatype="int32" key="true"/>
  <Column name="book" datatype="string"/>
  <Column name="qty" datatype="int32"/>
</SourceStream>
<FilterStream id="Large" istream="Trades" store="mem">
  <FilterExpression>Trades.qty &gt; 4711</FilterExpression>
</FilterStream>"""
)
BROKEN = TRADES.replace("Trades.qty", "Trades.gone + Trades.lost")
DAY = "Trades,i,1,hush,4712\nTrades,i,2,hush,9000\n"
HOSTILE = "</script><img/src=x/onerror=alert(1)>&amp;'\"{{title}}\\N-->"


def chain(count):
    copies = (f'<CopyStream id="S{n + 1}" istream="S{n}" store="mem"/>\n' for n in range(count - 1))
    source = (
        '<SourceStream id="S0" store="mem"><Column name="id" datatype="int32" key="true"/></SourceStream>'
    )
    return model(source + "".join(copies))


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


class ReportCase(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("m.xml", TRADES)
        self.write("day.csv", DAY)

    def example(self, name):
        return self.write(f"all/{name}.xml", (ROOT / f"testdata/{name}.xml").read_text())

    def estate(self):
        self.write("all/broken.xml", BROKEN)
        self.write("all/plain.xml", TRADES)
        self.example("full-outer-join")

    def edit(self, old, new):
        self.write("p.ccl", self.aleri2ccl("convert", "m.xml").stdout.replace(old, new))

    def facts(self, *args, **options):
        return json.loads(self.aleri2ccl("report", *args, "--format", "json", **options).stdout)


class FactsTest(ReportCase):
    def test_the_summary_counts_models_elements_and_causes(self):
        self.estate()
        self.write("all/torn.xml", TRADES[:-20])
        self.write("all/other.xml", "<project/>")
        facts = self.facts("all", status=2)
        counts = {name: {k: n for k, n in each.items() if n} for name, each in facts["summary"].items()}
        self.assertEqual(counts["models"], {"clean": 1, "warning": 1, "error": 1, "failed": 1})
        self.assertEqual(counts["elements"], {"clean": 5, "warning": 1, "error": 1})
        self.assertEqual(counts["verdicts"], {"equal": 2, "not-run": 2})
        causes = [(each["code"], each["findings"]) for each in facts["causes"]]
        self.assertEqual(causes[0][1], 2)
        self.assertEqual(causes, sorted(causes, key=lambda each: (-each[1], each[0])))
        self.assertIn(("unknown-column", 2), causes)
        self.assertEqual(facts["passed_over"], ["all/other.xml"])

    def test_every_statement_of_the_conversion_is_shown(self):
        facts = self.facts(ROOT / "testdata", "--generate", 20, status=2)
        self.assertGreater(len(facts["models"]), 50)
        for each in facts["models"]:
            if each["conversion"] in ("failed", "error"):
                continue
            with self.subTest(each["path"]):
                ccl = self.aleri2ccl("convert", each["path"], "--allow", "no-ccr").stdout
                self.assertEqual(each["record"]["conversion_sha256"], sha256(ccl))
                shown = [
                    text["text"] for part in each["elements"] + each["definitions"] for text in part["ccl"]
                ]
                self.assertEqual([text for text in shown if text not in ccl], [])
                self.assertEqual("\n".join(shown).count("CREATE "), ccl.count("CREATE "))

    def test_renamed_and_split_elements(self):
        self.write(
            "m.xml",
            TRADES.replace(
                "</SourceStream>", "<FilterExpression>qty &gt; 0</FilterExpression></SourceStream>"
            ),
        )
        [facts] = self.facts("m.xml", "--rename", "Large=Big")["models"]
        self.assertEqual(facts["renamed"], [{"from": "Large", "to": "Big"}])
        self.assertEqual(
            [each["ccl_elements"] for each in facts["elements"]], [["Trades_in", "Trades"], ["Big"]]
        )

    def test_edited_ccl_is_shown_checked_and_validated(self):
        self.edit("4711", "4712")
        self.write("p.ccl", self.read("p.ccl") + "CREATE OUTPUT WINDOW Extra AS SELECT * FROM Large;\n")
        [facts] = self.facts("m.xml", "p.ccl", status=1)["models"]
        large = facts["elements"][1]
        self.assertIn("4712", large["ccl"][0]["text"])
        self.assertEqual((large["ccl"][0]["path"], facts["definitions"][-1]["name"]), ("p.ccl", "Extra"))
        self.assertEqual(facts["conversion"], "error")  # for Extra, which has no key

    def test_an_adapter_that_the_edited_ccl_lacks_is_named(self):
        path = self.example("connectors")
        self.write("p.ccl", self.aleri2ccl("convert", path).stdout.replace("ADAPTER Feed ", "ADAPTER Other "))
        [facts] = self.facts(path, "p.ccl")["models"]
        self.assertEqual([each["absent"] for each in facts["elements"]], [["Feed"], []])

    def test_recorded_data_is_shown_only_on_request(self):
        self.edit("4711", "4712")
        for form in "html", "json":
            args = "report", "m.xml", "p.ccl", "--events", "day.csv", "--format", form
            hidden = self.aleri2ccl(*args, status=1).stdout
            self.assertIn("rows-differ", hidden)
            self.assertNotIn("hush", hidden)
            self.assertIn(",1,hush,4712", self.aleri2ccl(*args, "--show-values", status=1).stdout)

    def test_no_password_is_shown(self):
        path = self.example("connectors")
        self.assertIn("s3cret", path.read_text())
        self.write(
            "p.ccl",
            self.aleri2ccl("convert", path).stdout.replace("PROPERTIES", "PROPERTIES password = 's3cret',"),
        )
        for operands in [path], [path, "p.ccl"]:
            for form in "html", "json":
                text = self.aleri2ccl("report", *operands, "--format", form, "--strict", status=1).stdout
                self.assertIn("******", text)
                self.assertNotIn("s3cret", text)

    def test_a_password_that_references_disguise_is_hidden(self):
        xml = self.example("connectors").read_text()
        self.write("m.xml", xml.replace('"password"', '"p&#97;ssword"').replace("feed:s3", "feed&#58;s3"))
        for form in "html", "json":
            result = self.aleri2ccl("report", "m.xml", "--format", form)
            self.assertIn("bus.example", result.stdout)
            self.assertNotIn("s3cret", result.stdout + result.stderr)

    def test_the_record_has_every_file_option_and_allowance(self):
        self.edit("4711", "4711")
        self.write("checks.sql", "SELECT count(*) FROM Large EXPECT 2;")
        self.write("dumps/Large.csv", "id,book,qty\n1,hush,4712\n2,hush,9000\n")
        self.write("days.txt", "weekendStart 5\n")
        self.write("m.overrides.ccl", "// none yet\n")
        self.write("m.xml", TRADES.replace('id="Large"', 'id="Large" colour="red"'))
        self.write("aleri2ccl.ini", "[allow]\nunknown-attribute:Large = Only the editor reads it.\n")
        args = "--events", "-", "--checks", "checks.sql", "--expect", "dumps", "--calendar", "days.txt"
        facts = self.facts("m.xml", "p.ccl", *args, "--seed", 2**64 - 1, "--allow", "password", stdin=DAY)
        names = "m.xml m.overrides.ccl p.ccl checks.sql dumps/Large.csv days.txt aleri2ccl.ini".split()
        record = facts["record"]
        self.assertEqual(
            {each["path"]: each["sha256"] for each in record["files"]},
            {"<stdin>": sha256(DAY), **{name: sha256(self.read(name)) for name in names}},
        )
        self.assertEqual(record["options"][0]["options"]["seed"], str(2**64 - 1))
        self.assertEqual(
            [(each["allows"], each["reason"], each["findings"]) for each in record["allowances"]],
            [("password", None, 0), ("unknown-attribute:Large", "Only the editor reads it.", 1)],
        )
        self.assertEqual(facts["models"][0]["conversion"], "allowed")
        self.assertEqual(self.aleri2ccl("--version").stdout, f"aleri2ccl {facts['version']}\n")

    def test_a_piped_model_is_converted_and_validated(self):
        [facts] = self.facts("-", stdin=TRADES)["models"]
        self.assertEqual(facts["validation"]["verdict"], "equal")
        self.assertEqual(
            facts["record"]["files"], [{"path": "<stdin>", "sha256": sha256(TRADES), "bytes": len(TRADES)}]
        )


class OutputTest(ReportCase):
    def test_every_run_gives_the_same_bytes(self):
        self.estate()
        first = self.aleri2ccl("report", "all", "--jobs", 1, status=1).stdout
        self.assertEqual(
            first, self.aleri2ccl("report", "all", "--jobs", 3, status=1, env={"TZ": "Asia/Tokyo"}).stdout
        )

    def test_only_an_earlier_report_is_replaced_unasked(self):
        for form in "html", "json", "html":
            self.aleri2ccl("report", "m.xml", "-o", "r", "--format", form)
        self.assertIn("[output-exists]", self.aleri2ccl("report", "m.xml", "-o", "day.csv", status=2).stderr)
        self.aleri2ccl("report", "m.xml", "--events", "day.csv", "-o", "day.csv", "--force", status=2)
        self.assertEqual(self.read("day.csv"), DAY)
        self.aleri2ccl("report", "m.xml", "-o", "day.csv", "--force")
        self.assertEqual(self.read("day.csv"), self.read("r"))

    def test_a_job_that_fails_writes_nothing(self):
        self.estate()
        (self.folder / "empty").mkdir()
        for args in ["gone.xml"], ["empty"], ["all", "--ignore", "qty"], ["m.xml", "m.xml"]:
            self.aleri2ccl("report", *args, "-o", "r.html", status=2)
            self.assertFalse((self.folder / "r.html").exists(), args)

    def test_without_dot_the_page_says_what_is_missing(self):
        os.chmod(self.write("bin/dot", "#!/bin/sh\nexit 1\n"), 0o755)
        for folder, lack in ("nowhere", "dot is not installed"), ("bin", "dot failed"):
            page = self.aleri2ccl("report", "m.xml", env={"PATH": str(self.folder / folder)}).stdout
            self.assertIn(lack, page)
            self.assertIn("CREATE OUTPUT WINDOW Large", page)


class PageTest(ReportCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(Browser())

    def show(self, *args, status=0):
        self.aleri2ccl("report", *args, "-o", "r.html", status=status)
        self.browser.faults.clear()
        self.browser.open(self.folder / "r.html")
        self.addCleanup(lambda: self.assertEqual(self.browser.faults, []))
        return self.browser

    def test_search_and_filters(self):
        self.estate()
        page = self.show("all", status=1)
        self.assertEqual(page.texts(".headline strong"), ["2 of 3 models passed."])
        page.enter("search", "LARGE")
        self.assertEqual(page.texts(".path"), ["all/broken.xml", "all/plain.xml"])
        page.enter("verdict", "equal")
        self.assertEqual(page.texts(".path"), ["all/plain.xml"])
        page.click("a[href='#models'][data-search='unknown-column']")
        page.click("#expand")
        self.assertEqual(page.texts(".model[open] .name"), ["Large"])

    def test_what_was_not_run_has_one_spelling(self):
        self.estate()
        page = self.show("all", status=1)
        self.assertEqual(
            [text for text in page.texts(".legend li") if "run" in text], ["not run 1", "not run 2"]
        )
        page.enter("verdict", "not-run")
        self.assertEqual(page.texts(".path"), ["all/broken.xml"])

    def test_an_unused_setting_is_shown_and_fails_under_strict(self):
        self.write("aleri2ccl.ini", "[options gone.xml]\ntarget = hana\n")
        self.assertEqual(self.show("m.xml").texts(".headline strong"), ["1 of 1 model passed."])
        page = self.show("m.xml", "--strict", status=1)
        self.assertEqual(page.texts(".headline strong"), ["1 of 1 model passed, but the run failed."])
        self.assertEqual(page.texts(".cause code"), ["unused-setting"])
        self.assertEqual(self.facts("m.xml", "--strict", status=1)["status"], 1)

    def test_a_finding_follows_its_line(self):
        self.write("m.xml", BROKEN)
        page = self.show("m.xml", status=1)
        self.assertIn("Trades.gone", page.texts(".marked li:last-child")[0])
        self.assertIn("'gone'", page.texts(".marked + .finding")[0])
        self.assertEqual(
            page.texts(".node[data-tone=error] title, .node[data-tone=error] text")[-2:],
            ["Large", "filter · error"],
        )

    def test_hostile_text_stays_text(self):
        xml = TRADES.replace('id="Large"', f"id={quoteattr(HOSTILE)}")
        path = HOSTILE.replace("/", "") + ".xml"
        self.write(f"all/{path}", xml.replace("4711", f"4711 /* {escape(HOSTILE)} */"))
        self.write("aleri2ccl.ini", "[allow]\nname-changed = </td></script><img src=x>\n")
        page = self.show("all")
        self.assertEqual(page.texts(".path"), [f"all/{path}"])
        self.assertIn(HOSTILE, page.texts(".name"))
        self.assertIn(HOSTILE[:20], page.texts(".node")[1])
        self.assertIn("</td></script><img src=x>", page.texts("#record td"))
        self.assertEqual(page.evaluate("[document.images.length, document.scripts.length]"), [0, 1])

    def test_dark_mode_and_print(self):
        self.estate()
        page = self.show("all", status=1)

        def is_dark():
            return page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 128")

        self.assertFalse(is_dark())
        page.click("#theme")
        self.assertTrue(is_dark())
        self.addCleanup(page.call, "Emulation.setEmulatedMedia", media="")
        page.call("Emulation.setEmulatedMedia", media="print")
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        self.assertFalse(is_dark())
        self.assertEqual(page.texts(".name").count("Large"), 2)
        self.assertEqual(page.texts("button"), [])

    def test_a_long_list_of_remarks_is_folded(self):
        self.write("m.xml", chain(1200))
        self.write("none.csv", "")
        page = self.show("m.xml", "--events", "none.csv", status=1)
        page.click(".model details:not(.sheet) summary")
        self.assertEqual(page.texts(".model details .remarks b"), [f"S{n}" for n in range(1000, 1200)])

    def test_a_large_model_is_packed_and_opens(self):
        self.write("m.xml", chain(6000))
        page = self.show("m.xml", "--generate", 10)
        self.assertLess(len(self.read("r.html")), 3 << 20)
        self.assertEqual(len(page.texts(".node")), 120)
        self.assertNotIn("WINDOW S5999", self.read("r.html"))
        page.enter("search", "S5999")
        page.click(".sheet:not([hidden]) summary")
        self.assertEqual(page.texts(".sheet[open] .name"), ["S5999"])
        page.click(".node[data-index='7']")
        self.assertEqual(page.texts(".chosen .name"), ["S7"])
