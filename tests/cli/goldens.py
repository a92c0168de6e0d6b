"""The golden cases. Run as a program, this rewrites their expected output.

testdata/**/NAME.xml       a model to convert
testdata/**/NAME.options   more options for `convert`, quoted as in a shell; optional
golden/**/NAME.ccl         its standard output; absent when empty
golden/**/NAME.txt         its standard error; absent when empty
"""

import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

from support import ROOT, decode, encode, run

TESTDATA = ROOT / "testdata"
GOLDEN = ROOT / "golden"
STATUS_BY_FOLDER = {"faulty": 1, "unreadable": 2}
STREAM_BY_SUFFIX = {".txt": "stderr", ".ccl": "stdout"}


@dataclass(frozen=True)
class Case:
    name: Path  # the model, relative to testdata/

    @property
    def options(self):
        return shlex.split(read((TESTDATA / self.name).with_suffix(".options")), comments=True)

    @property
    def is_sound(self):
        return self.name.parts[0] not in STATUS_BY_FOLDER

    def diff(self):
        """The result of comparing the model with its golden, by structure."""
        golden = GOLDEN / self.name.with_suffix(".ccl")
        return run("diff", TESTDATA / self.name, golden, *self.options, cwd=ROOT)

    def convert(self):
        """Each golden's path and the text that belongs in it. The wrong exit status raises."""
        source = TESTDATA / self.name
        result = run("convert", source.relative_to(ROOT), *self.options, cwd=ROOT)
        status = STATUS_BY_FOLDER.get(self.name.parts[0], 0)
        if result.status != status:
            raise AssertionError(f"{self.name} must exit {status}, not {result.status}:\n{result.stderr}")
        return {
            GOLDEN / self.name.with_suffix(suffix): getattr(result, stream)
            for suffix, stream in STREAM_BY_SUFFIX.items()
        }


def read(path):
    return decode(path.read_bytes()) if path.exists() else ""


def cases():
    return [Case(path.relative_to(TESTDATA)) for path in sorted(TESTDATA.rglob("*.xml"))]


def orphans(folder, suffixes):
    """The files of these kinds in `folder` whose model is gone."""
    return [
        path for path in sorted(folder.rglob("*"))
        if path.suffix in suffixes and not (TESTDATA / path.relative_to(folder)).with_suffix(".xml").exists()
    ]


def store(path, text):
    if text and text != read(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encode(text))
        print("wrote", path.relative_to(ROOT))
    elif not text and path.exists():
        path.unlink()
        print("removed", path.relative_to(ROOT))


def update():
    status = 0
    for case in cases():
        try:
            for path, text in case.convert().items():
                store(path, text)
        except AssertionError as error:
            print("not updated:", error, file=sys.stderr)
            status = 1
    for path in orphans(GOLDEN, STREAM_BY_SUFFIX):
        store(path, "")
    return status


if __name__ == "__main__":
    sys.exit(update())
