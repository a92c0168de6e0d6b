// Aleri's streams. Each relational kind is read as the query that it stands for.
#include "aleri/reader.h"

#include "base/suggest.h"

// The Aleri names come first: they are what a suggestion should offer.
static const Type *read_column_type(Reader *reader, XmlNode *node)
{
    static const char *const names[] = {"int32", "int64", "double", "money", "date", "timestamp", "string"};
    const Name *name = node_name(reader, node, "datatype", true);
    if (!name)
        return type_basic(TYPE_ERROR);
    const Type *type = name->keyword == KW_MONEY ? reader->project->money : type_from_keyword(name->keyword);
    if (type)
        return type;
    const Pos pos = node_value_pos(reader, node, "datatype");
    if (name->keyword == KW_OBJECT || strpbrk(name->text, "(<")) {
        Parser parser;
        parser_init(&parser, reader->context, reader->project, (Code){name->text, &(Anchor){0, pos}, 1});
        type = parse_type(&parser);
        if (parser.is_stuck)
            return type_basic(TYPE_ERROR);
        if (parser_at(&parser, TOKEN_END) && (type_is_scalar(type) || type_is_map_like(type)))
            return type;
    }
    Suggestion suggestion = suggestion_for(reader->context, name->text);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        suggestion_consider(&suggestion, names[i]);
    suggestion_give(&suggestion,
                    report(reader->context, DIAG_UNKNOWN_TYPE, pos, "'%s' is not a column type", name->text));
    return type_basic(TYPE_ERROR);
}

static void read_columns(Reader *reader, XmlNode *node, Element *element)
{
    const uint32_t count = node_count_children(node, "Column");
    Columns columns = {NEW_MANY(reader->arena, Column, count), 0, count};
    FOR_CHILDREN (child, node, "Column") {
        const Column column = {
            .name = node_name(reader, child, "name", true),
            .type = read_column_type(reader, child),
            .is_key = node_flag(reader, child, "key", false),
            .comments = node_comments(reader, child),
            .pos = child->pos,
        };
        if (column.name)
            ARRAY_PUSH(reader->arena, columns, column);
    }
    if (!count)
        report(reader->context, DIAG_MISSING, node->pos, "<%s> needs a <Column>", node->name);
    element->base.is_broken |= !columns.count;
    element->declared = schema_new(reader->arena, columns);
}

// All the children of that name, joined by AND. Null if there are none.
static Expr *read_conditions(Reader *reader, XmlNode *node, const char *name, Element *element,
                             Expr *condition)
{
    FOR_CHILDREN (child, node, name)
        condition =
            expr_and(reader->arena, condition, node_expression(reader, child, &element->base.comments), NULL);
    return condition;
}

static void require_child(Reader *reader, XmlNode *node, const char *name, Element *element)
{
    if (node_child(node, NULL, name))
        return;
    report(reader->context, DIAG_MISSING, node->pos, "<%s> needs a <%s>", node->name, name);
    element->base.is_broken = true;
}

static Sources read_inputs(Reader *reader, XmlNode *node, Element *element, uint32_t least, uint32_t most)
{
    const NameRefs names = node_words(reader, node, "istream");
    Sources inputs = {NEW_MANY(reader->arena, Source, names.count), 0, names.count};
    NameMap seen = {0};
    FOR_EACH (name, names) {
        if (name_map_get(&seen, name->name)) {
            Diagnostic *diagnostic = report(reader->context, DIAG_DUPLICATE, name->pos,
                                            "'%s' is an input twice", name->name->text);
            diagnostic_advise(reader->context, diagnostic,
                              "To read a stream twice, make the second input a CopyStream of it.");
            element->base.is_broken = true;
            continue;
        }
        name_map_set(&reader->scratch, &seen, name->name, name);
        ARRAY_PUSH(reader->arena, inputs, (Source){.name = name->name, .pos = name->pos});
    }
    if (names.count < least || names.count > most) {
        report(reader->context, DIAG_INPUTS, node_value_pos(reader, node, "istream"),
               "<%s> needs %s %s in 'istream', and has %u", node->name,
               least == most ? "exactly" : "at least", least == 1 ? "one input" : "two inputs", names.count);
        element->base.is_broken = true;
    }
    return inputs;
}

static Select *add_select(Reader *reader, Element *element, Sources sources, bool has_star)
{
    Select select = {.pos = element->base.pos, .sources = sources};
    if (has_star)
        ARRAY_PUSH(
            reader->arena, select.items,
            (Item){.expr = expr_new(reader->arena, EXPR_STAR, select.pos, 0, NULL), .pos = select.pos});
    ARRAY_PUSH(reader->arena, element->selects, select);
    return &ARRAY_LAST(element->selects);
}

static void read_items(Reader *reader, XmlNode *node, Element *element, Select *select)
{
    require_child(reader, node, "ColumnExpression", element);
    if (!select->items.count) {
        select->items.capacity = node_count_children(node, "ColumnExpression");
        select->items.items = NEW_MANY(reader->arena, Item, select->items.capacity);
    }
    FOR_CHILDREN (child, node, "ColumnExpression") {
        Item item = {.name = node_name(reader, child, "name", true),
                     .is_key = node_flag(reader, child, "key", false),
                     .pos = child->pos};
        item.expr = node_expression(reader, child, &item.comments);
        if (item.name)
            ARRAY_PUSH(reader->arena, select->items, item);
    }
    element->base.is_broken |= !select->items.count;
}

static void read_source(Reader *reader, XmlNode *node, Element *element)
{
    element->visibility = VISIBILITY_INPUT;
    read_columns(reader, node, element);
}

static void read_copy(Reader *reader, XmlNode *node, Element *element)
{
    add_select(reader, element, read_inputs(reader, node, element, 1, 1), true);
}

static void read_filter(Reader *reader, XmlNode *node, Element *element)
{
    read_copy(reader, node, element);
    require_child(reader, node, "FilterExpression", element);
    element->selects.items[0].where = read_conditions(reader, node, "FilterExpression", element, NULL);
}

static void read_compute(Reader *reader, XmlNode *node, Element *element)
{
    element->permits_key_change = node_flag(reader, node, "permitKeyChange", false);
    read_items(reader, node, element,
               add_select(reader, element, read_inputs(reader, node, element, 1, 1), false));
}

// Sema lays the items over the input's columns, which the `*` stands for.
static void read_extend(Reader *reader, XmlNode *node, Element *element)
{
    read_copy(reader, node, element);
    read_items(reader, node, element, &element->selects.items[0]);
}

static void read_union(Reader *reader, XmlNode *node, Element *element)
{
    element->merges_keys = node_flag(reader, node, "mergeKeys", false);
    const Sources inputs = read_inputs(reader, node, element, 1, UINT32_MAX);
    FOR_EACH (input, inputs)
        add_select(reader, element, (Sources){input, 1, 1}, true);
}

static void read_group_clauses(Reader *reader, XmlNode *parent, Element *element, Grouping *grouping)
{
    grouping->filter = read_conditions(reader, parent, "GroupFilter", element, grouping->filter);
    FOR_CHILDREN (child, parent, "GroupOrder")
        ARRAY_PUSH(reader->arena, grouping->order,
                   (Ordering){node_expression(reader, child, &element->base.comments),
                              !node_flag(reader, child, "ascend", true)});
}

// Sema takes the grouping from the key items.
static void read_aggregate(Reader *reader, XmlNode *node, Element *element)
{
    Select *select = add_select(reader, element, read_inputs(reader, node, element, 1, 1), false);
    read_items(reader, node, element, select);
    select->grouping = CLONE(reader->arena, Grouping, &(Grouping){.pos = node->pos});
    read_group_clauses(reader, node, element, select->grouping);
    FOR_CHILDREN (group, node, "Group")
        read_group_clauses(reader, group, element, select->grouping);
}

static void read_join(Reader *reader, XmlNode *node, Element *element)
{
    Select *select = add_select(reader, element, read_inputs(reader, node, element, 2, UINT32_MAX), false);
    read_items(reader, node, element, select);
    read_joins(reader, node, element, select);
}

typedef struct StreamForm {
    const char *name;
    StreamKind kind;
    void (*read)(Reader *reader, XmlNode *node, Element *element);
} StreamForm;

static const StreamForm forms[] = {
    {"SourceStream", STREAM_SOURCE, read_source}, {"CopyStream", STREAM_COPY, read_copy},
    {"FilterStream", STREAM_FILTER, read_filter}, {"ComputeStream", STREAM_COMPUTE, read_compute},
    {"ExtendStream", STREAM_EXTEND, read_extend}, {"UnionStream", STREAM_UNION, read_union},
    {"JoinStream", STREAM_JOIN, read_join},       {"AggregateStream", STREAM_AGGREGATE, read_aggregate},
};

Element *read_stream(Reader *reader, XmlNode *node)
{
    const StreamForm *form = forms;
    while (!node_is(node, form->name))
        if (++form == forms + G_N_ELEMENTS(forms))
            return NULL;
    Element *element =
        node_define(reader, node, sizeof *element, DEFINITION_ELEMENT, node_name(reader, node, "id", true));
    element->base.is_broken = !element->base.name;
    element->stream_kind = form->kind;
    element->visibility = VISIBILITY_OUTPUT;
    element->store_name = node_reference(reader, node, "store", false);
    node_ignore(node, (const char *const[]){"oldid", NULL});
    form->read(reader, node, element);
    read_connections(reader, node, element);
    return element;
}
