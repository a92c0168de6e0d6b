"""Use installed copies as their users would. scripts/test-install makes them.

Usage: installed.py PACKAGE PREFIX...
"""

import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from cli.support import ROOT, ProgramTest

WARNINGS = ["-Wall", "-Wextra", "-pedantic", "-Werror"]


class Installed(ProgramTest):
    prefix: Path

    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "testdata/join-inner.xml", self.folder / "model.xml")
        self.library = self.find("libaleri2ccl.so")
        self.env = {
            **os.environ,
            "LD_LIBRARY_PATH": str(self.library.parent),
            "PKG_CONFIG_LIBDIR": str(self.library.parent / "pkgconfig"),  # and so no other package
        }

    def find(self, name):
        [path] = self.prefix.rglob(name)
        return path

    def call(self, *command, status=0):
        done = subprocess.run(command, cwd=self.folder, env=self.env, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, f"{command}:\n{done.stderr}")
        return done

    def compile(self, *command):
        flags = self.call(
            "pkg-config", f"--define-variable=prefix={self.prefix}", "--cflags", "--libs", "aleri2ccl"
        )
        self.call(*command, *WARNINGS, *flags.stdout.split(), "-o", "client")

    def completions(self, *words):
        script = (
            'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _aleri2ccl "$1" "${@: -1}" "${@: -2:1}"'
        )
        command = "bash", "-c", script + '; echo "${COMPREPLY[@]}"', self.find("aleri2ccl.bash")
        return self.call(*command, "aleri2ccl", *words).stdout.split()

    def test_program_converts_and_validates(self):
        program = self.prefix / "bin/aleri2ccl"
        self.call(program, "convert", "model.xml", "-o", "model.ccl")
        self.assertEqual(self.read("model.ccl"), (ROOT / "golden/join-inner.ccl").read_text())
        self.call(program, "validate", "model.xml", "model.ccl", "--generate", "2000")
        self.write("wrong.ccl", self.read("model.ccl").replace("INNER JOIN", "LEFT JOIN"))
        self.assertIn(
            "[rows-differ]", self.call(program, "validate", "model.xml", "wrong.ccl", status=1).stderr
        )

    def test_example_builds_and_runs(self):
        self.compile("gcc", "-std=c99", self.find("migrate.c"))
        self.assertRegex(self.call("objdump", "-p", "client").stdout, r"NEEDED +libaleri2ccl\.so\.\d")
        done = self.call("./client", "model.xml")
        self.assertEqual(done.stdout, (ROOT / "golden/join-inner.ccl").read_text())
        self.assertRegex(done.stderr, "2,?000 generated")
        self.assertIn("[unreadable]", self.call("./client", "missing.xml", status=2).stderr)

    def test_header_serves_cxx(self):
        self.write(
            "client.cc", "#include <aleri2ccl.h>\n#include <cstdio>\nint main() { std::puts(a2c_version()); }"
        )
        self.compile("g++", "-std=c++11", "client.cc")
        self.assertEqual(
            self.call("./client").stdout, self.call("pkg-config", "--modversion", "aleri2ccl").stdout
        )

    def test_library_exports_what_the_header_declares(self):
        declared = re.findall(r"(?m)^A2C_API [^(]*?(\w+)\(", self.find("aleri2ccl.h").read_text())
        exported = self.call("nm", "--dynamic", "--defined-only", "--just-symbols", self.library).stdout
        self.assertIn("a2c_convert", declared)
        self.assertCountEqual(exported.split(), declared)

    def test_manual_and_completion_have_every_command_and_option(self):
        sources = "".join(path.read_text() for path in (ROOT / "src/cli").glob("*.c"))
        commands = re.findall(r'const Command \w+ = \{\s*\.name = "(.*?)"', sources)
        options = {"--help", *("--" + name for name in re.findall(r'"([\w-]+)",\s*OPTION_[A-Z]+,', sources))}
        self.write("page.1", self.call("zcat", "--force", self.find("aleri2ccl.1*")).stdout)
        page = self.call("groff", "-man", "-ww", "-Tascii", "-P-cbu", "page.1")
        self.assertEqual(page.stderr, "")
        self.assertCountEqual(re.findall(r"(?m)^   (\w+)$", page.stdout), commands)
        self.assertEqual(set(re.findall(r"(?m)^ {7}(?:-\w, )?(--[\w-]+)", page.stdout)), options)
        self.assertCountEqual(self.completions(""), [*commands, "--help", "--version"])
        self.assertEqual({word for name in commands for word in self.completions(name, "--")}, options)

    def test_completion_offers_values(self):
        self.assertEqual(self.completions("convert", "--target", ""), ["esp51", "hana"])
        self.assertEqual(self.completions("run", "--format", "=", "c"), ["csv"])
        self.assertEqual(self.completions("explain", "full-join-k"), ["full-join-key"])
        self.assertEqual(self.completions("check", "--allow", "full-join-k"), ["full-join-key"])
        self.assertEqual(self.completions("convert", "-o", ""), [])


class Package(unittest.TestCase):
    path: str

    def test_names_what_it_needs(self):
        fields = subprocess.check_output(["dpkg-deb", "--field", self.path], text=True)
        for name in "libc6", "libcsv", "libglib2", "libjansson", "libxml2", "tzdata":
            self.assertRegex(fields, f"(?m)^Depends:.* {name}")
        self.assertIn("\nRecommends: graphviz\n", fields)


def main(package, *prefixes):
    Package.path = package
    cases = [
        type(f"Installed in {path}", (Installed,), {"prefix": Path(path).resolve()}) for path in prefixes
    ]
    suite = unittest.TestSuite(map(unittest.defaultTestLoader.loadTestsFromTestCase, [Package, *cases]))
    result = unittest.TextTestRunner(sys.stdout).run(suite)
    failed = len(result.failures + result.errors)
    print(f"{result.testsRun - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
