// Modules, their loading, and what an imported file may hold.
#include "rules/judge.h"

bool check_placement(const Judge *judge, const Definition *definition, const Import *import)
{
    const DefinitionKind kind = definition->kind;
    if (import && kind != DEFINITION_IMPORT && kind != DEFINITION_MODULE && kind != DEFINITION_DECLARE &&
        kind != DEFINITION_SCHEMA && kind != DEFINITION_LIBRARY)
        judge_report(judge, DIAG_IMPORT, definition->pos, "Move it to the importing file, or into a module.",
                     "an imported file may hold only schemas, modules, libraries, DECLARE and IMPORT");
    else if (judge->module &&
             (kind == DEFINITION_MODULE || kind == DEFINITION_ADAPTER || kind == DEFINITION_START))
        judge_report(judge, DIAG_MODULE, definition->pos, "Move it out of the module.",
                     "a module can't hold %s",
                     kind == DEFINITION_MODULE    ? "CREATE MODULE"
                     : kind == DEFINITION_ADAPTER ? "ATTACH ADAPTER"
                                                  : "ADAPTER START");
    else
        return true;
    return false;
}

static void check_interface(const Judge *judge, const Module *module, const NameRefs *names,
                            Visibility visibility)
{
    const char *list = visibility == VISIBILITY_INPUT ? "IN" : "OUT";
    const char *word = visibility == VISIBILITY_INPUT ? "INPUT" : "OUTPUT";
    NameMap listed = {0};
    FOR_EACH (name, *names) {
        const Element *element = name_map_get(&module->body->by_name, name->name);
        if (name_map_get(&listed, name->name))
            report(judge->context, DIAG_DUPLICATE, name->pos, "'%s' is listed twice", name->name->text);
        else if (!element || element->visibility != visibility)
            judge_report(judge, DIAG_MODULE, name->pos,
                         arena_format(judge->arena, "Create it as %s in the module, or remove it from %s.",
                                      word, list),
                         "the module has no %s element '%s'", word, name->name->text);
        name_map_set(judge->arena, &listed, name->name, name);
    }
    FOR_EACH (entry, module->body->elements) {
        const Element *element = *entry;
        if (element->visibility == visibility && element->base.name &&
            !name_map_get(&listed, element->base.name))
            judge_report(judge, DIAG_MODULE, element->base.pos,
                         arena_format(judge->arena, "Add it to the module's %s list.", list),
                         "'%s' is an %s element, and is not listed after %s", name_text(element), word, list);
    }
}

void check_module_statement(const Judge *judge, const Module *module)
{
    check_interface(judge, module, &module->inputs, VISIBILITY_INPUT);
    check_interface(judge, module, &module->outputs, VISIBILITY_OUTPUT);
    check_scope(&(Judge){
        .context = judge->context, .arena = judge->arena, .project = module->body, .module = module});
}

// Columns go by position. The parent's surplus ones are ignored, and those that it lacks are null.
static void check_input_columns(const Judge *judge, const Connection *connection, const Element *inside,
                                const Element *outside)
{
    const Columns *given = &outside->schema->columns;
    FOR_EACH (column, inside->schema->columns) {
        const uint32_t index = ARRAY_INDEX(inside->schema->columns, column);
        const Type *type = index < given->count ? given->items[index].type : NULL;
        if (!type && column->is_key)
            report(judge->context, DIAG_MODULE_BINDING, connection->outer.pos,
                   "'%s' has no column for the key column '%s'", name_text(outside), column->name->text);
        else if (type && type->kind != TYPE_ERROR && column->type->kind != TYPE_ERROR &&
                 type->kind != column->type->kind)
            report(judge->context, DIAG_MODULE_BINDING, connection->outer.pos,
                   "column %u of '%s' is %s, and that of '%s' is %s", index + 1, name_text(outside),
                   type_describe(judge->arena, type, DIALECT_CCL), name_text(inside),
                   type_describe(judge->arena, column->type, DIALECT_CCL));
    }
}

static bool check_visibility(const Judge *judge, const Connection *connection, Visibility visibility)
{
    const Element *inside = (const Element *)connection->inside;
    if (inside && inside->visibility != visibility)
        judge_report(judge, DIAG_MODULE_BINDING, connection->inner.pos,
                     "Bind only what the module lists there.", "'%s' is not an %s of the module",
                     name_text(inside), visibility == VISIBILITY_INPUT ? "input" : "output");
    return inside && inside->visibility == visibility;
}

static void check_input_binding(const Judge *judge, const Connection *connection)
{
    const Element *inside = (const Element *)connection->inside,
                  *outside = (const Element *)connection->outside;
    if (!check_visibility(judge, connection, VISIBILITY_INPUT) || !outside || !inside->schema ||
        !outside->schema)
        return;
    if (is_keyless(outside) && !is_keyless(inside))
        judge_report(judge, DIAG_MODULE_BINDING, connection->outer.pos,
                     "Bind a window, or make the module's input a stream.",
                     "the stream '%s' has no key, and '%s' needs one", name_text(outside), name_text(inside));
    else
        check_input_columns(judge, connection, inside, outside);
}

static void note_binding(const Judge *judge, NameMap *bound, const Name *name, Pos pos)
{
    if (name_map_get(bound, name))
        report(judge->context, DIAG_DUPLICATE, pos, "'%s' is bound twice", name->text);
    name_map_set(judge->arena, bound, name, name);
}

static void require_binding(const Judge *judge, const Load *load, const NameMap *bound, const Name *name,
                            const char *noun, const char *clause)
{
    if (name && !name_map_get(bound, name))
        judge_report(judge, DIAG_MODULE_BINDING, load->base.pos,
                     arena_format(judge->arena, "Add %s %s = ... to this statement.", clause, name->text),
                     "the module's %s '%s' is not bound", noun, name->text);
}

static void check_arguments(const Judge *judge, const Load *load)
{
    NameMap bound = {0};
    FOR_EACH (argument, load->parameters) {
        note_binding(judge, &bound, argument->name, argument->pos);
        require_constant(judge, argument->value, "a parameter's value");
    }
    FOR_EACH (block, load->module->body->globals)
        FOR_EACH (stmt, (*block)->block.statements)
            for (uint32_t i = 0; (*stmt)->kind == STMT_VARIABLES && i < (*stmt)->declarators.count; i++) {
                const Declarator *declarator = &(*stmt)->declarators.items[i];
                if (declarator->variable->role == VARIABLE_PARAMETER && !declarator->initial)
                    require_binding(judge, load, &bound, declarator->variable->name, "parameter",
                                    "PARAMETERS");
            }
}

void check_load_statement(const Judge *judge, const Load *load)
{
    if (!load->module)
        return;
    NameMap bound = {0};
    Sources inputs = {0};
    bool has_unknown = false; // a misspelt name is likely to be the one that is not bound
    FOR_EACH (input, load->inputs) {
        note_binding(judge, &bound, input->inner.name, input->inner.pos);
        check_input_binding(judge, input);
        has_unknown |= !input->inside;
        ARRAY_PUSH(judge->arena, inputs,
                   (Source){input->outer.name, input->inner.name, (Element *)input->outside});
    }
    FOR_EACH (store, load->stores) {
        note_binding(judge, &bound, store->inner.name, store->inner.pos);
        has_unknown |= !store->inside;
    }
    FOR_EACH (output, load->outputs)
        check_visibility(judge, output, VISIBILITY_OUTPUT);
    FOR_EACH (entry, load->module->body->definitions) {
        const Element *element = as_element(*entry);
        if (!has_unknown && element && element->visibility == VISIBILITY_INPUT)
            require_binding(judge, load, &bound, (*entry)->name, "input", "IN");
        else if (!has_unknown && (*entry)->kind == DEFINITION_STORE)
            require_binding(judge, load, &bound, (*entry)->name, "store", "STORES");
    }
    check_arguments(judge, load);
    if (load->partition)
        check_partitioning(judge, load->partition, &inputs);
}
