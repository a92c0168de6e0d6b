"""Running the program under test, which the environment variable ALERI2CCL names."""

import os
import pty
import shlex
import subprocess
import tempfile
import unittest
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STATUSES = (0, 1, 2)
TIMEOUT_SECONDS = 300  # only to end a hang: sanitizers on a busy machine are slow

# By default a sanitizer goes on, or exits with 1, which is also one of the program's own statuses.
STRICT_RUNTIME = {
    "ASAN_OPTIONS": "exitcode=99:detect_leaks=1:detect_stack_use_after_return=1",
    "UBSAN_OPTIONS": "exitcode=99:halt_on_error=1:print_stacktrace=1",
    # With its default history, TSan drops a race whose first access was a whole batch ago.
    "TSAN_OPTIONS": f'exitcode=99:halt_on_error=1:history_size=7:suppressions="{ROOT}/tests/tsan.supp"',
    "G_DEBUG": "fatal-warnings",
    "G_SLICE": "always-malloc",  # GLib's own allocator would hide leaks
}


@dataclass(frozen=True)
class Result:
    status: int
    stdout: str
    stderr: str


def decode(data):
    """Text that keeps every byte, line ends and bad UTF-8 included."""
    return data.decode("utf-8", "surrogateescape")


def encode(content):
    return content if isinstance(content, bytes) else content.encode("utf-8", "surrogateescape")


def program():
    return os.path.abspath(os.environ["ALERI2CCL"])


def environment(additions=None):
    return {**os.environ, **STRICT_RUNTIME, "LC_ALL": "C.UTF-8", "TZ": "UTC", **(additions or {})}


def run(*args, cwd, stdin="", stdout=subprocess.PIPE, env=None, timeout=TIMEOUT_SECONDS, prepare=None):
    """Run the program, with `env` added to the environment, and after `prepare` has run in its process.

    A crash, hang or sanitizer report raises.
    """
    command = [program(), *map(str, args)]
    done = subprocess.run(
        command,
        cwd=cwd,
        input=encode(stdin),
        stdout=stdout,
        stderr=subprocess.PIPE,
        timeout=timeout,
        env=environment(env),
        preexec_fn=prepare,
    )
    result = Result(done.returncode, decode(done.stdout or b""), decode(done.stderr))
    if result.status not in STATUSES:
        raise AssertionError(f"{shlex.join(command)} died with status {result.status}:\n{result.stderr}")
    return result


def run_on_terminal(*args, cwd, env=None):
    """What a run that succeeds shows on standard error, when that is a terminal."""
    screen, terminal = pty.openpty()
    env = environment({"TERM": "xterm", "NO_COLOR": "", **(env or {})})
    with open(screen, "rb", buffering=0) as display:
        with open(terminal, "wb") as stderr:
            subprocess.run(
                [program(), *args], cwd=cwd, stderr=stderr, env=env, check=True, timeout=TIMEOUT_SECONDS
            )
        shown = b""
        with suppress(OSError):  # how a closed terminal ends
            while chunk := display.read(4096):
                shown += chunk
    return decode(shown).replace("\r\n", "\n")


def model(body):
    """A whole document around some streams, with a memory store named `mem` for them."""
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<Platform version="3.0">\n'
        '<Store id="mem" kind="memory"/>\n'
        f"{body}\n"
        "</Platform>\n"
    )


class ProgramTest(unittest.TestCase):
    """A test with a temporary folder of its own, where the program runs."""

    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="aleri2ccl-")))

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encode(content))
        return path

    def read(self, name):
        return decode((self.folder / name).read_bytes())

    def aleri2ccl(self, *args, status=0, **options):
        """Run the program and insist on its exit status. The options are those of `run`."""
        result = run(*args, **{"cwd": self.folder, **options})
        self.assertEqual(result.status, status, f"exit status of {args}; standard error:\n{result.stderr}")
        return result
