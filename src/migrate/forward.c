// Flex operators that only pass rows on. A query can't key a stream's rows, nor change opcodes.
#include "migrate/migration.h"

// Records convert by name and unions go by position, so other names need a record written out.
static Expr *row_for(Migration *migration, Expr *event, const Schema *target)
{
    const Columns from = event->type->schema->columns, to = target->columns;
    uint32_t same = 0;
    while (same < MIN(from.count, to.count) && from.items[same].name == to.items[same].name)
        same++;
    if (same == to.count || from.count != to.count)
        return event;
    Exprs values = {0};
    for (uint32_t i = 0; i < to.count; i++)
        ARRAY_PUSH(migration->arena, values, expr_field(migration->arena, event, i));
    return expr_record(migration->arena, event->pos, target, values.items);
}

static Stmt *output_as(Migration *migration, Expr *row, Opcode opcode)
{
    Expr *arguments[] = {row, expr_opcode(migration->arena, row->pos, opcode)};
    Expr *output = opcode == OPCODE_INSERT
                       ? row
                       : expr_builtin(migration->arena, row->pos, FN_SET_OPCODE, row->type, 2, arguments);
    return stmt_new(migration->arena, STMT_OUTPUT, row->pos, output);
}

static Stmt *if_opcode(Migration *migration, Expr *event, Opcode opcode, Stmt *then, Stmt *otherwise)
{
    Expr *actual =
        expr_builtin(migration->arena, event->pos, FN_GET_OPCODE, type_basic(TYPE_INTEGER), 1, &event);
    Expr *test = expr_binary(migration->arena, event->pos, OP_EQUAL, actual,
                             expr_opcode(migration->arena, event->pos, opcode), type_basic(TYPE_BOOLEAN));
    Stmt *stmt = stmt_new(migration->arena, STMT_IF, event->pos, test);
    stmt->body = then;
    stmt->otherwise = otherwise;
    return stmt;
}

// A derived window takes updates as upserts and deletes as safe deletes, so the Flex must too.
static Stmt *forward(Migration *migration, const Element *element, const Sources *inputs, uint32_t index)
{
    Expr *event = input_event(migration, inputs, index), *row = row_for(migration, event, element->schema);
    Stmt *stmt = output_as(migration, row, element->merges_keys ? OPCODE_UPSERT : OPCODE_INSERT);
    if (inputs->items[index].element->shape == SHAPE_STREAM)
        return stmt;
    if (!element->merges_keys)
        stmt = if_opcode(migration, event, OPCODE_UPDATE, output_as(migration, row, OPCODE_UPSERT), stmt);
    return if_opcode(migration, event, OPCODE_DELETE, output_as(migration, row, OPCODE_SAFEDELETE), stmt);
}

// Makes the element a Flex that passes its inputs' rows on.
static void make_forwarder(Migration *migration, Element *element, Sources inputs)
{
    Flex *flex = element->flex = NEW(migration->arena, Flex);
    *flex = (Flex){.name = fresh_name(migration, written_as(migration, element->base.name), "_flex"),
                   .inputs = inputs};
    FOR_EACH (input, inputs) {
        const uint32_t index = ARRAY_INDEX(inputs, input);
        Stmt *stmt = forward(migration, element, &inputs, index);
        ARRAY_PUSH(migration->arena, flex->handlers,
                   input_handler(&inputs, index, stmt_block(migration->arena, input->pos, 1, &stmt)));
    }
    element->selects = (Selects){0};
}

// The sources of all a union's branches, or none if one of them is unknown.
static Sources branch_sources(Migration *migration, const Element *element)
{
    Sources inputs = {0};
    FOR_EACH (select, element->selects) {
        if (!select->copies_all || select->where)
            return (Sources){0};
        ARRAY_PUSH(migration->arena, inputs, select->sources.items[0]);
    }
    return inputs;
}

void merge_union_keys(Migration *migration, Element *element)
{
    const Sources inputs = element->merges_keys && element->shape == SHAPE_WINDOW
                               ? branch_sources(migration, element)
                               : (Sources){0};
    if (!inputs.count)
        return;
    report(migration->context, DIAG_MERGE_KEYS, element->base.pos,
           "a UNION can't merge keys, so '%s' becomes a Flex that does", element->base.name->text);
    make_forwarder(migration, element, inputs);
}

static bool is_keyless(const Source *source)
{
    return source->element && source->element->shape == SHAPE_STREAM;
}

static void hold_in_window(Migration *migration, const Element *owner, Source *source)
{
    Element *helper =
        helper_new(migration, owner, arena_format(migration->arena, "_%s", source->name->text), SHAPE_WINDOW);
    Sources inputs = {0};
    ARRAY_PUSH(migration->arena, inputs,
               (Source){.name = source->name, .element = source->element, .pos = source->pos});
    helper->schema = source_schema(source);
    helper->keep = source->keep;
    make_forwarder(migration, helper, inputs);
    add_element(migration, helper);
    redirect(source, helper);
    source->keep = NULL;
}

// The query's work is done on the stream, so that the window holds only the rows that Aleri's held.
static void key_result_of_query(Migration *migration, Element *element)
{
    Sources inputs = branch_sources(migration, element);
    if (!inputs.count) {
        Element *rows =
            helper_for_query(migration, element, "_rows", SHAPE_STREAM, element->selects.items[0]);
        rows->locals = element->locals;
        element->locals = NULL;
        ARRAY_PUSH(migration->arena, inputs,
                   (Source){.name = rows->base.name, .element = rows, .pos = element->base.pos});
    }
    make_forwarder(migration, element, inputs);
}

void read_streams_into_windows(Migration *migration, Element *element)
{
    bool reads_stream = false, has_unknown = !element->schema;
    Sources *sources;
    for (uint32_t list = 0; (sources = element_sources(element, list)); list++) {
        const bool is_join = !element->flex && sources->count > 1;
        FOR_EACH (source, *sources) {
            has_unknown |= !source_schema(source);
            if (is_keyless(source) && source_schema(source) && (source->keep || is_join))
                hold_in_window(migration, element, source);
            else if (is_join && source->element && source->element->shape == SHAPE_DELTA && !source->keep)
                source->keep = CLONE(migration->arena, Keep, &((Keep){.kind = KEEP_ALL, .pos = source->pos}));
            reads_stream |= is_keyless(source);
        }
    }
    if (reads_stream && !has_unknown && element->shape == SHAPE_WINDOW && !element->flex &&
        !element->merges_keys && !element->selects.items[0].grouping)
        key_result_of_query(migration, element);
}
