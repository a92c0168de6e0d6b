// The SPLASH that Aleri took and ESP does not, or may not.
#include "migrate/migration.h"

// The last value of a field stands, in the place of the first.
Expr *repair_record(Migration *migration, Expr *record)
{
    const Schema *written = record->fields;
    uint32_t *places = NULL;
    Columns fields = {0};
    Exprs values = {0};
    for (uint32_t i = 0; i < record->count && !places; i++)
        if (schema_find(written, written->columns.items[i].name) != i)
            places = NEW_MANY(migration->arena, uint32_t, record->count);
    if (!places)
        return record;
    for (uint32_t i = 0; i < record->count; i++) {
        const Column *field = &written->columns.items[i];
        const uint32_t first = schema_find(written, field->name);
        if (first == i) {
            places[i] = fields.count;
            ARRAY_PUSH(migration->arena, fields, *field);
            ARRAY_PUSH(migration->arena, values, record->operands[i]);
            continue;
        }
        const bool is_same = expr_equal(values.items[places[first]], record->operands[i]);
        report(migration->context, is_same ? DIAG_FIELD_REPEATED : DIAG_FIELD_CONFLICT, field->pos,
               is_same ? "the record names '%s' twice, which ESP refuses, so it is written once"
                       : "the record gives '%s' two values, and this last one is kept",
               field->name->text);
        values.items[places[first]] = record->operands[i];
    }
    return expr_record(migration->arena, record->pos, schema_new(migration->arena, fields), values.items);
}

static bool hides_outer_name(const Stmt *declaration)
{
    if (declaration->kind == STMT_TYPEDEF)
        return declaration->variable->is_shadowing;
    FOR_EACH (declarator, declaration->declarators)
        if (declarator->variable->is_shadowing)
            return true;
    return false;
}

// The declaration goes to the head, and its initial values stay behind as assignments.
static void hoist(Arena *arena, Stmt *declaration, Stmts *head, Stmts *rest)
{
    Stmt place = *declaration; // its comments and blank line stay with the first assignment
    for (uint32_t i = 0; declaration->kind == STMT_VARIABLES && i < declaration->declarators.count; i++) {
        Declarator *declarator = &declaration->declarators.items[i];
        if (!declarator->initial)
            continue;
        Expr *parts[] = {expr_variable(arena, declarator->variable->pos, declarator->variable),
                         declarator->initial};
        Stmt *assignment = stmt_new(arena, STMT_EXPRESSION, parts[0]->pos,
                                    expr_new(arena, EXPR_ASSIGN, parts[0]->pos, 2, parts));
        assignment->expr->type = parts[0]->type;
        assignment->comments = place.comments;
        assignment->follows_blank_line = place.follows_blank_line;
        place = (Stmt){0};
        declaration->comments = NULL;
        declarator->initial = NULL;
        ARRAY_PUSH(arena, *rest, assignment);
    }
    declaration->follows_blank_line = false;
    ARRAY_PUSH(arena, *head, declaration);
}

// ESP 5 is documented only with declarations at the head of a block. Hoisting one that hides an outer name
// would hide it too early, so that one opens a block of its own instead, up to the next label.
static void hoist_declarations(Arena *arena, Stmt *block)
{
    for (Stmt *inner; block; block = inner) {
        const Stmts all = block->block.statements;
        Stmts head = {0}, rest = {0};
        inner = NULL;
        for (uint32_t i = 0; i < all.count; i++) {
            Stmt *stmt = all.items[i];
            if (!rest.count && (stmt_is_declaration(stmt) || stmt->kind == STMT_UNREAD)) {
                ARRAY_PUSH(arena, head, stmt);
            } else if (!stmt_is_declaration(stmt)) {
                ARRAY_PUSH(arena, rest, stmt);
            } else if (hides_outer_name(stmt)) {
                uint32_t end = i;
                while (end < all.count && all.items[end]->kind != STMT_LABEL)
                    end++;
                if (inner)
                    hoist_declarations(arena, inner);
                inner = stmt_block(arena, stmt->pos, end - i, all.items + i);
                ARRAY_PUSH(arena, rest, inner);
                i = end - 1;
            } else {
                hoist(arena, stmt, &head, &rest);
            }
        }
        FOR_EACH (stmt, rest)
            ARRAY_PUSH(arena, head, *stmt);
        block->block.statements = head;
    }
}

static bool is_used_early(const Stmt *stmt)
{
    for (uint32_t i = 0; stmt->kind == STMT_VARIABLES && i < stmt->declarators.count; i++)
        if (stmt->declarators.items[i].variable->is_used_early)
            return true;
    return stmt->kind == STMT_TYPEDEF && stmt->variable->is_used_early;
}

// ESP wants variables and types declared before their use. It is the functions that move, since the order of
// variables is that of their initial values.
static void lower_functions(Arena *arena, Stmts *statements)
{
    uint32_t end = statements->count, kept = 0;
    while (end && !is_used_early(statements->items[end - 1]))
        end--;
    Stmts functions = {0};
    for (uint32_t i = 0; i < end; i++) {
        if (statements->items[i]->kind == STMT_FUNCTION)
            ARRAY_PUSH(arena, functions, statements->items[i]);
        else
            statements->items[kept++] = statements->items[i];
    }
    FOR_EACH (function, functions)
        statements->items[kept++] = *function;
}

// Nothing may stand before a switch's first label, so what was hoisted there moves out.
static void repair_switch(Migration *migration, Stmt *stmt)
{
    if (stmt->expr->type->kind == TYPE_STRING)
        report(migration->context, DIAG_STRING_SWITCH, stmt->pos,
               "ESP's manual does not list strings among what a switch can choose by");
    Stmts *inside = &stmt->body->block.statements;
    uint32_t count = 0;
    while (count < inside->count && stmt_is_declaration(inside->items[count]))
        count++;
    if (!count)
        return;
    Stmt *block = stmt_block(migration->arena, stmt->pos, count, inside->items);
    *inside = (Stmts){inside->items + count, inside->count - count, 0};
    ARRAY_PUSH(migration->arena, block->block.statements, CLONE(migration->arena, Stmt, stmt));
    *stmt = *block;
}

static void warn_of_hidden_builtin(Migration *migration, const Function *function)
{
    const Name *name = name_of(migration->context, written_as(migration, function->name));
    if (name_map_get(&migration->harmless_names, name))
        return;
    for (BuiltinId id = 0; id < BUILTIN_COUNT; id++) {
        if (builtin_is_named(builtin_get(id), name->text)) {
            report(migration->context, DIAG_HIDES_BUILTIN, function->pos,
                   "ESP has a function of its own called '%s'", name->text);
            return;
        }
    }
    name_map_set(migration->arena, &migration->harmless_names, name, name);
}

void repair_statement(Stmt *stmt, void *data)
{
    Migration *migration = data;
    if (stmt->kind == STMT_BLOCK) {
        lower_functions(migration->arena, &stmt->block.statements);
        hoist_declarations(migration->arena, stmt);
    } else if (stmt->kind == STMT_SWITCH) {
        repair_switch(migration, stmt);
    } else if (stmt->kind == STMT_FUNCTION) {
        warn_of_hidden_builtin(migration, stmt->function);
    }
}
