// The statements that only hand-written CCL has: named schemas, splitters, modules and their loading.
#include "ccl/printer.h"

static void put_bare_names(Printer *printer, const char *word, const NameRefs *names)
{
    put(printer, word);
    FOR_EACH (name, *names) {
        put(printer, name == names->items ? " " : ", ");
        put_name(printer, name->name);
    }
}

void print_named_schema(Printer *printer, const NamedSchema *schema)
{
    put(printer, "CREATE SCHEMA ");
    put_name(printer, schema->base.name);
    if (schema->parents.count)
        put_bare_names(printer, " INHERITS FROM", &schema->parents);
    if (schema->own) {
        put(printer, " ");
        print_columns(printer, schema->own);
    }
}

void print_partition(Printer *printer, const Partition *partition)
{
    if (!partition)
        return;
    new_line(printer);
    FOR_EACH (rule, partition->rules) {
        put(printer, rule == partition->rules.items ? "PARTITION " : ", ");
        if (rule->input.name) {
            put(printer, "BY ");
            put_name(printer, rule->input.name);
            put(printer, " ");
        }
        put(printer, rule->code ? "" : rule->hashed.count ? "HASH " : "ROUNDROBIN");
        if (rule->code)
            print_block(printer, rule->code);
        else if (rule->hashed.count)
            put_names(printer, &rule->hashed);
    }
    put(printer, " PARTITIONS ");
    print_expr(printer, partition->count);
}

void print_splitter(Printer *printer, const Splitter *splitter)
{
    put(printer,
        splitter->visibility == VISIBILITY_OUTPUT ? "CREATE OUTPUT SPLITTER " : "CREATE LOCAL SPLITTER ");
    put_name(printer, splitter->base.name);
    put(printer, " AS");
    printer->sources = &splitter->select.sources;
    printer->indent++;
    FOR_EACH (branch, splitter->branches) {
        new_line(printer);
        if (branch->condition) {
            put(printer, "WHEN ");
            print_expr(printer, branch->condition);
        }
        put_bare_names(printer, branch->condition ? " THEN" : "ELSE", &branch->targets);
    }
    printer->indent--;
    new_line(printer);
    print_select(printer, &splitter->select);
}

void print_module(Printer *printer, const Module *module)
{
    put(printer, "CREATE MODULE ");
    put_name(printer, module->base.name);
    put_bare_names(printer, " IN", &module->inputs);
    put_bare_names(printer, " OUT", &module->outputs);
    if (module->references.count)
        put_bare_names(printer, " REFERENCES", &module->references);
    new_line(printer);
    put(printer, "BEGIN");
    printer->indent++;
    FOR_EACH (definition, module->body->definitions) {
        if (definition == module->body->definitions.items)
            new_line(printer);
        else
            blank_line(printer);
        print_commented_statement(printer, *definition);
    }
    put_closing_comments(printer, module->body->closing);
    printer->indent--;
    new_line(printer);
    put(printer, "END");
}

static void print_connection(Printer *printer, const void *entry)
{
    const Connection *connection = entry;
    put_name(printer, connection->inner.name);
    put(printer, " = ");
    put_name(printer, connection->outer.name);
}

static void print_argument(Printer *printer, const void *entry)
{
    const Property *argument = entry;
    put_name(printer, argument->name);
    put(printer, " = ");
    print_expr(printer, argument->value);
}

static void print_clause(Printer *printer, const char *word, List list)
{
    if (!list.count)
        return;
    new_line(printer);
    put(printer, word);
    print_list(printer, list);
}

void print_load(Printer *printer, const Load *load)
{
    put(printer, "LOAD MODULE ");
    put_name(printer, load->module_name.name);
    put(printer, " AS ");
    put_name(printer, load->base.name);
    printer->indent++;
    print_clause(printer, "IN", LIST_OF(load->inputs, print_connection));
    print_clause(printer, "OUT", LIST_OF(load->outputs, print_connection));
    print_clause(printer, "PARAMETERS", LIST_OF(load->parameters, print_argument));
    print_clause(printer, "STORES", LIST_OF(load->stores, print_connection));
    print_clause(printer, "REFERENCES", LIST_OF(load->references, print_connection));
    print_partition(printer, load->partition);
    printer->indent--;
}

void print_predictor(Printer *printer, const Predictor *predictor)
{
    const struct {
        const char *words;
        const Name *name;
    } parts[] = {{"DECLARE MODEL ", predictor->base.name},
                 {" TYPE ", predictor->type.name},
                 {" INPUT SCHEMA ", predictor->input.name},
                 {" OUTPUT SCHEMA ", predictor->output.name}};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        put(printer, parts[i].words);
        put_name(printer, parts[i].name);
    }
    print_properties(printer, &predictor->properties);
}
