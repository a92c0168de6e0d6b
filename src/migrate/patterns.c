// Patterns, in the vendor's two-element form: a MATCHING stream gives a row for each match, with the columns
// of all its events, and a Flex runs the action on that row.
#include "migrate/migration.h"

// How an action uses one of its rule's variables, and for an event, where its columns start in the match.
typedef struct Usage {
    uint32_t uses, field_uses;
    uint32_t first_column, opcode_column;
} Usage;

typedef struct Action {
    Migration *migration;
    const PatternRule *rule;
    Usage *usages; // beside the rule's variables, whose first ones are its events
    Expr *match;   // the Flex's variable for the row
} Action;

static Usage *usage_of(const Action *action, const Expr *expr)
{
    FOR_EACH (variable, action->rule->variables)
        if (expr->kind == EXPR_VARIABLE && expr->variable == *variable)
            return &action->usages[ARRAY_INDEX(action->rule->variables, variable)];
    return NULL;
}

static bool count_use(const Expr *expr, void *data)
{
    const Action *action = data;
    Usage *usage = usage_of(action, expr), *owner = expr->count ? usage_of(action, expr->operands[0]) : NULL;
    if (usage)
        usage->uses++;
    if (owner && expr->kind == EXPR_FIELD && expr->field.index != NOT_FOUND)
        owner->field_uses++;
    if (owner && expr->kind == EXPR_HIDDEN)
        report(action->migration->context, DIAG_NOT_CONVERTIBLE, expr->pos,
               "the hidden columns of a pattern's events don't reach its action in ESP");
    return false;
}

static Expr *count_uses(Expr *expr, ExprUse use G_GNUC_UNUSED, void *action)
{
    expr_find(expr, count_use, action);
    return expr;
}

// An event that the action uses as a whole, or that is never there, is declared as a record.
static bool needs_record(const Action *action, uint32_t event)
{
    const Usage *usage = &action->usages[event];
    return usage->uses > (action->rule->select.sources.items[event].is_negated ? 0 : usage->field_uses);
}

static void add_item(Migration *migration, Select *select, NameMap *taken, Expr *expr, const Source *event,
                     const char *column)
{
    const Name *name = fresh_column_name(migration, taken,
                                         arena_concat(migration->arena, source_label(event)->text, column));
    ARRAY_PUSH(migration->arena, select->items, (Item){.expr = expr, .name = name, .pos = event->pos});
}

static bool binds_opcode(const Action *action, uint32_t event)
{
    FOR_EACH (test, action->rule->tests)
        if (test->event == event && test->variable && test->subject->kind != EXPR_COLUMN)
            return true;
    return false;
}

static void select_events(Action *action, Select *select)
{
    Migration *migration = action->migration;
    NameMap taken = {0};
    FOR_EACH (event, select->sources) {
        const uint32_t index = ARRAY_INDEX(select->sources, event);
        if (event->is_negated)
            continue;
        const Columns columns = source_schema(event)->columns;
        action->usages[index].first_column = select->items.count;
        for (uint32_t i = 0; i < columns.count; i++)
            add_item(migration, select, &taken,
                     sources_column(migration->arena, &select->sources, event->pos, index, i), event,
                     columns.items[i].name->text);
        if (!needs_record(action, index) && !binds_opcode(action, index))
            continue;
        Expr *row = expr_new(migration->arena, EXPR_ROW, event->pos, 0, NULL);
        row->column.source = index;
        action->usages[index].opcode_column = select->items.count;
        add_item(migration, select, &taken,
                 expr_builtin(migration->arena, event->pos, FN_GET_OPCODE, type_basic(TYPE_INTEGER), 1, &row),
                 event, "_opcode");
    }
    // A query must give something, even where all that happens is that nothing does.
    if (!select->items.count)
        add_item(migration, select, &taken,
                 expr_integer(migration->arena, select->pos, type_basic(TYPE_INTEGER), 1),
                 select->sources.items, "_absent");
}

static Element *make_matching_stream(Action *action, const Element *element, const Handler *handler)
{
    Migration *migration = action->migration;
    const Sources *written = &((const Element *)element->base.origin)->flex->inputs;
    Select select = action->rule->select;
    ARRAY_UNSHARE(migration->arena, select.sources);
    FOR_EACH (event, select.sources) {
        const Source *input =
            &element->flex->inputs.items[ARRAY_INDEX(*written, sources_find(written, event->name))];
        if (input->name != event->name)
            event->alias = source_label(event);
        event->name = input->name;
        event->element = input->element;
    }
    select_events(action, &select);
    Element *stream = definition_new(migration->arena, sizeof *stream, DEFINITION_ELEMENT,
                                     numbered_name(migration, "Pattern"), handler->pos);
    stream->base.origin = element->base.origin;
    stream->base.comments = handler->comments;
    stream->shape = SHAPE_STREAM;
    stream->visibility = VISIBILITY_OUTPUT;
    stream->schema = schema_of_items(migration->arena, &select.items);
    ARRAY_PUSH(migration->arena, stream->selects, select);
    add_element(migration, stream);
    return stream;
}

static Expr *match_column(const Action *action, uint32_t index)
{
    return expr_field(action->migration->arena, action->match, index);
}

static Expr *event_as_record(const Action *action, const Variable *event)
{
    Arena *arena = action->migration->arena;
    const Usage *usage = &action->usages[event->source];
    const Schema *schema = event->type->schema;
    Exprs values = {0};
    for (uint32_t i = 0; i < schema->columns.count; i++)
        ARRAY_PUSH(arena, values, match_column(action, usage->first_column + i));
    Expr *opcode = match_column(action, usage->opcode_column),
         *record = expr_record(arena, event->pos, schema, values.items);
    record = expr_builtin(arena, event->pos, FN_SET_OPCODE, record->type, 2, (Expr *[]){record, opcode});
    if (!action->rule->select.sources.items[event->source].is_optional)
        return record;
    Expr *parts[] = {expr_unary(arena, event->pos, OP_NOT,
                                expr_builtin(arena, event->pos, FN_ISNULL, opcode->type, 1, &opcode),
                                type_basic(TYPE_BOOLEAN)),
                     record};
    Expr *choice = expr_new(arena, EXPR_CASE, event->pos, 2, parts);
    choice->type = record->type;
    return choice;
}

// From the first event that every match has, or else from whichever is there.
static Expr *bound_value(const Action *action, const Variable *variable)
{
    Arena *arena = action->migration->arena;
    Exprs choices = {0};
    FOR_EACH (test, action->rule->tests) {
        const Source *event = &action->rule->select.sources.items[test->event];
        if (test->variable != variable || event->is_negated || test->subject->type->kind == TYPE_ERROR)
            continue;
        const Usage *usage = &action->usages[test->event];
        Expr *value = match_column(action, test->subject->kind == EXPR_COLUMN
                                               ? usage->first_column + test->subject->column.index
                                               : usage->opcode_column);
        if (!event->is_optional)
            choices.count = 0;
        ARRAY_PUSH(arena, choices,
                   value->type->kind > variable->type->kind ? expr_cast(arena, value, variable->type)
                                                            : value);
        if (!event->is_optional)
            break;
    }
    if (choices.count <= 1)
        return choices.count ? choices.items[0] : NULL;
    return expr_builtin(arena, variable->pos, FN_FIRSTNONNULL, variable->type, choices.count, choices.items);
}

static Expr *read_field_from_match(Expr *expr, void *data)
{
    const Action *action = data;
    const Usage *usage = expr->kind == EXPR_FIELD ? usage_of(action, expr->operands[0]) : NULL;
    if (!usage || expr->operands[0]->variable->role != VARIABLE_MATCHED ||
        needs_record(action, (uint32_t)(usage - action->usages)))
        return expr;
    return match_column(action, usage->first_column + expr->field.index);
}

static Expr *read_fields_from_match(Expr *expr, ExprUse use G_GNUC_UNUSED, void *data)
{
    return expr_rewrite(((const Action *)data)->migration->arena, expr, read_field_from_match, data);
}

static Stmt *declare_with_value(Arena *arena, const Variable *original, Expr *value)
{
    Variable *variable = CLONE(arena, Variable, original);
    variable->written = variable->type;
    Stmt *stmt = stmt_new(arena, STMT_VARIABLES, variable->pos, NULL);
    ARRAY_PUSH(arena, stmt->declarators, (Declarator){variable, value});
    return stmt;
}

// The variables that the action uses, and then the action in its own braces.
static Stmt *make_body(Action *action, const Stmt *written)
{
    Arena *arena = action->migration->arena;
    Stmts statements = {0};
    FOR_EACH (entry, action->rule->variables) {
        const Variable *variable = *entry;
        const uint32_t index = ARRAY_INDEX(action->rule->variables, entry);
        if (variable->role == VARIABLE_BOUND && action->usages[index].uses)
            ARRAY_PUSH(arena, statements, declare_with_value(arena, variable, bound_value(action, variable)));
        else if (variable->role == VARIABLE_MATCHED && needs_record(action, index))
            ARRAY_PUSH(arena, statements,
                       declare_with_value(arena, variable,
                                          action->rule->select.sources.items[index].is_negated
                                              ? NULL
                                              : event_as_record(action, variable)));
    }
    ARRAY_PUSH(arena, statements,
               stmt_rewrite(arena, written, &(StmtRewriter){read_fields_from_match, NULL, action}));
    return stmt_block(arena, written->pos, statements.count, statements.items);
}

bool patterns_are_sound(const Element *element)
{
    for (uint32_t i = 0; element->stream_kind == STREAM_PATTERN && i < element->flex->handlers.count; i++)
        FOR_EACH (event, element->flex->handlers.items[i].rule->select.sources)
            if (!source_schema(event))
                return false;
    return true;
}

void split_patterns(Migration *migration, Element *element)
{
    if (((const Element *)element->base.origin)->stream_kind != STREAM_PATTERN)
        return;
    Flex *flex = element->flex;
    Sources inputs = {0};
    FOR_EACH (handler, flex->handlers) {
        Action action = {migration, handler->rule,
                         NEW_MANY(migration->arena, Usage, handler->rule->variables.count)};
        stmt_rewrite(migration->arena, handler->body, &(StmtRewriter){count_uses, NULL, &action});
        Element *stream = make_matching_stream(&action, element, handler);
        // What is said of the whole goes above its first part.
        stream->base.comments =
            comments_join(migration->arena, element->base.comments, stream->base.comments);
        element->base.comments = NULL;
        ARRAY_PUSH(migration->arena, inputs,
                   (Source){.name = stream->base.name, .element = stream, .pos = handler->pos});
        action.match = input_event(migration, &inputs, inputs.count - 1);
        *handler = input_handler(&inputs, inputs.count - 1, make_body(&action, handler->body));
    }
    FOR_EACH (input, flex->inputs)
        ARRAY_PUSH(migration->arena, inputs, *input);
    flex->inputs = inputs;
}
