// Sketches of the statements that are not elements.
#include "diff/sketch.h"

#include "base/secret.h"

static bool is_secret(Sketch *sketch, const Property *property)
{
    const Expr *value = expr_as_written(property->value);
    return secret_is_name(property->name->text, property->name->length) ||
           (value->kind == EXPR_LITERAL && value->type->kind == TYPE_STRING &&
            secret_redact(sketch->scratch, property->name->text, value->literal.string));
}

static void sketch_value(Sketch *sketch, const char *noun, const Name *name, const Property *property)
{
    part_named(sketch, property->pos, noun, name)->is_secret =
        sketch->lists_parts && is_secret(sketch, property);
    print_expr(&sketch->printer, property->value);
}

void sketch_properties(Sketch *sketch, const Properties *properties, const Connector *known)
{
    FOR_EACH (property, *properties) {
        const Setting *setting = known ? connector_setting(known, property->name->text) : NULL;
        if (!setting || setting->is_required || !*setting->fallback ||
            !setting_is_default(setting, expr_as_written(property->value)))
            sketch_value(sketch, "property", property_key(sketch->context, property->name), property);
    }
}

static void sketch_kind(Sketch *sketch, const Definition *definition, const char *kind)
{
    part(sketch, definition->pos, "kind");
    put(&sketch->printer, kind);
}

static void sketch_store(Sketch *sketch, const Store *store)
{
    sketch_kind(sketch, &store->base, store->is_default ? "DEFAULT " : "");
    put(&sketch->printer, store->kind == STORE_LOG ? "LOG STORE" : "MEMORY STORE");
    sketch_properties(sketch, &store->properties, connector_of_store(store->kind == STORE_LOG));
}

static void sketch_library(Sketch *sketch, const Library *library)
{
    sketch_kind(sketch, &library->base, library->is_java ? "JAVA LIBRARY" : "C LIBRARY");
    part(sketch, library->base.pos, "file");
    put_string(&sketch->printer, library->path);
    FOR_EACH (function, library->functions) {
        part_named(sketch, (*function)->pos, "function", (*function)->name);
        sketch_signature(sketch, *function);
    }
}

static void sketch_adapter(Sketch *sketch, const Adapter *adapter)
{
    const Connector *known = connector_find(adapter->type.name->text);
    sketch_kind(sketch, &adapter->base, adapter->is_output ? "OUTPUT ADAPTER" : "INPUT ADAPTER");
    part_of_name(sketch, "type", adapter->type);
    part_of_name(sketch, "target", adapter->target);
    part_of_name(sketch, "group", adapter->group);
    sketch_properties(sketch, &adapter->properties, known);
}

static void sketch_start(Sketch *sketch, const Start *start)
{
    FOR_EACH (group, start->groups) {
        part_named(sketch, group->name.pos, "group", group->name.name)->sequence = SEQUENCE_GROUPS;
        put(&sketch->printer, group->is_manual ? "NOSTART" : "started");
    }
}

static void sketch_named_schema(Sketch *sketch, const NamedSchema *named)
{
    sketch_kind(sketch, &named->base, "SCHEMA");
    if (!named->schema) {
        part(sketch, named->base.pos, "INHERITS");
        sketch_names(sketch, &named->parents);
    }
    if (named->schema || named->own)
        sketch_columns(sketch, named->schema ? named->schema : named->own, true);
}

static void sketch_splitter(Sketch *sketch, const Splitter *splitter)
{
    Printer *printer = &sketch->printer;
    sketch_kind(sketch, &splitter->base,
                splitter->visibility == VISIBILITY_OUTPUT ? "OUTPUT SPLITTER" : "LOCAL SPLITTER");
    sketch_select(sketch, &splitter->select, NULL);
    FOR_EACH (branch, splitter->branches) {
        part_numbered(sketch,
                      branch->condition ? expr_start(branch->condition) : branch->targets.items[0].pos,
                      "branch", ARRAY_INDEX(splitter->branches, branch));
        put(printer, branch->condition ? "WHEN " : "ELSE ");
        if (branch->condition) {
            print_expr(printer, branch->condition);
            put(printer, " THEN ");
        }
        sketch_names(sketch, &branch->targets);
    }
}

static void sketch_ports(Sketch *sketch, const char *noun, const NameRefs *names)
{
    FOR_EACH (name, *names)
        part_named(sketch, name->pos, noun, name->name);
}

// Its statements have entries of their own.
static void sketch_module(Sketch *sketch, const Module *module)
{
    sketch_kind(sketch, &module->base, "MODULE");
    sketch_ports(sketch, "input", &module->inputs);
    sketch_ports(sketch, "output", &module->outputs);
    sketch_ports(sketch, "reference", &module->references);
}

static void sketch_connections(Sketch *sketch, const char *noun, const Connections *connections)
{
    FOR_EACH (connection, *connections) {
        part_named(sketch, connection->inner.pos, noun, connection->inner.name);
        put_name(&sketch->printer, connection->outer.name);
    }
}

static void sketch_load(Sketch *sketch, const Load *load)
{
    sketch_kind(sketch, &load->base, "LOAD MODULE");
    part_of_name(sketch, "module", load->module_name);
    sketch_connections(sketch, "input", &load->inputs);
    sketch_connections(sketch, "output", &load->outputs);
    sketch_connections(sketch, "store", &load->stores);
    sketch_connections(sketch, "reference", &load->references);
    FOR_EACH (argument, load->parameters)
        sketch_value(sketch, "parameter", argument->name, argument);
    sketch_partition(sketch, load->partition);
}

static void sketch_predictor(Sketch *sketch, const Predictor *predictor)
{
    sketch_kind(sketch, &predictor->base, "MODEL");
    part_of_name(sketch, "type", predictor->type);
    part_of_name(sketch, "input schema", predictor->input);
    part_of_name(sketch, "output schema", predictor->output);
    sketch_properties(sketch, &predictor->properties, NULL);
}

void sketch_definition(Sketch *sketch, const Definition *definition)
{
    switch (definition->kind) {
    case DEFINITION_STORE: sketch_store(sketch, (const Store *)definition); break;
    case DEFINITION_ELEMENT: sketch_element(sketch, (const Element *)definition); break;
    case DEFINITION_LIBRARY: sketch_library(sketch, (const Library *)definition); break;
    case DEFINITION_ADAPTER: sketch_adapter(sketch, (const Adapter *)definition); break;
    case DEFINITION_START: sketch_start(sketch, (const Start *)definition); break;
    case DEFINITION_SCHEMA: sketch_named_schema(sketch, (const NamedSchema *)definition); break;
    case DEFINITION_SPLITTER: sketch_splitter(sketch, (const Splitter *)definition); break;
    case DEFINITION_MODULE: sketch_module(sketch, (const Module *)definition); break;
    case DEFINITION_LOAD: sketch_load(sketch, (const Load *)definition); break;
    case DEFINITION_PREDICTOR: sketch_predictor(sketch, (const Predictor *)definition); break;
    case DEFINITION_IMPORT:  // an entry's name says all that is known of an unread file
    case DEFINITION_DECLARE: // these are taken together
    case DEFINITION_LOCATION: break;
    }
}
