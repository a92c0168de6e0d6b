"""Every single fault that can be seeded into the text of a converted project."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

KINDS = (
    "operator",
    "constant",
    "join kind",
    "key",
    "column",
    "aggregate",
    "KEEP size",
    "interval",
    "SPLASH statement",
)

NUMBER = r"(?<![\w.])\d+(?:\.\d+)?"
TIME_UNITS = ("MILLISECONDS", "SECONDS", "MINUTES", "HOURS")
QUOTED_OR_COMMENT = re.compile(r"""'(?:\\.|[^'\\])*'|"[^"]*"|//[^\n]*|/\*.*?\*/""", re.DOTALL)
# The printer puts a blank line between definitions, and indents any that it puts inside one.
DEFINITION = re.compile(
    r"(?ms)^(?:CREATE (?:\w+ )*?(?:WINDOW|STREAM|FLEX)|DECLARE)\b.*?(?=\n\n(?: *\n)*\S|\Z)"
)
ELEMENT_NAME = re.compile(r'(?:WINDOW|STREAM) ("[^"]*"|\w+)')
SIMPLE_STATEMENT = re.compile(
    r"(?m)^ +((?:output|return|break|continue|exit)\b|[\w.\[\]]+(?: :=|\+\+|--)|(?!if|for|while|switch)\w+\()"
)

COMPARISONS = ("=", "<>", "<", "<=", ">", ">=")
OPERATORS = (COMPARISONS, ("+", "-", "*", "/", "%"), ("AND", "OR"), ("&&", "||"))
DIRECTIONS = (("++", "--"), ("ASC", "DESC"), ("asc", "desc"))
JOINS = (("INNER", "LEFT", "RIGHT", "FULL"),)
AGGREGATES = (("sum", "min", "max", "avg", "count", "first", "last"),)
OPCODES = (("insert", "update", "upsert", "delete", "safedelete"),)


class Site(NamedTuple):
    """A piece of a definition, and the wrong things that could be written there."""

    kind: str
    start: int
    end: int
    replacements: list[str]


class Fault(NamedTuple):
    kind: str
    element: str
    start: int
    end: int
    replacement: str
    site: str  # the element and the line, with [-the piece-] marked; it outlasts changes elsewhere
    siblings: int  # how many faults share the site

    def seeded_into(self, ccl: str) -> str:
        return ccl[: self.start] + self.replacement + ccl[self.end :]

    def __str__(self) -> str:
        return f"{self.site} => {squeezed(self.replacement) or 'nothing'}"


def squeezed(text: str) -> str:
    return " ".join(text.split())


def masked(ccl: str) -> str:
    """Of the same length, with comments blanked, and underscores for all that is between quotes."""

    def mask(match: re.Match[str]) -> str:
        text = match[0]
        return re.sub(r".", " ", text) if text[0] == "/" else text[0] + "_" * (len(text) - 2) + text[0]

    return QUOTED_OR_COMMENT.sub(mask, ccl)


def end_of(code: str, start: int, closer: str) -> int:
    """The place of the first `closer` outside any brackets that open after `start`, or -1."""
    depth = 0
    for place in range(start, len(code)):
        if code[place] == closer and not depth:
            return place
        depth += (code[place] in "([{") - (code[place] in ")]}")
    return -1


def columns_by_qualifier(code: str) -> dict[str, set[str]]:
    """The columns of each element, and those that are used after each alias or variable."""
    columns: dict[str, set[str]] = defaultdict(set)
    for match in re.finditer(r"(?:WINDOW|STREAM) (\w+)\s+SCHEMA \(", code):
        schema = code[match.end() : end_of(code, match.end(), ")")]
        columns[match[1]].update(re.findall(r"(\w+) [A-Z]", schema))
    for qualifier, column in re.findall(r"([A-Za-z]\w*)\.(\w+)", code):
        columns[qualifier].add(column)
    return columns


def swaps(
    kind: str, code: str, groups: tuple[tuple[str, ...], ...], before: str, after: str
) -> Iterator[Site]:
    for group in groups:
        for match in re.finditer(f"{before}({'|'.join(map(re.escape, group))}){after}", code):
            yield Site(kind, *match.span(1), [word for word in group if word != match[1]])


def removals(kind: str, code: str, pattern: str) -> Iterator[Site]:
    return (Site(kind, *match.span(), [""]) for match in re.finditer(pattern, code))


def operator_sites(code: str) -> Iterator[Site]:
    for site in swaps("operator", code, OPERATORS, r"(?<!SELECT)\s", " "):
        names_field = re.search(r"[\[;|]\s*\w+ \Z", code[: site.start]) and code[site.start : site.end] == "="
        if not names_field:
            yield site
    yield from swaps("operator", code, DIRECTIONS, r"(?<![A-Za-z]{2}(?=[A-Za-z]))", r"(?![A-Za-z]{2})")
    yield from removals("operator", code, r"\bNOT |!(?=\w)|(?<=[ (])-(?=[\w(])")


def number_sites(code: str) -> Iterator[Site]:
    """Each is out by one in its last digit, or by a factor of two."""
    for match in re.finditer(NUMBER, code):
        before, after = code[: match.start()], code[match.end() :]
        if re.search(r"(MONEY|DECIMAL)\([\d, ]*\Z", before):
            continue
        unit = re.match(rf"(?i) ({'|'.join(TIME_UNITS)})\b", after)
        is_size = re.match(r" (ROWS|events)\b", after) or before.endswith("SLACK ")
        number = Decimal(match[0])
        step = Decimal(1).scaleb(-len(match[0].partition(".")[2]))
        others = {number + step, abs(number - step), number * 2, number / step // 2 * step} - {number}
        kind = "interval" if unit else "KEEP size" if is_size else "constant"
        yield Site(kind, *match.span(), [f"{other:f}" for other in sorted(others)])
    yield from swaps("interval", code, (TIME_UNITS,), r"\d ", r"\b")


def string_sites(code: str, text: str) -> Iterator[Site]:
    for match in re.finditer(r"'_*'", code):
        literal = text[match.start() : match.end()]
        others = {literal[:-1] + "x'", literal.swapcase(), "''"} - {literal}
        yield Site("constant", *match.span(), sorted(others))


def column_sites(code: str, columns: dict[str, set[str]]) -> Iterator[Site]:
    """A column that joins, groups or matches rows counts as a key."""
    clauses = [match.span() for match in re.finditer(r"(?m)(JOIN .*|^GROUP BY|^ON).*(\n +AND .*)*", code)]
    for match in re.finditer(r"([A-Za-z]\w*)\.(\w+)", code):
        kind = "key" if any(start <= match.start() < end for start, end in clauses) else "column"
        yield Site(kind, *match.span(2), sorted(columns[match[1]] - {match[2]}))


def key_sites(code: str, columns: dict[str, set[str]]) -> Iterator[Site]:
    """A primary key, or the key of an event cache, gains a column, loses one, or has another."""
    for match in re.finditer(
        r"(?s)(?:WINDOW|STREAM) (\w+).*?PRIMARY KEY \((.*?)\)|eventCache\((\w+)\[(.*?)\]", code
    ):
        key = re.findall(r"\w+", match[match.lastindex or 0])
        rest = sorted(columns[match[1] or match[3]] - set(key))
        keys = [[*kept, column] for column in rest for kept in (key, key[:-1])]
        keys += [[column for column in key if column != lost] for lost in key]
        yield Site("key", *match.span(match.lastindex or 0), sorted({", ".join(other) for other in keys}))


def statement_sites(code: str, text: str) -> Iterator[Site]:
    """A statement is lost, a condition is reversed, or an opcode is another."""
    kind = "SPLASH statement"
    for match in SIMPLE_STATEMENT.finditer(code):
        start, end = match.start(1), end_of(code, match.start(1), ";")
        if end > 0 and code.count("{", 0, start) > code.count("}", 0, start):
            yield Site(kind, start, end + 1, ["{}"])
    for match in re.finditer(r"\b(?:if|while) \(", code):
        end = end_of(code, match.end(), ")")
        yield Site(kind, match.end(), end, [f"NOT ({text[match.end():end]})"])
    yield from swaps(kind, code, OPCODES, r"(?:, |case )", r"[):]")


def sites(code: str, text: str, columns: dict[str, set[str]]) -> Iterator[Site]:
    yield from operator_sites(code)
    yield from number_sites(code)
    yield from string_sites(code, text)
    yield from swaps("constant", code, OPCODES, r"[=>] ", r"\b")
    yield from swaps("join kind", code, JOINS, r"\b", " JOIN")
    yield from key_sites(code, columns)
    yield from column_sites(code, columns)
    yield from swaps("aggregate", code, AGGREGATES, r"\b", r"\(")
    yield from removals("aggregate", code, r"\bDISTINCT ")
    yield from statement_sites(code, text)


def marked(text: str, site: Site) -> str:
    before, after = text[: site.start].rpartition("\n")[2], text[site.end :].partition("\n")[0]
    return squeezed(f"{before}[-{text[site.start:site.end]}-]{after.partition(' //')[0]}")


def faults_in(ccl: str) -> Iterator[Fault]:
    """In elements and declarations, so never in a comment, or among a store's or an adapter's properties."""
    code = masked(ccl)
    columns = columns_by_qualifier(code)
    seen: Counter[str] = Counter()
    for definition in DEFINITION.finditer(code):
        offset, text = definition.start(), ccl[definition.start() : definition.end()]
        name = ELEMENT_NAME.search(definition[0])
        element = text[name.start(1) : name.end(1)].strip('"') if name else "DECLARE"
        for site in sites(definition[0], text, columns):
            label = f"{element}: {marked(text, site)}"
            seen[label] += 1
            label += f" ({seen[label]})" if seen[label] > 1 else ""
            for replacement in site.replacements:
                yield Fault(
                    site.kind,
                    element,
                    offset + site.start,
                    offset + site.end,
                    replacement,
                    label,
                    len(site.replacements),
                )
