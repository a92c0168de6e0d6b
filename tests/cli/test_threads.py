"""Inputs just large enough to start each of the threads. scripts/test-threads runs these under TSan."""

import shutil

from support import ROOT, ProgramTest, model

COLUMNS = '<Column name="id" datatype="int32" key="true"/><Column name="s" datatype="string"/>'
SOURCE = f'<SourceStream id="A" store="mem">{COLUMNS}</SourceStream>\n'
# Both go more than once round the relay's ring. The printer and validate's totals get their threads too.
STREAM_COUNT = 8000
EVENT_COUNT = 15000


def filtered(number):
    return (
        f'<FilterStream id="F{number}" istream="A" store="mem">\n'
        f"  <FilterExpression>A.id > {number}</FilterExpression>\n</FilterStream>\n"
    )


class RelayTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("small.xml", model(SOURCE + filtered(EVENT_COUNT - 2)))
        self.events = "".join(f"A,i,{n},text {n}\n" for n in range(EVENT_COUNT))

    def test_a_large_model_is_converted_and_compared(self):
        self.write("large.xml", model(SOURCE + "".join(map(filtered, range(STREAM_COUNT)))))
        self.aleri2ccl("convert", "large.xml", "-o", "large.ccl")
        self.assertEqual(self.read("large.ccl").count("WHERE"), STREAM_COUNT)
        self.aleri2ccl("diff", "large.xml", "large.ccl")

    def test_faults_on_both_sides_of_the_relay(self):
        streams = "".join(map(filtered, range(STREAM_COUNT // 4))).replace(" > ", " > > ")
        self.write("large.xml", model(SOURCE + streams + "<unclosed>"))
        self.assertIn("[xml]", self.aleri2ccl("convert", "large.xml", status=2).stderr)

    def test_many_events_are_run(self):
        self.write("day.csv", self.events)
        rows = self.aleri2ccl("run", "small.xml", "--events=day.csv", "--window=A", "--format=csv").stdout
        self.assertEqual(rows, "id,s\n" + self.events.replace("A,i,", ""))

    def test_a_bad_event_after_many(self):
        self.write("day.csv", self.events + "A,i,x,y\n")
        result = self.aleri2ccl("run", "small.xml", "--events=day.csv", status=2)
        self.assertIn(f"day.csv:{EVENT_COUNT + 1}", result.stderr)

    def test_many_events_are_validated(self):
        self.write("day.csv", self.events)
        self.assertIn(
            f"{EVENT_COUNT} recorded", self.aleri2ccl("validate", "small.xml", "--events=day.csv").stdout
        )


class JobsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "testdata", self.folder / "in", ignore=shutil.ignore_patterns("unreadable"))
        self.write("in/aleri2ccl.ini", "[allow]\nfull-join-key = known\n")

    def assert_jobs_agree(self, *args, status):
        one, four = (self.aleri2ccl(*args, "--jobs", jobs, status=status) for jobs in (1, 4))
        self.assertEqual(one, four)

    def test_convert_and_diff(self):
        self.assert_jobs_agree("convert", "in", "-o", "out", status=2)
        self.assert_jobs_agree("diff", "in", "out", status=1)

    def test_check(self):
        self.assert_jobs_agree("check", "in", "--format=json", status=2)

    def test_validate(self):
        self.assert_jobs_agree("validate", "in", "--generate=30", status=2)

    def test_report(self):
        for path in sorted((self.folder / "in").rglob("*.xml"))[6:]:
            path.unlink()
        self.assert_jobs_agree("report", "in", "--generate=30", status=1)
