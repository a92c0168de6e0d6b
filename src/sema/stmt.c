// Checking SPLASH declarations and statements.
#include "sema/checker.h"

static void declare_variable(Checker *checker, Variable *variable, VariableRole role)
{
    if (variable->role == VARIABLE_LOCAL)
        variable->role = role;
    else if (variable->role == VARIABLE_PARAMETER && role != VARIABLE_GLOBAL)
        report(checker->context, DIAG_MISPLACED, variable->pos,
               "a parameter can be declared only in a global DECLARE block");
    scope_declare(checker, variable);
}

// The variables of a declaration that could not be read still count, so that their uses are not reported too.
static void declare_unread(Checker *checker, const Stmt *attempt)
{
    for (uint32_t i = 0; attempt && attempt->kind == STMT_VARIABLES && i < attempt->declarators.count; i++) {
        Variable *variable = attempt->declarators.items[i].variable;
        variable->type = type_basic(TYPE_ERROR);
        if (!name_map_get(&checker->variables, variable->name))
            scope_declare(checker, variable);
    }
}

// Functions may call each other in any order, so a DECLARE block's names are all known before any is used.
void declare_all(Checker *checker, Stmt *block, VariableRole role)
{
    for (uint32_t i = 0; block && i < block->block.statements.count; i++) {
        Stmt *stmt = block->block.statements.items[i];
        if (stmt->kind == STMT_FUNCTION)
            scope_declare_function(checker, stmt->function);
        else if (stmt->kind == STMT_UNREAD)
            declare_unread(checker, stmt->attempt);
        else if (stmt->kind == STMT_TYPEDEF)
            declare_variable(checker, stmt->variable, role);
        else if (stmt->kind == STMT_VARIABLES)
            FOR_EACH (declarator, stmt->declarators)
                declare_variable(checker, declarator->variable, role);
    }
    if (block && role == VARIABLE_GLOBAL) {
        checker->global_bindings = checker->bindings.count;
        checker->globals = checker->variables;
        checker->globals.entries =
            arena_copy(checker->arena, checker->variables.entries,
                       checker->variables.capacity * sizeof *checker->variables.entries);
    }
}

static void check_initial(Checker *checker, Declarator *declarator)
{
    const Variable *variable = declarator->variable;
    const Type *type = variable_type(checker, declarator->variable);
    if (type->kind == TYPE_CACHE && variable->role != VARIABLE_ELEMENT)
        report(checker->context, DIAG_MISPLACED, variable->pos,
               "an event cache can be declared only in a stream's local declarations");
    if (declarator->initial)
        declarator->initial =
            coerce(checker, check_expr(checker, declarator->initial), type, "'%s'", variable->name->text);
}

static void check_statements(Checker *checker, Stmt *block)
{
    FOR_EACH (stmt, block->block.statements)
        check_stmt(checker, *stmt);
}

static void check_function(Checker *checker, Function *function)
{
    function_result(checker, function);
    const Scope scope = scope_enter(checker);
    FOR_EACH (parameter, function->parameters)
        scope_declare(checker, *parameter);
    checker->function = function;
    check_stmt(checker, function->body);
    checker->function = NULL;
    scope_leave(checker, scope);
}

void check_declared(Checker *checker, Stmt *block)
{
    checker->clause = (Clause){0};
    for (uint32_t i = 0; block && i < block->block.statements.count; i++) {
        Stmt *stmt = block->block.statements.items[i];
        if (stmt->kind == STMT_FUNCTION)
            check_function(checker, stmt->function);
        else if (stmt->kind == STMT_TYPEDEF)
            variable_type(checker, stmt->variable);
        else if (stmt->kind == STMT_VARIABLES)
            FOR_EACH (declarator, stmt->declarators)
                check_initial(checker, declarator);
    }
}

static void check_block(Checker *checker, Stmt *block)
{
    const Scope scope = scope_enter(checker);
    check_statements(checker, block);
    scope_leave(checker, scope);
}

// A statement that is a branch or a body has a scope of its own, even without braces.
static void check_branch(Checker *checker, Stmt *stmt)
{
    const Scope scope = scope_enter(checker);
    check_stmt(checker, stmt);
    scope_leave(checker, scope);
}

static void check_if(Checker *checker, Stmt *stmt)
{
    for (; stmt && stmt->kind == STMT_IF; stmt = stmt->otherwise) {
        stmt->expr = check_condition(checker, stmt->expr);
        check_branch(checker, stmt->body);
    }
    if (stmt)
        check_branch(checker, stmt);
}

static void check_loop_body(Checker *checker, Stmt *body)
{
    checker->loops++;
    check_branch(checker, body);
    checker->loops--;
}

// Older releases write `for (r in S)` for what later ones write as `for (r in S_stream)`.
static Expr *stored_rows_for_event(Checker *checker, Expr *expr)
{
    if (expr->kind != EXPR_VARIABLE || expr->variable->role != VARIABLE_EVENT)
        return expr;
    const char *name =
        arena_concat(checker->arena, expr->variable->name->text, variable_suffix(VARIABLE_STREAM));
    return check_expr(checker, expr_dot(checker->arena, expr->pos, NULL, name_of(checker->context, name)));
}

static const Type *loop_variable_type(Checker *checker, const Expr *over)
{
    const Type *type = over->type;
    if (type->kind == TYPE_STREAM)
        return record_type(checker, TYPE_RECORD, type->schema);
    if (type->kind == TYPE_VECTOR || type->kind == TYPE_DICTIONARY)
        return type->key ? type->key : type->value;
    if (type->kind != TYPE_ERROR)
        report(checker->context, DIAG_TYPE_MISMATCH, expr_start(over),
               "a loop runs over a stream, a vector or a dictionary, not over %s", describe(checker, type));
    return type_basic(TYPE_ERROR);
}

static void check_for(Checker *checker, Stmt *stmt)
{
    stmt->expr = stored_rows_for_event(checker, check_expr(checker, stmt->expr));
    const Type *type = stmt->loop.variable->type = loop_variable_type(checker, stmt->expr);
    Expr *where = stmt->loop.where ? check_expr(checker, stmt->loop.where) : NULL;
    if (where && type->kind != TYPE_ERROR && stmt->expr->type->kind != TYPE_STREAM)
        report(checker->context, DIAG_MISPLACED, where->pos, "only a loop over a stream can have 'where'");
    for (uint32_t i = 0; where && stmt->expr->type->kind == TYPE_STREAM && i < where->count; i++) {
        const Column *field = &where->fields->columns.items[i];
        NameRef column = {field->name, field->pos, 0};
        if (resolve_column(checker, &column, type->schema, "the stream"))
            where->operands[i] = coerce(checker, where->operands[i],
                                        type->schema->columns.items[column.index].type, "the value");
    }
    const Scope scope = scope_enter(checker);
    scope_declare(checker, stmt->loop.variable);
    check_loop_body(checker, stmt->body);
    scope_leave(checker, scope);
}

static void check_label(Checker *checker, Stmt *label, const Type *type)
{
    label->expr = coerce(checker, check_expr(checker, label->expr), type, "the label");
    if (!is_faulty(label->expr) && !expr_is_constant(label->expr))
        report(checker->context, DIAG_MISPLACED, expr_start(label->expr), "a label must be a constant");
}

static void check_switch(Checker *checker, Stmt *stmt)
{
    stmt->expr = check_expr(checker, stmt->expr);
    const Type *type = stmt->expr->type;
    if (type->kind > TYPE_STRING)
        report(checker->context, DIAG_TYPE_MISMATCH, expr_start(stmt->expr), "a switch can't choose by %s",
               describe(checker, type));
    const Scope scope = scope_enter(checker);
    checker->switches++;
    FOR_EACH (entry, stmt->body->block.statements) {
        Stmt *inner = *entry;
        if (inner->kind != STMT_LABEL)
            check_stmt(checker, inner);
        else if (inner->expr)
            check_label(checker, inner, type);
    }
    checker->switches--;
    scope_leave(checker, scope);
}

static void warn_of_missing_keys(Checker *checker, const Expr *record, const Schema *schema)
{
    FOR_EACH (key, schema->key) {
        const Name *name = schema->columns.items[*key].name;
        if (schema_find(record->type->schema, name) == NOT_FOUND)
            report(checker->context, DIAG_NULL_KEY, expr_start(record),
                   "this record has no '%s', so its key is null and it is rejected", name->text);
    }
}

// setOpcode gives back its argument, so it is that record which must suit the output.
static Expr **record_inside(Expr **expr)
{
    while (expr_is_call_of(*expr, FN_SET_OPCODE) && !is_faulty(*expr))
        expr = &(*expr)->operands[0];
    return expr;
}

static void warn_of_refused_opcode(Checker *checker, const Expr *output)
{
    if (checker->element->shape == SHAPE_STREAM && expr_is_call_of(output, FN_SET_OPCODE) &&
        !is_faulty(output) &&
        !expr_equal(output->operands[1], expr_opcode(checker->arena, output->pos, OPCODE_INSERT)))
        report(checker->context, DIAG_STREAM_OPCODE, expr_start(output->operands[1]),
               "'%s' holds no rows, so ESP refuses all its output but inserts",
               checker->element->base.name->text);
}

static void check_output(Checker *checker, Stmt *stmt)
{
    stmt->expr = check_expr(checker, stmt->expr);
    if (!checker->element || !checker->element->flex) {
        report(checker->context, DIAG_MISPLACED, stmt->pos,
               "only the code of a Flex or a pattern can output a record");
        return;
    }
    const Type *row = record_type(checker, TYPE_RECORD, checker->element->schema);
    warn_of_refused_opcode(checker, stmt->expr);
    Expr **record = record_inside(&stmt->expr);
    if ((*record)->type->kind == TYPE_RECORD && row->schema && checker->element->shape != SHAPE_STREAM)
        warn_of_missing_keys(checker, *record, row->schema);
    if ((*record)->kind == EXPR_RECORD) {
        *record = coerce(checker, *record, row, "the output");
        for (Expr *call = stmt->expr; call != *record; call = call->operands[0])
            call->type = (*record)->type;
    }
    stmt->expr = coerce(checker, stmt->expr, row, "the output");
}

static void check_return(Checker *checker, Stmt *stmt)
{
    if (stmt->expr)
        stmt->expr = check_expr(checker, stmt->expr);
    if (!checker->function)
        report(checker->context, DIAG_MISPLACED, stmt->pos,
               "'return' stands outside a function; 'exit' leaves a handler");
    else if (stmt->expr)
        stmt->expr = coerce(checker, stmt->expr, checker->function->result, "the function's result");
}

void check_stmt(Checker *checker, Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_VARIABLES:
        FOR_EACH (declarator, stmt->declarators) {
            declarator->variable->binding = checker->bindings.count;
            check_initial(checker, declarator);
            declare_variable(checker, declarator->variable, VARIABLE_LOCAL);
        }
        break;
    case STMT_TYPEDEF:
        stmt->variable->binding = checker->bindings.count;
        variable_type(checker, stmt->variable);
        scope_declare(checker, stmt->variable);
        break;
    case STMT_BLOCK: check_block(checker, stmt); break;
    case STMT_EXPRESSION: stmt->expr = stmt->expr ? check_expr(checker, stmt->expr) : NULL; break;
    case STMT_IF: check_if(checker, stmt); break;
    case STMT_WHILE:
        stmt->expr = check_condition(checker, stmt->expr);
        check_loop_body(checker, stmt->body);
        break;
    case STMT_FOR: check_for(checker, stmt); break;
    case STMT_SWITCH: check_switch(checker, stmt); break;
    case STMT_LABEL:
        stmt->expr = stmt->expr ? check_expr(checker, stmt->expr) : NULL;
        report(checker->context, DIAG_MISPLACED, stmt->pos, "a label belongs directly inside a switch");
        break;
    case STMT_BREAK:
    case STMT_CONTINUE:
        if (!checker->loops && (stmt->kind == STMT_CONTINUE || !checker->switches))
            report(checker->context, DIAG_MISPLACED, stmt->pos, "'%s' stands outside a loop",
                   stmt->kind == STMT_BREAK ? "break" : "continue");
        break;
    case STMT_RETURN: check_return(checker, stmt); break;
    case STMT_OUTPUT: check_output(checker, stmt); break;
    case STMT_UNREAD: declare_unread(checker, stmt->attempt); break;
    case STMT_FUNCTION: // only in DECLARE blocks
    case STMT_EXIT: break;
    }
}
