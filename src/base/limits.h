// What the product refuses. Each is far above what real models need; docs/limits.md lists them.
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

// A fuzzer would spend most of its time in endless loops, and on clearing a large stack.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define LESS_IF_FUZZING(limit) ((limit) / 500)
#else
#define LESS_IF_FUZZING(limit) (limit)
#endif

enum {
    // All the files of one project share a space of 32-bit positions.
    LIMIT_SOURCE_BYTES = 1 << 30,
    // Expressions, statements and types are walked recursively, on threads too. Chains of the arithmetic
    // and logical operators are walked in a loop and don't count.
    LIMIT_NESTING = 200,
    // Below libxml2's own limit, so that the message is ours.
    LIMIT_XML_DEPTH = 200,
    // libxml2 takes time in the square of each of these: a tag's attributes, or the namespaces in scope; and
    // the
    // different names of elements and attributes in a file.
    LIMIT_XML_ATTRIBUTES = 1000,
    LIMIT_XML_NAMES = 20000,
    // A DOCTYPE's defaults are copied into every tag that lacks them.
    LIMIT_XML_DEFAULT_BYTES = 4 << 20,
    // Keys and groupings are compared column against column.
    LIMIT_KEY_COLUMNS = 1000,
    // The name of a stream or a store is repeated in messages, once for each column.
    LIMIT_NAME_BYTES = 1000,
    // Key analysis keeps the sources of a join in a 64-bit set.
    LIMIT_JOIN_SOURCES = 64,
    // Imports are read recursively, and a file may be imported into many modules.
    LIMIT_IMPORT_DEPTH = 32,
    LIMIT_IMPORTS = 10000,

    // What running code may do for one event or one tick of the clock. A step is a round of a loop or a call.
    LIMIT_STEPS = LESS_IF_FUZZING(10000000),
    LIMIT_BYTES_PER_STEP = 128, // making strings and containers takes steps too, which bounds their growth
    LIMIT_ROWS_PER_STEP = 8,    // and so does passing over rows
    LIMIT_STEPS_PER_ROW = 8,    // what storing a row takes, and what each row of a window being read adds
    LIMIT_STRING_BYTES = 64 << 20,
    LIMIT_VECTOR_ITEMS = 1 << 26,
    LIMIT_REGEX_BYTES = 65535, // a search may take time in the square of this
    LIMIT_CALL_DEPTH = 2000,
    LIMIT_STACK_BYTES = 4 << 20, // half of what a thread has
    LIMIT_LOCAL_VARIABLES = LESS_IF_FUZZING(1 << 20),
    // Times at which something falls due between two events.
    LIMIT_TICKS = LESS_IF_FUZZING(10000000),
    // One row of CSV. Without a limit, a quote that is never closed would take in the whole file.
    LIMIT_EVENT_BYTES = 16 << 20,
    // Attempts that one pattern has begun and not ended.
    LIMIT_OPEN_MATCHES = 1000000,
    // Modules that load modules can multiply. They nest no deeper than imports.
    LIMIT_MODULE_LOADS = 10000,
    // The events before a difference are held in memory while they are shrunk.
    LIMIT_SHRUNK_EVENTS = 2000000,
};

#endif
