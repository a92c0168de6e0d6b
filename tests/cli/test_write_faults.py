"""Whatever goes wrong with an output, no file is left damaged or partial, and the status is not 0."""

import ctypes
import fcntl
import os
import resource
import signal
import subprocess

from support import ProgramTest, environment, model, program

MODEL = model(
    """<DataLocation id="At" type="KDBInput">
  <LocationParam name="server" value="kdb.example"/><LocationParam name="port" value="5001"/>
</DataLocation>
<SourceStream id="A" store="mem">
  <InConnection name="Feed" location="At"><ConnectionParam name="password" value="x"/></InConnection>
  <Column name="id" datatype="int32" key="true"/>
</SourceStream>"""
)
OTHER_CCL = "CREATE INPUT WINDOW A SCHEMA (id integer) PRIMARY KEY (id) KEEP 9 ROWS;\n"
EVENTS = "".join(f"A,i,{n}\n" for n in range(20))

# Each command that writes files: its arguments, and one of its files with what that may have held before.
WRITERS = (
    ("convert m.xml -o out/p.ccl --force", "p.ccl", OTHER_CCL),
    ("diff m.xml out/p.ccl --update", "p.ccl", OTHER_CCL),
    ("run m.xml --events e.csv --out out", "A.csv", "id\n"),
    ("validate m.xml other.ccl --events e.csv --out out", "counterexample.csv", "A,i,1\n"),
    ("report m.xml --events e.csv -o out/r.html --force", "r.html", "old"),
)
PRINTERS = (
    "convert m.xml",
    "check m.xml --format json",
    "diff m.xml other.ccl --format junit",
    "run m.xml --events e.csv",
    "validate m.xml --events e.csv",
    "report m.xml --events e.csv",
)


def limit_files(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def obey_permissions():
    """Root does, once it has given up CAP_DAC_OVERRIDE."""
    capbset_drop, dac_override = 24, 1
    if os.geteuid() == 0 and ctypes.CDLL(None).prctl(capbset_drop, dac_override, 0, 0, 0):
        raise PermissionError


def die_on_writing():
    """The kernel kills this process as soon as it has written anything in out/."""
    folder = os.open("out", os.O_RDONLY)
    os.set_inheritable(folder, True)
    fcntl.fcntl(folder, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(folder, fcntl.F_NOTIFY, fcntl.DN_MODIFY | fcntl.DN_CREATE)


class WriteFaultTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("m.xml", MODEL)
        self.write("other.ccl", OTHER_CCL)
        self.write("e.csv", EVENTS)
        self.out = self.folder / "out"
        self.out.mkdir()

    def outputs(self):
        return {path.name: path.read_text() for path in self.out.iterdir()}

    def reset(self, files):
        for path in self.out.iterdir():
            path.unlink()
        for name, text in files.items():
            self.write(f"out/{name}", text)

    def cases(self):
        """Each writer's arguments, with its file absent and then present, and what the folder holds."""
        for command, name, old in WRITERS:
            for before in ({}, {name: old}):
                self.reset(before)
                yield command.split(), before

    def assert_nothing_written(self, args, before, prepare, reason):
        self.assertRegex(
            self.aleri2ccl(*args, status=2, prepare=prepare).stderr, rf"{reason}.*\[unwritable\]"
        )
        self.assertEqual(self.outputs(), before, args)

    def test_full_disk(self):
        for args, before in self.cases():
            self.assert_nothing_written(args, before, limit_files(8), "too large")

    def test_full_disk_spares_the_ccr(self):
        args = WRITERS[0][0].split()
        self.aleri2ccl(*args)
        self.write("out/p.ccr", "<Configuration><!-- filled in --></Configuration>")
        self.assert_nothing_written(args, self.outputs(), limit_files(8), "p.ccr.*too large")

    def test_read_only_folder(self):
        for args, before in self.cases():
            self.out.chmod(0o555)
            try:
                self.assert_nothing_written(args, before, obey_permissions, "Permission denied")
            finally:
                self.out.chmod(0o755)

    def test_kill_while_writing(self):
        for args, before in self.cases():
            options = {"cwd": self.folder, "env": environment(), "capture_output": True}
            killed = subprocess.run([program(), *args], preexec_fn=die_on_writing, close_fds=False, **options)
            self.assertEqual(killed.returncode, -signal.SIGKILL)
            left = self.outputs()
            self.reset(before)
            subprocess.run([program(), *args], **options)
            self.assertLessEqual(before.keys(), left.keys())
            self.assertLessEqual(set(left.values()), {*before.values(), *self.outputs().values()}, args)

    def test_full_standard_output(self):
        for command in (*PRINTERS, "eval 12345678901", "explain", "--help", "--version", "run --help"):
            for path, prepare in (("/dev/full", None), (self.out / "text", limit_files(8))):
                with self.subTest(command), open(path, "wb") as stdout:
                    result = self.aleri2ccl(*command.split(), status=2, stdout=stdout, prepare=prepare)
                    self.assertIn("cannot write the standard output", result.stderr)

    def test_standard_output_is_an_input(self):
        for command in PRINTERS:
            for name in {"m.xml", "e.csv", "other.ccl"} & set(command.split()):
                before = self.read(name)
                with self.subTest(command), open(self.folder / name, "ab") as stdout:
                    self.assertIn(
                        "also an input", self.aleri2ccl(*command.split(), status=2, stdout=stdout).stderr
                    )
                    self.assertEqual(self.read(name), before)

    def test_output_is_a_link_to_an_input(self):
        self.write("days.txt", "weekendStart 5\n")
        for command, name, _ in WRITERS:
            command += " --calendar days.txt" if "--events" in command else ""
            for source in {"m.xml", "e.csv", "other.ccl", "days.txt"} & set(command.split()):
                for link in (os.link, os.symlink):
                    with self.subTest(command, source=source, link=link):
                        self.reset({})
                        before = self.read(source)
                        link(self.folder / source, self.out / name)
                        self.aleri2ccl(*command.split(), status=2)
                        self.assertEqual((self.read(source), self.outputs()), (before, {name: before}))

    def test_output_is_an_input_by_another_spelling(self):
        self.write("aleri2ccl.ini", "")
        self.write("out/A.csv", "id\n2\n1\n")
        for command in (
            "convert m.xml -o out/../m.xml --force",
            "convert m.xml -o ./aleri2ccl.ini --force",
            "report m.xml -o ./aleri2ccl.ini --force",
            "run m.xml --events out --out ./out/.",
        ):
            self.assertIn("also an input", self.aleri2ccl(*command.split(), status=2).stderr)
        self.assertEqual(
            [*map(self.read, ("m.xml", "aleri2ccl.ini", "out/A.csv"))], [MODEL, "", "id\n2\n1\n"]
        )

    def test_output_is_the_file_on_standard_input(self):
        def redirect():
            os.dup2(os.open("m.xml", os.O_RDONLY), 0)

        self.aleri2ccl("convert", "-", "-o", "m.xml", "--force", status=2, prepare=redirect)
        self.assertEqual(self.read("m.xml"), MODEL)

    def test_output_is_a_link_to_another_model_of_the_folder(self):
        self.write("models/a.xml", MODEL)
        (self.out / "a.ccl").symlink_to(self.write("models/b.xml", MODEL))
        self.aleri2ccl("convert", "models", "-o", "out", "--force", status=2)
        self.assertEqual(self.read("models/b.xml"), MODEL)

    def test_replaced_file_keeps_a_mode_that_the_umask_forbids(self):
        self.write("out/p.ccl", OTHER_CCL).chmod(0o664)
        self.aleri2ccl(*WRITERS[0][0].split(), prepare=lambda: os.umask(0o077))
        self.assertEqual((self.out / "p.ccl").stat().st_mode & 0o777, 0o664)
