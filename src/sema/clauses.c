// Checking the clauses that are not part of a query: KEEP, AGES, AUTOGENERATE and an input's filter.
#include "sema/checker.h"

static Expr *check_amount(Checker *checker, Expr *amount, TypeKind kind, const char *what)
{
    checker->clause = (Clause){.name = what};
    return amount ? coerce(checker, check_expr(checker, amount), type_basic(kind), "%s", what) : NULL;
}

void check_keep(Checker *checker, Keep *keep, const Schema *schema)
{
    if (!keep)
        return;
    keep->amount = check_amount(checker, keep->amount, keep->kind == KEEP_TIME ? TYPE_INTERVAL : TYPE_LONG,
                                "the amount to keep");
    keep->slack = check_amount(checker, keep->slack, TYPE_LONG, "the slack");
    FOR_EACH (column, keep->per)
        resolve_column(checker, column, schema, "the window");
}

// Null if there is no such column, or its type is unknown.
static const Column *find_column(Checker *checker, const Element *element, NameRef *reference)
{
    const Column *column = resolve_column(checker, reference, element->schema, element->base.name->text)
                               ? &element->schema->columns.items[reference->index]
                               : NULL;
    return column && column->type->kind != TYPE_ERROR ? column : NULL;
}

static void report_column_type(Checker *checker, const NameRef *reference, const Column *column,
                               const char *purpose, const char *wanted)
{
    report(checker->context, DIAG_TYPE_MISMATCH, reference->pos, "'%s' is %s, and %s must be %s",
           column->name->text, describe(checker, column->type), purpose, wanted);
}

static void check_aging(Checker *checker, const Element *element, Aging *aging)
{
    aging->period = check_amount(checker, aging->period, TYPE_INTERVAL, "the period of ageing");
    aging->times = check_amount(checker, aging->times, TYPE_LONG, "the number of periods");
    const Column *counter = find_column(checker, element, &aging->counter);
    if (counter && counter->type->kind != TYPE_INTEGER)
        report_column_type(checker, &aging->counter, counter, "the column that counts a row's age",
                           describe(checker, type_basic(TYPE_INTEGER)));
    else if (counter && counter->is_key)
        report(checker->context, DIAG_AGING_KEY, aging->counter.pos,
               "ageing would change the key column '%s'", counter->name->text);
    const Column *start = aging->start.name ? find_column(checker, element, &aging->start) : NULL;
    if (start && !type_is_instant(start->type))
        report_column_type(checker, &aging->start, start, "the column that ageing starts from",
                           "a date or a timestamp");
}

static void check_autogenerate(Checker *checker, const Element *element, Autogenerate *autogenerate)
{
    autogenerate->from = check_amount(checker, autogenerate->from, TYPE_LONG, "the first number");
    FOR_EACH (reference, autogenerate->columns) {
        const Column *column = find_column(checker, element, reference);
        if (column && column->type->kind != TYPE_LONG)
            report_column_type(checker, reference, column, "a generated column",
                               describe(checker, type_basic(TYPE_LONG)));
    }
}

void check_clauses(Checker *checker, Element *element)
{
    check_keep(checker, element->keep, element->schema);
    if (element->aging)
        check_aging(checker, element, element->aging);
    if (element->autogenerate)
        check_autogenerate(checker, element, element->autogenerate);
    if (element->filter) {
        const Sources itself = {&(Source){.name = element->base.name, .element = element}, 1, 1};
        checker->clause = (Clause){&itself, .name = "a filter"};
        element->filter = check_condition(checker, element->filter);
    }
    checker->clause = (Clause){0};
}
