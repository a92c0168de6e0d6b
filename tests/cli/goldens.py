"""The golden cases. Run as a program, this rewrites their expected output.

testdata/**/NAME.xml       a model to convert
testdata/**/NAME.options   more options for `convert`, quoted as in a shell; optional
testdata/**/NAME.events    tagged CSV to run it on; optional
golden/**/NAME.ccl         its standard output; absent when empty
golden/**/NAME.txt         its standard error; absent when empty
golden/**/NAME.rows        the rows of every element after those events
"""

import shlex
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from support import ROOT, decode, encode, run

TESTDATA = ROOT / "testdata"
GOLDEN = ROOT / "golden"
STATUS_BY_FOLDER = {"faulty": 1, "unreadable": 2}
STREAM_BY_SUFFIX = {".txt": "stderr", ".ccl": "stdout"}
SUFFIXES = {*STREAM_BY_SUFFIX, ".rows"}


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

    @property
    def events(self):
        return (TESTDATA / self.name).with_suffix(".events")

    def rows(self, suffix=".xml"):
        """Each element's rows as CSV, after the events have run on the model or on its golden CCL."""
        project = ((TESTDATA if suffix == ".xml" else GOLDEN) / self.name).with_suffix(suffix)
        with tempfile.TemporaryDirectory(prefix="aleri2ccl-") as folder:
            result = run("run", project, "--events", self.events, "--out", folder, cwd=ROOT)
            if result.status:
                raise AssertionError(f"{project} did not run:\n{result.stderr}")
            return {path.stem: read(path) for path in sorted(Path(folder).iterdir())}

    def outputs(self):
        """As `convert`, with the rows too."""
        rows = self.rows() if self.events.exists() else {}
        text = "\n".join(f"== {name}\n{table}" for name, table in rows.items())
        return {**self.convert(), GOLDEN / self.name.with_suffix(".rows"): text}


def read(path):
    return decode(path.read_bytes()) if path.exists() else ""


def cases():
    return [Case(path.relative_to(TESTDATA)) for path in sorted(TESTDATA.rglob("*.xml"))]


def orphans(folder, suffixes):
    """The files of these kinds in `folder` whose model is gone."""
    return [
        path
        for path in sorted(folder.rglob("*"))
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
            for path, text in case.outputs().items():
                store(path, text)
        except AssertionError as error:
            print("not updated:", error, file=sys.stderr)
            status = 1
    for path in orphans(GOLDEN, SUFFIXES):
        store(path, "")
    return status


if __name__ == "__main__":
    sys.exit(update())
