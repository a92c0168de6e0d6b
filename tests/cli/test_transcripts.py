"""The terminal sessions that the manual shows are run, and must give the output that it shows.

In a `console` block, `$ ` starts a command, and a line `...` stands for any lines of output. A command that
fails must be followed by `echo $?`. A page's commands share one shell, and copies of the checkout's models.
"""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from support import ROOT, TIMEOUT_SECONDS, ProgramTest, decode, environment, program
from test_docs import blocks

STEP = re.compile(r"^\$ (.*<<'EOF'\n(?:.*\n)*?EOF|.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
SHOW_STATUS = "echo $?"


@dataclass(frozen=True)
class Step:
    command: str
    output: str

    def gives(self, output):
        parts = re.split(r"(?m)^\.\.\.\n", self.output)
        return bool(re.fullmatch(r"(?:.*\n)*".join(map(re.escape, parts)), output))


def script_of(steps):
    """Each command sees the status of the one before, and its output and status each end in a NUL."""
    return "".join(
        f'(exit "${{status:-0}}")\n{step.command}\nstatus=$?; printf "\\0%s\\0" $status\n' for step in steps
    )


class Transcripts(ProgramTest):
    def replay(self, page):
        text = "".join(blocks(page, "console"))
        steps = [Step(*parts) for parts in STEP.findall(text)]
        self.assertTrue(steps)
        self.assertEqual("".join(f"$ {step.command}\n{step.output}" for step in steps), text)
        for name in "examples", "testdata":
            shutil.copytree(ROOT / name, self.folder / name)
        shell = subprocess.run(
            ["bash", "-c", script_of(steps)],
            cwd=self.folder,
            env=environment({"PATH": f"{Path(program()).parent}:{os.environ['PATH']}"}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=TIMEOUT_SECONDS,
        )
        fields = decode(shell.stdout).split("\0")[:-1]
        following = [step.command for step in steps[1:]] + [None]
        for step, output, status, then in zip(steps, fields[::2], fields[1::2], following, strict=True):
            with self.subTest(step.command):
                if not step.gives(output):
                    self.assertEqual(output, step.output)
                if then != SHOW_STATUS:
                    self.assertEqual(status, "0")

    def test_readme(self):
        self.replay("README.md")

    def test_walkthrough(self):
        self.replay("docs/walkthrough.md")

    def test_only_a_line_of_dots_hides_output(self):
        step = Step("", "a\n...\nz.\n")
        self.assertTrue(step.gives("a\nb\nc\nz.\n"))
        for output in "a\nb\nzz\n", "a\nz.\nmore\n", "b\nz.\n":
            self.assertFalse(step.gives(output), output)
