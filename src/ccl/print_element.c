// Streams, delta streams, windows and Flex operators.
#include "ccl/printer.h"

static void print_column(Printer *printer, const void *entry)
{
    const Column *column = entry;
    put_name(printer, column->name);
    put(printer, " ");
    print_type(printer, column->type);
}

static const Comment *column_comments(const void *column)
{
    return ((const Column *)column)->comments;
}

void print_columns(Printer *printer, const Schema *schema)
{
    print_list(printer, LIST_OF(schema->columns, print_column, column_comments, .is_parenthesized = true));
}

static void start_clause(Printer *printer, const char *words)
{
    new_line(printer);
    put(printer, words);
}

static void print_key(Printer *printer, const Element *element)
{
    if (element->is_key_deduced) {
        start_clause(printer, "PRIMARY KEY DEDUCED");
        return;
    }
    if (element->key_names.count) {
        start_clause(printer, "PRIMARY KEY ");
        put_names(printer, &element->key_names);
        return;
    }
    // Migration leaves the key in the schema.
    const Schema *schema = element->schema;
    if (element->shape == SHAPE_STREAM || !schema || !schema->key.count)
        return;
    start_clause(printer, "PRIMARY KEY (");
    FOR_EACH (index, schema->key) {
        if (index != schema->key.items)
            put(printer, ", ");
        put_name(printer, schema->columns.items[*index].name);
    }
    put(printer, ")");
}

static void print_aging(Printer *printer, const Aging *aging)
{
    start_clause(printer, "AGES EVERY ");
    print_expr(printer, aging->period);
    put(printer, " SET ");
    put_name(printer, aging->counter.name);
    if (aging->times) {
        put(printer, " ");
        print_expr(printer, aging->times);
        put(printer, " TIMES");
    }
    if (aging->start.name) {
        put(printer, " FROM ");
        put_name(printer, aging->start.name);
    }
}

static void print_input_clauses(Printer *printer, const Element *element)
{
    if (element->filter) {
        const Sources itself = {&(Source){.name = element->base.name, .element = (Element *)element}, 1, 1};
        printer->sources = &itself;
        start_clause(printer, "WHERE ");
        print_condition(printer, element->filter);
        printer->sources = NULL;
    }
    if (!element->autogenerate)
        return;
    start_clause(printer, "AUTOGENERATE ");
    put_names(printer, &element->autogenerate->columns);
    if (element->autogenerate->from) {
        put(printer, " FROM ");
        print_expr(printer, element->autogenerate->from);
    }
}

static const CclClauses *clauses_of(const Element *element)
{
    static const CclClauses none;
    return element->clauses ? element->clauses : &none;
}

// The clauses that follow a local DECLARE block.
static void print_last_clauses(Printer *printer, const CclClauses *clauses)
{
    printer->indent++;
    if (clauses->guarantees_delivery)
        start_clause(printer, "GUARANTEE DELIVERY");
    print_partition(printer, clauses->partition);
    printer->indent--;
    print_properties(printer, &clauses->properties);
}

void print_element_kind(Printer *printer, const Element *element)
{
    static const char *const visibilities[] = {
        [VISIBILITY_LOCAL] = "LOCAL ", [VISIBILITY_OUTPUT] = "OUTPUT ", [VISIBILITY_INPUT] = "INPUT "};
    static const char *const shapes[] = {
        [SHAPE_WINDOW] = "WINDOW", [SHAPE_DELTA] = "DELTA STREAM", [SHAPE_STREAM] = "STREAM"};
    put(printer, element->role == ROLE_REFERENCE ? "" : visibilities[element->visibility]);
    put(printer, element->role == ROLE_REFERENCE ? "REFERENCE"
                 : element->role == ROLE_ERRORS  ? "ERROR STREAM"
                                                 : shapes[element->shape]);
}

// From the visibility to the last clause before AS or BEGIN.
static void print_head(Printer *printer, const Element *element)
{
    const CclClauses *clauses = clauses_of(element);
    print_element_kind(printer, element);
    put(printer, " ");
    put_name(printer, element->base.name);
    printer->indent++;
    if (element->declared) {
        start_clause(printer, "SCHEMA ");
        print_columns(printer, element->declared);
    } else if (clauses->schema_name.name) {
        start_clause(printer, "SCHEMA ");
        put_name(printer, clauses->schema_name.name);
    }
    print_key(printer, element);
    if (element->store_name.name) {
        start_clause(printer, "STORE ");
        put_name(printer, element->store_name.name);
    }
    if (element->keep) {
        new_line(printer);
        print_keep(printer, element->keep);
    }
    if (element->aging)
        print_aging(printer, element->aging);
    print_input_clauses(printer, element);
    printer->indent--;
}

static void print_handler(Printer *printer, const Handler *handler)
{
    put_leading_comments(printer, handler->comments);
    if (handler->kind == HANDLER_INPUT) {
        put(printer, "ON ");
        put_name(printer, handler->input.name);
    } else if (handler->kind == HANDLER_TIMER) {
        put(printer, "EVERY ");
        print_expr(printer, handler->period);
    } else {
        put(printer,
            handler->kind == HANDLER_START_TRANSACTION ? "ON START TRANSACTION" : "ON END TRANSACTION");
    }
    put(printer, " ");
    print_block(printer, handler->body);
    put(printer, ";");
    put_trailing_comments(printer, handler->comments);
}

static void print_flex(Printer *printer, const Element *element)
{
    const Flex *flex = element->flex;
    put(printer, "CREATE FLEX ");
    put_name(printer, flex->name);
    printer->indent++;
    start_clause(printer, "IN");
    print_list(printer, LIST_OF(flex->inputs, print_source));
    start_clause(printer, "OUT ");
    print_head(printer, element);
    print_last_clauses(printer, clauses_of(element));
    printer->indent--;
    start_clause(printer, "BEGIN");
    printer->indent++;
    printer->sources = &flex->inputs;
    if (element->locals) {
        new_line(printer);
        print_declare(printer, element->locals);
        put(printer, ";");
    }
    FOR_EACH (handler, flex->handlers) {
        if (handler == flex->handlers.items && !element->locals)
            new_line(printer);
        else
            blank_line(printer);
        print_handler(printer, handler);
    }
    printer->indent--;
    start_clause(printer, "END");
}

void print_element(Printer *printer, const Element *element)
{
    if (element->flex) {
        print_flex(printer, element);
        return;
    }
    put(printer, "CREATE ");
    print_head(printer, element);
    if (element->locals) {
        printer->sources = element_sources(element, 0);
        new_line(printer);
        print_declare(printer, element->locals);
    }
    const CclClauses *clauses = clauses_of(element);
    print_last_clauses(printer, clauses);
    if (element->role == ROLE_PREDICTION) {
        start_clause(printer, "AS EXECUTE MODEL ");
        put_name(printer, clauses->predictor.name);
    }
    if (clauses->watched.count) {
        put(printer, element->role == ROLE_ERRORS ? " ON" : " FROM");
        print_list(printer, LIST_OF(clauses->watched, print_source));
    }
    FOR_EACH (select, element->selects) {
        start_clause(printer, select == element->selects.items ? "AS " : "UNION ");
        print_select(printer, select);
    }
}
