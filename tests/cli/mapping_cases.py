"""Every element and attribute of AleriML, with a model that shows what becomes of it.

A model holds `«with¦without»`, or just `«with»`, and is converted both ways. It may read the sources A and B.
"""

import re
from typing import NamedTuple

CONVERTED, NO_EFFECT = "converted", "no effect"
ANY_STREAM = "any stream"


class Case(NamedTuple):
    element: str
    attribute: str  # empty for the element itself
    outcome: str  # CONVERTED, NO_EFFECT or a diagnostic's code
    model: str
    ccl: str = ""  # what only the CCL of the first way holds


KEY = '<Column name="k" datatype="int32" key="true"/>'
COLUMNS = KEY + '<Column name="v" datatype="int32"/><Column name="t" datatype="date"/>'
KEY_ITEM = '<ColumnExpression name="k" key="true">A.k</ColumnExpression>'
ITEMS = KEY_ITEM + '<ColumnExpression name="v">A.v</ColumnExpression>'
TIME_ITEM = '<ColumnExpression name="t">A.t</ColumnExpression>'
TOTALS = KEY_ITEM + '<ColumnExpression name="v">sum(A.v)</ColumnExpression>'
TOTALS += '<ColumnExpression name="t">max(A.t)</ColumnExpression>'
JOIN = '<Join type="leftouter" table1="A" table2="B" constraints="k=k"/>'
METHOD = '<Method name="m" stream="A">{ output A; }</Method>'
RULE = "within 5 seconds from A[k=x] as a, A[k=x] as b on a fby b { output [k=a.k; | v=b.v;]; }"

# Each kind of stream: its inputs, and the children that give it the columns k, v and t.
STREAMS = {
    "SourceStream": ("", COLUMNS),
    "CopyStream": ("A", ""),
    "UnionStream": ("A B", ""),
    "FilterStream": ("A", "<FilterExpression>A.v > 1</FilterExpression>"),
    "ComputeStream": ("A", ITEMS + TIME_ITEM),
    "ExtendStream": ("A", '<ColumnExpression name="w">A.v</ColumnExpression>'),
    "AggregateStream": ("A", TOTALS),
    "JoinStream": ("A B", JOIN + ITEMS + TIME_ITEM),
    "FlexStream": ("A", COLUMNS + METHOD),
    "PatternStream": ("A", f"{COLUMNS}<Pattern>{RULE}</Pattern>"),
}
DERIVED = [kind for kind, (inputs, _) in STREAMS.items() if inputs]
WITH_LOCALS = [kind for kind in DERIVED if kind not in ("CopyStream", "UnionStream")]


def stream(kind, attributes="", children="", name="S"):
    inputs, body = STREAMS[kind]
    istream = f'istream="{inputs}"' if inputs else ""
    return f'<{kind} id="{name}" {istream} {attributes}>{body}{children}</{kind}>'


def source(attributes="", children=""):
    return stream("SourceStream", attributes, children)


def vary(xml, text, other):
    """The same XML, with `other` for `text` in the second way."""
    return xml.replace(text, f"«{text}¦{other}»", 1)


def converted(element, attribute, xml, ccl):
    return Case(element, attribute, CONVERTED, xml, ccl)


def platform(attributes):
    column = '<Column name="m" datatype="money"/>'
    return f"<Platform {attributes}>{source(children=column)}</Platform>"


def top_level():
    xsi = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"'
    cluster = '<Cluster id="C"><Node module="M" machine="alpha" commandport="1"/></Cluster>'
    yield Case("Platform", "", NO_EFFECT, f"«<Platform>»{source()}«</Platform>»")
    yield Case("Platform", "version", NO_EFFECT, platform('«version="3.0"»'))
    yield Case("Platform", "version", "old-format", platform('version="«2.4¦3.0»"'))
    yield Case("Platform", "name", NO_EFFECT, platform('«name="Desk"»'))
    yield Case("Platform", "xmlns:xsi", NO_EFFECT, platform(f"«{xsi}»"))
    location = "xsi:noNamespaceSchemaLocation"
    yield Case("Platform", location, NO_EFFECT, platform(f'{xsi} «{location}="Platform.xsd"»'))
    yield converted("Platform", "moneyPrecision", platform('«moneyPrecision="2"»'), "MONEY(2)")
    yield converted("Global", "", "«<Global>int32 most := 3;</Global>»", "most := 3")
    module = f'«<Module id="M"><Module id="N">{source()}</Module></Module>»'
    for attribute in "", "id":
        yield Case("Module", attribute, "placement", module, "WINDOW S")
        yield Case("Cluster", attribute, "placement", f"«{cluster}»")
    for attribute in "", "module", "machine", "commandport":
        yield Case("Node", attribute, "placement", f"«{cluster}»")
    for name in "RowDefinition", "Rule", "BaseStream", "DerivedStream":
        yield Case(name, "", "old-format", f'«<{name} id="Old"/>»')
    yield Case("Parameter", "", "not-convertible", '«<Parameter name="most"/>»')


def stores():
    log = 'kind="log" file="rows"'
    yield converted("Store", "", '«<Store id="X" kind="memory"/>»', "MEMORY STORE X")
    yield converted("Store", "id", '<Store id="«X¦Y»" kind="memory"/>', "STORE X")
    yield converted("Store", "kind", '<Store id="X" kind="«log¦memory»" file="rows"/>', "LOG STORE X")
    stateless = '<Store id="X" kind="«stateless¦memory»"/>' + stream("CopyStream", 'store="X"')
    yield converted("Store", "kind", stateless, "DELTA STREAM S")
    yield converted("Store", "file", '<Store id="X" kind="log" file="«a¦b»"/>', "FILENAME = 'a'")
    yield Case("Store", "file", NO_EFFECT, '<Store id="X" kind="memory" «file="a"»/>')
    yield Case("Store", "index", "no-counterpart", '<Store id="X" kind="memory" «index="list"»/>')
    for attribute, value, ccl, kind, other_kind in [
        ("fullsize", "64", "MAXFILESIZE = 64", log, 'kind="memory"'),
        ("sync", "true", "SYNC = TRUE", log, 'kind="memory"'),
        ("sweepamount", "5", "SWEEPAMOUNT = 5", log, 'kind="memory"'),
        ("reservePct", "30", "RESERVEPCT = 30", log, 'kind="memory"'),
        ("ckcount", "99", "CKCOUNT = 99", log, 'kind="memory"'),
        ("index", "hash", "INDEXTYPE = 'hash'", 'kind="memory"', log),
        ("indexSizeHint", "16", "INDEXSIZEHINT = 16", 'kind="memory"', log),
    ]:
        yield converted("Store", attribute, f'<Store id="X" {kind} «{attribute}="{value}"»/>', ccl)
        yield Case("Store", attribute, NO_EFFECT, f'<Store id="X" {other_kind} «{attribute}="{value}"»/>')


def any_stream(kind):
    expiry = 'expiryField="v" expiryTime="7"'
    yield converted(kind, "", f"«{stream(kind)}»", "WINDOW S")
    yield converted(ANY_STREAM, "id", stream(kind, name="«S¦T»"), "WINDOW S")
    for attribute, outcome, attributes, ccl in [
        ("store", CONVERTED, '«store="mem"»', "STORE mem"),
        ("expiryField", CONVERTED, f"«{expiry}»", "SET v"),
        ("expiryTime", CONVERTED, vary(expiry, "7", "8"), "AGES EVERY 7 SECONDS"),
        ("expiryMaxValue", CONVERTED, f'{expiry} «expiryMaxValue="3"»', "3 TIMES"),
        ("expiryTimeField", CONVERTED, f'{expiry} «expiryTimeField="t"»', "FROM t"),
        ("restrictAccess", "access-control", '«restrictAccess="desk:query"»', ""),
        ("ofile", "no-counterpart", '«ofile="rows.out"»', ""),
        ("type", "no-counterpart", '«type="static"»', ""),
        ("type", NO_EFFECT, '«type="dynamic"»', ""),
        ("oldid", NO_EFFECT, '«oldid="Before"»', ""),
    ]:
        yield Case(ANY_STREAM, attribute, outcome, stream(kind, attributes), ccl)
    named = 'stream="A"' if kind in DERIVED else ""
    window = f'«<InputWindow type="time" value="9" {named}/>»'
    yield converted("InputWindow", "", stream(kind, children=window), "KEEP 9 SECONDS")
    connection = '«<OutConnection name="Dump" location="L"/>»'
    yield converted("OutConnection", "", location("dsv_out") + stream(kind, children=connection), "Dump")
    if kind in DERIVED:
        reader = stream("SourceStream", name="C") + re.sub(r"\bA\b", "«C¦A»", stream(kind))
        yield converted(ANY_STREAM, "istream", reader, "IN C" if kind == "FlexStream" else "FROM C")
    if kind in WITH_LOCALS:
        yield converted("Local", "", stream(kind, children="«<Local>int32 n := 4;</Local>»"), "n := 4")


def sources():
    def column(attributes):
        return source(children=f"<Column {attributes}/>")

    def window(attributes):
        return source(children=f"<InputWindow {attributes}/>")

    yield Case("SourceStream", "insertOnly", "insert-only", source('«insertOnly="true"»'))
    for attribute in "convsrc", "convdst":
        yield Case("SourceStream", attribute, NO_EFFECT, source(f'«{attribute}="Other"»'))
    yield converted("Column", "", source(children='«<Column name="w" datatype="int64"/>»'), "w LONG")
    yield converted("Column", "name", column('name="«w¦x»" datatype="int64"'), "w LONG")
    yield converted("Column", "key", column('name="w" datatype="int64" «key="true"»'), "KEY (k, w)")
    for aleri, ccl in [
        ("int32", "INTEGER"),
        ("int64", "LONG"),
        ("double", "FLOAT"),
        ("money", "MONEY"),
        ("date", "DATE"),
        ("timestamp", "TIMESTAMP"),
        ("string", "STRING"),
    ]:
        other = "int32" if aleri == "string" else "string"
        yield converted("Column", "datatype", column(f'name="w" datatype="«{aleri}¦{other}»"'), f"w {ccl}")
    counter = column('name="w" datatype="int64" key="true" «autogen="true"»')
    yield Case("Column", "autogen", "autogen-start", counter, "AUTOGENERATE (w)")
    condition = "«<FilterExpression>S.v > 2</FilterExpression>»"
    yield Case("FilterExpression", "", "input-split", source(children=condition), "WHERE S_in.v > 2")
    yield converted("InputWindow", "type", window('type="«records¦time»" value="9" slack="1"'), "KEEP 9 ROWS")
    yield converted("InputWindow", "value", window('type="time" value="«9¦8»"'), "KEEP 9 SECONDS")
    yield converted("InputWindow", "slack", window('type="records" value="9" slack="«3¦1»"'), "SLACK 3")
    yield Case("InputWindow", "slack", NO_EFFECT, window('type="time" value="9" «slack="3"»'))
    yield Case("InputWindow", "slack", "default-slack", window('type="records" value="9" «¦slack="1"»'))


def queries():
    def item(xml):
        return stream("ComputeStream", children=xml)

    def aggregate(xml):
        return stream("AggregateStream", children=xml)

    join, order = stream("JoinStream"), "<GroupOrder>A.t</GroupOrder>"
    extra = '<ColumnExpression name="w">A.v + 1</ColumnExpression>'
    condition = "«<FilterExpression>A.v > 2</FilterExpression>»"
    yield converted("FilterExpression", "", stream("FilterStream", children=condition), "AND A.v > 2")
    yield converted("ColumnExpression", "", item(f"«{extra}»"), "A.v + 1 AS w")
    yield converted("ColumnExpression", "name", item(vary(extra, '"w"', '"x"')), "AS w")
    grouped = aggregate('<ColumnExpression name="w" «key="true"»>A.v</ColumnExpression>')
    yield converted("ColumnExpression", "key", grouped, "GROUP BY A.k, A.v")
    yield converted("UnionStream", "mergeKeys", stream("UnionStream", '«mergeKeys="true"»'), "CREATE FLEX")
    rekeyed = stream("ComputeStream", 'permitKeyChange="«false¦true»"').replace("A.k", "A.k + 1")
    yield Case("ComputeStream", "permitKeyChange", "key-change", rekeyed)
    yield converted("GroupFilter", "", aggregate("«<GroupFilter>A.v > 2</GroupFilter>»"), "FILTER A.v > 2")
    yield converted("GroupOrder", "", aggregate(f"«{order}»"), "GROUP ORDER BY A.t")
    falling = aggregate('<GroupOrder «ascend="false"»>A.t</GroupOrder>')
    yield converted("GroupOrder", "ascend", falling, "DESC")
    yield Case("Group", "", NO_EFFECT, aggregate(f"«<Group>»{order}«</Group>»"))
    yield converted("Join", "", f"«{join}»", "LEFT JOIN B ON A.k = B.k")
    yield converted("Join", "type", join.replace("leftouter", "«inner¦leftouter»"), "INNER JOIN")
    full = join.replace("leftouter", "«fullouter¦leftouter»")
    yield Case("Join", "type", "full-join-key", full, "FULL JOIN")
    yield converted("Join", "constraints", join.replace("k=k", "«v¦k»=k"), "ON A.v = B.k")
    swapped = join.replace('table1="A" table2="B"', 'table1="«B¦A»" table2="«A¦B»"').replace("A.k", "«B¦A».k")
    for attribute in "table1", "table2":
        yield converted("Join", attribute, swapped, "LEFT JOIN A")
    for attribute in "secondary", "optimize":
        yield Case("Join", attribute, NO_EFFECT, join.replace("<Join ", f'<Join «{attribute}="true"» '))
    window = '<InputWindow type="time" value="9" stream="«B¦A»"/>'
    yield converted("InputWindow", "stream", stream("JoinStream", children=window), "B KEEP 9 SECONDS")


def code():
    flex, timer = stream("FlexStream"), "<Timer interval=\"5\">{ print('tick'); }</Timer>"
    yield converted("Method", "", f"«{flex}»", "output A;")
    yield Case("Method", "name", NO_EFFECT, vary(flex, 'name="m"', ""))
    methods = "<Method stream=\"«B¦A»\">{ print('1'); }</Method>"
    methods += "<Method stream=\"«A¦B»\">{ print('2'); }</Method>"
    both = f'<FlexStream id="S" istream="A B">{KEY}{methods}</FlexStream>'
    yield converted("Method", "stream", both, "ON B { print('1')")
    yield converted("Timer", "", stream("FlexStream", children=f"«{timer}»"), "print('tick')")
    timed = stream("FlexStream", children=vary(timer, "5", "6"))
    yield converted("Timer", "interval", timed, "EVERY 5 SECONDS")
    second = f"«<Pattern>{RULE.replace('5', '6')}</Pattern>»"
    yield converted("Pattern", "", stream("PatternStream", children=second), "MATCHING [6 SECONDS")


def location(kind, name="L"):
    parameters = '<LocationParam name="dir" value="feeds"/><LocationParam name="file" value="rows"/>'
    return f'<DataLocation id="{name}" type="{kind}">{parameters}</DataLocation>'


def connectors():
    for element, kind in ("InConnection", "dsv_in"), ("OutConnection", "dsv_out"):
        xml = location(kind) + source(children=f'<{element} name="Feed" location="L"/>')
        yield converted(element, "", f"«{xml}»", f"ADAPTER Feed TYPE {kind}")
        yield converted(element, "name", vary(xml, "Feed", "Other"), "ADAPTER Feed")
        other = location(kind, "M").replace("feeds", "other")
        yield converted(element, "location", other + xml.replace('"L"/>', '"«L¦M»"/>'), "dir = 'feeds'")

    parameter = '<ConnectionParam name="delimiter" value=";"/>'
    feed = location("dsv_out") + source(
        children=f'<OutConnection name="Feed" location="L">{parameter}'
        '</OutConnection><OutConnection name="Copy" location="L"/>'
    )
    yield converted("DataLocation", "", f"«{feed}»", "TYPE dsv_out")
    yield converted("DataLocation", "id", location("dsv_in", "«Spare¦L»"), "Spare")
    plain = feed.replace(parameter, "")
    yield converted("DataLocation", "type", vary(plain, "dsv_out", "xml_out"), "TYPE dsv_out")
    yield converted("ConnectionParam", "", vary(feed, parameter, ""), "delimiter = ';'")
    shared = parameter.replace("Connection", "Location")
    in_location = plain.replace("</DataLocation>", f"{shared}</DataLocation>")
    yield converted("LocationParam", "", vary(in_location, shared, ""), "delimiter = ';'")
    for element, xml in ("ConnectionParam", feed), ("LocationParam", in_location):
        yield converted(element, "name", vary(xml, "delimiter", "dateFormat"), "delimiter = ';'")
        yield converted(element, "value", vary(xml, ";", ":"), "delimiter = ';'")

    reference = '<ConnectionRef connection="Feed"/>'
    group = f'<ConnectionGroup id="Early" type="nostart">{reference}</ConnectionGroup>'
    start = f"<StartUp>{group}</StartUp>"
    yield converted("StartUp", "", f"{feed}«{start}»", "ADAPTER START")
    yield converted("ConnectionGroup", "", feed + vary(start, group, ""), "GROUPS Early")
    yield converted("ConnectionGroup", "id", feed + vary(start, "Early", "Late"), "GROUPS Early")
    yield converted("ConnectionGroup", "type", feed + vary(start, "nostart", "start"), "Early NOSTART")
    yield converted("ConnectionRef", "", feed + vary(start, reference, ""), "GROUP Early")
    ccl = "Feed TYPE dsv_out TO S GROUP Early"
    yield converted("ConnectionRef", "connection", feed + vary(start, "Feed", "Copy"), ccl)


SOURCES = stream("SourceStream", name="A") + stream("SourceStream", name="B")
CASES = [*top_level(), *stores(), *sources(), *queries(), *code(), *connectors()]
CASES += [case for kind in STREAMS for case in any_stream(kind)]
