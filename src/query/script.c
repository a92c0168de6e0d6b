// Scripts: the statements that the manuals of combineByKey and sum_map use. Each runs as soon as it is read.
#include "query/table.h"

#include "interp/value_text.h"
#include "sema/sema.h"

typedef struct Script {
    Sandbox *sandbox;
    CclReader *reader;
    Parser *parser;
    Project *project; // its elements are ScriptTables
    Text *out;
} Script;

static bool at_annotation(const Parser *parser)
{
    return parser_at(parser, TOKEN_INVALID) && parser->token.text[0] == '@';
}

bool parser_at_script(const Parser *parser)
{
    return at_annotation(parser) || parser_at_word(parser, KW_SELECT) || parser_at_word(parser, KW_CREATE) ||
           (parser_at_word(parser, KW_INSERT) && parser_peek(parser, 1).keyword == KW_INTO);
}

// annotation = "@" name [ ":" name ] [ "(" ... ")" ]
static void skip_annotation(Parser *parser)
{
    parser_advance(parser);
    do
        parser_expect_name(parser, "an annotation's name");
    while (parser_accept(parser, TOKEN_COLON));
    for (int depth = parser_accept(parser, TOKEN_OPEN_PAREN); depth && !parser->is_stuck;
         parser_advance(parser)) {
        depth += parser_at(parser, TOKEN_OPEN_PAREN) - parser_at(parser, TOKEN_CLOSE_PAREN);
        if (parser_at(parser, TOKEN_END))
            parser_expect(parser, TOKEN_CLOSE_PAREN);
    }
}

// A missing `;` must not hide the next statement.
static void skip_storage_clauses(Parser *parser)
{
    while (!parser_at(parser, TOKEN_SEMICOLON) && !parser_at(parser, TOKEN_END) &&
           !parser_at(parser, TOKEN_UNCLOSED) && !parser_at_script(parser))
        parser_advance(parser);
}

static bool is_storable(const Type *type)
{
    return type->kind == TYPE_MAP ? is_storable(type->key) && is_storable(type->value)
                                  : type_is_scalar(type) || type->kind == TYPE_OBJECT;
}

// column = name type [ [ NOT ] NULL ]
static Column parse_column(Parser *parser, NameMap *seen)
{
    const NameRef name = parser_expect_name(parser, "a column's name");
    const Pos pos = parser->token.pos;
    const Type *type = parse_type(parser);
    if (name_map_get(seen, name.name))
        parser_fail(parser, name.pos, "there are two columns '%s'", name.name->text);
    name_map_set(parser->arena, seen, name.name, name.name);
    if (!is_storable(type))
        parser_fail(parser, pos,
                    "expected a column's type, such as INT, VARCHAR(10), MAP<INT, DOUBLE> or OBJECT");
    if (parser_accept_word(parser, KW_NOT) || parser_at_word(parser, KW_NULL))
        parser_expect_word(parser, KW_NULL);
    return (Column){.name = name.name, .type = type, .pos = name.pos};
}

// create = CREATE ( TABLE | [ SINK ] STREAM ) name "(" column { "," column } ")" storage_clauses
static bool run_create(Script *script)
{
    Parser *parser = script->parser;
    const bool is_table = parser_accept_word(parser, KW_TABLE);
    if (!is_table && parser_accept_word(parser, KW_SINK))
        parser_expect_word(parser, KW_STREAM);
    else if (!is_table && !parser_accept_word(parser, KW_STREAM))
        parser_expected(parser, "TABLE, STREAM or SINK STREAM");
    const NameRef name = parser_expect_name(parser, "a name");
    if (name_map_get(&script->project->by_name, name.name))
        parser_fail(parser, name.pos, "'%s' exists already", name.name->text);
    Columns columns = {0};
    NameMap seen = {0};
    parser_expect(parser, TOKEN_OPEN_PAREN);
    do
        ARRAY_PUSH(parser->arena, columns, parse_column(parser, &seen));
    while (parser_accept(parser, TOKEN_COMMA));
    parser_expect(parser, TOKEN_CLOSE_PAREN);
    skip_storage_clauses(parser);

    ScriptTable *table =
        definition_new(parser->arena, sizeof *table, DEFINITION_ELEMENT, name.name, name.pos);
    table->element.shape = is_table ? SHAPE_WINDOW : SHAPE_STREAM;
    table->rows = rows_new(table->element.schema = schema_new(parser->arena, columns));
    name_map_set(parser->arena, &script->project->by_name, name.name, table);
    ARRAY_PUSH(parser->arena, script->project->elements, &table->element);
    return !parser->is_stuck;
}

// destination = INTO name [ "(" name { "," name } ")" ]
static bool parse_destination(Script *script, Destination *destination)
{
    Parser *parser = script->parser;
    parser_expect_word(parser, KW_INTO);
    const NameRef name = parser_expect_name(parser, "a table or a stream");
    const NameRefs names = parser_at(parser, TOKEN_OPEN_PAREN) ? parse_column_names(parser) : (NameRefs){0};
    const Element *element =
        parser->is_stuck ? NULL : sema_find_element(parser->context, script->project, name);
    if (!element)
        return false;
    *destination = (Destination){(ScriptTable *)element, .pos = name.pos};
    for (uint32_t i = 0; i < (names.count ? names.count : element->schema->columns.count); i++) {
        const uint32_t index = names.count ? schema_find(element->schema, names.items[i].name) : i;
        if (index == NOT_FOUND)
            parser_fail(parser, names.items[i].pos, "'%s' has no column '%s'", name.name->text,
                        names.items[i].name->text);
        ARRAY_PUSH(parser->arena, destination->columns, index);
    }
    return !parser->is_stuck;
}

static bool insert_cells(Script *script, Destination destination, Expr *const *cells)
{
    Context *context = script->parser->context;
    const uint32_t findings = context->diagnostics.count;
    const Value row = list_new(TYPE_LIST);
    list_resize(row.list, destination.columns.count);
    destination.pos = expr_start(cells[0]);
    bool is_sound = true;
    for (uint32_t i = 0; is_sound && i < destination.columns.count; i++) {
        const Expr *cell = sema_resolve_snippet(context, script->project->money, NULL, cells[i]);
        is_sound = !diagnostics_since(context, findings, GRAVITY_ERROR) &&
                   sandbox_store(script->sandbox, cell, &row.list->items[i]);
    }
    is_sound = is_sound && table_insert(script->sandbox, &destination, row.list->items, 0);
    value_release(row);
    return is_sound;
}

static bool insert_values(Script *script, Destination destination)
{
    const Exprs cells = parse_values(script->parser, &destination.columns.count);
    bool is_sound = !script->parser->is_stuck;
    for (uint32_t first = 0; is_sound && first < cells.count; first += destination.columns.count)
        is_sound = insert_cells(script, destination, cells.items + first);
    return is_sound;
}

// Null after a finding.
static const Query *read_query(Script *script)
{
    Query *query = parse_query(script->reader);
    return !script->parser->is_stuck && sema_resolve_query(script->parser->context, script->project, query)
               ? query
               : NULL;
}

static bool run_query(Script *script, const Query *query, Rows *rows)
{
    const ScriptTable *source = (const ScriptTable *)query_element(query);
    return query_run(script->sandbox, query, source ? &source->rows : NULL, rows);
}

static bool insert_query(Script *script, Destination destination)
{
    const Query *query = read_query(script);
    if (!query)
        return false;
    if (query->expected)
        parser_fail(script->parser, expr_start(query->expected), "an INSERT has no result to EXPECT");
    if (query->select.items.count != destination.columns.count)
        parser_fail(script->parser, query->select.pos, "the query gives %u columns, and '%s' takes %u",
                    query->select.items.count, destination.table->element.base.name->text,
                    destination.columns.count);
    if (script->parser->is_stuck)
        return false;
    ScriptTable *source = (ScriptTable *)query_element(query);
    if (source && source->element.shape == SHAPE_STREAM) {
        Plan *plan = plan_new(script->sandbox, query);
        if (plan)
            ARRAY_PUSH(script->parser->arena, source->readers, (Standing){plan, destination});
        return plan;
    }
    Rows rows;
    bool is_sound = run_query(script, query, &rows);
    for (uint32_t i = 0; is_sound && i < rows.items->len; i++)
        is_sound = table_insert(script->sandbox, &destination, rows_at(&rows, i)->record->fields, 0);
    rows_finish(&rows);
    return is_sound;
}

// insert = INSERT destination ( values | query )
static bool run_insert(Script *script)
{
    Destination destination;
    return parse_destination(script, &destination) &&
           (parser_at_word(script->parser, KW_VALUES) ? insert_values : insert_query)(script, destination);
}

// SQL's DATE has no time of day.
static void append_cell(GString *line, Value value, const Type *type)
{
    static const char midnight[] = "T00:00:00\"";
    value_append_json(line, value);
    if (type->is_day && g_str_has_suffix(line->str, midnight))
        g_string_erase(line, (gssize)(line->len - strlen(midnight)), (gssize)strlen(midnight) - 1);
}

static bool run_select(Script *script)
{
    const Query *query = read_query(script);
    Rows rows;
    if (!query || !run_query(script, query, &rows))
        return false;
    const Columns columns = query->schema->columns;
    g_autoptr(GString) line = g_string_new(NULL);
    for (uint32_t row = 0; row < rows.items->len; row++) {
        for (uint32_t i = 0; i < columns.count; i++) {
            append_cell(g_string_truncate(line, 0), rows_at(&rows, row)->record->fields[i],
                        columns.items[i].type);
            g_string_append_c(line, i + 1 < columns.count ? '\t' : '\n');
            text_append(script->out, line->str, line->len);
        }
    }
    query_check_expectation(script->sandbox, query, &rows);
    rows_finish(&rows);
    return true;
}

// statement = { annotation } [ create | insert | query ]
static bool run_statement(Script *script)
{
    Parser *parser = script->parser;
    while (at_annotation(parser))
        skip_annotation(parser);
    if (parser_accept_word(parser, KW_CREATE))
        return run_create(script);
    if (parser_accept_word(parser, KW_INSERT))
        return run_insert(script);
    if (parser_at_word(parser, KW_SELECT))
        return run_select(script);
    if (!parser_at(parser, TOKEN_END) && !parser_at(parser, TOKEN_SEMICOLON))
        parser_expected(parser, "CREATE, INSERT or SELECT");
    return !parser->is_stuck;
}

void script_run(Sandbox *sandbox, CclReader *reader, Text *out)
{
    Parser *parser = &reader->parser;
    Script script = {sandbox, reader, parser, project_new(parser->arena, DIALECT_CCL, TARGET_ESP51), out};
    script.project->money = parser->money;
    while (run_statement(&script) && !parser_at(parser, TOKEN_END))
        parser_expect(parser, TOKEN_SEMICOLON);
    FOR_EACH (element, script.project->elements) {
        ScriptTable *table = (ScriptTable *)*element;
        FOR_EACH (standing, table->readers)
            plan_finish(standing->plan);
        rows_finish(&table->rows);
    }
}
