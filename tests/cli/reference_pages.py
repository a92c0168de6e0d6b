"""The pages of the manual that are made from tables in src/. Run as a program, this rewrites them."""

import ast
import re
from textwrap import dedent

from goldens import store
from support import ROOT

STRING = r'"(?:[^"\\]|\\.)*"'
SEVERITIES = {"NOTE": "note", "WARNING": "warning", "ERROR": "error", "GAP": "gap", "FATAL": "fatal"}
NULL_RULES = {"PASS": "passes", "STRICT": "passes, may fail", "SKIP": "skips", "NEVER": "never", "OWN": "own"}

DIAGNOSTICS_INTRODUCTION = """\
    # Diagnostics

    `aleri2ccl explain CODE` prints any of these. [Commands](commands.md#diagnostics) explains the severities;
    a *gap* and a *fatal* finding are both printed as `error`.
    """

FUNCTIONS_INTRODUCTION = """\
    # Functions

    Names are matched without regard to case. A call is written with the name in the first column, or with the
    one marked *hana* under `--target hana`. Rows of one name differ in their number of arguments.

    A signature is `result(parameter, ...)`: `x?` is optional, `x...` is one or more, and `x?...` any number.
    Arguments that share a capital letter get one common type.

    | Word | Stands for |
    |---|---|
    | `T`, `scalar` | any scalar |
    | `N`, `W` | a number; an integer or a long |
    | `I`, `S` | an instant; a string or binary |
    | `V`, `any` | anything |
    | `container` | a vector or a dictionary |
    | `key`, `value`, `row` | the first argument's key, value or record type |
    | `field` | the bare name of a column of the first argument |
    | `label` | a bare name, or `value AS name` |
    | `first`, `mean` | the first argument's type; the common type, or float if that is whole |
    | `own` | a type that the function works out from its arguments |

    The last column says when a result is taken to be null, which decides where a comparison needs a `CASE`.

    | Nulls | The result is null |
    |---|---|
    | passes | just when an argument is |
    | passes, may fail | when an argument is, and for some other arguments |
    | skips | only when every argument is |
    | never | never |
    | own | by a rule of the function's own |
    """


def sections(path, macro):
    """Each comment that has rows right below it, with the arguments of those rows."""
    text = (ROOT / path).read_text()
    found = []
    for title, row in re.findall(rf'(?m)^(?:// (.*)\n)?{macro}\(((?:{STRING}|[^")])*)\)', text):
        if title:
            found.append((title, []))
        arguments = re.findall(rf"((?:{STRING}\s*)+)|(\w+)", row)
        found[-1][1].append([word or ast.literal_eval(f"({strings})") for strings, word in arguments])
    return found


def prose(text):
    return re.sub(r"[\\|<*`]", r"\\\g<0>", text)


def diagnostic_cells(_id, code, gravity, advice, explanation):
    return f"`{code}`", SEVERITIES[gravity], prose(explanation), prose(advice)


def function_cells(_id, name, hana_name, aliases, _role, nulls, signature):
    others = [f"`{hana_name}` (*hana*)"] * bool(hana_name) + [f"`{alias}`" for alias in aliases.split()]
    return f"`{name}`", ", ".join(others), f"`{signature}`", NULL_RULES[nulls]


def page(introduction, path, macro, headings, cells):
    lines = [f"<!-- Made from {path} by scripts/update-docs. -->", dedent(introduction).rstrip()]
    for title, rows in sections(path, macro):
        lines += ["", f"## {title}", "", f"| {' | '.join(headings)} |", "|---" * len(headings) + "|"]
        lines += [f"| {' | '.join(cells(*row))} |" for row in rows]
    return "\n".join(lines) + "\n"


def pages():
    return {
        ROOT
        / "docs/diagnostics.md": page(
            DIAGNOSTICS_INTRODUCTION,
            "src/base/diagnostics.def",
            "DIAGNOSTIC",
            ("Code", "Severity", "Meaning", "What to do"),
            diagnostic_cells,
        ),
        ROOT
        / "docs/functions.md": page(
            FUNCTIONS_INTRODUCTION,
            "src/ir/builtins.def",
            "BUILTIN",
            ("Name", "Other names", "Signature", "Nulls"),
            function_cells,
        ),
    }


if __name__ == "__main__":
    for path, text in pages().items():
        store(path, text)
