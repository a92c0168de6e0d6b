// Sketches of streams, windows and Flex operators.
#include "diff/sketch.h"

// Sema keeps nothing of a type that it refuses, so the words after the column's name stand for it.
static void sketch_refused_type(Sketch *sketch, const Column *column)
{
    const char *name = source_text_at(sketch->context, column->pos);
    const char *type = name + column->name->length + (*name == '"' ? 2 : 0);
    for (const char *c = type; *c && *c != ',' && *c != ')'; c++)
        if (!g_ascii_isspace(*c))
            text_append(sketch->printer.out, c, 1);
}

void sketch_columns(Sketch *sketch, const Schema *schema, bool is_written)
{
    FOR_EACH (column, schema->columns) {
        part_named(sketch, column->pos, "column", column->name)->sequence = SEQUENCE_COLUMNS;
        if (column->type->kind > TYPE_NULL)
            print_type(&sketch->printer, column->type);
        else if (is_written)
            sketch_refused_type(sketch, column);
        else
            put(&sketch->printer, "of an unknown type");
    }
}

void sketch_partition(Sketch *sketch, const Partition *partition)
{
    if (!partition)
        return;
    Printer *printer = &sketch->printer;
    FOR_EACH (rule, partition->rules) {
        part_numbered(sketch, partition->pos, "partition rule", ARRAY_INDEX(partition->rules, rule));
        if (rule->input.name) {
            put(printer, "BY ");
            put_source_name(printer, rule->input.name);
            put(printer, " ");
        }
        put(printer, rule->code ? "" : rule->hashed.count ? "HASH " : "ROUNDROBIN");
        if (rule->code)
            sketch_body(sketch, rule->code);
        else if (rule->hashed.count)
            sketch_names(sketch, &rule->hashed);
    }
    part_of_expr(sketch, "PARTITIONS", partition->count);
}

static void sketch_aging(Sketch *sketch, const Aging *aging)
{
    part_of_expr(sketch, "AGES EVERY", aging->period);
    part_of_name(sketch, "column that AGES sets", aging->counter);
    if (aging->times && !is_whole_literal(aging->times, 1))
        part_of_expr(sketch, "TIMES of AGES", aging->times);
    part_of_name(sketch, "FROM of AGES", aging->start);
}

static void sketch_input_clauses(Sketch *sketch, const Element *element)
{
    const Sources itself = {&(Source){.name = element->base.name, .element = (Element *)element}, 1, 1};
    sketch->printer.sources = &itself;
    part_of_expr(sketch, "WHERE", element->filter);
    sketch->printer.sources = NULL;
    const Autogenerate *autogenerate = element->autogenerate;
    if (!autogenerate)
        return;
    part(sketch, autogenerate->columns.items[0].pos, "AUTOGENERATE");
    sketch_names(sketch, &autogenerate->columns);
    if (autogenerate->from && !is_whole_literal(autogenerate->from, 0))
        part_of_expr(sketch, "FROM of AUTOGENERATE", autogenerate->from);
}

static void sketch_head(Sketch *sketch, const Element *element)
{
    const NameRef schema_name = element->clauses ? element->clauses->schema_name : (NameRef){0};
    part(sketch, element->base.pos, "kind");
    print_element_kind(&sketch->printer, element);
    if (element->schema)
        sketch_columns(sketch, element->schema, element->declared || schema_name.name);
    else
        part_of_name(sketch, "schema", schema_name);
    if (element->is_key_deduced || element->key_names.count) {
        part(sketch, element->key_pos, "PRIMARY KEY");
        if (element->is_key_deduced)
            put(&sketch->printer, "DEDUCED");
        else
            sketch_names(sketch, &element->key_names);
    }
    const bool has_default_store = element->store && !element->store_name.name;
    part_of_name(sketch, "store",
                 has_default_store ? (NameRef){element->store->base.name, element->base.pos}
                                   : element->store_name);
    if (element->keep && (element->keep->kind != KEEP_ALL || element->shape != SHAPE_WINDOW)) {
        part(sketch, element->keep->pos, "retention");
        sketch_keep(sketch, element->keep);
    }
    if (element->aging)
        sketch_aging(sketch, element->aging);
    sketch_input_clauses(sketch, element);
}

static void start_timer(Sketch *sketch, const Handler *handler)
{
    Text label = {sketch->scratch};
    Printer printer = sketch->printer;
    printer.out = &label;
    put(&printer, "handler EVERY ");
    print_expr(&printer, handler->period);
    part(sketch, handler->pos, text_finish(&label));
}

static void sketch_flex(Sketch *sketch, const Element *element)
{
    part_of_name(sketch, "name of the Flex", (NameRef){element->flex->name, element->base.pos});
    sketch_sources(sketch, &element->flex->inputs);
    FOR_EACH (handler, element->flex->handlers) {
        if (handler->kind == HANDLER_INPUT)
            part_named(sketch, handler->pos, "handler ON", handler->input.name);
        else if (handler->kind == HANDLER_TIMER)
            start_timer(sketch, handler);
        else
            part(sketch, handler->pos,
                 handler->kind == HANDLER_START_TRANSACTION ? "handler ON START TRANSACTION"
                                                            : "handler ON END TRANSACTION");
        sketch_body(sketch, handler->body);
    }
}

static void sketch_rare_clauses(Sketch *sketch, const Element *element)
{
    const CclClauses *clauses = element->clauses;
    if (clauses->guarantees_delivery)
        part(sketch, element->base.pos, "GUARANTEE DELIVERY");
    sketch_partition(sketch, clauses->partition);
    sketch_properties(sketch, &clauses->properties, NULL);
    part_of_name(sketch, "model", clauses->predictor);
    sketch_sources(sketch, &clauses->watched);
}

void sketch_element(Sketch *sketch, const Element *element)
{
    sketch_head(sketch, element);
    sketch->printer.sources = element_sources(element, 0);
    if (element->locals)
        sketch_declarations(sketch, &(Stmts){(Stmt *[]){element->locals}, 1, 1});
    if (element->clauses)
        sketch_rare_clauses(sketch, element);
    if (element->flex)
        sketch_flex(sketch, element);
    FOR_EACH (select, element->selects) {
        sketch->branch++;
        sketch_select(sketch, select, element);
    }
    sketch->branch = 0;
}
