"""What every good command line does: help, suggestions, standard input, quiet, colour and closed pipes."""

import os
import re
import shlex
import signal
import subprocess

from support import ROOT, TIMEOUT_SECONDS, ProgramTest, environment, model, program, run, run_on_terminal

SOURCE = '<SourceStream id="T" store="mem" {}><Column name="{}" datatype="int32" key="true"/></SourceStream>'
CLEAN = model(SOURCE.format("", "id"))
WARNED = model(SOURCE.format('insertOnly="true"', "order"))  # and a note on the name
FAULTY = model(SOURCE.format('restrictAccess="query:risk"', "order"))


class Help(ProgramTest):
    def commands(self):
        names = re.findall(r"(?m)^  ([a-z]+)  +[A-Z]", self.aleri2ccl("--help").stdout)
        self.assertIn("validate", names)
        return names

    def test_every_way_of_asking_gives_the_same_help(self):
        for words in ["help"], ["-h"], ["help", "help"]:
            self.assertEqual(self.aleri2ccl(*words), self.aleri2ccl("--help"))
        for name in self.commands():
            text = self.aleri2ccl(name, "--help").stdout
            self.assertIn(f"aleri2ccl {name} [OPTION...]", text)
            self.assertEqual(self.aleri2ccl("help", name).stdout, text)
            self.assertEqual(self.aleri2ccl(name, "-h").stdout, text)

    def test_every_command_has_examples_that_it_accepts(self):
        for name in self.commands():
            examples = self.aleri2ccl("help", name).stdout.partition("Examples:\n")[2].strip().splitlines()
            self.assertTrue(examples, name)
            for example in examples:
                words = shlex.split(example.partition(" > ")[0])
                self.assertEqual(words[:2], ["aleri2ccl", name])
                self.write("models/m.xml", CLEAN)
                self.assertNotIn("[usage]", run(*words[1:], cwd=self.folder).stderr, example)

    def test_the_manual_names_every_command_and_option(self):
        page = (ROOT / "docs/commands.md").read_text()
        for name in self.commands():
            self.assertIn(f"\n## {name}\n", page)
            for option in re.findall(r"(?m)^  (?:-\w, )?(--[a-z-]+)", self.aleri2ccl("help", name).stdout):
                self.assertRegex(page, rf"{option}[ `]")

    def test_version_is_the_projects(self):
        version = re.search(r"(?m)^  version: '(.*)'", (ROOT / "meson.build").read_text())[1]
        self.assertEqual(self.aleri2ccl("--version").stdout, f"aleri2ccl {version}\n")


class Mistakes(ProgramTest):
    def refusal(self, line):
        result = self.aleri2ccl(*line.split(), status=2)
        self.assertEqual(result.stdout, "")
        return result.stderr

    def test_a_near_miss_gets_a_suggestion(self):
        for line, meant in {
            "covnert m.xml": "convert",
            "val m.xml": "validate",
            "help chekc": "check",
            "--verison": "--version",
            "convert m.xml --froce": "--force",
            "convert m.xml -strict": "--strict",
            "convert m.xml --out=x": "--output",
            "check m.xml --hlep": "--help",
            "check m.xml --format sarf": "sarif",
            "run m.xml --events e --format CSV": "csv",
            "convert m.xml --target=esp5": "esp51",
            "convert m.xml --allow insertonly": "insert-only",
            "explain full-join": "full-join-key",
        }.items():
            self.assertIn(f"Did you mean '{meant}'?", self.refusal(line), line)

    def test_anything_else_points_to_the_right_help(self):
        self.assertIn("Run 'aleri2ccl --help'.", self.refusal("migrate"))
        for line in "check m.xml --force", "check m.xml -z", "check m.xml --format yaml", "check":
            self.assertIn("Run 'aleri2ccl check --help'.", self.refusal(line), line)

    def test_the_value_of_an_unknown_option_is_not_repeated(self):
        self.assertIn("no option '--password' ", self.refusal("convert m.xml --password=s3cret"))

    def test_a_flag_takes_no_value(self):
        self.write("m.xml", CLEAN)
        self.write("m.ccl", "edited")
        self.assertIn("--force takes no value", self.refusal("convert m.xml -o m.ccl --force=false"))
        self.assertIn("--strict takes no value", self.refusal("check m.xml --no-strict=false"))
        self.assertEqual(self.read("m.ccl"), "edited")

    def test_operands_out_of_place(self):
        self.write("m.xml", CLEAN)
        self.assertIn("expected a command, such as 'convert', before 'm.xml'", self.refusal("m.xml"))
        self.assertIn("the model comes first", self.refusal("validate m.ccl m.xml"))

    def test_a_missing_folder_is_one_error(self):
        self.write("in/a.xml", CLEAN)
        self.write("in/b.xml", CLEAN)
        for command in "diff", "validate", "report":
            self.assertEqual(
                re.findall(r"(?m)^(\S+): error", self.refusal(f"{command} in absent")), ["absent"]
            )


class StandardInput(ProgramTest):
    def test_a_dash_stands_for_each_file(self):
        self.write("m.xml", CLEAN)
        self.write("m.ccl", self.aleri2ccl("convert", "m.xml").stdout)
        self.write("faulty.xml", FAULTY)
        self.write("other.ccl", self.read("m.ccl").replace("INTEGER", "LONG"))
        self.write("e.csv", "T,i,7\n")
        self.write("rows.csv", "id\n8\n")
        self.write("q.sql", "SELECT count(*) FROM T EXPECT 5;")
        self.write("s.sql", "SELECT 6 * 7;")
        for line, name, status in (
            ("convert {}", "m.xml", 0),
            ("check {}", "faulty.xml", 1),
            ("check {}", "m.ccl", 0),
            ("diff {} other.ccl", "m.xml", 1),
            ("diff m.xml {}", "other.ccl", 1),
            ("eval --file {}", "s.sql", 0),
            ("report {} -o r.html --events e.csv", "faulty.xml", 1),
            ("run {} --events e.csv", "m.ccl", 0),
            ("run m.xml --events {}", "e.csv", 0),
            ("run m.xml --events T={}", "rows.csv", 0),
            ("validate {} m.ccl --events e.csv", "m.xml", 0),
            ("validate m.xml {} --events e.csv", "other.ccl", 1),
            ("validate m.xml --events {}", "e.csv", 0),
            ("validate m.xml --events T={}", "rows.csv", 0),
            ("validate m.xml --events e.csv --checks {}", "q.sql", 1),
        ):
            with self.subTest(line):
                named = self.aleri2ccl(*line.format(name).split(), status=status)
                piped = self.aleri2ccl(*line.format("-").split(), stdin=self.read(name), status=status)
                self.assertEqual(piped.stdout.replace("<stdin>", "-"), named.stdout.replace(name, "-"))
                self.assertEqual(piped.stderr.replace("<stdin>", "-"), named.stderr.replace(name, "-"))
        self.assertEqual(self.aleri2ccl("eval", "-", stdin="SELECT 6 * 7;").stdout, "42\n")

    def test_a_piped_calendar_serves_both_sides_of_every_model(self):
        source = SOURCE.format("", "id") + (
            '<ComputeStream id="Days" istream="T">'
            '<ColumnExpression name="id" key="true">T.id</ColumnExpression>'
            "<ColumnExpression name=\"open\">businessDay('days', undate('2010-12-24 00:00:00'))"
            "</ColumnExpression></ComputeStream>"
        )
        self.write("in/a.xml", model(source))
        self.write("in/b.xml", model(source))
        self.write("e.csv", "T,i,7\n")
        for calendar, total in ("", '"open":[1,1]'), ("holiday 2010-12-24\n", '"open":[0,0]'):
            result = self.aleri2ccl(*"validate in --events e.csv --calendar days=-".split(), stdin=calendar)
            self.assertEqual(result.stdout.count(total), 2, result.stdout)
        unnamed = self.aleri2ccl("validate", "in", "--calendar", "-", status=2)
        self.assertIn("--calendar NAME=-", unnamed.stderr)

    def test_it_is_never_read_twice(self):
        self.write("in/m.xml", CLEAN)
        for line in (
            "check - -",
            "diff - -",
            "run - --events T=-",
            "run in/m.xml --events - -",
            "run in/m.xml --events - --calendar days=-",
            "validate - --checks -",
            "validate in --checks -",
            "validate in --events T=-",
        ):
            self.assertRegex(self.aleri2ccl(*line.split(), stdin=CLEAN, status=2).stderr, r"once.*\[usage\]")


class Quiet(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("in/warned.xml", WARNED)

    def test_what_passes_is_silent(self):
        for line in (
            "convert in -o out",
            "check in",
            "diff in out",
            "validate in",
            "validate in/warned.xml",
            "report in -o r.html",
        ):
            loud, quiet = self.aleri2ccl(*line.split()), self.aleri2ccl(*line.split(), "--quiet")
            self.assertTrue(loud.stdout + loud.stderr, line)
            self.assertEqual(quiet.stdout + quiet.stderr, "", line)

    def test_results_and_documents_stay(self):
        self.write("e.csv", "T,i,7\nT,i,7\n")
        for line in "convert in/warned.xml", "run in/warned.xml --events e.csv", "check in --format json":
            loud, quiet = self.aleri2ccl(*line.split()), self.aleri2ccl(*line.split(), "-q")
            self.assertTrue(loud.stdout and loud.stderr, line)
            self.assertEqual((quiet.stdout, quiet.stderr), (loud.stdout, ""), line)
        self.assertEqual(self.aleri2ccl("eval", "1 - 2", "-q").stdout, "-1\n")

    def test_what_fails_is_shown_without_its_notes(self):
        self.write("in/faulty.xml", FAULTY)
        for options, codes in ([], ["access-control"]), (["--strict"], ["access-control", "insert-only"]):
            stderr = self.aleri2ccl("check", "in", "-q", *options, status=1).stderr
            self.assertEqual(re.findall(r"(?m)\[([a-z-]+)\]$", stderr), codes)
            self.assertIn("Checked 2 files", stderr)

    def test_a_verdict_that_fails_is_shown(self):
        self.write("e.csv", "")
        result = self.aleri2ccl("validate", "in", "-q", "--events", "e.csv", status=1)
        self.assertIn("its conversion: unverified", result.stdout)


class Terminal(ProgramTest):
    def test_colour_needs_a_terminal_and_no_refusal(self):
        self.write("m.xml", WARNED)
        plain = self.aleri2ccl(
            "convert", "m.xml", "-o", "m.ccl", env={"TERM": "xterm", "NO_COLOR": ""}
        ).stderr
        coloured = run_on_terminal("convert", "m.xml", "-o", "m.ccl", cwd=self.folder)
        self.assertNotEqual(coloured, plain)
        self.assertEqual(re.sub("\033\\[[0-9;]*m", "", coloured), plain)
        for env in {"NO_COLOR": "1"}, {"TERM": "dumb"}:
            self.assertEqual(
                run_on_terminal("convert", "m.xml", "-o", "m.ccl", cwd=self.folder, env=env), plain
            )

    def test_quiet_shows_no_progress(self):
        self.write("in/m.xml", CLEAN)
        self.assertIn("Checking 1 of 1", run_on_terminal("check", "in", cwd=self.folder))
        self.assertEqual(run_on_terminal("check", "in", "-q", cwd=self.folder), "")

    def test_a_closed_pipe_ends_the_program_quietly(self):
        self.write("m.xml", CLEAN)
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for line in "convert m.xml", "explain", "help check", "check m.xml --format json":
            for is_restored in True, False:  # Python ignores the signal, and a child inherits that
                done = subprocess.run(
                    [program(), *line.split()],
                    cwd=self.folder,
                    stdout=writer,
                    stderr=subprocess.PIPE,
                    restore_signals=is_restored,
                    env=environment(),
                    timeout=TIMEOUT_SECONDS,
                )
                self.assertEqual((done.returncode, done.stderr), (-signal.SIGPIPE, b""), line)
