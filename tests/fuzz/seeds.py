"""Write each fuzz target's first inputs and its dictionary, from the test data and the docs.

Usage: seeds.py FOLDER, which gets TARGET/ and TARGET.dict
"""

import hashlib
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DIVIDER = b"\n%%\n"
CHECKS = b"SELECT count(*) FROM A EXPECT 0; SELECT s, sum(n) FROM A GROUP BY s ORDER BY s;"
COLUMNS = (
    b'<Column name="id" datatype="int32" key="true"/><Column name="s" datatype="string"/>'
    b'<Column name="n" datatype="int32"/>'
)
# For the inputs A and B of targets.c.
CELLS = b'-1.5e3,2.25,2010-05-04,2010-05-04 12:00:01.123,2010-05-04T12:00:01.123456,60,0aFF,true,"\'=a""b"\n'
EVENTS = [
    b"@time,2010-05-04T09:00:00\nA,i,1,x,3.0\nA,u+shine,1,,4\nA,d,1,,\nB,i," + CELLS,
    b"f,m,d,t,b,i,x,y,s\n" + CELLS,
    b"title\r\nESP_OPS;ESP_FLAGS;ROWTIME;ID;s;n\r\np;s;2010-05-04;1;x;2\r\n;;\r\n",
    "id\ts\tn\n1\t\u00e9\t2\n".encode("utf-16"),
    b'<?xml version="1.0" encoding="ISO-8859-1"?><r><A ESP_OPS="i" id="1" s="\xe9&amp;" n="2"/></r>',
    b'<!-- c --><B f="1" m="2" d="2010-05-04" x="00" y="0" s="" ROWTIME="2010-05-04"/>\n<B/>',
    b"B,i,,,04/05/2010 12:00:01,04/05/2010 12:00:01.5,,,,," + DIVIDER + b"%d/%m/%Y %H:%M:%S",
]


def files(*patterns):
    return [path.read_bytes() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def blocks(language):
    """The examples of the docs that are marked so."""
    pages = b"".join(files("docs/*.md"))
    return [text for mark, text in re.findall(rb"(?ms)^```(\w*)\n(.*?)^```", pages) if mark == language]


def cases(name):
    """The head of a file of cases, and then each case without its title."""
    return re.split(rb"(?m)^== .*\n", (ROOT / "tests/cli" / name).read_bytes())


def scenario_models():
    sources = b'<Store id="store" kind="memory"/>' + b"".join(
        b'<SourceStream id="%c"><COLUMNS/></SourceStream>' % name for name in b"ABC"
    )
    for case in cases("scenarios.txt")[1:]:
        if case.startswith(b"<"):
            text = (sources + re.sub(rb"(?m)^>.*\n", b"", case)).replace(b"<COLUMNS/>", COLUMNS)
            text = re.sub(rb"SAY\((.*?) => (.*?)\);", rb"output [id = ++said; | s = \1; n = \2];", text)
            text = re.sub(rb"<(\w+Stream)(?![^>]* store=)", rb'<\1 store="store"', text)
            yield b'<Platform version="3.0">' + text + b"</Platform>"


def rule_projects():
    head, *rest = cases("rules.txt")
    for case in rest:
        for side in (rb"\1", rb"\2"):
            yield re.sub(rb"(?m)^//.*\n", b"", head) + re.sub(rb"(?s)<<(.*?)~(.*?)>>", side, case)


def all_seeds():
    scenarios = list(scenario_models())
    models = files("testdata/**/*.xml") + blocks(b"xml") + scenarios
    override = b"CREATE OUTPUT WINDOW F PRIMARY KEY DEDUCED AS SELECT * FROM A;"
    projects = files("golden/**/*.ccl") + blocks(b"sql") + list(rule_projects())
    return {
        "model": models + [scenarios[0] + DIVIDER + override],
        "ccl": projects + [b"IMPORT 'second';" + DIVIDER + projects[0], DIVIDER.join(projects[:2])],
        "eval": re.findall(rb"(?m)^([^#\n].*) -> ", files("tests/unit/functions.txt")[0]) + blocks(b"sql"),
        "events": EVENTS,
        "validate": files("testdata/*.xml") + scenarios + [scenarios[0] + DIVIDER + CHECKS],
        "settings": blocks(b"ini") + [text for text in blocks(b"") if b"holiday" in text],
    }


def main(folder):
    for target, seeds in all_seeds().items():
        (folder / target).mkdir(parents=True, exist_ok=True)
        for seed in seeds + files(f"tests/fuzz/cases/{target}-*"):
            (folder / target / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
        text = b" ".join(seeds + (files("docs/commands.md") if target == "settings" else []))
        words = set(re.findall(rb'\b\w{2,20}="[\w ]{1,20}"|[A-Za-z_][\w-]{1,30}|\d{9,20}', text)) | {DIVIDER}
        lines = ('"' + "".join(f"\\x{byte:02x}" for byte in word) + '"\n' for word in sorted(words))
        (folder / f"{target}.dict").write_text("".join(lines))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
