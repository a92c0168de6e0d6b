// Values are followed by name alone. That merges some columns that have nothing in common, which only makes
// the generated data a little less pointed.
#include "validate/hints.h"

#include <math.h>

#include "ir/ccl.h"

// Past this, more constants of one kind add nothing that a run would reach.
enum { MOST_CONSTANTS = 256 };

typedef struct Family {
    struct Family *merged_into;
    const Name *name;
    Constants constants;
} Family;

typedef struct Gatherer {
    Hints *hints;
    const Sources *sources;
    const Expr *constant; // being given to the names in an expression
} Gatherer;

static Family *root_of(Family *family)
{
    for (; family->merged_into; family = family->merged_into)
        if (family->merged_into->merged_into)
            family->merged_into = family->merged_into->merged_into;
    return family;
}

static Family *family_of(Hints *hints, const Name *name)
{
    Family *family = name_map_get(&hints->families, name);
    if (!family) {
        name_map_set(hints->arena, &hints->families, name, family = NEW(hints->arena, Family));
        family->name = name;
    }
    return root_of(family);
}

const Constants *hints_for(const Hints *hints, const Name *column)
{
    static const Constants none;
    Family *family = name_map_get(&hints->families, column);
    return family ? &root_of(family)->constants : &none;
}

const Name *hints_family_name(const Hints *hints, const Name *column)
{
    Family *family = name_map_get(&hints->families, column);
    return family ? root_of(family)->name : column;
}

static void add_number(Arena *arena, Constants *constants, double number, int64_t whole)
{
    for (uint32_t i = 0; i < constants->numbers.count; i++)
        if (constants->numbers.items[i] == number && constants->wholes.items[i] == whole)
            return;
    if (constants->numbers.count < MOST_CONSTANTS) {
        ARRAY_PUSH(arena, constants->numbers, number);
        ARRAY_PUSH(arena, constants->wholes, whole);
    }
}

static void add_string(Arena *arena, Constants *constants, const char *text)
{
    FOR_EACH (known, constants->strings)
        if (strcmp(*known, text) == 0)
            return;
    if (constants->strings.count < MOST_CONSTANTS)
        ARRAY_PUSH(arena, constants->strings, text);
}

typedef struct Number {
    double real;
    int64_t whole; // beside it, since a double can't hold every long
} Number;

static Number number_of(double real)
{
    return (Number){real, fabs(real) < 1e18 ? (int64_t)real : 0};
}

// A literal, or plain arithmetic on a few, such as 50 * 1000.
static bool fold(const Expr *expr, unsigned depth, Number *number)
{
    enum { DEEPEST = 6 };
    expr = expr_as_written(expr);
    if (!expr->type || !type_is_number(expr->type) || depth > DEEPEST)
        return false;
    if (expr->kind == EXPR_LITERAL) {
        *number = number_of(expr->type->kind == TYPE_FLOAT
                                ? expr->literal.real
                                : (double)expr->literal.integer / pow(10, expr->type->scale));
        number->whole = type_is_whole(expr->type) ? expr->literal.integer : number->whole;
        return true;
    }
    Number a, b = {0};
    if (!expr->count || !fold(expr->operands[0], depth + 1, &a) ||
        (expr->count == 2 && !fold(expr->operands[1], depth + 1, &b)))
        return false;
    switch (expr->op) {
    case OP_NEGATE: *number = (Number){-a.real, (int64_t)(0 - (uint64_t)a.whole)}; break;
    case OP_ADD: *number = number_of(a.real + b.real); break;
    case OP_SUBTRACT: *number = number_of(a.real - b.real); break;
    case OP_MULTIPLY: *number = number_of(a.real * b.real); break;
    case OP_DIVIDE: *number = number_of(b.real == 0 ? 0 : a.real / b.real); break;
    default: return false;
    }
    return isfinite(number->real);
}

static const char *string_in(const Expr *expr)
{
    expr = expr_as_written(expr);
    return expr->kind == EXPR_LITERAL && expr->type->kind == TYPE_STRING ? expr->literal.string : NULL;
}

static bool is_constant(const Expr *expr)
{
    return string_in(expr) || fold(expr, 0, &(Number){0});
}

static void add_constant(Arena *arena, Constants *constants, const Expr *expr)
{
    Number number;
    if (string_in(expr))
        add_string(arena, constants, string_in(expr));
    else if (fold(expr, 0, &number))
        add_number(arena, constants, number.real, number.whole);
}

static void merge(Hints *hints, const Name *a, const Name *b)
{
    Family *kept = a && b ? family_of(hints, a) : NULL, *gone = kept ? family_of(hints, b) : NULL;
    if (kept == gone)
        return;
    gone->merged_into = kept;
    for (uint32_t i = 0; i < gone->constants.numbers.count; i++)
        add_number(hints->arena, &kept->constants, gone->constants.numbers.items[i],
                   gone->constants.wholes.items[i]);
    FOR_EACH (text, gone->constants.strings)
        add_string(hints->arena, &kept->constants, *text);
}

static const Name *name_in(const Gatherer *gatherer, const Expr *expr)
{
    if (expr->kind == EXPR_COLUMN && gatherer->sources)
        return source_schema(&gatherer->sources->items[expr->column.source])
            ->columns.items[expr->column.index]
            .name;
    return expr->kind == EXPR_FIELD                                    ? expr->field.name
           : expr->kind == EXPR_VARIABLE && type_is_scalar(expr->type) ? expr->variable->name
                                                                       : NULL;
}

// The name whose value an expression passes on, as abs(x), max(x) and firstnonnull(x, 0) do; or null.
static const Name *carried_name(const Gatherer *gatherer, const Expr *expr)
{
    while (expr->count && (expr->kind == EXPR_CAST ||
                           (expr->kind == EXPR_BUILTIN && type_equal(expr->type, expr->operands[0]->type))))
        expr = expr->operands[0];
    return name_in(gatherer, expr);
}

static bool give_constant(const Expr *expr, void *data)
{
    const Gatherer *gatherer = data;
    const Name *name = name_in(gatherer, expr);
    if (name)
        add_constant(gatherer->hints->arena, &family_of(gatherer->hints, name)->constants,
                     gatherer->constant);
    return false;
}

static void relate(Gatherer *gatherer, const Expr *a, const Expr *b)
{
    merge(gatherer->hints, carried_name(gatherer, a), carried_name(gatherer, b));
    gatherer->constant = is_constant(a) ? a : is_constant(b) ? b : NULL;
    if (gatherer->constant)
        expr_find(gatherer->constant == a ? b : a, give_constant, gatherer);
    // A threshold that is kept in a variable.
    const Name *limit = expr_as_written(b)->kind == EXPR_VARIABLE ? carried_name(gatherer, b) : NULL;
    for (a = expr_as_written(a); limit && a->kind == EXPR_BINARY; a = expr_as_written(a->operands[0]))
        merge(gatherer->hints, carried_name(gatherer, a->operands[1]), limit);
}

static void flow_into(Gatherer *gatherer, const Name *name, const Expr *value)
{
    merge(gatherer->hints, name, carried_name(gatherer, value));
}

static bool study(const Expr *expr, void *data)
{
    Gatherer *gatherer = data;
    add_constant(gatherer->hints->arena, &gatherer->hints->all, expr);
    const bool compares_first = expr_is_comparison(expr) || expr->has_subject || expr->kind == EXPR_ASSIGN ||
                                expr_is_call_of(expr, FN_LIKE);
    for (uint32_t i = 1; compares_first && i < expr->count - expr->has_else; i += 1 + expr->has_subject)
        relate(gatherer, expr->operands[0], expr->operands[i]);
    for (uint32_t i = 0; i < expr->count; i++) {
        if (expr->kind == EXPR_RECORD)
            flow_into(gatherer, expr->fields->columns.items[i].name, expr->operands[i]);
        else if (expr->kind == EXPR_FUNCTION)
            flow_into(gatherer, expr->function->parameters.items[i]->name, expr->operands[i]);
    }
    return false;
}

static Expr *study_expression(Expr *expr, ExprUse use G_GNUC_UNUSED, void *gatherer)
{
    expr_find(expr, study, gatherer);
    return expr;
}

// 0 unless it is written out.
static int64_t amount_of(const Expr *expr)
{
    expr = expr ? expr_as_written(expr) : NULL;
    return expr && expr->kind == EXPR_LITERAL && expr->type->kind != TYPE_FLOAT &&
                   expr->type->kind != TYPE_STRING
               ? expr->literal.integer
               : 0;
}

static void add_amount(Arena *arena, Amounts *amounts, int64_t amount)
{
    FOR_EACH (known, *amounts)
        if (*known == amount)
            return;
    if (amount > 0 && amounts->count < MOST_CONSTANTS)
        ARRAY_PUSH(arena, *amounts, amount);
}

static void add_interval(Hints *hints, int64_t microseconds)
{
    add_amount(hints->arena, &hints->intervals, microseconds);
}

static void add_count(Hints *hints, int64_t count)
{
    add_amount(hints->arena, &hints->counts, count);
}

static void study_statement(Stmt *stmt, void *data)
{
    Gatherer *gatherer = data;
    for (uint32_t i = 0; stmt->kind == STMT_SWITCH && i < stmt->body->block.statements.count; i++) {
        const Stmt *label = stmt->body->block.statements.items[i];
        if (label->kind == STMT_LABEL && label->expr)
            relate(gatherer, stmt->expr, label->expr);
    }
    for (uint32_t i = 0; stmt->kind == STMT_VARIABLES && i < stmt->declarators.count; i++) {
        const Declarator *declarator = &stmt->declarators.items[i];
        const Type *type = declarator->variable->type;
        if (declarator->initial)
            relate(gatherer, expr_variable(gatherer->hints->arena, 0, declarator->variable),
                   declarator->initial);
        if (type->kind == TYPE_CACHE) {
            add_count(gatherer->hints, amount_of(type->cache->event_limit));
            add_interval(gatherer->hints,
                         MIN(amount_of(type->cache->second_limit), INT32_MAX) * G_USEC_PER_SEC);
        }
    }
}

static void study_code(Gatherer *gatherer, const Stmt *code)
{
    stmt_rewrite(gatherer->hints->arena, code, &(StmtRewriter){study_expression, study_statement, gatherer});
}

static void study_keep(Hints *hints, const Keep *keep)
{
    if (keep && keep->kind == KEEP_TIME)
        add_interval(hints, amount_of(keep->amount));
    else if (keep && keep->kind == KEEP_ROWS)
        add_count(hints, MIN(amount_of(keep->amount), INT32_MAX) + MIN(amount_of(keep->slack), INT32_MAX));
}

static void study_equalities(Gatherer *gatherer, const Equalities *equalities)
{
    FOR_EACH (equality, *equalities) {
        relate(gatherer, equality->left, equality->right);
        study(equality->right, gatherer);
    }
}

static void study_select(Hints *hints, Select select)
{
    Gatherer gatherer = {hints, &select.sources};
    FOR_EACH (join, select.joins)
        study_equalities(&gatherer, &join->on);
    if (select.matching) {
        study_equalities(&gatherer, &select.matching->on);
        add_interval(hints, amount_of(select.matching->within));
    }
    FOR_EACH (item, select.items)
        if (item->name)
            flow_into(&gatherer, item->name, item->expr);
    select_rewrite(hints->arena, &select, &(StmtRewriter){study_expression, NULL, &gatherer});
}

static void study_handler(Hints *hints, const Handler *handler)
{
    study_code(&(Gatherer){hints}, handler->body);
    const int64_t period = handler->kind == HANDLER_TIMER ? amount_of(handler->period) : 0;
    add_interval(hints, period);
    if (period > 0 && (!hints->shortest_timer || period < hints->shortest_timer))
        hints->shortest_timer = period;
    if (handler->kind != HANDLER_PATTERN)
        return;
    study_select(hints, handler->rule->select);
    FOR_EACH (test, handler->rule->tests)
        if (test->variable)
            merge(hints, test->variable->name, test->field.name);
}

static void study_element(Hints *hints, const Element *element)
{
    const Sources itself = {&(Source){.element = (Element *)element}, 1, 1};
    study_expression(element->filter, USE_CONDITION, &(Gatherer){hints, &itself});
    study_code(&(Gatherer){hints}, element->locals);
    study_keep(hints, element->keep);
    if (element->aging)
        add_interval(hints, amount_of(element->aging->period));
    const Sources *sources;
    for (uint32_t list = 0; (sources = element_sources(element, list)); list++)
        FOR_EACH (source, *sources)
            study_keep(hints, source->keep);
    FOR_EACH (select, element->selects)
        study_select(hints, *select);
    for (uint32_t i = 0; element->flex && i < element->flex->handlers.count; i++)
        study_handler(hints, &element->flex->handlers.items[i]);
}

static uint32_t pattern_places_of(const Element *element)
{
    uint32_t count = 0;
    for (uint32_t i = 0; element->flex && i < element->flex->handlers.count; i++)
        if (element->flex->handlers.items[i].kind == HANDLER_PATTERN)
            count += element->flex->handlers.items[i].rule->select.sources.count;
    FOR_EACH (select, element->selects)
        count += select->matching ? select->sources.count : 0;
    return count;
}

static void study_scene(Hints *hints, const Element *element)
{
    const Amounts known = hints->intervals;
    hints->intervals = (Amounts){0};
    study_element(hints, element);
    const Scene scene = {element, hints->intervals};
    hints->intervals = known;
    FOR_EACH (interval, scene.intervals)
        add_interval(hints, *interval);
    const Sources *sources = element_sources(element, 0);
    const bool is_scene = scene.intervals.count || (sources && sources->count > 1);
    for (uint32_t copies = is_scene + pattern_places_of(element); copies; copies--)
        ARRAY_PUSH(hints->arena, hints->scenes, scene);
}

void hints_gather(Hints *hints, const Project *project)
{
    FOR_EACH (block, project->globals)
        study_code(&(Gatherer){hints}, *block);
    FOR_EACH (element, project->elements)
        study_scene(hints, *element);
    FOR_EACH (definition, project->definitions)
        if ((*definition)->kind == DEFINITION_MODULE)
            hints_gather(hints, ((const Module *)*definition)->body);
}
