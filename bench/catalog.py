"""What is timed. A benchmark's first command is its peer. An argument that names a workload has it made."""

import shapes
import traffic

OUTPUT = "converted"  # a folder that is removed before each run
FINAL_ROWS = "--window ByRegion --format csv"
RUN_ORDERS = f"aleri2ccl run orders.xml --events events {FINAL_ROWS}"
POSITIONS, ORDER_BOOK = "../../testdata/positions", "../../testdata/order-book"

AGAINST_PEERS = {
    "large": ["xsltproc baseline.xsl large.xml", "aleri2ccl convert large.xml", "sax_floor large.xml"],
    "small": ["xsltproc baseline.xsl small.xml", "aleri2ccl convert small.xml", "sax_floor small.xml"],
    "estate": ["xsltproc baseline.xsl estate/*.xml", f"aleri2ccl convert estate -o {OUTPUT}"],
    "splash": ["xsltproc baseline.xsl splash.xml", "aleri2ccl convert splash.xml", "sax_floor splash.xml"],
    "run-sqlite": ["sqlite3 :memory: '.read orders.sqlite.sql'", RUN_ORDERS],
    "run-duckdb": ["duckdb :memory: '.read orders.duckdb.sql'", RUN_ORDERS],
    "run-variants": [
        RUN_ORDERS,
        *(
            f"aleri2ccl run orders-{name}.xml --events events-{name} {FINAL_ROWS}"
            for name in traffic.VARIANTS
        ),
    ],
    "validate-orders": [RUN_ORDERS, "aleri2ccl validate orders.xml --events events"],
}

# Each command's operands for a tiny input, a realistic one and a large one.
SIZES = {
    "convert": ["small.xml", f"{ORDER_BOOK}.xml", "large.xml"],
    "check": ["small.ccl", "../../golden/order-book.ccl", "large.ccl"],
    "diff": [
        "small.xml small.ccl",
        f"{ORDER_BOOK}.xml ../../golden/order-book.ccl",
        "large.ccl reflowed.ccl",
    ],
    "eval": ["--file sum.sql", "--file rows.sql", "--file many-rows.sql"],
    "run": [
        "small.xml --events none.csv",
        f"{POSITIONS}.xml --events {POSITIONS}.events",
        "orders.xml --events events --window ByRegion",
    ],
    "validate": ["small.xml", f"{ORDER_BOOK}.xml", "large.xml"],
    "report": ["small.xml", f"{ORDER_BOOK}.xml", "large.xml"],
}
COMMANDS = {
    f"command-{name}": [f"aleri2ccl {name} {size}" for size in sizes] for name, sizes in SIZES.items()
}

# The same jobs through the shared library. The number is that of the calls, over which the time is shared.
CALLS = {
    f"api-{name}": [
        f"api_calls {count} {name} {' '.join(word for word in size.split() if not word.startswith('--'))}"
        for count, size in zip((5, 5, 1) if name in ("validate", "report") else (200, 200, 1), sizes)
    ]
    for name, sizes in SIZES.items()
}

# The peer is the smaller input, so linear growth shows as a ratio of 4.
GROWTH = {
    **{
        f"grow-{name}": [f"aleri2ccl convert {name}.xml", f"aleri2ccl convert {name}-4x.xml"]
        for name in ("large", "wide", "chain")
    },
    **{
        f"grow-shared-key-{command}": [
            f"aleri2ccl {command} orders.xml --events shared-key{suffix}.csv" for suffix in ("", "-4x")
        ]
        for command in ("run", "validate")
    },
}
SHAPE_COMMANDS = {
    "convert": "{0}",
    "check": "{0} --format sarif",
    "diff": "{0} {0}",
    "run": "{0} --events none.csv",
    "validate": "{0} --generate 20",
    "report": "{0} --generate 20",
}
AWKWARD = {
    f"grow-{shape}-{command}": [
        f"aleri2ccl {command} {operands.format(f'{shape}{suffix}.xml')}" for suffix in ("", "-4x")
    ]
    for shape in shapes.SHAPES
    for command, operands in SHAPE_COMMANDS.items()
}

DEFAULT = AGAINST_PEERS | COMMANDS | CALLS | GROWTH
BENCHMARKS = DEFAULT | AWKWARD


def may_have_findings(name: str) -> bool:
    """Some shapes have errors, and a large model has too few events for a verdict. Both are status 1."""
    return name in AWKWARD or (name in COMMANDS | CALLS and name.endswith(("validate", "report")))
