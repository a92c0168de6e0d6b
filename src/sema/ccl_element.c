// Resolving a CCL element: its inputs and store, the columns that its queries fill, and its key.
#include "sema/checker.h"

const Schema *resolve_columns(Checker *checker, const Schema *written)
{
    for (uint32_t i = 0; written && i < written->columns.count; i++) {
        Column *column = &written->columns.items[i];
        if (!type_is_scalar(column->type))
            column->type = resolve_type(checker, column->type);
        if (!type_is_scalar(column->type) && !type_is_map_like(column->type) &&
            column->type->kind != TYPE_ERROR) {
            report(checker->context, DIAG_TYPE_MISMATCH, column->pos, "a column can't be of type %s",
                   describe(checker, column->type));
            column->type = type_basic(TYPE_ERROR);
        }
    }
    return written;
}

void find_sources(Checker *checker, Sources *sources)
{
    NameMap labels = {0};
    FOR_EACH (source, *sources) {
        source->element = find_definition(checker, source->name, source->pos, DEFINITION_ELEMENT);
        if (sources->count == 1)
            break;
        if (name_map_get(&labels, source_label(source))) {
            source->element = NULL;
            diagnostic_advise(checker->context,
                              report(checker->context, DIAG_DUPLICATE, source->pos, "'%s' is a source twice",
                                     source_label(source)->text),
                              "In a query, give each use an alias of its own.");
        }
        name_map_set(checker->arena, &labels, source_label(source), source);
    }
}

static const Schema *error_stream_columns(Checker *checker, Pos pos)
{
    static const struct {
        const char *name;
        TypeKind type;
    } rows[] = {{"errorCode", TYPE_INTEGER},       {"errorRecord", TYPE_BINARY},
                {"errorMessage", TYPE_STRING},     {"errorStreamName", TYPE_STRING},
                {"sourceStreamName", TYPE_STRING}, {"errorTime", TYPE_BIGDATETIME}};
    Columns columns = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        ARRAY_PUSH(checker->arena, columns,
                   (Column){name_of(checker->context, rows[i].name), type_basic(rows[i].type), .pos = pos});
    return schema_new(checker->arena, columns);
}

// The columns that don't come from a query. Null if there are none, or they can't be known.
static const Schema *given_columns(Checker *checker, const Element *element)
{
    if (element->role == ROLE_ERRORS)
        return error_stream_columns(checker, element->base.pos);
    if (element->role == ROLE_PREDICTION) {
        const NameRef name = element->clauses->predictor;
        const Predictor *predictor = find_definition(checker, name.name, name.pos, DEFINITION_PREDICTOR);
        return predictor ? predictor->result : NULL;
    }
    if (element->clauses && element->clauses->schema_name.name)
        return find_schema(checker, element->clauses->schema_name);
    if (element->declared)
        report_duplicate_columns(checker, resolve_columns(checker, element->declared));
    else if (!element->selects.count)
        report(checker->context, DIAG_NO_SCHEMA, element->base.pos,
               "'%s' has no query to take its columns from, so it needs a SCHEMA", element->base.name->text);
    return element->declared;
}

// Whether each item names a column of its own, and they are not in the columns' order.
static bool is_rearranged(Checker *checker, const Items *items, const Schema *target)
{
    uint32_t in_place = 0;
    while (in_place < items->count && (!items->items[in_place].name ||
                                       items->items[in_place].name == target->columns.items[in_place].name))
        in_place++;
    if (in_place == items->count)
        return false;
    bool *is_filled = NEW_MANY(checker->arena, bool, items->count), is_permutation = true;
    FOR_EACH (item, *items) {
        const uint32_t index = item->name ? schema_find(target, item->name) : NOT_FOUND;
        is_permutation &= index != NOT_FOUND && !is_filled[index];
        if (is_permutation)
            is_filled[index] = true;
    }
    const Item *stray = &items->items[in_place];
    report(checker->context, DIAG_ITEM_NAME, stray->pos,
           is_permutation ? "'%s' stands in the place of the column '%s'; the items are taken to go by name"
                          : "'%s' goes into the column '%s', by its position",
           stray->name->text, target->columns.items[in_place].name->text);
    return is_permutation;
}

// Gives the query an item for each column of the target, in order and of that column's type.
static void fill_columns(Checker *checker, Select *select, const Schema *given, const Schema *target,
                         bool may_go_by_name)
{
    if (given->columns.count != target->columns.count) {
        report(checker->context, DIAG_COLUMN_COUNT, select->pos,
               "this query gives %u columns, and %u are needed", given->columns.count, target->columns.count);
        checker->element->base.is_broken = true;
        return;
    }
    bool is_copy = select->copies_all;
    for (uint32_t i = 0; is_copy && i < target->columns.count; i++)
        is_copy = type_equal(given->columns.items[i].type, target->columns.items[i].type);
    if (is_copy)
        return;
    const bool was_copy = select->copies_all;
    select->items = select_items(checker->arena, select);
    select->copies_all = false;
    if (may_go_by_name && !was_copy && is_rearranged(checker, &select->items, target)) {
        const Items written = select->items;
        ARRAY_UNSHARE(checker->arena, select->items);
        FOR_EACH (item, written)
            select->items.items[schema_find(target, item->name)] = *item;
    }
    FOR_EACH (item, select->items) {
        const Column *column = &target->columns.items[ARRAY_INDEX(select->items, item)];
        item->name = column->name;
        if (!type_equal(item->expr->type, column->type))
            item->expr = coerce(checker, item->expr, column->type, "the column '%s'", column->name->text);
    }
}

// With no SCHEMA, an item is called as its alias or its column is.
const Schema *name_columns(Checker *checker, Select *select, const Schema *given)
{
    if (select->copies_all)
        return given;
    FOR_EACH (item, select->items) {
        const Expr *expr = item->expr;
        if (item->name)
            continue;
        if (expr->kind == EXPR_COLUMN) {
            item->name = source_schema(&select->sources.items[expr->column.source])
                             ->columns.items[expr->column.index]
                             .name;
        } else if (expr->kind == EXPR_DOT || expr->kind == EXPR_NAME) {
            item->name = expr->path.name;
        } else {
            item->name = name_of(checker->context, arena_format(checker->arena, "Column_%u",
                                                                ARRAY_INDEX(select->items, item) + 1));
            if (checker->project->target != TARGET_HANA)
                report(checker->context, DIAG_UNNAMED_ITEM, item->pos,
                       "there is no SCHEMA, so this column needs a name");
        }
    }
    const Schema *schema = schema_of_items(checker->arena, &select->items);
    report_duplicate_columns(checker, schema);
    return schema;
}

// A bare NULL takes its type from another branch.
static const Schema *type_nulls(Checker *checker, const Schema *first, const Schema *const *branches,
                                uint32_t count)
{
    FOR_EACH (column, first->columns) {
        for (uint32_t i = 1; column->type->kind == TYPE_NULL && i < count; i++)
            if (branches[i] && branches[i]->columns.count == first->columns.count)
                column->type = branches[i]->columns.items[ARRAY_INDEX(first->columns, column)].type;
        if (column->type->kind == TYPE_NULL) {
            report(checker->context, DIAG_UNTYPED_NULL, column->pos,
                   "the type of '%s' can't be told from a bare NULL", column->name->text);
            column->type = type_basic(TYPE_ERROR);
        }
    }
    return first;
}

void check_ccl_queries(Checker *checker, Element *element)
{
    const uint32_t count = element->selects.count;
    const bool has_schema = element->declared || (element->clauses && element->clauses->schema_name.name);
    if (!count)
        return;
    const Schema **given = NEW_MANY(checker->arena, const Schema *, count);
    for (uint32_t i = 0; i < count; i++)
        given[i] = check_select(checker, &element->selects.items[i]);
    if (!has_schema && given[0])
        element->schema =
            type_nulls(checker, name_columns(checker, element->selects.items, given[0]), given, count);
    for (uint32_t i = 0; i < count; i++) {
        if (given[i] && element->schema)
            fill_columns(checker, &element->selects.items[i], given[i], element->schema,
                         has_schema && i == 0);
        else
            element->base.is_broken = true;
    }
}

static void find_store(Checker *checker, Element *element)
{
    Store *store = element->store_name.name ? find_definition(checker, element->store_name.name,
                                                              element->store_name.pos, DEFINITION_STORE)
                   : element->shape == SHAPE_WINDOW && element->role == ROLE_PLAIN ? checker->default_store
                                                                                   : NULL;
    if (store)
        store->user_count++;
    element->store = store;
}

void check_partition(Checker *checker, Partition *partition)
{
    checker->clause = (Clause){.name = "PARTITIONS"};
    if (partition)
        partition->count = coerce(checker, check_expr(checker, partition->count), type_basic(TYPE_LONG),
                                  "the number of partitions");
}

void check_ccl_element(Checker *checker, Element *element)
{
    checker->element = element;
    Sources *sources;
    for (uint32_t list = 0; (sources = element_sources(element, list)); list++)
        find_sources(checker, sources);
    find_store(checker, element);
    element->schema = given_columns(checker, element);
    if (!element->selects.count)
        resolve_key(checker, element); // a Flex's code needs it
    check_code(checker, element);
    if (element->selects.count)
        resolve_key(checker, element);
    check_clauses(checker, element);
    if (element->clauses) {
        check_partition(checker, element->clauses->partition);
        check_properties(checker, &element->clauses->properties);
    }
    checker->element = NULL;
}
